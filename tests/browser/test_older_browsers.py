"""The oldest browsers that the manual names get the whole page, and older ones a plain message."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.page import download, expect_bars, opening, pick, press, slider
from tests.browser.test_site import PATIENCE

OLDER = (Path(__file__).parent / "older_browser.js").read_text()
BEFORE_SAFARI_16_4 = "delete String.prototype.isWellFormed"
BEFORE_FIREFOX_121 = "CSS.supports = (condition) => !condition.includes(':has')"


@pytest.fixture(params=["server", "site"])
def url(request):
    return request.getfixturevalue(request.param)


def test_the_oldest_browsers_can_use_every_door_and_a_lesson(visit, url):
    def in_the_worker_too(route):
        script = route.fetch()
        route.fulfill(response=script, body=OLDER + script.text())

    def make_older(page):
        page.add_init_script(OLDER)
        page.route("**/*.worker.*", in_the_worker_too)

    page = visit(f"{url}?link=2&stealth=9&end", prepare=make_older)
    expect_bars(page, opening("stealth=9").scenario)
    assert not any(worker.evaluate("'withResolvers' in Promise") for worker in page.workers)
    slider(page, "Stealth").press("ArrowRight")
    expect_bars(page, opening("stealth=10").scenario)
    press(page, "Share")
    assert download(page, "Chart as PNG").read_bytes().startswith(b"\x89PNG")

    pick(page, "Tonight’s game")
    press(page, "Rogue")
    press(page, "See the verdict")
    press(page, "Who notices, and who goes first?")
    expect(page.locator(".al-judgement .js-plotly-plot").first).to_be_visible(timeout=PATIENCE)
    pick(page, "Learn")
    pick(page, "Lessons")
    page.get_by_role("link", name="Who goes first?").click()
    page.get_by_role("button", name="Show me").click(timeout=PATIENCE)
    expect(page.locator(".js-plotly-plot").first).to_be_visible(timeout=PATIENCE)
    page.goto("about:blank")  # so that an error on leaving counts too


@pytest.mark.parametrize("lacking", [BEFORE_SAFARI_16_4, BEFORE_FIREFOX_121])
def test_an_older_one_is_told_what_it_needs_and_downloads_no_python(tab, url, lacking):
    tab.add_init_script(lacking)
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.goto(url)
    expect(tab.get_by_role("alert")).to_contain_text("iOS 16.4")
    assert tab.inner_text("body") == tab.get_by_role("alert").inner_text()
    assert not [each for each in asked if "/lite/" in each or "/python/" in each]
