"""The scene as a link, a forum post, a picture and a spreadsheet."""

from ipywidgets import Widget

from ambushlab.charts.poster import poster
from ambushlab.formats import figures, posts
from ambushlab.formats.sharing import PageAddress, shared
from ambushlab.panels.address import OnShow
from ambushlab.panels.kit.browser import Copy, Download
from ambushlab.panels.kit.layout import box, html, problem
from ambushlab.panels.kit.live import Live, derived, paired
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.kit.slow_download import slow_download
from ambushlab.scene.curves import outlooks_of
from ambushlab.scene.prospects import working_out
from ambushlab.scene.scene import Scene
from ambushlab.slow_work import Steps
from ambushlab.text.checks import ScenarioError

_POSTS = {
    "Short post (Discord, phpBB, anywhere)": posts.as_short,
    "Post in Markdown, with a table (Reddit, Discourse)": posts.as_markdown,
    "Post in BBCode, with a table (XenForo, vBulletin)": posts.as_bbcode,
}


def share(page: Live[PageAddress], on_show: Live[OnShow]) -> Widget:
    live = derived(on_show, lambda now: now.scene)
    link = Copy(label="Link", lines=2)
    remark = html()
    post_boxes = {Copy(label=label, lines=4): post for label, post in _POSTS.items()}
    all_posts = box("al-posts", *post_boxes)

    def write(_: object) -> Steps[None]:
        scene, view, practice = on_show.value
        try:
            url, about_the_address, _public = shared(scene, page.value, view=view, practice=practice)
            caveat = " It does not hold the fight’s rolls." if view.tab == "run" else ""
            remark.value = tag("p.al-note", about_the_address, caveat)
        except ScenarioError as error:
            url = ""
            remark.value = problem(str(error))
        link.text = url
        yield from working_out((live.value.scenario, live.value.variant))
        for copy, post in post_boxes.items():
            copy.text = post(live.value, url) if url else ""

    paired(on_show, page).watch_slowly(write, all_posts)
    picture = Download("Chart as PNG", "ambush.png", make=lambda: poster(live.value, outlooks_of(live.value)))
    heading = html(tag("h2", "Share this scene"))
    files = box(
        "al-row",
        picture,
        spreadsheet(live),
        html(tag("p.al-note", "Both compare every rule for this scene.")),
    )
    return box("al-stack al-panel", heading, link, remark, files, all_posts)


def spreadsheet(live: Live[Scene]) -> Widget:
    scenario = derived(live, lambda scene: scene.scenario)
    return slow_download(scenario, "Figures as CSV", name="ambush.csv", make=figures.as_csv)


def durable_link(on_show: Live[OnShow]) -> Widget:
    """Always on the page on Binder, where the address bar's own link dies with the visit."""
    link = Copy(label="To keep or post this scene, use this link: the one in the address bar expires")
    link.add_class("al-durable")

    def write(now: OnShow) -> None:
        try:
            link.text = shared(now.scene, PageAddress(), view=now.view, practice=now.practice).link
        except ScenarioError:  # the top of the page says why
            link.text = ""

    on_show.watch(write)
    return link
