"""A link opens where it points, however late its widgets arrive, and a bad one leads on."""

import re

import pytest
from playwright.sync_api import expect

from ambushlab.formats.link import OPENING, to_query
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import DOORS, View, front_of
from tests.browser.harness import TOKEN, wait_until
from tests.browser.page import PHONE, expect_bars, expect_scene, opening, tap
from tests.browser.relay import Line, in_background

SCENE, VIEW = opening("stealth=9&variant=nutshell"), View("compare", "order")
SLOW_LINE = (0.27, 0.31)
PATIENT = {"timeout": 90_000}
# ipywidgets looks for a widget every 100 ms, for two seconds. On a busy phone that timer comes late.
LATE_TIMER = """{
    const plain = setTimeout;
    window.setTimeout = (act, ms, ...rest) => plain(act, ms === 100 ? 4000 : ms, ...rest);
}"""
# Showing the door changes nothing's size, and may be the last thing that happens.
DOOR_SHOWN_LAST = """{
    const plain = DOMTokenList.prototype.remove;
    DOMTokenList.prototype.remove = function (...names) {
        if (names.includes("al-arriving")) setTimeout(() => plain.apply(this, names), 3000);
        else plain.apply(this, names);
    };
}"""


def link_on(url):
    """The link on a server of our own, or on one of Binder's."""
    query = to_query(SCENE, VIEW)
    on_binder = f"{url}voila/render/lessons/dashboard.ipynb?{query}&token={TOKEN}"
    return on_binder if "/user/" in url else f"{url}?{query}"


def expect_landed(page):
    expect(page.get_by_role("radio", name="Turn order")).to_be_checked(**PATIENT)
    expect_bars(page, SCENE.scenario)
    expect(page.locator("#al-loading")).to_have_count(0)
    expect_scene(page, SCENE, VIEW)
    expect(page.locator(".al-tabs")).to_be_in_viewport()


@pytest.fixture(params=["server", "binder"])
def url(request):
    return request.getfixturevalue(request.param)


def test_a_link_opens_when_a_timer_comes_late(tab, url):
    tab.add_init_script(LATE_TIMER)
    tab.goto(link_on(url))
    expect_landed(tab)


def test_a_link_lands_when_its_door_is_shown_last(tab, server):
    tab.add_init_script(DOOR_SHOWN_LAST)
    tab.goto(link_on(server))
    expect_landed(tab)


def test_a_link_opens_on_a_slow_line(tab, url):
    with in_background(Line(url, lag=SLOW_LINE)) as line:
        tab.goto(link_on(line.url), **PATIENT)
        expect_landed(tab)


@pytest.mark.parametrize("dropped", [False, True])
def test_a_link_opens_when_the_line_fails_as_its_widgets_are_sent(tab, url, dropped):
    with in_background(Line(url)) as line:
        asked = []

        def stall_once(message):
            if b"request_states" in message and not asked:
                line.stall()
                asked.append(message)

        line.lag = (0.2, 0.2)  # time to stall it before the answer
        tab.on("websocket", lambda socket: socket.on("framesent", stall_once))
        tab.goto(link_on(line.url), **PATIENT)
        wait_until(lambda: tab.wait_for_timeout(10) or asked)
        tab.wait_for_timeout(5000)  # after four seconds, ipywidgets asks for each widget in turn
        line.lag = (0, 0)
        line.drop() if dropped else line.resume()
        expect_landed(tab)


@pytest.mark.parametrize("query", ["tab=verdict", "door=tonight&tab=verdict"])
def test_a_link_to_the_verdict_lands_on_its_answer(visit, server, query):
    page = visit(f"{server}?{query}", **PHONE)
    page.locator(".al-help").first.wait_for()
    expect(page.locator(".al-headline")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "said", "door"),
    [
        pytest.param("stelth=9", "Did you mean stealth?", "learn", id="misspelt"),
        pytest.param(to_query(SCENE).partition("&variant")[0], "cut off", "compare", id="cut"),
        pytest.param(f"scene=1{'a' * 8_200}", "over 8 kB", "tonight", id="long"),
        pytest.param(f"scene=1{'a' * 80_000}", "over 8 kB", "learn", id="very long"),
    ],
)
def test_a_bad_links_doors_open_and_it_shares_nothing(visit, server, query, said, door):
    page = visit(f"{server}?{query}", **PHONE)
    expect(page.locator(".al-problem")).to_contain_text(said)
    expect(page.get_by_role("button", name="Share")).to_be_hidden()
    tap(page, DOORS[door], "radio")
    expect(page.locator(".al-tabs")).to_be_visible()
    expect(page.locator(".al-problem")).to_contain_text("so this is not its scene")
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    expect_scene(page, Scene(OPENING), front_of(door))


def test_the_longest_link_that_a_browser_sends_is_refused_in_words(visit, server):
    page = visit(f"{server}?scene=1{'a' * 2_000_000}")
    expect(page.locator(".al-problem")).to_contain_text("over 8 kB")


@pytest.mark.parametrize("notebook", ["", "2-who-is-surprised.ipynb"])
def test_a_preview_has_a_title_a_description_and_a_picture(tab, server, notebook):
    tab.set_extra_http_headers({"X-Forwarded-Proto": "https"})  # as behind a club's proxy
    tab.goto(server + notebook)
    picture = preview_of(tab)
    assert picture == f"{server.replace('http:', 'https:')}ambushlab/preview.png"
    assert tab.request.get(picture.replace("https:", "http:")).headers["content-type"] == "image/png"


def preview_of(page):
    """The picture's address, once the rest of the preview has been checked."""

    def said(name):
        return page.locator(f"meta[property='og:{name}']").get_attribute("content", timeout=5000)

    assert page.title().startswith(said("title")) and re.search(r"\w+ \w+", said("description"))
    return said("image")
