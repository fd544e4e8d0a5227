import pytest
from attrs import evolve

import ambushlab as lab
from ambushlab.formats.link import BARE, OPENING, from_query, to_query
from ambushlab.formats.ready import TITLES, ready
from ambushlab.scene.edits import with_all
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent
from tests.widgets import choose, part, parts, press, words


def switch(page, title):
    return next(line for line in parts(page, "help") if words(line).startswith(title))


@pytest.mark.parametrize("name", TITLES)
def test_every_figure_is_the_engines(opened, name):
    scenario = ready(name)
    said = words(opened(scenario, "verdict")[0])
    odds, (stake, *_) = lab.odds(scenario, "5e-2014"), lab.stakes(scenario, "5e-2014")
    assert f"{percent(max(each.surprised for each in odds.creatures))} of the time" in said
    assert f"acts first {percent(odds.strikes_first)} of" in said
    floor = "at least " if "Not counted" in said else ""
    assert f"{floor}{percent(stake.dropped)}{floor}{stake.mean_damage:.1f} damage" in said


def test_the_assassins_poison_is_counted():
    assert percent(lab.stakes(ready("assassin"), "5e-2024")[0].dropped) == "72%"


def test_what_is_missing_is_named_and_the_figure_is_then_at_least(opened):
    assert "at least" not in words(opened(OPENING, "verdict")[0])
    said = words(
        opened(
            evolve(OPENING, ambushers=[lab.monster("Red Dragon Wyrmling"), lab.Creature("Ogre")]), "verdict"
        )[0]
    )
    assert "No damage is given for Ogre. Not counted for Red Dragon Wyrmling: Fire Breath." in said
    assert "at least " in said
    assert "No damage is given for Goblin. So there is no telling" in words(opened(BARE, "verdict")[0])
    assert "up to 20 ambushers" in words(opened(with_all(OPENING, "ambushers", count=21), "verdict")[0])


def test_a_switch_shows_both_chances_survives_a_link_and_comes_off_again(opened, settle):
    page, live = opened(ready("camp"), "verdict")
    press(line := switch(page, "Pass without Trace"), "Switch on")
    before, after = (
        percent(lab.odds(s, "5e-2014").outcomes["clean"]) for s in (ready("camp"), live.value.scenario)
    )
    assert f"{before} → {after}" in words(line) and before != after
    assert live.value.scenario.ambushers == ready("camp").ambushers

    page, live = opened(from_query(to_query(live.value)).scenario, "verdict")
    assert f"{before} → {after}" in words(switch(page, "Pass without Trace"))
    press(switch(page, "Pass without Trace"), "Switch off")
    assert live.value.scenario == ready("camp")


def test_nothing_is_offered_that_changes_nothing_and_no_spell_to_goblins(opened, settle):
    page, _ = opened(OPENING, "verdict")
    assert "Camouflage" in words(page) and "One in the open" in words(page)
    assert "Pass without Trace" not in words(page) and "A lookout" not in words(page)
    choose(page, "Your table’s rule", "Nutshell")
    settle()
    assert "Camouflage" not in words(page) and "Dim light" not in words(page)


def test_a_pinned_plan_stands_beside_the_next(opened, settle):
    page, live = opened(OPENING, "verdict")
    press(page, "Pin this plan")
    press(switch(page, "Catch them asleep"), "Switch on")
    settle()
    assert "A clean ambush39%100%" in words(part(page, "plans"))
    press(page, "Go back to it")
    assert live.value == Scene(OPENING)


def test_a_tiny_chance_that_leaves_something_out_still_reads_aloud(opened):
    tough = lab.Creature("Fighter", armor_class=20, hit_points=90)
    said = words(opened(lab.Scenario([lab.monster("Wolf", count=5)], [tough]), "verdict")[0])
    assert "<1% or more" in said and "at least <" not in said
