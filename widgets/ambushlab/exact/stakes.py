"""What a defender takes before it first acts, from the ambusher turns until then.

Fix three things: whether the target is surprised, a floor under the Stealth totals, and the target's own
place on the initiative track. The ambushers are then independent, so their damage simply adds up.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

import numpy as np
from attrs import frozen

from ambushlab.consequences import turns_before_it_acts
from ambushlab.exact.chances import Array
from ambushlab.exact.field import field_of
from ambushlab.exact.lineups import Entrants
from ambushlab.exact.tally import Tally, all_of, one_of
from ambushlab.exact.track import track
from ambushlab.exact.turn import turn_tally
from ambushlab.exact.worlds import Sneaking
from ambushlab.model.creature import Creature, headcount
from ambushlab.model.scenario import Rule, Scenario
from ambushlab.text.checks import ScenarioError

MAX_AMBUSHERS, MAX_WORK = 20, 250_000


@frozen
class Stake:
    mean_damage: float  # over all fights, not capped at its hit points
    dropped: float  # down before it has acted
    spread_mean_damage: float  # the same two, if each turn goes at a defender picked at random
    spread_dropped: float


def stakes(scenario: Scenario, rule: Rule) -> tuple[Stake | None, ...]:
    """One for each defender, in order; None for a defender without hit points, or under another game."""
    by_row = [(stake(scenario, rule, i), row.count) for i, row in enumerate(scenario.defenders)]
    return tuple(each for each, count in by_row for _ in range(count))


def stake(scenario: Scenario, rule: Rule, row: int) -> Stake | None:
    """The stake of any one defender in a row."""
    variant, hit_points = scenario.variant(rule), scenario.defenders[row].hit_points
    if hit_points is None or not variant.has_attacks:
        return None
    if reason := past_the_limit(scenario):
        raise ScenarioError(reason)
    target = _Target(Sneaking(scenario, variant), row, hit_points)
    cases = ((weight, target.damage(case)) for case, weight in target.cases().items() if weight)
    figures = []
    for damage in one_of(cases).each_aim():
        figures += [max(float(damage.mean), 0.0) if damage.most else 0.0, damage.reaches(hit_points)]
    return Stake(*figures)


@lru_cache(maxsize=64)
def past_the_limit(scenario: Scenario) -> str:
    """Why stakes would take too long, if they would."""
    if (size := headcount(scenario.ambushers)) > MAX_AMBUSHERS:
        return f"Stakes are worked out for up to {MAX_AMBUSHERS} ambushers, and there are {size}."
    kinds = sum(1 + _faces(row) / 1000 for row in scenario.ambushers)
    work = kinds * sum(100 + row.hit_points for row in scenario.defenders if row.hit_points)
    if work <= MAX_WORK:
        return ""
    times = ceil(10 * work / MAX_WORK) / 10
    return (
        f"Stakes are left out, since this scene is {times:g} times their limit of work. "
        "Use fewer kinds of creature, fewer dice of damage, or defenders with fewer hit points."
    )


def _faces(row: Creature) -> int:
    """On all the dice that its attacks could roll."""
    extras = row.sneak_attack, row.surprise_attack, row.opening_damage
    rolls = (dice for a in row.attack_list for dice in (a.damage, a.advantage_damage, a.save_damage, *extras))
    return sum(sum(dice.each) for dice in rolls if dice)


class _Case(NamedTuple):
    """All that one target's fate depends on, apart from the dice still to be rolled."""

    floor: float  # every Stealth total reaches this
    surprised: bool
    anyone_surprised: bool


