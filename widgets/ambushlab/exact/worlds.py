"""Every answer to "who is surprised?", with its chance.

Whatever the method, one Stealth total decides: the lowest, the middle one of a group check, or the one
roll. The unaware are the defenders whom that total gets past, so D defenders make at most D + 1 worlds.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, pairwise
from math import inf, prod
from typing import NamedTuple

import numpy as np

from ambushlab.consequences import needed_to_hide
from ambushlab.exact.chances import Array, share
from ambushlab.model.creature import headcount
from ambushlab.model.dice import Roll
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import noticing, stealth
from ambushlab.rules.stealth import hide_as_one, totals_needed

_PAST_ANYONE = 1000  # the total of ambushers who need not roll


class World(NamedTuple):
    """The fights whose deciding Stealth total is at least `floor` and below `ceiling`."""

    chance: float
    floor: float
    ceiling: float
    unaware: tuple[float, ...]  # for each row of defenders: yes or no, or a chance if it has still to roll
    surprised: tuple[float, ...]


class Caught(NamedTuple):
    """The chances for one defender."""

    surprised: float
    unaware: float


def caught_in(worlds: list[World]) -> list[Caught]:
    """For each row of defenders."""
    chances = np.array([world.chance for world in worlds])
    states = np.array([world.surprised + world.unaware for world in worlds], float)
    shares = list(map(share, (chances @ states).tolist(), (chances @ (1 - states)).tolist()))
    return list(map(Caught, shares, shares[len(shares) // 2 :]))


class Sneaking:
    """The Stealth rolls of one scenario under one variant, against passive Perception."""

    def __init__(self, scenario: Scenario, variant: Variant) -> None:
        self.scenario, self.variant = scenario, variant
        self._rolls = Counter(stealth.hiding_rolls(scenario, variant).values())
        self._one_by_one = bool(self._rolls) and not hide_as_one(variant)
        # For each way of hiding, the total that it takes to stay hidden from each row of defenders.
        ways = {row.hiding for row in scenario.ambushers}
        self._needs = {
            way: [needed_to_hide(scenario, variant, defender=row, hiding=way) for row in scenario.defenders]
            for way in ways
        }
        self._hardest = [max(needs) for needs in zip(*self._needs.values(), strict=True)]

    def worlds(self) -> list[World]:
        if die := stealth.surprise_die(self.scenario, self.variant):
            past = sum(p for face, p in die.chances.items() if noticing.die_gets_past(self.scenario, face))
            return [self._world(1 - past, -inf, _PAST_ANYONE), self._world(past, _PAST_ANYONE, inf)]
        if not self._rolls:
            return [self._world(1.0, _PAST_ANYONE, inf)]
        cuts = sorted({-inf, *self._needs["rolls"], inf})
        bands = self._bands(cuts)
        return [
            self._world(chance, *band)
            for chance, band in zip(bands, pairwise(cuts), strict=True)
            if chance > 0
        ]

    def deciding_totals(self) -> dict[int, float]:
        """The chance of each, or nothing if no Stealth is rolled."""
        possible = [total for roll in self._rolls for total in roll.chances]
        cuts = range(min(possible), max(possible) + 2) if possible else ()
        return {total: chance for total, chance in zip(cuts, self._bands(cuts), strict=False) if chance > 0}

    def surprised_count(self, worlds: list[World]) -> Array:
        """The chances that 0, 1, 2 ... defenders are surprised."""
        chances = np.zeros(headcount(self.scenario.defenders) + 1)
        for world in worlds:
            chances[headcount(tuple(compress(self.scenario.defenders, world.surprised)))] += world.chance
        return chances

    def noticed(self, row: int) -> float:
        """The chance that one of a row is noticed by anyone."""
        parts = (part for world in self.worlds() for part in self.independent_parts(world))
        escapes = [(weight, self.escapes_notice(row, floor)) for weight, floor in parts]
        return share(sum(weight * (1 - p) for weight, p in escapes), sum(weight * p for weight, p in escapes))

    def gets_past(self, row: int) -> list[float]:
        """For each row of defenders, the chance that one of this row of ambushers gets past it on its own."""
        needs = self._needs[self.scenario.ambushers[row].hiding]
        if not self._rolls:
            return [need < _PAST_ANYONE for need in needs]
        return list(map(self._hides_with[row].at_least, needs))

    def independent_parts(self, world: World) -> list[tuple[float, float]]:
        """A world as signed (weight, floor) parts, inside each of which the ambushers are independent.

        "The lowest total is in this band" ties them together. But it is "all reach the floor" less "all
        reach the ceiling", and neither of those does.
        """
        if not self._one_by_one:
            return [(world.chance, world.floor)]
        parts = [
            (self._all_reach(world.floor), world.floor),
            (-self._all_reach(world.ceiling), world.ceiling),
        ]
        return [(weight, floor) for weight, floor in parts if weight]

    def escapes_notice(self, row: int, floor: float, defender: int | None = None) -> float:
        """The chance that one of a row escapes a defender, or them all, in fights that reach `floor`."""
        needs = self._needs[self.scenario.ambushers[row].hiding]
        need = max(needs) if defender is None else needs[defender]
        if floor >= need or need == inf or not self._one_by_one:
            return float(floor >= need)
        roll = self._hides_with[row]
        return roll.at_least(need) / roll.at_least(floor)

    def unnoticed(self, row: int, floor: float, defender: int | None = None) -> float:
        """As `escapes_notice`, where that earns it anything."""
        counts = noticing.can_go_unnoticed(self.variant, self.scenario.ambushers[row])
        return self.escapes_notice(row, floor, defender) if counts else 0.0

    @cached_property
    def _hides_with(self) -> list[Roll]:
        return [stealth.hides_with(self.scenario, self.variant, row) for row in self.scenario.ambushers]

    def _world(self, chance: float, floor: float, ceiling: float) -> World:
        missed = [floor >= need for need in self._hardest]
        unaware = tuple(noticing.is_unaware(self.variant, noticed_anyone=not each) for each in missed)
        pairs = zip(self.scenario.defenders, missed, strict=True)
        surprised = tuple(noticing.is_surprised(self.variant, row, unaware=each) for row, each in pairs)
        return World(chance, floor, ceiling, unaware, surprised)

    def _all_reach(self, total: float) -> float:
        return prod(roll.at_least(total) ** count for roll, count in self._rolls.items())

    def _bands(self, cuts: Sequence[float]) -> list[float]:
        """The chance that the deciding total lies between each cut and the next."""
        reach, miss = self._deciding_total(cuts)
        # Subtract in the smaller tail, where a tiny chance does not round away.
        return [
            reach[i] - reach[i + 1] if reach[i] < 0.5 else miss[i + 1] - miss[i] for i in range(len(cuts) - 1)
        ]

    def _deciding_total(self, cuts: Sequence[float]) -> tuple[list[float], list[float]]:
        """The chances that enough totals reach each cut, and that too few do."""
        enough = totals_needed(self.variant, self._rolls.total())
        if enough == self._rolls.total():
            reach = [self._all_reach(cut) for cut in cuts]
            return reach, [1 - chance for chance in reach]
        passing = np.zeros((self._rolls.total() + 1, len(cuts)))  # by how many reach each cut
        passing[0] = 1
        for roll in self._rolls.elements():
            chance = np.array([roll.at_least(cut) for cut in cuts])
            passing[1:] = passing[1:] * (1 - chance) + passing[:-1] * chance
            passing[0] *= 1 - chance
        return passing[enough:].sum(0).tolist(), passing[:enough].sum(0).tolist()
