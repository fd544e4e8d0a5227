"""Every answer to "who is surprised?", with its chance. Each answer is called a world.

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

_PAST_ANYONE = 1000  # the total of ambushers who need not roll


class World(NamedTuple):
    """The fights whose deciding Stealth total is at least `floor` and below `ceiling`."""

    chance: float
    floor: float
    ceiling: float
    # For each row of defenders, true or false. Where Perception is rolled, each is a chance.
    unaware: tuple[float, ...]
    surprised: tuple[float, ...]


class Caught(NamedTuple):
    """The chances that one defender is surprised, and that it is unaware."""

    surprised: float
    unaware: float


def caught_in(worlds: list[World]) -> list[Caught]:
    """For each row of defenders, its chances over all the worlds."""
    chances = np.array([world.chance for world in worlds])
    # (world, column), with a column for each row's being surprised, then one for each row's being unaware.
    states = np.array([world.surprised + world.unaware for world in worlds], float)
    yes = (chances @ states).tolist()
    no = (chances @ (1 - states)).tolist()
    shares = list(map(share, yes, no))
    rows = len(shares) // 2
    return list(map(Caught, shares[:rows], shares[rows:]))


class Sneaking:
    """The Stealth rolls of one scenario under one variant, against passive Perception.

    Its methods know a row by its index within its side.
    """

    def __init__(self, scenario: Scenario, variant: Variant) -> None:
        self.scenario = scenario
        self.variant = variant
        self._hiding_rolls = Counter(stealth.hiding_rolls(scenario, variant).values())
        self._each_hides_alone = bool(self._hiding_rolls) and not stealth.hide_as_one(variant)
        # For each way of hiding, the total that it takes to stay hidden from each row of defenders.
        ways = {row.hiding for row in scenario.ambushers}
        self._needed = {
            way: [needed_to_hide(scenario, variant, defender=row, hiding=way) for row in scenario.defenders]
            for way in ways
        }
        # For each row of defenders, the total that it takes for every ambusher to stay hidden.
        self._needed_by_all = [max(by_way) for by_way in zip(*self._needed.values(), strict=True)]

    def worlds(self) -> list[World]:
        if surprise_die := stealth.surprise_die(self.scenario, self.variant):
            return self._worlds_of_die(surprise_die)
        if not self._hiding_rolls:
            return [self._world(1.0, floor=_PAST_ANYONE, ceiling=inf)]
        cuts = sorted({-inf, *self._needed["rolls"], inf})
        return [
            self._world(chance, floor=floor, ceiling=ceiling)
            for chance, (floor, ceiling) in zip(self._chances_between(cuts), pairwise(cuts), strict=True)
            if chance > 0
        ]

    def deciding_totals(self) -> dict[int, float]:
        """The chance of each value of the deciding total. It is empty if no Stealth is rolled."""
        possible = [total for roll in self._hiding_rolls for total in roll.chances]
        if not possible:
            return {}
        cuts = range(min(possible), max(possible) + 2)
        chances = self._chances_between(cuts)
        return {total: chance for total, chance in zip(cuts[:-1], chances, strict=True) if chance > 0}

    def surprised_count(self, worlds: list[World]) -> Array:
        """The chances that 0, 1, 2 ... defenders are surprised."""
        chances = np.zeros(headcount(self.scenario.defenders) + 1)
        for world in worlds:
            surprised_rows = tuple(compress(self.scenario.defenders, world.surprised))
            chances[headcount(surprised_rows)] += world.chance
        return chances

    def noticed(self, row: int) -> float:
        """The chance that one ambusher of a row is noticed by anyone."""
        noticed = missed = 0.0
        for world in self.worlds():
            for weight, floor in self.independent_terms(world):
                escapes = self._escapes_notice(row, floor)
                noticed += weight * (1 - escapes)
                missed += weight * escapes
        return share(noticed, missed)

    def gets_past(self, row: int) -> list[float]:
        """For each row of defenders, the chance that one ambusher of this row gets past it on its own."""
        needed_by_row = self._needed[self.scenario.ambushers[row].hiding]
        if not self._hiding_rolls:
            return [needed < _PAST_ANYONE for needed in needed_by_row]
        return [self._roll_by_row[row].at_least(needed) for needed in needed_by_row]

    def independent_terms(self, world: World) -> list[tuple[float, float]]:
        """A world as a sum of (weight, floor) terms, inside each of which the ambushers are independent.

        "The lowest total is in this band" ties them together. But it is "all reach the floor" less "all
        reach the ceiling", and neither of those does. So a weight can be negative.
        """
        if not self._each_hides_alone:
            return [(world.chance, world.floor)]
        terms = [
            (self._all_reach(world.floor), world.floor),
            (-self._all_reach(world.ceiling), world.ceiling),
        ]
        return [(weight, floor) for weight, floor in terms if weight]

    def unnoticed(self, row: int, floor: float, *, defender: int | None = None) -> float:
        """As `_escapes_notice`, but 0 for an ambusher who gains nothing by it."""
        if not noticing.can_go_unnoticed(self.variant, self.scenario.ambushers[row]):
            return 0.0
        return self._escapes_notice(row, floor, defender=defender)

    def _escapes_notice(self, row: int, floor: float, *, defender: int | None = None) -> float:
        """The chance that one ambusher of a row is not noticed, if the deciding total reaches `floor`.

        `defender` is the row that might notice it. With None, anyone might.
        """
        needed_by_row = self._needed[self.scenario.ambushers[row].hiding]
        needed = max(needed_by_row) if defender is None else needed_by_row[defender]
        if floor >= needed:
            return 1.0
        if needed == inf or not self._each_hides_alone:
            return 0.0
        roll = self._roll_by_row[row]
        return roll.at_least(needed) / roll.at_least(floor)

    @cached_property
    def _roll_by_row(self) -> list[Roll]:
        """What each row of ambushers rolls to stay hidden."""
        return [
            stealth.hides_with(self.scenario, self.variant, ambusher=row) for row in self.scenario.ambushers
        ]

    def _worlds_of_die(self, die: Roll) -> list[World]:
        """In the old school, the ambushers get past either nobody or everybody."""
        gets_past = sum(
            chance for face, chance in die.chances.items() if noticing.die_gets_past(self.scenario, face)
        )
        return [
            self._world(1 - gets_past, floor=-inf, ceiling=_PAST_ANYONE),
            self._world(gets_past, floor=_PAST_ANYONE, ceiling=inf),
        ]

    def _world(self, chance: float, *, floor: float, ceiling: float) -> World:
        unaware, surprised = [], []
        for row, needed in zip(self.scenario.defenders, self._needed_by_all, strict=True):
            noticed_nobody = floor >= needed
            unaware.append(noticing.is_unaware(self.variant, noticed_anyone=not noticed_nobody))
            surprised.append(noticing.is_surprised(self.variant, row, unaware=noticed_nobody))
        return World(chance, floor=floor, ceiling=ceiling, unaware=tuple(unaware), surprised=tuple(surprised))

    def _all_reach(self, total: float) -> float:
        """The chance that every Stealth roll is at least this total."""
        return prod(roll.at_least(total) ** count for roll, count in self._hiding_rolls.items())

    def _chances_between(self, cuts: Sequence[float]) -> list[float]:
        """The chance that the deciding total lies between each cut and the next."""
        reaches, misses = self._reaches_and_misses(cuts)
        chances = []
        for i in range(len(cuts) - 1):
            # Subtract in the smaller tail, where a tiny chance does not round away.
            if reaches[i] < 0.5:
                chances.append(reaches[i] - reaches[i + 1])
            else:
                chances.append(misses[i + 1] - misses[i])
        return chances

    def _reaches_and_misses(self, cuts: Sequence[float]) -> tuple[list[float], list[float]]:
        """For each cut, the chance that enough Stealth totals reach it, and the chance that too few do."""
        rolls = self._hiding_rolls.total()
        enough = stealth.totals_needed(self.variant, rolls)
        if enough == rolls:
            reaches = [self._all_reach(cut) for cut in cuts]
            return reaches, [1 - chance for chance in reaches]
        reaching = np.zeros((rolls + 1, len(cuts)))  # (how many totals reach it, cut)
        reaching[0] = 1
        for roll in self._hiding_rolls.elements():
            chance = np.array([roll.at_least(cut) for cut in cuts])
            reaching[1:] = reaching[1:] * (1 - chance) + reaching[:-1] * chance
            reaching[0] *= 1 - chance
        return reaching[enough:].sum(0).tolist(), reaching[:enough].sum(0).tolist()
