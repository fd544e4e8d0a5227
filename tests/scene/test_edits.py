"""Dials and whole-side edits."""

import pytest
from attrs import evolve

from ambushlab.model.creature import headcount
from ambushlab.scene import dials, edits
from tests.rules.scenes import build, case, random_scene

SCENARIOS = [build(random_scene(seed, rolls=100, count=12, rows=4)) for seed in range(25)]
DIALS = dials.DIALS | {"keen": dials.keen_dial}


def defended_by(*rows):
    return build({"ambushers": [{"name": "Wolf"}], "defenders": rows})


@pytest.mark.parametrize("name", DIALS)
def test_a_dial_holds_its_value_and_reads_back_every_position(name):
    for scenario in SCENARIOS:
        dial = DIALS[name](scenario)
        assert dial.value in dial.span
        assert dial.turned(dial.value) == scenario
        assert set(dial.span) <= set(dial.possible)
        for position in dial.possible:
            assert DIALS[name](dial.turned(position)).value == position


@pytest.mark.parametrize("name", dials.DIALS)
def test_turning_a_dial_and_back_loses_nothing(name):
    for scenario in SCENARIOS:
        dial = DIALS[name](scenario)
        for position in dial.span:
            assert DIALS[name](dial.turned(position)).turned(dial.value) == scenario


def test_the_usual_spans():
    spans = {name: dial(case("goblins")).span for name, dial in dials.DIALS.items()}
    assert (spans["stealth"], spans["perception"]) == (range(-2, 16), range(-2, 13))
    assert (spans["party"][-1], spans["monsters"]) == (8, range(1, 21))


def test_a_span_grows_to_hold_the_scene():
    scenario = defended_by({"name": "Owl", "count": 30, "perception": -9})
    assert dials.perception_dial(scenario).span == range(-9, 13)
    assert dials.party_dial(scenario).span == range(1, 31)


def test_a_skill_dial_shifts_every_row_and_the_sheets_passive_score():
    scenario = defended_by({"name": "Fighter"}, {"name": "Cleric", "perception": 5, "passive_perception": 20})
    turned = dials.perception_dial(scenario).turned(3)
    assert [(row.perception, row.passive_in("bright")) for row in turned.defenders] == [(3, 13), (8, 23)]
    assert turned.ambushers == scenario.ambushers


def test_a_skill_dial_stops_before_any_row_would_pass_its_limit():
    dial = dials.perception_dial(defended_by({"name": "Mole"}, {"name": "Sphinx", "perception": 36}))
    assert dial.span[-1] == dial.possible[-1] == 4


def test_a_size_dial_changes_only_the_last_row():
    dial = dials.party_dial(defended_by({"name": "Knight", "count": 2}, {"name": "Squire"}))
    assert dial.span == range(3, 9)
    assert [row.count for row in dial.turned(7).defenders] == [2, 5]


def test_the_keen_dial_singles_one_out_and_lets_it_rejoin():
    scenario = defended_by({"name": "Guard", "count": 4, "perception": 2})
    keen = dials.keen_dial(scenario).turned(9)
    assert [(row.count, row.perception) for row in keen.defenders] == [(1, 9), (3, 2)]
    assert dials.keen_dial(keen).turned(2) == scenario


def test_a_creature_with_the_longest_name_can_be_singled_out():
    keen = dials.keen_dial(defended_by({"name": "x" * 60, "count": 2})).turned(5)
    assert (len(keen.defenders), headcount(keen.defenders)) == (2, 2)


def test_swapping_sides_keeps_the_party_the_party():
    for scenario in (each for each in SCENARIOS if any(row.lies_in_wait for row in each.defenders)):
        swapped = edits.swapped(scenario)
        assert swapped.ambushers == swapped.side(swapped.party) == scenario.defenders
        assert edits.swapped(swapped) == edits.with_setting(scenario, pass_without_trace=False)


def test_whole_side_edits_touch_nothing_else():
    scenario = case("mixed-party")
    alert = tuple(evolve(row, alert=True) for row in scenario.defenders)
    assert edits.with_all(scenario, "defenders", alert=True) == evolve(scenario, defenders=alert)
    granted = evolve(scenario.rulings, ambush_granted=True)
    assert edits.with_rulings(scenario, ambush_granted=True) == evolve(scenario, rulings=granted)


def test_the_keen_dial_never_hands_over_to_another_creature():
    scenario = defended_by({"name": "Fighter", "perception": 1}, {"name": "Cleric", "perception": 5})
    lowest = dials.keen_dial(scenario).turned(dials.keen_dial(scenario).span[0])
    assert dials.keen_dial(lowest).turned(5) == scenario
