"""What a rule is worth: how many more ambushers would win as often without it."""

from typing import Literal

import numpy as np
from attrs import evolve, frozen

from ambushlab.model.creature import MAX_SIDE, Creature, headcount
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.slow_work import Steps
from ambushlab.whole_fight.dice import Flags
from ambushlab.whole_fight.estimate import Sample
from ambushlab.whole_fight.simulator import Simulator

ALL_BUT_CERTAIN = 0.99

State = Literal[
    "found",
    "certain",  # the same result is all but certain, with the rule and without
    "decisive",  # the rule makes it all but certain, and any large enough number would do the same
    "within-margin",  # the rule changes the chance to win by less than this many fights can show
    "too-many",  # it would take more than a side can hold
    "too-few",  # it costs the ambushers more than they could take from that row
]


@frozen
class Worth:
    state: State
    row: Creature  # what it is counted in: the ambushers' most numerous row, the first listed of equals
    extra: float | None = None  # if found. It is negative where the rule hurts the ambushers
    margin: float | None = None  # of `extra`, at 95%


def counting_worth(simulator: Simulator, variant: Variant) -> Steps[Worth]:
    """Yields a rough share done, since nobody knows beforehand how many gangs must be tried."""
    gangs = _Gangs(simulator)
    with_rule = yield from gangs.wins(variant, extra=0)
    without_rule = yield from gangs.wins(BASELINE, extra=0)

    sure_result = _all_but_certain(with_rule)
    gain = _difference(with_rule, without_rule)
    if sure_result and sure_result == _all_but_certain(without_rule):
        return Worth("certain", gangs.row)
    if abs(gain.mean) <= gain.margin:
        return Worth("within-margin", gangs.row)
    if sure_result:
        return Worth("decisive", gangs.row)
    return (yield from _matching_gang(gangs, with_rule=with_rule, without_rule=without_rule))


class _Gangs:
    """The ambushers with more or fewer in their most numerous row."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._ambushers = simulator.scenario.ambushers
        counts = [row.count for row in self._ambushers]
        self._index = counts.index(max(counts))
        self.row = self._ambushers[self._index]
        self._share_done = 0.0

    def most_to_add(self) -> int:
        return MAX_SIDE - headcount(self._ambushers)

    def most_to_remove(self) -> int:
        """The whole row can go, unless that leaves a side in which nobody lies in wait."""
        others = [row for index, row in enumerate(self._ambushers) if index != self._index]
        if others and not any(row.lies_in_wait for row in others):
            return self.row.count - 1
        return self.row.count

    def wins(self, variant: Variant, *, extra: int) -> Steps[Flags]:
        """Whether the ambushers win each fight, with that many more in the row."""
        scenario = self._scenario_with(extra)
        if scenario is None:
            return np.zeros(self._simulator.fights, bool)
        share = (1 - self._share_done) / 4  # each gang counts as a quarter of the work that is left
        for done in self._simulator.play(variant, scenario=scenario):
            yield self._share_done + done * share
        self._share_done += share
        return self._simulator.so_far(variant, scenario).wins

    def _scenario_with(self, extra: int) -> Scenario | None:
        """None if no ambusher would be left."""
        rows = list(self._ambushers)
        count = self.row.count + extra
        if count:
            rows[self._index] = evolve(self.row, count=count)
        else:
            del rows[self._index]
        return evolve(self._simulator.scenario, ambushers=tuple(rows)) if rows else None


def _matching_gang(gangs: _Gangs, *, with_rule: Flags, without_rule: Flags) -> Steps[Worth]:
    """Doubles the number added (or removed) until the rule is matched, and then halves the gap."""
    rule_helps = _difference(with_rule, without_rule).total > 0
    sign = 1 if rule_helps else -1
    limit = gangs.most_to_add() if rule_helps else gangs.most_to_remove()

    wins = {0: without_rule}  # by the number added or removed
    not_enough = 0
    enough = None
    while enough is None or enough - not_enough > 1:
        if not_enough == limit:
            return Worth("too-many" if rule_helps else "too-few", gangs.row)
        if enough is None:
            doubled = max(2 * not_enough, 1)
            count = min(doubled, limit)
        else:
            count = (not_enough + enough) // 2
        wins[count] = yield from gangs.wins(BASELINE, extra=sign * count)
        if sign * _difference(wins[count], with_rule).total >= 0:
            enough = count
        else:
            not_enough = count

    fraction, margin = _how_far_between(with_rule, not_enough=wins[not_enough], enough=wins[enough])
    return Worth("found", gangs.row, extra=sign * (not_enough + fraction), margin=margin)


def _all_but_certain(wins: Flags) -> Literal["win", "no win"] | None:
    if wins.mean() >= ALL_BUT_CERTAIN:
        return "win"
    if (~wins).mean() >= ALL_BUT_CERTAIN:
        return "no win"
    return None


def _difference(wins: Flags, other: Flags) -> Sample:
    """Compares fight by fight. Both had the same dice, so much of the luck cancels."""
    return Sample(lowest=-1, highest=1).plus(wins.astype(np.int8) - other)


def _how_far_between(with_rule: Flags, *, not_enough: Flags, enough: Flags) -> tuple[float, float]:
    """The fraction of one more ambusher that would match the rule, and its margin."""
    from_rule = _difference(with_rule, not_enough)
    from_one_more = _difference(enough, not_enough)
    fraction = from_rule.total / from_one_more.total

    # Each fight's error is `from_rule - fraction * from_one_more`. This is the sum of their squares.
    changed_by_both = int(np.count_nonzero((with_rule != not_enough) & (enough != not_enough)))
    squares = from_rule.squares - 2 * fraction * changed_by_both + fraction * fraction * from_one_more.squares
    errors = Sample(lowest=-1, highest=1, fights=from_one_more.fights, total=0, squares=squares)
    return fraction, errors.margin / abs(from_one_more.mean)
