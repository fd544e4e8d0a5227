"""The scene as a link, a forum post, a picture and a spreadsheet."""

from ipywidgets import Widget

from ambushlab.charts.outcomes import poster
from ambushlab.formats import figures, posts
from ambushlab.panels.address import Address
from ambushlab.panels.kit.browser import Copy, Download
from ambushlab.panels.kit.layout import box, html, problem
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.curves import remembered_outlooks
from ambushlab.rules.scene import Scene


def share(address: Address, live: Live[Scene]) -> Widget:
    link, remark = Copy(label="Link", lines=2), html()
    markdown = Copy(label="Post in Markdown (Reddit, Discourse)", lines=5)
    bbcode = Copy(label="Post in BBCode (most other forums)", lines=5)

    def write(scene: Scene) -> None:
        try:
            url, said = address.shared(scene)
        except ScenarioError as error:
            link.text, markdown.text, bbcode.text, remark.value = "", "", "", problem(str(error))
            return
        link.text, remark.value = url, tag("p.al-note", said)
        markdown.text, bbcode.text = posts.as_markdown(scene, url), posts.as_bbcode(scene, url)

    live.watch(write)
    picture = Download(
        "Chart as PNG", "ambush.png", lambda: poster(live.value, remembered_outlooks(live.value.scenario))
    )
    # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
    sheet = Download("Figures as CSV", "ambush.csv", lambda: "\ufeff" + figures.as_csv(live.value.scenario))
    return box("al-stack", link, remark, box("al-row", picture, sheet), box("al-pair", markdown, bbcode))


def durable_link(address: Address, live: Live[Scene]) -> Widget:
    """Always in view on Binder, where the address bar's own link dies with the visit."""
    link = Copy(label="To keep or post this scene, use this link: the one in the address bar expires")

    def write(scene: Scene) -> None:
        try:
            link.text = address.shared(scene).link
        except ScenarioError as error:
            link.text = str(error)

    live.watch(write)
    return link
