"""The page over a bad connection: it carries on, or says that it cannot."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ambushlab.formats.link import OPENING, from_link, from_query
from ambushlab.panels.pages import PAGES
from ambushlab.scene.view import View
from tests.browser import harness
from tests.browser.page import (
    answered,
    cards,
    enter,
    expect_bars,
    expect_scene,
    go,
    open_card,
    opening,
    press,
    reveal,
    scenario_once,
    slider,
)
from tests.browser.relay import Line, in_background

PATIENT = {"timeout": 60_000}
PLOTLY = "**/plotly.min.js"
SLOW_WIDGET = """{
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        URL.createObjectURL = create;
        return create(new Blob(["await new Promise(go => setTimeout(go, 2500));", blob], blob));
    };
}"""


@pytest.fixture(scope="module")
def one_line(server):
    """It keeps its address, so the browser downloads the scripts once."""
    with in_background(Line(server)) as line:
        yield line


@pytest.fixture
def line(one_line, visit):
    yield one_line
    one_line.websockets = True
    one_line.resume()


def forgive_the_line(page):
    page.problems[:] = [each for each in page.problems if not re.search("net::|WebSocket|status of 4", each)]


@contextmanager
def suffering(page, line, fault):
    {"answer is lost": line.down.clear, "only looks open": line.go_deaf}.get(fault, line.stall)()
    yield
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    {"stall": line.resume, "only looks open": lambda: None}.get(fault, line.drop)()
    expect(page.get_by_text("Waiting for the server")).to_be_hidden(**PATIENT)


@pytest.mark.parametrize("fault", ["sent is lost", "answer is lost", "only looks open", "stall"])
def test_what_was_entered_on_a_bad_line_counts_when_it_comes_back(visit, line, fault):
    page = visit(line.url)
    expect_bars(page, OPENING)
    with suffering(page, line, fault):
        for _ in range(3):
            slider(page, "Stealth").press("ArrowRight")
    expect(slider(page, "Stealth")).to_have_accessible_name(re.compile(r"\+9"), **PATIENT)
    expect(slider(page, "Stealth")).to_have_attribute("aria-valuenow", "9.0")
    expect_bars(page, opening("stealth=9").scenario)
    slider(page, "Stealth").press("ArrowRight")
    expect_bars(page, opening("stealth=10").scenario)

    go(page, "set-up")
    name = open_card(page, "party").get_by_label("Name", exact=True)
    with suffering(page, line, fault):
        enter(name, "Zed")
    scenario_once(page, lambda now: now.defenders[0].name == "Zed")
    expect(name).to_have_value("Zed")
    enter(name, "Ann")
    scenario_once(page, lambda now: now.defenders[0].name == "Ann")
    forgive_the_line(page)


def test_a_lesson_carries_on_and_a_lost_press_is_owned_up_to(visit, line):
    page = visit(line.url + PAGES[1].notebook)
    line.stall()
    slider(page, "Your guess").press("ArrowRight")
    press(page, "Show me")
    line.drop()
    expect(page.get_by_text("press it again")).to_be_visible(**PATIENT)
    press(page, "OK")
    reveal(page)
    expect(page.locator(".al-guess")).to_contain_text("51% your guess")
    expect(page.locator("#al-line")).to_be_hidden()
    forgive_the_line(page)


@pytest.mark.parametrize("leave_by", ["Next", "Reload"])
def test_a_lessons_answer_that_the_server_never_heard_is_kept(visit, line, leave_by):
    page = visit(line.url + PAGES[1].notebook)
    reveal(page)
    answered(page)
    line.go_deaf()
    (answer := page.get_by_role("radio", name="It falls")).click()
    if leave_by == "Next":
        page.get_by_role("link", name="Next:").click()
        page.get_by_role("button", name="Show me").wait_for()
        page.get_by_role("link", name="Learn", exact=True).click()
        page.get_by_role("link", name=f"{PAGES[1].title} ✓ done").click()
    else:
        page.reload()
    expect(answer).to_be_checked()
    expect(page.get_by_text("Lesson done")).to_be_visible()


def test_a_reload_keeps_what_the_server_never_heard(visit, line):
    page = visit(line.url)
    expect_bars(page, OPENING)
    expect_scene(page, opening(""))  # the tab has been told the scene, which it keeps entries with
    line.go_deaf()
    slider(page, "Stealth").press("ArrowRight")
    page.reload()
    expect_bars(page, opening("stealth=7").scenario)

    go(page, "set-up")
    press(page, "Enter them one by one")
    expect(cards(page, "party")).to_have_count(4)
    second, third = (open_card(page, "party", place).get_by_label("Name", exact=True) for place in (1, 2))
    line.go_deaf()
    third.fill("Half typ")
    page.reload()
    scenario_once(page, lambda now: [row.name for row in now.defenders[2:3]] == ["Half typ"])
    expect(second).to_have_value("Adventurer 2")


def test_a_proxy_without_websockets_is_named(visit, line):
    line.websockets = False
    page = visit(line.url, ready=".al-unloaded")
    expect(page.get_by_role("status")).to_contain_text("needs a websocket")
    line.websockets = True
    press(page, "Try again")
    expect_bars(page, OPENING)
    page.problems.clear()


def test_charts_that_cannot_be_downloaded_give_way_to_their_tables(visit, server):
    page = visit(server, prepare=lambda page: page.route(PLOTLY, lambda route: route.abort()))
    expect(page.locator(".al-variants")).to_contain_text("could not be downloaded")
    expect(
        page.locator(".al-variants").get_by_role("row", name=re.compile(r"^D&D 2014\D+39%"))
    ).to_be_visible()
    forgive_the_line(page)


def test_a_huge_paste_is_refused_in_words(visit, server):
    page = visit(server)
    go(page, "set-up")
    open_card(page, "party").get_by_label("Name", exact=True).focus()
    page.keyboard.insert_text("x" * 1_100_000)
    page.keyboard.press("Enter")
    expect(page.locator(".al-problem")).to_contain_text("1 to 60 characters")
    go(page, "surprise")
    slider(page, "Stealth").press("ArrowRight")
    expect_bars(page, opening("stealth=7").scenario)


def test_on_binder_the_token_always_goes_and_a_server_that_has_gone_leaves_the_launch_link(
    visit, monkeypatch
):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/name/HEAD")
    with harness.binder_serving() as url, in_background(Line(url)) as line:
        pages = f"{line.url}voila/render/lessons/"
        page = visit(f"{pages}dashboard.ipynb?stelth=9&token={harness.TOKEN}")
        expect(page.locator(".al-problem")).to_contain_text("Did you mean stealth")
        assert page.url == f"{pages}dashboard.ipynb?stelth=9"

        for notebook in PAGES[0].notebook, PAGES[2].notebook:
            line.answer = None
            query = "stealth=9).&" if notebook == PAGES[0].notebook else ""
            page.goto(f"{pages}{notebook}?{query}token={harness.TOKEN}")
            if query:
                expect(page).to_have_url(re.compile("stealth=9.*end$"))
            page.locator(".al-page").wait_for()
            assert harness.TOKEN not in page.url
            line.answer = 424
            launch = page.get_by_role("link", name="Start again on Binder")
            expect(launch).to_be_visible()
            expect(page.get_by_role("button", name="Reload")).to_be_hidden()
            link = launch.get_attribute("href")
            assert link.startswith("https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=") and notebook in link
            assert from_link(link) == from_query("stealth=9")
        page.goto("about:blank")
        forgive_the_line(page)


def test_a_phone_that_is_slow_to_start_a_widget_still_gets_a_live_page(visit, server):
    page = visit(server, prepare=lambda page: page.add_init_script(SLOW_WIDGET))
    page.wait_for_timeout(3000)
    slider(page, "Stealth").press("ArrowRight")
    expect_bars(page, opening("stealth=7").scenario)


def test_a_press_on_a_slow_line_adds_the_monster_that_was_on_the_button(visit, line):
    page = visit(f"{line.url}?door=tonight")
    search = page.get_by_label("Add monsters")
    search.fill("five wol")
    expect(page.locator(".al-match").nth(1)).to_contain_text("Wolf (2024) ×5")
    line.down.clear()
    search.fill("five rat")  # the kernel's list moves on, unseen
    search.fill("five rats")  # and this is held back until that is answered
    press(page, "Wolf (2024) ×5")
    line.resume()
    expect(cards(page, "monsters")).to_contain_text(["Wolf ×5 (2024)"])
    answered(page)
    expect(search).to_have_value("")
    expect(page.locator(".al-match")).to_have_count(0)


def test_an_answer_that_crosses_with_back_leaves_the_way_forward(visit, line):
    page = visit(line.url)
    expect_bars(page, OPENING)
    go(page, "run")
    expect_scene(page, opening(""), View("tonight", "run"))
    page.wait_for_timeout(400)  # the address is free to be written again
    line.down.clear()
    page.get_by_label("Your table’s rule").select_option("Nutshell")
    page.go_back()
    line.resume()
    expect_scene(page, chosen := opening("variant=nutshell"))
    page.go_forward()
    expect_scene(page, chosen, View("tonight", "run"))


def test_a_button_that_is_pressed_again_for_want_of_an_answer_counts_once(visit, line):
    page = visit(f"{line.url}?tab=verdict")
    button = page.locator(".al-help", has_text="in the dark").first.get_by_role("button")
    for label in "Switch on", "Switch off", "Switch on":
        expect(button).to_have_text(label)
        line.down.clear()
        for _ in range(2):
            button.click()
        line.resume()
        answered(page)
    expect(button).to_have_text("Switch off")


def test_nothing_moves_under_the_finger_when_plotly_comes_late(visit, server):
    held = []
    page = visit(server, prepare=lambda page: page.route(PLOTLY, lambda route: held.append(route)))
    expect(page.locator(".al-variants figcaption")).not_to_be_empty()
    tab = page.get_by_role("radio", name="Turn order")
    tab.hover()
    before = tab.bounding_box()
    held[0].continue_()
    expect_bars(page, OPENING)
    assert tab.bounding_box() == before