class _Target:
    def __init__(self, sneaking: Sneaking, row: int, hit_points: int) -> None:
        self._sneaking, self._entrants, self._row = sneaking, Entrants(sneaking), row
        self._scenario, self._variant, self._hit_points = sneaking.scenario, sneaking.variant, hit_points
        self._first_slots = [0, *accumulate(row.count for row in self._scenario.ambushers)]
        self._race, self._turns = cache(self._run_race), cache(self._from_turns)
        # The chance that a turn is spent on this target: all on one, and spread.
        self._aims = np.array([1, 1 / headcount(self._scenario.defenders)])

    def cases(self) -> dict[_Case, float]:
        """Worlds that differ only for other defenders cancel here, which leaves a handful of cases."""
        cases: dict[_Case, float] = defaultdict(float)
        others_matter = self._variant.ambusher_advantage == "any-surprised"
        for world in self._sneaking.worlds():
            surprised, anyone = bool(world.surprised[self._row]), others_matter and any(world.surprised)
            for weight, floor in self._sneaking.independent_parts(world):
                cases[_Case(floor, surprised, anyone)] += weight
        return cases

    def damage(self, case: _Case) -> Tally:
        above, here = self._race(case.surprised, case.anyone_surprised)
        return all_of(self._from_row(case, row, *faster) for row, faster in enumerate(above)).averaged(here)

    def _run_race(self, surprised: bool, anyone_surprised: bool) -> tuple[Array, Array]:
        """By point of the track: each row's chance of being above it, and the target's of being at it."""
        rows = range(len(self._scenario.ambushers))
        field, target = field_of(self._scenario, self._variant), self._entrants.defender(self._row, surprised)
        alone = field._replace(defenders=(field.defenders[self._row]._replace(rolls=1),))  # no other matters
        lineups = [
            (*(self._entrants.ambusher(row, anyone_surprised, unnoticed) for row in rows), target)
            for unnoticed in (False, True)
        ]
        above, here = track(alone, lineups)
        points = here[-1, 0] > 0
        return above[: len(rows)][:, :, points], here[-1, 0, points]

    def _from_row(self, case: _Case, row: int, faster: Array, faster_unnoticed: Array) -> Tally:
        ambusher, first = self._scenario.ambushers[row], self._first_slots[row]
        unseen = self._sneaking.unnoticed(row, case.floor, self._row)
        # Where all who share the roll go unnoticed by everyone, they roll differently and attack from hiding.
        shift = self._sneaking.unnoticed(row, case.floor) ** ambusher.per_roll * (faster_unnoticed - faster)

        def from_one(slot: int, is_faster: bool, hidden: float) -> Tally:
            return one_of(
                (chance, self._turns(slot, case.surprised, is_faster, unnoticed))
                for chance, unnoticed in ((hidden, True), (1 - hidden, False))
                if chance
            )

        def from_roll(slot: int) -> Tally:
            options = [(faster, True, unseen), (1 - faster, False, unseen)]
            options += [(shift, True, 1), (-shift, False, 1)] if shift.any() else []
            return one_of(
                (
                    chance,
                    _in_a_row(partial(from_one, is_faster=is_faster, hidden=hidden), slot, ambusher.per_roll),
                )
                for chance, is_faster, hidden in options
            )

        return _in_a_row(from_roll, first, ambusher.rolls)

    def _from_turns(self, slot: int, surprised: bool, faster: bool, unnoticed: bool) -> Tally:
        """All that one ambusher gets before the target acts."""
        scenario, target = self._scenario, self._scenario.defenders[self._row]
        before = turns_before_it_acts(
            scenario,
            self._variant,
            slot=slot,
            target=target,
            surprised=surprised,
            faster=faster,
            unnoticed=unnoticed,
        )
        turns = [attacks for _round, attacks in before]
        return all_of(turn_tally(turn, self._hit_points).aimed(self._aims) for turn in turns or [()])


def _in_a_row(from_slot: Callable[[int], Tally], first: int, count: int) -> Tally:
    """Only the first of a row can differ from the rest, by creeping up on a sleeper."""
    return (
        all_of([from_slot(first), from_slot(first + 1).times(count - 1)]) if count > 1 else from_slot(first)
    )
