from attrs import evolve

from ambushlab.rules.variants import HouseRule
from ambushlab.scene import dials, edits
from ambushlab.scene.scene import Scene
from ambushlab.scene.undoing import undone
from tests.rules.scenes import case

MIXED = case("mixed-party")
FEWER = evolve(MIXED, defenders=MIXED.defenders[1:])


def back(before, after, later):
    scene = undone(Scene(before), Scene(after), Scene(later(after)))
    return scene and scene.scenario


def test_later_edits_stay():
    assert back(MIXED, FEWER, edits.swapped) == edits.swapped(MIXED)
    sneakier = lambda scenario: dials.stealth_dial(scenario).turned(12)  # noqa: E731
    for before, after in [
        (MIXED, FEWER),
        (MIXED, edits.with_all(MIXED, "ambushers", initiative_roll="advantage")),
        (evolve(MIXED, house_rules=(HouseRule("Ours", "none"),)), MIXED),
    ]:
        assert back(before, after, sneakier) == sneakier(before)


def test_edits_to_what_replaced_it_cannot_stay():
    replaced = edits.with_all(MIXED, "ambushers", name="Ogre")
    assert back(MIXED, replaced, lambda scenario: edits.with_all(scenario, "ambushers", stealth=1)) is None


def test_a_row_cannot_come_back_to_a_full_side():
    assert back(MIXED, FEWER, lambda scenario: dials.party_dial(scenario).turned(50)) is None
