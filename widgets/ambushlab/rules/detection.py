"""Who notices whom.

Whatever the method, one Stealth total decides: the lowest, the middle one of a group check, or the one
roll. The unaware are the defenders whom that total gets past, so D defenders make at most D + 1 worlds.
"""

from math import inf, prod
from typing import NamedTuple

import numpy as np

from ambushlab.rules.dice import at_least, average
from ambushlab.rules.scenario import Creature, Scenario
from ambushlab.rules.variants import Variant

HIDE_DC = 15


class World(NamedTuple):
    """The fights whose deciding Stealth total is at least `floor` and below `ceiling`."""

    chance: float
    floor: float
    ceiling: float
    unaware: tuple[bool, ...]  # for each row of defenders
    surprised: tuple[bool, ...]


def needed(scenario: Scenario, variant: Variant, defender: Creature) -> int:
    """The lowest Stealth total that gets past a defender."""
    total = defender.passive + (scenario.rulings.stealth_ties == "defenders")
    return max(total, HIDE_DC) if variant.detection == "hide" else total


def needed_by_all(scenario: Scenario, variant: Variant) -> int:
    return max(needed(scenario, variant, defender) for defender in scenario.defenders)


def loudest(scenario: Scenario) -> int:
    """The row of ambushers whose average Stealth total is lowest."""
    averages = [average(row.stealth, row.stealth_roll) for row in scenario.ambushers]
    return averages.index(min(averages))


def protected(variant: Variant, defender: Creature) -> bool:
    """Whether the Alert feat keeps this defender from being surprised."""
    return defender.alert and variant.edition == 2014


def is_surprised(variant: Variant, defender: Creature, unaware: bool) -> bool:
    return (unaware or variant.detection == "automatic") and not protected(variant, defender)


def compares_stealth(scenario: Scenario, variant: Variant) -> bool:
    return variant.rolls_stealth and not scenario.rulings.ambush_granted


def one_by_one(scenario: Scenario, variant: Variant) -> bool:
    """Whether some ambushers can be noticed while others are not."""
    return compares_stealth(scenario, variant) and variant.detection in ("each", "hide")


def worlds(scenario: Scenario, variant: Variant) -> list[World]:
    """Every possible answer to "who is surprised?", with its chance."""
    needs = [needed(scenario, variant, defender) for defender in scenario.defenders]

    def world(chance: float, floor: float, ceiling: float) -> World:
        unaware = tuple(variant.rolls_stealth and floor >= need for need in needs)
        surprised = tuple(
            is_surprised(variant, *pair) for pair in zip(scenario.defenders, unaware, strict=True)
        )
        return World(chance, floor, ceiling, unaware, surprised)

    if not compares_stealth(scenario, variant):
        return [world(1.0, -inf if variant.detection == "nobody" else inf, inf)]
    cuts = [-inf, *sorted(set(needs)), inf]
    reach, miss = _deciding_total(scenario, variant, cuts)
    # Subtract in the smaller tail, where a tiny chance does not round away.
    bands = [
        reach[i] - reach[i + 1] if reach[i] < 0.5 else miss[i + 1] - miss[i] for i in range(len(cuts) - 1)
    ]
    return [world(chance, *cuts[i : i + 2]) for i, chance in enumerate(bands) if chance > 0]


def independent_parts(scenario: Scenario, variant: Variant, world: World) -> list[tuple[float, float]]:
    """A world as signed (weight, floor) parts, inside each of which the ambushers are independent.

    "The lowest total is in this band" ties them together. But it is "all reach the floor" less "all reach
    the ceiling", and neither of those does.
    """
    if not one_by_one(scenario, variant):
        return [(world.chance, world.floor)]
    parts = [(_all_reach(scenario, world.floor), world.floor)]
    parts.append((-_all_reach(scenario, world.ceiling), world.ceiling))
    return [part for part in parts if part[0]]


def gets_past(scenario: Scenario, variant: Variant, ambusher: Creature, need: int, floor: float) -> float:
    """The chance that one ambusher slips by whoever takes `need`, in fights that reach `floor`."""
    if floor >= need or not one_by_one(scenario, variant):
        return float(floor >= need)
    return _reaches(ambusher, need) / _reaches(ambusher, floor)


def _reaches(ambusher: Creature, total: float) -> float:
    return at_least(total, ambusher.stealth, ambusher.stealth_roll)


def _all_reach(scenario: Scenario, total: float) -> float:
    return prod(_reaches(row, total) ** row.count for row in scenario.ambushers)


def _deciding_total(
    scenario: Scenario, variant: Variant, cuts: list[float]
) -> tuple[list[float], list[float]]:
    """The chances that the deciding total reaches each cut, and that it misses it."""
    if variant.detection == "group":
        quiet = np.array([[_reaches(row, cut) for cut in cuts] for row in scenario.ambushers])
        quiet = quiet.repeat([row.count for row in scenario.ambushers], axis=0)
        passing = np.zeros((len(quiet) + 1, len(cuts)))
        passing[0] = 1
        for chance in quiet:
            passing[1:] = passing[1:] * (1 - chance) + passing[:-1] * chance
            passing[0] *= 1 - chance
        half = (len(quiet) + 1) // 2
        return passing[half:].sum(0).tolist(), passing[:half].sum(0).tolist()
    if variant.detection == "one-roll":
        roller = scenario.ambushers[loudest(scenario)]
        reach = [_reaches(roller, cut) for cut in cuts]
    else:
        reach = [_all_reach(scenario, cut) for cut in cuts]
    return reach, [1 - chance for chance in reach]
