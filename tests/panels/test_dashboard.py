import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import evolve, fields_dict
from ipywidgets import HTML, Button, Text

from ambushlab import dashboard, odds, stakes
from ambushlab.formats.link import OPENING, from_query, to_query
from ambushlab.formats.ready import TITLES, ready
from ambushlab.formats.scenario_file import dumps
from ambushlab.panels import creature_card
from ambushlab.panels.address import Address
from ambushlab.panels.dashboard import Dashboard
from ambushlab.panels.kit.browser import Announced, Copy, Upload
from ambushlab.rules.creature import Creature
from ambushlab.rules.variants import HouseRule
from ambushlab.scene.edits import with_all
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent
from tests.widgets import (
    CASES,
    NASTY,
    case,
    charts,
    choose,
    find,
    knobs,
    labelled,
    positions,
    press,
    visible,
    words,
)

TABS = [
    "Turn order",
    "What if",
    "Roll one",
    "At the table",
    "My party",
    "Stakes",
    "Advice",
    "House rule",
    "Share",
]


@pytest.fixture
def opened(settle):
    def opened(scenario=None, tab="Turn order"):
        board = Dashboard(scenario)
        board.tab.set(tab)
        settle()
        return board.widget, board.scene

    return opened


def side(page, name):
    return next(each for each in visible(page) if f"al-{name}" in each._dom_classes)


def arrive(page, query="", at="http://127.0.0.1:8866/", **more):
    address = next(visible(page, Address))
    address.arrival = {"query": query, "page": at, "static": False, **more}
    return address


def test_the_sliders_have_their_ranges_and_say_whose_they_are(opened):
    page, _ = opened()
    labels = ["Goblins’ Stealth +6", "Party’s Perception +2, passive 12", "Party size 4", "Monsters 4"]
    assert [(find(page, label).min, find(page, label).max) for label in labels] == [
        (-2, 15),
        (-2, 12),
        (1, 8),
        (1, 20),
    ]


def test_a_range_grows_to_hold_a_scene_and_never_clamps_it(opened):
    page, live = opened()
    scene = from_query("stealth=30&perception=-9&party=12&monsters=40")
    live.set(scene)
    assert live.value == scene
    assert [find(page, label).value for label in ("’ Stealth", "Perception", "Party size", "Monsters")] == [
        30,
        -9,
        12,
        40,
    ]
    find(page, "’ Stealth").value = 20
    assert find(page, "’ Stealth").max == 30


def test_sliders_shift_a_mixed_side_and_come_back(opened):
    page, live = opened(case("mixed-party"))
    find(page, "Perception").value += 3
    find(page, "Monsters ").value += 1
    assert [row.passive_in("bright") for row in live.value.scenario.defenders] == [14, 16, 14, 15]
    assert [row.count for row in live.value.scenario.ambushers] == [4, 3]
    find(page, "Perception").value -= 3
    find(page, "Monsters ").value -= 1
    assert live.value.scenario == case("mixed-party")


def test_the_switches_and_reset(opened):
    page, live = opened()
    choose(page, "identical monsters", "A roll each")
    assert live.value.scenario == case("goblins-separate")
    press(page, "Reset")
    choose(page, "stay hidden", "Suppose hidden")
    assert live.value.scenario == case("goblins-granted")
    choose(page, "lies in wait", "The party")
    assert "the whole party acts" in words(page)
    changed = live.value
    press(page, "Reset")
    assert live.value == Scene(OPENING)
    press(page, "Undo")
    assert live.value == changed


def test_one_alert_defender_leaves_the_row_and_rejoins_it(opened):
    page, live = opened()
    press(page, "More settings")
    choose(page, "Alert", "One")
    assert [(row.count, row.alert) for row in live.value.scenario.defenders] == [(1, True), (3, False)]
    choose(page, "Alert", "None")
    assert live.value.scenario == OPENING


