"""Tonight's game, by touch on a phone."""

from attrs import evolve
from playwright.sync_api import expect

import ambushlab as lab
from ambushlab.formats.characters import typical
from ambushlab.formats.link import BARE, OPENING, to_query
from ambushlab.formats.ready import TITLES
from ambushlab.scene.edits import with_all
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View
from ambushlab.text.numbers import percent
from tests.browser.page import (
    PHONE,
    answered,
    cards,
    double_tap,
    enter,
    expect_scene,
    holding,
    open_card,
    refusing,
    scenario_once,
    settled,
    tap,
    touch,
)
from tests.widgets import case

CLASSES = ["Fighter", "Cleric", "Rogue", "Wizard"]
SET_UP, VERDICT, RUN = (View("tonight", tab) for tab in ("set-up", "verdict", "run"))
COUNT_TAPS = "window.taps = 0; addEventListener('touchend', () => taps++, true)"


def at(server, scenario, view):
    return f"{server}?{to_query(Scene(scenario), view)}"


def new_tab(page):
    tab = page.context.new_page()
    tab.set_viewport_size(page.viewport_size)
    return tab


def expect_party(page, names):
    expect(cards(page, "party")).to_contain_text(names)
    expect(cards(page, "party")).to_have_count(len(names))


def test_four_characters_and_five_wolves_take_under_a_dozen_taps_and_two_screens(visit, server):
    page = visit(server, **PHONE)
    page.evaluate(COUNT_TAPS)
    tap(page, "Tonight’s game", "radio")
    page.get_by_label("Add typical characters").select_option("Level 3")
    for name in CLASSES:
        tap(page, name)
    expect_party(page, CLASSES)
    page.get_by_label("Add monsters").tap()
    page.keyboard.type("five wolves")
    answered(page)  # as a GM reads the list before she taps
    tap(page, "Wolf (2014) ×5")
    scenario = lab.Scenario([lab.monster("Wolf", count=5)], [typical(name, 3) for name in CLASSES])
    expect_scene(page, Scene(scenario), SET_UP)
    expect(page.locator(".al-match")).to_have_count(0)
    taps = page.evaluate("taps") + 2  # the level's menu is the phone's own: one to open it, one to pick
    height = page.evaluate("document.documentElement.scrollHeight")
    print(f"{taps} taps, {height} px")
    assert taps <= 12 and height <= 2 * PHONE["height"]

    tap(page, "See the verdict")
    first = percent(lab.odds(scenario, "5e-2014").strikes_first)
    expect(page.locator(".al-opening")).to_contain_text(f"The wolves go first {first} of the time")
    page.locator(".al-help").first.wait_for()
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE["height"]
    expect(page.locator(".al-headline")).to_be_in_viewport()


def test_the_party_is_kept_through_a_reload_a_new_tab_and_a_link_until_it_is_forgotten(visit, server):
    page = visit(f"{server}?door=tonight", **PHONE)
    for name in CLASSES[:2]:
        tap(page, name)
    expect_party(page, CLASSES[:2])
    expect(page.get_by_text("Saved in this browser")).to_be_visible()
    page.reload()
    expect_party(page, CLASSES[:2])
    page.get_by_label("ready scene").select_option(TITLES["wolves"])
    expect(cards(page, "monsters")).to_contain_text(["Wolf"])
    expect_party(page, CLASSES[:2])

    page.goto(at(server, friends := case("mixed-party"), SET_UP))
    expect(page.get_by_text("Yours is Fighter and Cleric")).to_be_visible()
    tap(page, "Bard")
    expect_party(page, [*(row.name for row in friends.defenders), "Bard"])

    other = new_tab(page)
    other.goto(server)
    tap(other, "Tonight’s game", "radio")
    expect_party(other, CLASSES[:2])
    tap(other, "Forget my party")
    expect(page.get_by_role("button", name="Use my party")).to_be_hidden()
    tomorrow = new_tab(page)
    tomorrow.goto(f"{server}?door=tonight")
    expect_party(tomorrow, ["Adventurer"])
    tap(other, "Undo")
    expect_party(tomorrow, CLASSES[:2])
    page.goto("about:blank")  # so that an error on leaving counts too


