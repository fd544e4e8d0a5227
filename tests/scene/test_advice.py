"""Who gives an ambush away, and what would help."""

import pytest

import ambushlab
from ambushlab.scene.advice import noticing, what_would_help
from ambushlab.scene.scene import Scene
from tests.rules import referee
from tests.rules.scenes import build, case, random_scene

RAID = {
    "ambushers": [
        {"name": "Rogue", "stealth": 7},
        {"name": "Paladin", "stealth": 8, "stealth_roll": "disadvantage"},
    ],
    "defenders": [
        {"name": "Wolf", "perception": 3, "perception_roll": "advantage"},
        {"name": "Sage", "investigation": 6},
    ],
}


def helps(scenario, *choices):
    return {help_.title: help_ for help_ in what_would_help(Scene(scenario, *choices))}


@pytest.mark.parametrize("seed", range(25))
def test_noticing_against_the_referee(seed):
    scene = random_scene(seed)
    roster = referee.roster(scene)
    ambushers, defenders = ([c for c in roster if c.side == side] for side in ("ambushers", "defenders"))
    for variant, rule in referee.rules(scene).items():
        tables = referee.detections(ambushers, defenders, rule).items()
        if rule.detection == "automatic":
            tables = []
        noticed = {a.row: sum(p for hidden, p in tables if not all(hidden[a.number])) for a in ambushers}
        notices = {
            d.row: sum(p for hidden, p in tables if not all(row[d.number] for row in hidden))
            for d in defenders
        }
        expected = [pytest.approx(list(by_row.values()), abs=1e-12) for by_row in (noticed, notices)]
        assert list(noticing(build(scene), variant)) == expected


@pytest.mark.parametrize("success", ["clean", "strikes-first"])
@pytest.mark.parametrize("variant", ["5e-2014", "5e-2024", "ambush-initiative"])
def test_each_help_reports_what_applying_it_does_best_first(variant, success):
    scenario = case("mixed-party")
    now, offered = ambushlab.odds(scenario, variant), helps(scenario, variant, "none", success).values()
    for help_ in offered:
        then = ambushlab.odds(help_.scenario, variant)
        assert help_.success == pytest.approx(then.success(success) - now.success(success), abs=1e-12)
        assert help_.head_start == pytest.approx(then.mean_head_start - now.mean_head_start, abs=1e-12)
    gains = [round(help_.success, 9) for help_ in offered]
    assert gains == sorted(gains, reverse=True) and gains[0] > 0


def test_each_help_does_what_it_says():
    after = {title: help_.scenario for title, help_ in helps(build(RAID), "ambush-initiative").items()}
    assert [row.passive for row in after["Dim light"].defenders] == [13, 5]
    assert [row.stealth for row in after["Pass without Trace"].ambushers] == [17, 18]
    assert [row.stealth_roll for row in after["Advantage on Stealth"].ambushers] == ["advantage", "normal"]
    assert [row.name for row in after["Leave the loudest behind"].ambushers] == ["Rogue"]
    assert [row.looking_out for row in after["The defenders post a lookout"].defenders] == [False, True]


def test_nothing_is_offered_that_is_already_so_or_cannot_be():
    ghost = {"name": "Ghost", "stealth": 31, "stealth_roll": "advantage"}
    guard = {"name": "Guard", "perception_roll": "disadvantage", "looking_out": True}
    assert helps(build({"ambushers": [ghost], "defenders": [guard]})) == {}


def test_a_lookout_changes_nothing_where_skills_do_not_set_the_order():
    camp = build({"ambushers": [{"name": "Rogue"}], "defenders": [{"name": "Goblin", "count": 4}]})
    lookouts = [help_ for title, help_ in helps(camp, "5e-2014").items() if "lookout" in title]
    assert sum(abs(help_.success) for help_ in lookouts) == pytest.approx(0, abs=1e-12)