@pytest.mark.parametrize("tab", TABS)
def test_any_use_of_any_control_keeps_the_answer_true_and_the_link_whole(opened, settle, tab):
    page, live = opened(case("stakes-house-rules"), tab)
    address, rng = arrive(page), random.Random(tab)
    press(page, "More settings")
    for _ in range(25):
        buttons = [
            each for each in visible(page, Button) if each.description not in ("Share", "More settings")
        ]
        control = rng.choice([each for each in knobs(page) if each.description != "Look closer"] + buttons)
        if isinstance(control, Button):
            control.click()
        else:
            control.value = rng.choice(positions(control))
        scene = live.value
        assert f" {percent(odds(scene.scenario, scene.variant).success(scene.success))} of the time" in words(
            page
        )
        assert from_query(address.kept["query"]) == scene
    settle()


@pytest.mark.parametrize("tab", TABS)
def test_a_name_stays_text(opened, settle, tab):
    scenario = with_all(with_all(case("stakes-bugbear"), "defenders", name=NASTY), "ambushers", name=NASTY)
    page, live = opened(evolve(scenario, house_rules=(HouseRule(NASTY, "5e-2014"),)), tab)
    live.set(evolve(live.value, variant=NASTY))
    settle()
    markup = [each.value for each in visible(page, HTML | Announced)] + [
        each.description for each in knobs(page)
    ]
    assert "<img" not in "".join(markup)
    assert NASTY in words(page)


def test_the_card_has_every_key():
    assert {*creature_card.TYPED, *creature_card.PICKED} == set(fields_dict(Creature))


def test_a_bad_entry_stays_to_be_mended_while_good_ones_are_saved(opened):
    page, live = opened(tab="My party")
    party = side(page, "party")
    find(party, "Stealth").value = "lots"
    assert "Stealth is 'lots'. Use a whole number" in words(party)
    assert live.value.scenario == OPENING
    find(party, "Perception").value = "+5"
    assert (live.value.scenario.defenders[0].perception, find(party, "Stealth").value) == (5, "lots")
    assert "'lots'" in words(party)
    find(party, "Stealth").value = ""
    assert "lots" not in words(party)


def test_armour_class_waits_for_hit_points(opened):
    page, live = opened(tab="My party")
    party = side(page, "party")
    find(party, "Armour class").value = "15"
    assert live.value.scenario == OPENING
    find(party, "Hit points").value = "9"
    row = live.value.scenario.defenders[0]
    assert (row.armor_class, row.hit_points, "once both" in words(party)) == (15, 9, False)


def test_a_side_cannot_be_emptied_or_overfilled_and_a_removal_can_be_undone(opened):
    page, live = opened(case("mixed-party"), "My party")
    monsters = side(page, "monsters")
    find(monsters, "How many").value = "49"
    assert "51 creatures" in words(monsters)
    press(monsters, "Remove")
    assert [each.value for each in labelled(monsters, "Name") + labelled(monsters, "How many")] == [
        "Wolf",
        "2",
    ]
    press(monsters, "Remove")
    assert "needs someone" in words(monsters)
    press(page, "Undo")
    assert live.value.scenario == case("mixed-party")


def test_keen_senses_are_the_gms_choice(opened):
    page, live = opened(tab="My party")
    find(page, "Add an SRD monster").value = "wolf"
    press(page, "Wolf")
    assert live.value.scenario.ambushers[-1].passive_in("bright") == 13
    choose(page, "Keen senses (hearing or smell)", "Gives advantage")
    assert live.value.scenario.ambushers[-1].passive_in("bright") == 18


@pytest.mark.parametrize("name", TITLES)
def test_each_ready_scene_loads_and_has_its_stakes(opened, settle, name):
    page, live = opened(tab="My party")
    choose(page, "Ready scenes", TITLES[name])
    assert live.value.scenario == ready(name)
    choose(page, "Look closer", "Stakes")
    settle()
    assert f"falls before acting {percent(stakes(ready(name), '5e-2014')[0].dropped)} of" in words(page)


