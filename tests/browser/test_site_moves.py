"""Moving between the static site's pages, which share one Python, and the work that runs behind a page."""

import re

from playwright.sync_api import expect

import ambushlab
from ambushlab.formats import link
from ambushlab.panels.pages import PAGES
from ambushlab.panels.paths import in_order
from ambushlab.panels.progress import PLACES
from tests.browser.harness import wait_until
from tests.browser.page import (
    PHONE,
    expect_bars,
    go,
    pick,
    press,
    reveal,
    scenario_once,
    settled,
    slider,
    tap,
)
from tests.browser.test_course import expect_at
from tests.browser.test_site import MOVED, PATIENCE, READY, SCENE

ASK_PYTHON = """async (expression) => {
  const [model] = jupyterapp.serviceManager.kernels.running();
  const kernel = jupyterapp.serviceManager.kernels.connectTo({ model, handleComms: false });
  const asked = kernel.requestExecute({ code: `raise Exception(${expression})` });
  return (await asked.done).content.evalue;
}"""
# Moves the slider while fights are being played. The status then starts again, or ends if the slider waited.
INTERRUPT = """(handle) => void (window.interrupted = new Promise((resolve) => {
  let status;
  new MutationObserver(() => {
    if (status) return ["", "Playing…"].includes(status.textContent) && resolve(status.textContent);
    const notes = [...document.querySelectorAll(".widget-html-content")];
    status = notes.find((each) => /^(Playing… \\d|Counting each)/.test(each.textContent));
    if (status) handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  }).observe(document.body, { childList: true, subtree: true });
  setTimeout(resolve, 60_000, "nothing");
}))"""
WIDGETS = "len(__import__('comm').get_comm_manager().comms)"
TASKS = "len(__import__('asyncio').all_tasks())"


def address(site, number):
    return site + PAGES[number].notebook.replace(".ipynb", ".html")


def expect_lesson(page, site, number):
    expect(page.get_by_role("heading", level=1)).to_contain_text(PAGES[number].title, timeout=PATIENCE)
    page.locator(READY).wait_for(timeout=PATIENCE)
    assert (page.url, page.title()) == (address(site, number), f"{PAGES[number].title} · Ambush Lab")


def test_one_python_serves_links_back_and_forward_and_the_scene_goes_along(visit, site):
    page = visit(f"{site}?{SCENE}", ready=READY)
    page.evaluate("window.neverLeft = true")
    page.get_by_role("slider", name="Monsters").last.press("ArrowRight")
    moved = link.from_query(MOVED).scenario
    expect_bars(page, moved)
    expect(page).to_have_url(f"{site}?{MOVED}")
    go(page, "lessons")
    page.get_by_role("link", name="Who goes first?").click()
    expect_lesson(page, site, 1)
    page.get_by_role("link", name=PAGES[9].title).first.click()
    expect_lesson(page, site, 9)
    page.get_by_role("link", name="Compare rules").click()
    expect_bars(page, moved)

    # Going back to the first opening of the dashboard loses nothing that was done in this one.
    page.get_by_role("slider", name="Monsters").last.press("ArrowRight")
    later = scenario_once(page, lambda now: now != moved)
    page.evaluate("history.go(-4)")
    expect_bars(page, later)
    page.go_forward()
    expect(page.get_by_role("link", name="Who goes first?")).to_be_visible()
    for _ in range(2):  # the second without waiting for the first page
        page.go_forward()
    expect_lesson(page, site, 9)
    page.go_forward()
    expect_bars(page, later)
    assert page.evaluate("window.neverLeft") and len(page.workers) == 1

    page.reload(wait_until="domcontentloaded")
    page.evaluate("history.back()")  # while Python is still starting
    expect_lesson(page, site, 9)


