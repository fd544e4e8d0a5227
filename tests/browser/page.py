"""Work a page as a visitor does, and read what is drawn on it."""

import re

from playwright.sync_api import expect

from ambushlab import compare
from ambushlab.formats.link import to_query

expect.set_options(timeout=20_000)
PHONE = {"width": 375, "height": 740, "has_touch": True, "is_mobile": True}


def slider(page, name):
    return page.get_by_role("slider", name=re.compile(name))


def pick(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()


def expect_bars(page, scenario):
    """Wait until the first chart's clean bars, as Plotly holds them, are the engine's."""
    clean = sorted(odds.outcomes["clean"] for odds in compare(scenario).values())
    page.wait_for_function(
        """clean => {
            const drawn = document.querySelector(".al-variants .js-plotly-plot")?._fullData?.[0].x;
            return drawn?.length === clean.length &&
                [...drawn].sort((a, b) => a - b).every((chance, i) => Math.abs(chance - clean[i]) < 1e-9);
        }""",
        arg=clean,
    )


def expect_scene(page, scene):
    expect(page).to_have_url(f"{page.url.partition('?')[0]}?{to_query(scene)}")


def swipe(page, x, y, across, down):
    touch = page.context.new_cdp_session(page)
    for step in range(11):
        points = [{"x": x + across * step / 10, "y": y + down * step / 10}]
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    page.wait_for_timeout(150)  # the finger rests, so the page does not glide on
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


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


def open_tab(page, name):
    before = page.locator(".al-below > .al-panel > *").element_handle()
    if not page.get_by_role("radio", name=name, exact=True).is_checked():
        pick(page, name)
        page.wait_for_function("old => !old.isConnected", arg=before)
        page.locator(".al-below > .al-panel :is(p, label, table)").locator("visible=true").first.wait_for()
    settled(page)
