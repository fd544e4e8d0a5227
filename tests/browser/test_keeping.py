"""Nothing that the GM entered is lost to a reload, another page, or a click that goes astray."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from ambushlab.formats.link import OPENING, from_link, from_query, to_query
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View
from tests.browser.page import (
    PHONE,
    answered,
    cards,
    double_tap,
    download,
    enter,
    expect_bars,
    expect_scene,
    go,
    holding,
    open_card,
    press,
    refusing,
    reveal,
    scenario_once,
    slider,
)
from tests.widgets import CASES, case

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
    go(page, "set-up")
    file = download(page, "Download file")
    go(page, "surprise")
    press(page, "Example")
    press(page, "Use this tonight")
    page.wait_for_url(lambda url: from_link(url).choices == Scene(OPENING).choices)
    go(page, "set-up")
    page.locator("input[type=file]").set_input_files(file)
    expect_scene(page, scene, View("tonight", "set-up"))


def test_a_lessons_door_keeps_the_party_and_its_scene_can_be_undone(page):
    def to_lesson_1():
        go(page, "lessons")
        page.get_by_role("link", name="Who goes first?").click()

    to_lesson_1()
    page.get_by_role("link", name="Compare rules", exact=True).click()
    expect_bars(page, MINE.scenario)
    to_lesson_1()
    reveal(page)
    page.get_by_role("link", name="Open this scene").click()
    expect_bars(page, OPENING)
    press(page, "Undo")
    expect_scene(page, MINE)


def test_a_reload_keeps_undo_the_open_panels_a_half_typed_entry_and_the_last_move(page):
    go(page, "set-up")
    open_card(page, "party").get_by_role("button", name="Remove").click()
    expect(cards(page, "party")).to_have_count(3)
    armour = open_card(page, "party", 1).get_by_label("Armour class")
    enter(armour, "17")
    expect(page.get_by_text("count once both")).to_be_visible()
    page.reload()
    expect(armour).to_have_value("17")

    go(page, "surprise")
    press(page, "More settings")
    for _ in range(3):
        slider(page, "^Monsters \\d").press("ArrowRight")
    page.reload()
    expect(slider(page, "^Monsters \\d")).to_have_accessible_name(re.compile("^Monsters 9"))
    expect(slider(page, "Keenest")).to_be_visible()
    for said in "Undone: Tried changes", "Undone: Removed":
        press(page, "Undo")
        expect(page.locator(".al-undo")).to_contain_text(said)
        answered(page)
    expect_scene(page, MINE)
    go(page, "set-up")
    expect(cards(page, "party")).to_have_count(4)


def test_a_reload_that_crosses_with_a_new_address_keeps_the_newer_scene(page):
    monsters = slider(page, "^Monsters \\d")
    page.route(lambda url: "scene=" in url, lambda route: (time.sleep(1), route.continue_()))
    for count in 7, 8:  # the address follows the second move only after a pause
        monsters.press("ArrowRight")
        page.wait_for_function(
            f"document.querySelector('.al-sliders').innerText.includes('Monsters {count}')"
        )
    page.reload()
    expect(monsters).to_have_accessible_name(re.compile("^Monsters 8"))
    expect(page.locator(".al-undo")).to_contain_text("Last change: Tried changes")


def test_without_storage_the_address_still_keeps_the_scene(visit, server):
    page = visit(f"{server}?{to_query(MINE)}", prepare=refusing("sessionStorage"))
    expect_bars(page, MINE.scenario)
    press(page, "Example")
    expect_scene(page, Scene(OPENING))


def remove_over_another(page):
    """The first character's Remove. Once that has gone, the second's lies in its place."""
    go(page, "set-up")
    open_card(page, "party", 1)
    return open_card(page, "party").get_by_role("button", name="Remove")


def test_a_double_click_removes_one(page):
    remove_over_another(page).hover()
    for clicks in 1, 2:
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(cards(page, "party")).to_have_count(3)
    answered(page)
    expect(cards(page, "party")).to_have_count(3)


def test_a_double_tap_removes_one(visit, server):
    page = visit(f"{server}?{to_query(MINE)}", **PHONE)
    expect_bars(page, MINE.scenario)
    double_tap(page, remove_over_another(page))
    answered(page)
    expect(cards(page, "party")).to_have_count(3)


def test_a_click_counts_though_a_vanishing_hint_moves_its_button(page):
    page.set_viewport_size({"width": 1280, "height": 1400})  # a page that scrolls may make up for the move
    go(page, "set-up")
    card, hint = open_card(page, "party", 3), page.get_by_text("count once both")
    card.get_by_label("Armour class").fill("17")
    card.get_by_label("Hit points").focus()
    expect(hint).to_be_visible()
    page.keyboard.type("9")
    button = page.get_by_role("button", name="Add someone else")
    before = button.bounding_box()
    mouse = before["y"] + before["height"] - 4
    page.mouse.move(before["x"] + 40, mouse)
    page.mouse.down()
    expect(hint).to_be_hidden()
    after = button.bounding_box()
    assert after["y"] + after["height"] < mouse - 10, "the button is still under the mouse"
    page.mouse.up()
    expect(button).to_have_attribute("aria-expanded", "true")


def test_back_through_a_lesson_keeps_the_wolves(visit, server):
    page = visit(f"{server}?door=learn")
    page.get_by_role("link", name="Who goes first?").click()
    page.get_by_role("link", name="Tonight’s game").click()
    enter(page.get_by_label("Add monsters"), "five wolves")
    wolves = Scene(scenario_once(page, lambda now: now != OPENING))
    page.go_back()
    page.get_by_role("button", name="Show me").wait_for()
    page.go_back()
    expect_scene(page, wolves, View("learn", "lessons"))
    go(page, "set-up")
    expect(cards(page, "monsters")).to_contain_text(["Wolf ×5"])


def test_back_from_one_outside_link_to_another_shows_the_first(page, server):
    expect_scene(page, MINE)
    page.goto(f"{server}?link=2&stealth=9&end")
    expect_scene(page, from_query("link=2&stealth=9&end"))
    page.go_back()
    expect_bars(page, MINE.scenario)


def test_a_tab_that_the_last_release_kept_opens_with_its_panels_and_entries(visit, server):
    kept = json.loads((CASES.parent / "formats/stored/kept-1-fight.json").read_text("utf-8"))
    party = (CASES.parent / "formats/stored/party-1.json").read_text("utf-8")
    stored = holding(server, local={"ambushlab-party": party}, session={"ambushlab-kept": json.dumps(kept)})
    page = visit(f"{server}?{kept['query']}", prepare=stored)
    expect(page.locator(".al-up")).to_contain_text("Wolf 2 is up")
    go(page, "set-up")
    expect(cards(page, "party").get_by_label("Hit points")).to_have_value("4o")
    expect(page.get_by_label("Add typical characters")).to_have_value("Level 5")


def test_a_reload_keeps_the_practice_and_its_link_deals_the_same_dice_to_anyone(visit, server):
    page = visit(f"{server}?tab=practice")
    page.get_by_label("Rule to practise").select_option("D&D 2024")
    page.wait_for_url(re.compile("practise=5e-2024&dice="))
    dealt = page.locator(".al-do-it").text_content()
    expect(visit(page.url).locator(".al-do-it")).to_have_text(dealt)
    press(page, "Wizard: not surprised")
    page.get_by_role("button", name="Wizard: surprised").wait_for()
    page.reload()
    expect(page.locator(".al-do-it")).to_have_text(
        dealt.replace("Wizard: not surprised", "Wizard: surprised")
    )