def test_where_storage_is_refused_the_page_says_so_and_the_link_keeps_the_party(visit, server):
    page = visit(f"{server}?door=tonight", prepare=refusing("localStorage", "sessionStorage"), **PHONE)
    expect(page.get_by_text("will not remember the party")).to_be_visible()
    tap(page, "Rogue")
    expect_scene(page, Scene(evolve(OPENING, defenders=[typical("Rogue", 1)])), SET_UP)
    page.reload()
    expect_party(page, ["Rogue"])
    tap(page, "See the verdict")
    tap(page, "Run it")
    tap(page, "Roll for the monsters")
    tap(page, "On to initiative")
    expect(page.get_by_label("Rogue: Initiative")).to_be_visible()
    tap(page, "Learn", "radio")
    tap(page, "Lessons", "radio")
    expect(page.get_by_role("link", name="Who goes first?")).to_be_visible()


def test_a_stat_block_is_pasted_phrase_by_phrase_and_a_choice_is_refused(visit, server):
    page = visit(at(server, BARE, SET_UP), **PHONE)
    card = open_card(page, "monsters", 0, "Attacks")
    pasted = {
        "Armour class": "16 (hide armor, shield)",
        "Hit points": "27 (5d8 + 5)",
        "Initiative": "+3 (13)",
        "To hit": "+4 to hit",
        "Damage": "7 (1d8 + 3) piercing damage",
    }
    for label, phrase in pasted.items():
        touch(card.get_by_label(label, exact=True))
        page.keyboard.insert_text(phrase)
    page.keyboard.press("Enter")
    read = {"armor_class": 16, "hit_points": 27, "initiative": 3, "attack_bonus": 4, "damage": "1d8+3"}
    expect_scene(page, scene := Scene(with_all(BARE, "ambushers", **read)), SET_UP)
    enter(damage := card.get_by_label("Damage", exact=True), "1d8 or 1d10")
    expect(card.get_by_role("alert")).to_contain_text("1d8 or 1d10")
    expect(damage).to_have_value("1d8 or 1d10")
    expect_scene(page, scene, SET_UP)


def test_a_switch_goes_on_outlasts_a_reload_beside_a_pinned_plan_and_comes_off(visit, server):
    page = visit(at(server, OPENING, VERDICT), **PHONE)
    line, plans = page.locator(".al-help", has_text="in the dark"), page.locator(".al-plans")
    tap(page, "Compare two plans")
    tap(page, "Pin this plan")
    settled(page)
    double_tap(page, line.get_by_role("button", name="Switch on"))
    dark = scenario_once(page, lambda now: now.setting.lit == "dark")
    before, after = (percent(lab.odds(each, "5e-2014").someone_surprised) for each in (OPENING, dark))
    assert before != after
    for _ in range(2):
        expect(line.get_by_role("button")).to_have_text("Switch off")
        expect(line).to_contain_text("It costs about")
        expect(page.locator(".al-opening")).to_contain_text(f"surprised {after} of the time")
        expect(plans.get_by_role("row", name="Someone is surprised").locator("td")).to_have_text(
            [before, after]
        )
        page.reload()
    tap(line, "Switch off")
    expect_scene(page, Scene(OPENING), VERDICT)

    touch(page.locator(".al-help", has_text="asleep").get_by_role("button"))
    scenario_once(page, lambda now: now != OPENING)
    tap(page, "Go back to it")
    expect_scene(page, Scene(OPENING), VERDICT)
    tap(page, "Unpin")
    expect(plans.locator("table")).to_have_count(0)