def test_stakes_say_what_they_need_and_never_hold_up_the_answer(opened, settle):
    page, live = opened(tab="Stakes")
    assert "give the ambushers damage" in words(page)
    live.set(Scene(case("stakes-bugbear")))
    assert "all three monsters" in words(page) and "falls before" not in words(page)
    settle()
    assert "Wizard falls before acting" in words(page)
    live.set(Scene(with_all(case("stakes-bugbear"), "ambushers", count=11)))
    settle()
    assert "up to 20 ambushers" in words(page) and "Wizard falls" not in words(page)


def test_the_best_advice_is_applied_with_one_click_and_only_once(opened, settle):
    page, live = opened(case("plate-armour"), "Advice")
    assert "Paladin is noticed most" in words(page)
    press(page, "Apply")
    settle()
    assert [row.stealth for row in live.value.scenario.ambushers] == [20, 16, 12, 10]
    assert words(page).count("Pass without Trace") == words(page).count("Applied: Pass without Trace") == 1
    for label, offered in ("Perception", False), ("’ Stealth", True):
        find(page, label).value += 1
        settle()
        assert words(page).count("Pass without Trace") == 1 + offered


def test_a_house_rule_joins_the_chart_as_it_is_built(opened):
    page, live = opened(tab="House rule")
    press(page, "Add a house rule")
    choose(page, "surprised when", "half the ambushers beat its Perception")
    choose(page, "In round 1", "act as usual")
    choose(page, "surprised take", "−5")
    assert live.value.scenario.house_rules == case("stakes-house-rules").house_rules[:1]
    next(visible(page, Text)).value = "nutshell"
    assert "built-in variant" in words(page)
    next(visible(page, Text)).value = "d&d 2014"
    assert ("built-in variant" in words(page), live.value.variant) == (True, "Our table")
    next(visible(page, Text)).value = "Mine"
    assert "Mine" in [line[0] for line in charts(page)[0]["table"]]
    press(page, "Remove this rule")
    assert live.value == Scene(OPENING)


def test_a_tally_grows_and_starts_again_with_the_scene(opened):
    page, _ = opened(tab="Roll one")
    press(page, "Roll 100")
    press(page, "Roll 100")
    assert "of 200 fights" in words(page)
    find(page, "’ Stealth").value = 7
    assert "of 200 fights" not in words(page)


def test_a_bad_link_stays_in_the_address_bar_until_the_default_is_taken(opened):
    page, _ = opened()
    address = arrive(page, "stelth=9")
    assert (address.kept, "Did you mean stealth?" in words(page), "39%" in words(page)) == (
        {},
        True,
        False,
    )
    press(page, "Open the default scene")
    assert address.kept["query"] == to_query(Scene(OPENING))


def test_share_gives_a_clubs_own_address_but_never_binders(opened, monkeypatch):
    def link():
        page, _ = opened()
        arrive(page, "stealth=9&token=secret", "https://club.example.org/user/x/")
        choose(page, "Look closer", "Share")
        return {each.text for each in visible(page, Copy) if each.lines < 5}

    assert link() == {"https://club.example.org/user/x/?link=2&stealth=9&perception=2&party=4&monsters=4&end"}
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/name/main")
    (durable,) = link()
    assert durable.startswith("https://mybinder.org/v2/gh/owner/name/main?urlpath=")
    assert "secret" not in durable and "club" not in durable


def test_the_dashboard_works_in_a_plain_script_with_no_event_loop():
    def script():
        page = dashboard(case("stakes-bugbear"))
        choose(page, "Look closer", "Stakes")
        return words(page)

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        assert "Wizard falls before acting" in thread.submit(script).result()


def test_undo_outlasts_later_edits_and_does_not_lose_them_either(opened):
    page, live = opened(case("mixed-party"), "My party")
    choose(page, "Ready scenes", TITLES["wolves"])
    find(page, "’ Stealth").value += 1
    edited = live.value
    press(page, "Undo")
    assert live.value.scenario == case("mixed-party")
    press(page, "Undo")
    assert live.value == edited


def test_levelling_a_mixed_side_or_replacing_a_character_can_be_undone(opened):
    page, live = opened(ready("camp"), "My party")
    press(page, "More settings")
    choose(page, "Ambushers’ Stealth roll", "Advantage")
    press(page, "Attacks, feats and more")
    find(page, "Replace with").value = "gob"
    press(page, "Goblin")
    assert live.value.scenario.ambushers[0].name == "Goblin"
    press(page, "Undo")
    press(page, "Undo")
    assert live.value.scenario == ready("camp")