def test_a_lesson_keeps_its_answers_and_place_and_its_link_lands_on_the_figure(visit, site):
    page = visit(address(site, 2), ready=READY, **PHONE)
    reveal(page)
    slider(page, "Stealth").first.press("ArrowRight")
    tap(page, "Nobody", "radio")
    tap(page, "Open this scene in Compare rules", "link")
    chart = page.locator(".al-below .al-chart", has_text=re.compile(r"Cleric:\s*\d+%"))
    expect(chart.first).to_be_in_viewport(ratio=0.3, timeout=PATIENCE)

    page.go_back()
    expect_lesson(page, site, 2)
    expect(page.get_by_role("link", name="Open this scene in Compare rules")).to_be_in_viewport()
    expect(page.get_by_role("radio", name="Nobody")).to_be_checked()
    expect(slider(page, "Stealth").first).to_have_accessible_name(re.compile(r"\+7"))

    settled(page)
    page.keyboard.press("Shift")
    heading = page.get_by_role("heading", name="One hero at a time")
    heading.evaluate("each => each.scrollIntoView()")
    page.wait_for_function("key => localStorage[key].includes('One hero')", arg=PLACES)
    page.go_forward()
    page.locator(".al-variants").wait_for()
    page.go_back()
    expect_at(page, "One hero at a time", 0)
    page.reload()
    expect_at(page, "One hero at a time", 0)


def test_every_lesson_opens_in_turn_and_none_leaves_anything_behind(visit, site):
    first, second, *later = in_order(None)
    page = visit(address(site, first), ready=READY)
    page.evaluate("void (window.print = () => document.body.dataset.printed = 'yes')")

    def census():
        return [page.evaluate(ASK_PYTHON, each) for each in (WIDGETS, TASKS)], page.locator("body *").count()

    for number in second, *later:
        page.get_by_role("link", name=PAGES[number].title).first.click()
        expect_lesson(page, site, number)
        page.get_by_role("button", name="Show me").click()
        page.locator(".js-plotly-plot").first.wait_for(timeout=PATIENCE)  # slow work may still be running
        if number == 7:
            press(page, "The card, to print")
            press(page, "Print this card")
            expect(page.locator("body")).to_have_attribute("data-printed", "yes")
            page.emulate_media(media="print")
            assert page.inner_text("body").strip() == page.inner_text(".al-rule-card").strip()
            page.emulate_media(media="screen")
        if number == second:
            page.go_back()
            expect_lesson(page, site, first)
            before = census()
            page.go_forward()
            expect_lesson(page, site, second)
    page.evaluate("steps => history.go(-steps)", len(PAGES) - 2)
    expect_lesson(page, site, first)
    assert census() == before


def test_a_new_tab_has_its_own_python_and_a_failed_turn_opens_the_address_itself(tab, site):
    tab.goto(f"{site}?door=learn&tab=lessons")
    tab.locator(READY).wait_for(timeout=PATIENCE)
    with tab.context.expect_page() as opened:
        tab.get_by_role("link", name="Who goes first?").click(modifiers=["ControlOrMeta"])
    expect_lesson(opened.value, site, 1)
    reveal(opened.value)

    tab.evaluate("window.neverLeft = true")
    tab.route("**/1-*.html", lambda route: route.abort(), times=1)
    tab.get_by_role("link", name="Carry on: Who goes first?").click()
    expect_lesson(tab, site, 1)
    assert not tab.evaluate("window.neverLeft")


def test_whole_fights_sharpen_to_pythons_figure_and_give_way_to_a_slider(visit, site):
    page = visit(site, ready=READY)
    scene = link.from_query("link=2&end")
    handle = page.get_by_role("slider", name="Monsters").last.element_handle()
    page.evaluate(INTERRUPT, handle)
    pick(page, "Worth and cost")
    assert page.evaluate("interrupted") == "Playing…"
    moved = scenario_once(page, lambda now: now != scene.scenario)
    expect_bars(page, moved)

    # The last scene's figures stay, dimmed, until this one has some.
    wins = sorted(ambushlab.fight(moved, rule, scene.tactics).ambushers_win for rule in moved.variants)
    chart = page.locator(".al-chart", has_text="Sampled: 10,000 fights").locator(".js-plotly-plot")
    drawn = "each => [...each.data[0].x].sort((a, b) => a - b)"
    assert wait_until(lambda: chart.count() and chart.evaluate(drawn) == wins, 3 * PATIENCE / 1000)