def test_a_fight_is_run_from_typed_totals_through_a_slip_and_a_reload(visit, server):
    passives = {"Ann": 16, "Bo": 14, "Cy": 12, "Di": 10}
    party = [lab.Creature(name, passive_perception=passive) for name, passive in passives.items()]
    page = visit(at(server, lab.Scenario([lab.Creature("Goblin", count=3)], party), RUN), **PHONE)
    run, up = page.locator(".al-run"), page.locator(".al-up")

    def call(skill, totals):
        for who, total in totals.items():
            touch(page.get_by_label(f"{who}: {skill}"))
            page.keyboard.type(str(total))

    call("Stealth", {"Goblin 1": 17, "Goblin 2": 15, "Goblin 3": "l3"})
    tap(page, "Done")
    expect(run).to_contain_text("'l3' is not a total")
    call("Stealth", {"Goblin 3": 1})
    page.wait_for_timeout(1000)  # she may be slow, and a number pad has no Enter
    page.keyboard.type("3")
    expect(run.locator(".al-caption")).to_contain_text("Cy and Di are surprised")
    tap(page, "On to initiative")
    call("Initiative", {"Goblin 1–3": 12, "Ann": 8, "Bo": 8})
    expect(page.get_by_label("Cy: Initiative")).to_be_focused()
    page.keyboard.type("19")

    touch(page.get_by_label("Di: Initiative"))
    page.keyboard.type("2")
    page.reload()  # with that total not yet entered
    call("Roll-off", {"Ann": 4, "Bo": 11})
    expect(up).to_contain_text("Cy is surprised, and loses this turn")
    double_tap(page, page.get_by_role("button", name="Next turn"))  # a GM may well hurry through two
    expect(up).to_contain_text("Goblin 2 is up")
    page.reload()
    expect(up).to_contain_text("Goblin 2 is up")
    expect(run.locator(".al-open")).to_be_in_viewport(ratio=1)
    turns = ["Cy", "Goblin 1", "Goblin 2", "Goblin 3", "Bo", "Ann", "Di"]
    expect(run.locator(".al-turns li")).to_contain_text(turns)
    tap(page, "Previous turn")
    expect(up).to_contain_text("Goblin 1 is up")

    double_tap(page, page.get_by_role("button", name="End this fight"))
    answered(page)
    expect(page.get_by_label("Goblin 3: Stealth")).to_have_value("")
    tap(page, "Undo")
    expect(up).to_contain_text("Goblin 1 is up")

    tap(page, "Set up", "radio")
    enter(page.get_by_label("Add monsters"), "three wolves")
    expect(cards(page, "monsters")).to_have_count(2)
    tap(page, "Run it", "radio")
    tap(page, "Carry on that fight")
    tap(page, "Let Wolf ×3 join the fight")
    call("Initiative", {"Wolf 1–3": 10})
    tap(page, "Who is down?")
    tap(page, "Goblin 2")
    turns[2:4] = ["Goblin 3", "Wolf 1", "Wolf 2", "Wolf 3"]
    expect(run.locator(".al-turns li")).to_have_count(len(turns))
    expect(run.locator(".al-turns li")).to_contain_text(turns)

    page.evaluate("sessionStorage.clear(); Storage.prototype.setItem = () => {}")  # as when the tab is closed
    page.reload()
    expect(up).to_contain_text("Goblin 1 is up")
    expect(run.locator(".al-turns li")).to_have_count(len(turns))


def test_saving_asks_for_lasting_storage_and_puts_a_damaged_party_aside(visit, server):
    page = visit(f"{server}?door=tonight", prepare=holding(server, local={"ambushlab-party": "{"}), **PHONE)
    page.evaluate("void (navigator.storage.persist = () => (window.asked = true))")
    expect(page.get_by_role("alert")).to_contain_text("was damaged")
    tap(page, "Rogue")
    page.wait_for_function("window.asked && localStorage['ambushlab-party'].includes('Rogue')")
    assert page.evaluate("localStorage['ambushlab-party-damaged']") == "{"


def test_enter_moves_from_one_total_to_the_next_that_is_empty(visit, server):
    page = visit(f"{server}?tab=run")
    page.get_by_label("Goblin 2: Stealth").fill("15")
    page.get_by_label("Goblin 1: Stealth").focus()
    for total in "17", "13", "14":
        page.keyboard.type(total)
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Who is surprised?")).to_be_focused()
    expect(page.get_by_role("button", name="Stealth: 17, 15, 13, 14")).to_be_visible()


def test_quick_taps_on_neighbouring_buttons_both_count(visit, server):
    page = visit(f"{server}?tab=practice", **PHONE)
    marks = page.locator(".al-picks").first.get_by_role("button")
    marks.nth(1).scroll_into_view_if_needed()
    left, right = (marks.nth(n).bounding_box() for n in (0, 1))
    for x in left["x"] + left["width"] - 10, right["x"] + 10:
        page.touchscreen.tap(x, left["y"] + left["height"] / 2)
    expect(page.locator(".al-picked")).to_have_count(2)