def test_a_half_typed_entry_survives_the_removal_of_another_card(opened):
    page, live = opened(case("mixed-party"), "My party")
    party = side(page, "party")
    labelled(party, "Armour class")[2].value = "17"
    press(party, "Remove")
    labelled(party, "Hit points")[1].value = "9"
    assert [(row.name, row.armor_class) for row in live.value.scenario.defenders][1] == ("Wizard", 17)


def test_advice_that_was_spent_on_one_scene_is_offered_for_the_next(opened, settle):
    page, live = opened(ready("camp"), "Advice")
    press(
        next(
            line for line in visible(page) if "al-help" in line._dom_classes and "Camouflage" in words(line)
        ),
        "Apply",
    )
    settle()
    assert "Camouflage" not in words(page)
    live.set(Scene(OPENING))
    settle()
    assert "Camouflage" in words(page)


def upload(page, scene):
    next(visible(page, Upload))._handle_custom_msg("mine.toml", [dumps(scene).encode()])


def test_an_upload_keeps_house_rules_and_names_any_that_it_cannot(opened):
    ours = HouseRule("Mine", "nutshell"), HouseRule("Our table", "none")
    page, live = opened(evolve(OPENING, house_rules=ours), "My party")
    theirs = case("stakes-house-rules")
    upload(page, Scene(theirs))
    assert live.value.scenario.house_rules == (*theirs.house_rules, ours[0])
    assert "Kept your house rule “Mine”. Dropped your house rule “Our table”" in words(page)


@pytest.mark.parametrize("how", ["upload", "the same file", "ready scene"])
def test_a_half_typed_entry_does_not_outlive_its_scene(opened, how):
    start = with_all(ready("road"), "defenders", hit_points=20)
    page, live = opened(start, "My party")
    find(side(page, "party"), "Hit points").value = ""
    loaded = start if how == "the same file" else ready("road")
    if how == "ready scene":
        choose(page, "Ready scenes", TITLES["road"])
    else:
        upload(page, Scene(loaded))
    assert find(side(page, "party"), "Hit points").value == str(loaded.defenders[0].hit_points)
    find(side(page, "party"), "Armour class").value = "12"
    assert live.value.scenario.defenders[0] == evolve(loaded.defenders[0], armor_class=12)


def test_undoing_a_removal_keeps_later_typing_even_half_done(opened):
    page, live = opened(case("mixed-party"), "My party")
    party = side(page, "party")
    press(party, "Remove")
    find(party, "Name").value = "Zed"
    find(party, "Armour class").value = "17"
    press(page, "Undo")
    first, second, *rest = case("mixed-party").defenders
    assert live.value.scenario.defenders == (first, evolve(second, name="Zed"), *rest)
    assert [each.value for each in labelled(party, "Armour class")] == ["", "17", "", ""]


def test_what_a_released_browser_kept_still_opens(opened):
    page, live = opened()
    kept = json.loads((CASES.parent / "formats/stored/kept-1.json").read_text(encoding="utf-8"))
    arrive(page, kept=kept, returning=True)
    assert live.value == Scene(OPENING)
    press(page, "Undo")
    assert live.value == from_query("stealth=9&variant=nutshell")


@pytest.mark.parametrize("kept", [{}, {"scene": "scene=1abc", "undo": []}, {"scene": "party=2", "undo": 3}])
def test_damaged_storage_leaves_the_link_to_open(opened, kept):
    page, live = opened()
    arrive(page, "stealth=9", kept=kept, returning=True)
    assert live.value == from_query("stealth=9")


def test_party_size_has_room_to_move_with_eight_named_characters(opened):
    page, _ = opened(evolve(OPENING, defenders=tuple(Creature(name) for name in "ABCDEFGH")))
    assert (find(page, "Party size").min, find(page, "Party size").max) == (8, 12)
