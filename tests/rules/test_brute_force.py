"""The exact odds and stakes against a referee that tries every die."""

import pytest

from tests.rules import referee
from tests.rules.scenes import HOUSE_KEYS, build, flat, random_scene, report

SEEDS = range(80)


def settled(figures):
    return {where: p for where, p in figures.items() if p == 0 or (p == 1 and where[-1] != "mean_damage")}


def check(scene):
    found, expected = flat(report(build(scene))), flat(referee.report(scene))
    assert found == pytest.approx(expected, abs=1e-9)
    assert settled(found) == settled(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_tiny_fights(seed):
    check(random_scene(seed))


def test_the_random_fights_use_every_house_rule_choice():
    used = {pair for seed in SEEDS for rule in random_scene(seed)["house_rules"] for pair in rule.items()}
    assert used >= {(key, value) for key, values in HOUSE_KEYS.items() for value in values}


@pytest.mark.parametrize("ties", ["roll-off", "ambushers", "defenders"])
@pytest.mark.parametrize("lead", [-20, -19, -18, 18, 19, 20])
def test_where_a_tie_is_the_only_chance(ties, lead):
    check(
        {
            "ambushers": [{"name": "Wolf", "initiative": lead, "stealth": lead, "damage": "1d4"}],
            "defenders": [
                {"name": "Guard", "count": 2, "shared_initiative": False, "armor_class": 12, "hit_points": 8}
            ],
            "rulings": {"initiative_ties": ties},
        }
    )


@pytest.mark.parametrize("hit_points", [20, 21, 24, 25, 32, 33, 40, 41, 48, 49])
def test_where_only_the_best_possible_rolls_drop_the_target(hit_points):
    rogue = {"name": "Rogue", "damage": "1d4", "attacks": 2, "sneak_attack": "1d2", "surprise_attack": "1d2"}
    check(
        {"ambushers": [rogue], "defenders": [{"name": "Ogre", "armor_class": 11, "hit_points": hit_points}]}
    )


def test_a_sneak_attack_that_subtracts():
    rogue = {"name": "Rogue", "damage": "1d6", "sneak_attack": "1d2-6"}
    check({"ambushers": [rogue], "defenders": [{"name": "Guard", "armor_class": 10, "hit_points": 12}]})
