"""What a defender takes before it first acts, if every ambusher turn until then is spent attacking it.

Fix three things: whether the target is surprised, a floor under the Stealth totals, and the target's own
place on the initiative track. The ambushers are then independent, so their damage simply adds up.
"""

from collections import defaultdict
from typing import NamedTuple

from attrs import frozen

from ambushlab.exact.chances import Array
from ambushlab.exact.lineups import Entrants
from ambushlab.exact.tally import Tally, all_of, one_of
from ambushlab.exact.track import track
from ambushlab.exact.turn import turn_tally
from ambushlab.exact.worlds import Sneaking
from ambushlab.rules.attacks import swings
from ambushlab.rules.creature import headcount
from ambushlab.rules.scenario import Rule, Scenario
from ambushlab.rules.turns import turns_before
from ambushlab.text.checks import ScenarioError

MAX_AMBUSHERS = 20


@frozen
class Stake:
    mean_damage: float  # over all fights, not capped at its hit points
    dropped: float  # down before it has acted


def stakes(scenario: Scenario, rule: Rule) -> tuple[Stake | None, ...]:
    """One for each defender, in order; None for a defender without hit points."""
    by_row = [(stake(scenario, rule, i), row.count) for i, row in enumerate(scenario.defenders)]
    return tuple(each for each, count in by_row for _ in range(count))


def stake(scenario: Scenario, rule: Rule, row: int) -> Stake | None:
    """The stake of any one defender in a row."""
    variant, hit_points = scenario.variant(rule), scenario.defenders[row].hit_points
    if hit_points is None:
        return None
    if (size := headcount(scenario.ambushers)) > MAX_AMBUSHERS:
        raise ScenarioError(
            f"Stakes are worked out for up to {MAX_AMBUSHERS} ambushers, and there are {size}."
        )
    target = _Target(Sneaking(scenario, variant), row, hit_points)
    damage = one_of((weight, target.damage(case)) for case, weight in target.cases().items() if weight)
    return Stake(max(float(damage.mean), 0.0) if damage.most else 0.0, damage.reaches(hit_points))


class _Case(NamedTuple):
    """All that one target's fate depends on, apart from the dice still to be rolled."""

    floor: float  # every Stealth total reaches this
    surprised: bool
    advantage: tuple[bool, bool]  # on initiative, for a noticed ambusher and an unnoticed one


class _Target:
    def __init__(self, sneaking: Sneaking, row: int, hit_points: int) -> None:
        self._sneaking, self._entrants, self._row = sneaking, Entrants(sneaking), row
        self._scenario, self._variant, self._hit_points = sneaking.scenario, sneaking.variant, hit_points

    def cases(self) -> dict[_Case, float]:
        """Worlds that differ only for other defenders cancel here, which leaves a handful of cases."""
        cases: dict[_Case, float] = defaultdict(float)
        for world in self._sneaking.worlds():
            for weight, floor in self._sneaking.independent_parts(world):
                cases[_Case(floor, world.surprised[self._row], self._entrants.advantage(world))] += weight
        return cases

    def damage(self, case: _Case) -> Tally:
        rows = range(len(self._scenario.ambushers))
        # The other defenders do not matter, so the target stands in for them all.
        defenders = [self._entrants.defender(self._row, case.surprised)] * len(self._scenario.defenders)
        lineups = [
            (*(self._entrants.ambusher(row, advantage) for row in rows), *defenders)
            for advantage in case.advantage
        ]
        above, here = track(self._scenario, lineups)
        points = here[-1, 0] > 0
        by_row = (self._from_row(case, row, *above[row][:, points]) for row in rows)
        return all_of(by_row).averaged(here[-1, 0, points])

    def _from_row(self, case: _Case, row: int, faster: Array, faster_unnoticed: Array) -> Tally:
        """At each point where the target may be. The arrays hold the row's chance of being above it."""
        ambusher = self._scenario.ambushers[row]
        unseen = self._sneaking.gets_past(row, self._sneaking.needs[self._row], case.floor)
        # Where all who share the roll go unnoticed by everyone, they roll differently and attack from hiding.
        shift = self._sneaking.unnoticed(row, case.floor) ** ambusher.per_roll * (faster_unnoticed - faster)
        options = []
        for is_faster, chance, extra in (True, faster, shift), (False, 1 - faster, -shift):
            hidden, seen = (self._from_one(case, row, is_faster, unnoticed) for unnoticed in (True, False))
            either = one_of([(unseen, hidden), (1 - unseen, seen)])
            options += [(chance, either.times(ambusher.per_roll)), (extra, hidden.times(ambusher.per_roll))]
        return one_of(options).times(ambusher.rolls)

    def _from_one(self, case: _Case, row: int, faster: bool, unnoticed: bool) -> Tally:
        """All the turns that one ambusher gets."""
        ambusher, target = self._scenario.ambushers[row], self._scenario.defenders[self._row]
        turns = [
            tuple(swings(self._variant, ambusher, target, moment, unnoticed))
            for moment in turns_before(self._variant, case.surprised, faster)
        ]
        return all_of(turn_tally(turn, self._hit_points) for turn in turns or [()])
