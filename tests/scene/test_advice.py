"""Who gives an ambush away, and the switches that would change it."""

import pytest

from ambushlab.exact.noticing import noticed
from ambushlab.formats.link import OPENING
from ambushlab.formats.ready import TITLES, ready
from ambushlab.scene.advice import advice
from ambushlab.scene.edits import with_all
from ambushlab.scene.scene import Scene
from ambushlab.scene.switches import switches
from tests.rules import referee
from tests.rules.scenes import build, random_scene

FIGURES = ("initiative", "stealth", "perception", "passive_perception", "perception_roll")


def by_title(scenario):
    return {switch.title: switch for switch in switches(scenario)}


@pytest.mark.parametrize("seed", range(25))
def test_who_is_noticed_against_the_referee(seed):
    scene = random_scene(seed)
    roster = referee.roster(scene)
    ambushers, defenders = ([c for c in roster if c.side == side] for side in ("ambushers", "defenders"))
    for variant in "5e-2014", "5e-2014-group", "5e-2014-one-roll", "5e-2024":
        tables = referee.detections(ambushers, defenders, referee.rules(scene)[variant]).items()
        expected = {
            a.row: 0 if a.in_reserve else sum(p for hidden, p in tables if not all(hidden[a.number]))
            for a in ambushers
        }
        assert noticed(build(scene), build(scene).variant(variant)) == pytest.approx(
            list(expected.values()), abs=1e-12
        )


@pytest.mark.parametrize(
    "scenario", [OPENING, with_all(OPENING, "defenders", asleep=True), *map(ready, TITLES)]
)
def test_every_switch_comes_off_again_and_rewrites_no_figure(scenario):
    def figures(of):
        return {tuple(getattr(row, key) for key in FIGURES) for row in of.rows}

    for title, switch in by_title(scenario).items():
        assert figures(switch.flipped) == figures(scenario)
        if not switch.on:
            back = by_title(switch.flipped)[title]
            assert back.on and (
                back.flipped == scenario or (title, scenario.setting.light) == ("Darkness", "dim")
            )


@pytest.mark.parametrize("seed", range(40))
def test_switches_suit_any_scene(seed):
    scene = Scene(build(random_scene(seed, rolls=10)))
    for switch in switches(scene.scenario):
        each = advice(scene, switch)
        assert switch.on or not each.worth_showing or each.on != each.off


def test_both_sides_are_advised():
    def shown(scenario):
        return {s.title: s.helps for s in switches(scenario) if advice(Scene(scenario), s).worth_showing}

    camp = shown(with_all(ready("wolves"), "defenders", asleep=True))
    assert (camp["A watch"], camp["Fewer at first"]) == ("defenders", "defenders")
    assert shown(ready("road"))["Darkness"] == "ambushers"
    assert advice(Scene(ready("wolves")), by_title(ready("wolves"))["A light"]).worth_showing
