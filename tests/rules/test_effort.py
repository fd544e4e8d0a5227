"""The dice and comparisons that a variant asks of the table."""

import pytest

from ambushlab.exact.effort import effort
from ambushlab.scene.edits import with_rulings
from tests.rules.scenes import build

PATROL = build(
    {
        "ambushers": [{"name": "Goblin", "count": 3, "stealth": 6}],
        "defenders": [{"name": "Guard", "count": 4, "shared_initiative": False}],
    }
)
ALL_HIDE = (12 / 20) ** 3  # each goblin needs a 9 to reach the Hide DC of 15


@pytest.mark.parametrize(
    ("variant", "dice", "comparisons"),
    [
        ("none", 5, 0),
        ("5e-2014", 3 + 5, 12),
        ("5e-2014-group", 3 + 5, 12),
        ("5e-2014-one-roll", 1 + 5, 4),
        ("5e-2024", 3 + 5 + 5 * ALL_HIDE, 15),
        ("next-playtest", 3 + 5, 12),
        ("nutshell", 6, 0),
        ("nutshell-advanced", 6, 0),
        ("ambush-initiative", 5, 0),
        ("surprise-round", 3 + 4 + 5, 12),
        ("pathfinder-2e", 5, 4),
        ("old-school", 1 + 2, 0),
    ],
)
def test_three_goblins_against_four_guards(variant, dice, comparisons):
    assert effort(PATROL, variant) == (pytest.approx(dice), comparisons)


def test_no_stealth_is_rolled_when_the_ambush_is_granted():
    assert effort(with_rulings(PATROL, ambush_granted=True), "5e-2024") == (10, 0)


def test_advantage_that_cancels_disadvantage_saves_a_die():
    knight = {"name": "Knight", "stealth_roll": "disadvantage", "initiative_roll": "disadvantage"}
    scenario = build({"ambushers": [knight], "defenders": [{"name": "Guard", "perception": 20}]})
    assert [effort(scenario, variant).dice for variant in ("none", "nutshell", "5e-2014")] == [3, 2, 5]
