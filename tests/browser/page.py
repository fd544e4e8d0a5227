"""Work a page as a visitor does, and read what is drawn on it."""

import re
import time

from playwright.sync_api import expect

from ambushlab import compare
from ambushlab.formats.link import from_link, from_query, to_query
from ambushlab.scene.view import DOORS, TABS, View

expect.set_options(timeout=20_000)
PHONE = {"width": 375, "height": 740, "has_touch": True, "is_mobile": True}
_BETWEEN_TAPS = 450  # milliseconds. Any sooner, and two taps in one place are a double tap


def refusing(*storages):
    """Prepares a page whose browser lets it use none of these."""
    refusal = "Object.defineProperty(window, '{}', {{ get() {{ throw new Error() }} }});"
    return lambda page: page.add_init_script("".join(map(refusal.format, storages)))


def holding(server, *, local=None, session=None):
    """Prepares a page whose browser has these texts stored for the server already."""

    def store(page):
        page.goto(f"{server}how/5e-2014")  # a plain page, which needs no kernel
        page.evaluate("texts => void Object.assign(localStorage, texts)", local or {})
        page.evaluate("texts => void Object.assign(sessionStorage, texts)", session or {})

    return store


def slider(page, name):
    return page.get_by_role("slider", name=re.compile(name))


def pick(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def touch(control):
    page = control.page
    since_last_tap = (time.monotonic() - getattr(page, "tapped_at", 0)) * 1000
    page.wait_for_timeout(max(_BETWEEN_TAPS - since_last_tap, 0))
    control.tap()
    page.tapped_at = time.monotonic()


def tap(within, name, role="button"):
    touch(within.get_by_role(role, name=name, exact=True))


def double_tap(page, button):
    button.tap(trial=True)
    answered(page)
    page.wait_for_timeout(_BETWEEN_TAPS)
    button.evaluate("button => button.scrollIntoView({ block: 'center' })")
    place = button.bounding_box()
    screen, began = page.context.new_cdp_session(page), time.time()
    finger = [{"x": place["x"] + 20, "y": place["y"] + 20}]
    # The browser goes by these times, so a busy machine cannot make two single taps of it.
    for at in began, began + 0.15:
        for kind, points, after in ("touchStart", finger, 0), ("touchEnd", [], 0.03):
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at + after}
            )
        page.wait_for_timeout(500)  # the page answers the first


def answered(page):
    """Wait until the kernel has dealt with all that it was sent."""
    page.evaluate("ambushlab.quiet()")


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()


def expect_bars(page, scenario):
    """Wait until the first chart is on show, and its clean bars, as Plotly holds them, are the engine's."""
    clean = sorted(odds.outcomes["clean"] for odds in compare(scenario).values())
    page.wait_for_function(
        """clean => {
            const drawn = document.querySelector(".al-variants .js-plotly-plot")?._fullData?.[0].x;
            return drawn?.length === clean.length && !document.body.matches(".al-arriving") &&
                [...drawn].sort((a, b) => a - b).every((chance, i) => Math.abs(chance - clean[i]) < 1e-9);
        }""",
        arg=clean,
    )


def opening(changes):
    """The opening scene, with changes as a link gives them."""
    return from_query(f"link=2&{changes}&end")


def naming_its_steps(query, rule):
    """The address of How to run it also says whose steps are on show."""
    return query.replace("&tab=how&", f"&tab=how&steps={rule}&")


def expect_scene(page, scene, view=None):
    query = naming_its_steps(to_query(scene, view), scene.variant)
    expect(page).to_have_url(f"{page.url.partition('?')[0]}?{query}")


def scenario_once(page, holds):
    """The scenario in the address bar, once it is as expected."""
    page.wait_for_url(lambda url: holds(from_link(url).scenario))
    return from_link(page.url).scenario


def swipe(page, x, y, across, down):
    screen = page.context.new_cdp_session(page)
    for step in range(11):
        points = [{"x": x + across * step / 10, "y": y + down * step / 10}]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    page.wait_for_timeout(150)  # the finger rests, so the page does not glide on
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def settled(page):
    """Wait until slow work is done and every chart on show is drawn."""
    page.wait_for_function(
        """() => !document.querySelector(".al-stale") &&
            [...document.querySelectorAll(".al-graph")]
                .every(graph => !graph.checkVisibility() || graph._fullData)"""
    )


def reveal(page):
    press(page, "Show me")
    expect(page.get_by_text("This step opens once")).to_have_count(0)
    page.locator(".al-check").first.wait_for()
    page.locator(".js-plotly-plot").first.wait_for()
    settled(page)


def go(page, tab):
    """Open a tab of scene/view.py, through its door."""
    door = next(door for door in TABS if tab in TABS[door])
    for name, panel in (DOORS[door], ".al-door > *"), (TABS[door][tab], ".al-below > .al-panel > *"):
        radio = page.get_by_role("radio", name=name, exact=True)
        before = page.locator(panel).element_handle()
        if not radio.is_checked():
            radio.check()
            page.wait_for_function("old => !old.isConnected", arg=before)
    page.locator(".al-below > .al-panel :is(p, label, table)").locator("visible=true").first.wait_for()
    settled(page)


def walk_back_and_forward(page):
    """From Compare rules through the other doors, and by the browser's buttons: one page, one scene."""
    scene = from_link(page.url)
    press(page, "Use this tonight")
    page.evaluate("window.neverLeft = true")

    def expect_view(door, tab):
        for name in DOORS[door], TABS[door][tab]:
            expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()
        expect_scene(page, scene, View(door, tab))

    for door, tab in ("tonight", "run"), ("learn", "lessons"):
        go(page, tab)
        expect_view(door, tab)
    page.go_back()
    expect_view("tonight", "run")
    page.go_back()
    expect_view(*View())
    expect_bars(page, scene.scenario)
    page.go_forward()
    expect_view("tonight", "run")
    assert page.evaluate("window.neverLeft")


def cards(page, side):
    """The lines of the "party" or the "monsters"."""
    return page.locator(f".al-{side} .al-card")


def open_card(page, side, place=0, *folds):
    card = cards(page, side).nth(place)
    card.locator(".al-line .al-fold").click()
    card.get_by_label("Name", exact=True).wait_for()
    for fold in folds:
        card.get_by_role("button", name=fold, exact=True).first.click()
    return card


def enter(field, text):
    field.fill(text)
    field.press("Enter")
