"""Nothing that the GM entered is lost to a reload, another page, or a click that goes astray."""

import re

import pytest
from playwright.sync_api import expect

from ambushlab.formats.link import OPENING, from_link, from_query, to_query
from ambushlab.scene.scene import Scene
from tests.browser.page import PHONE, download, expect_bars, expect_scene, open_tab, press, reveal, slider
from tests.widgets import case

MINE = Scene(case("mixed-party"), "5e-2024")


@pytest.fixture
def page(visit, server):
    page = visit(f"{server}?{to_query(MINE)}")
    expect_bars(page, MINE.scenario)
    return page


def test_the_file_brings_back_the_rule_the_comparison_and_the_success(visit, server):
    scene = from_query("stealth=9&variant=5e-2024&versus=nutshell&success=strikes-first")
    page = visit(f"{server}?{to_query(scene)}")
    expect_bars(page, scene.scenario)
    open_tab(page, "My party")
    file = download(page, "Download file")
    press(page, "Reset")
    expect_scene(page, Scene(OPENING))
    page.locator("input[type=file]").set_input_files(file)
    expect_scene(page, scene)


def test_a_lessons_back_arrow_keeps_the_party_and_its_scene_can_be_undone(page):
    page.get_by_role("link", name="Lesson 1:").click()
    page.get_by_role("link", name="Previous page").click()
    expect_bars(page, MINE.scenario)
    page.get_by_role("link", name="Lesson 1:").click()
    reveal(page)
    page.get_by_role("link", name="Open this scene").click()
    expect_bars(page, OPENING)
    press(page, "Undo")
    expect_scene(page, MINE)


def test_a_reload_keeps_undo_the_open_panels_a_half_typed_entry_and_the_last_move(page):
    open_tab(page, "My party")
    press(page, "More settings")
    cards = page.locator(".al-party .al-card")
    cards.first.get_by_role("button", name="Remove").click()
    expect(cards).to_have_count(3)
    cards.nth(1).get_by_label("Armour class").fill("17")
    page.keyboard.press("Enter")
    expect(page.get_by_text("count once both")).to_be_visible()
    for _ in range(3):
        slider(page, "^Monsters \\d").press("ArrowRight")
    page.reload()
    expect(slider(page, "^Monsters \\d")).to_have_accessible_name(re.compile("^Monsters 9"))
    expect(slider(page, "Keenest")).to_be_visible()
    expect(cards.nth(1).get_by_label("Armour class")).to_have_value("17")
    press(page, "Undo")
    page.wait_for_url(lambda url: from_link(url).scenario.defenders == MINE.scenario.defenders)
    assert from_link(page.url).scenario.ambushers[-1].count == 5


def test_without_storage_the_address_still_keeps_the_scene(page):
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw new Error() } })")
    page.reload()
    expect_bars(page, MINE.scenario)
    press(page, "Reset")
    expect_scene(page, Scene(OPENING))


def test_a_double_click_removes_one(page):
    open_tab(page, "My party")
    cards = page.locator(".al-party .al-card")
    cards.first.get_by_role("button", name="Remove").hover()
    for clicks in 1, 2:
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(cards).to_have_count(3)
    slider(page, "^Monsters \\d").press("ArrowRight")  # answered after anything that the click did
    expect(slider(page, "^Monsters \\d")).to_have_accessible_name(re.compile("^Monsters 7"))
    expect(cards).to_have_count(3)


def test_a_click_counts_though_a_vanishing_hint_moves_its_button(page):
    open_tab(page, "My party")
    card, hint = page.locator(".al-party .al-card").last, page.get_by_text("count once both")
    card.get_by_label("Armour class").fill("17")
    card.get_by_label("Hit points").focus()
    expect(hint).to_be_visible()
    page.keyboard.type("9")
    page.get_by_role("button", name="Add a character").hover()
    page.mouse.down()
    expect(hint).to_be_hidden()
    page.mouse.up()
    expect(page.locator(".al-party .al-card")).to_have_count(5)


def test_a_double_tap_removes_one(visit, server):
    page = visit(f"{server}?{to_query(MINE)}", **PHONE)
    expect_bars(page, MINE.scenario)
    open_tab(page, "My party")
    remove = page.get_by_role("button", name="Remove").first
    remove.evaluate("button => button.scrollIntoView({ block: 'center' })")
    place = remove.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        page.wait_for_timeout(120)
    slider(page, "^Monsters \\d").press("ArrowRight")
    expect(slider(page, "^Monsters \\d")).to_have_accessible_name(re.compile("^Monsters 7"))
    expect(page.locator(".al-party .al-card")).to_have_count(3)
