"""What a rule is worth: how many more ambushers would win as often without it."""

from collections.abc import Generator
from typing import Literal

import numpy as np
from attrs import evolve, frozen

from ambushlab.model.creature import MAX_SIDE, Creature, headcount
from ambushlab.model.scenario import Rule, Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.rules.attacks import Tactics
from ambushlab.whole_fight.batches import FIGHTS, batches, playable
from ambushlab.whole_fight.dice import Flags
from ambushlab.whole_fight.estimate import Sample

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


class Worths:
    """Every rule is matched against the same few larger gangs, so their fights are played once and kept."""

    def __init__(
        self, scenario: Scenario, tactics: Tactics = "spread", fights: int = FIGHTS, seed: int = 0
    ) -> None:
        playable(scenario, BASELINE.id, tactics, fights, seed)
        self._scenario, self._tactics, self._fights, self._seed = scenario, tactics, fights, seed
        self._place, self._row = max(enumerate(scenario.ambushers), key=lambda each: each[1].count)
        self._played: dict[tuple[Variant, int], Flags] = {}

    def of(self, rule: Rule) -> Generator[None, None, Worth]:
        variant = playable(self._scenario, rule, self._tactics, self._fights, self._seed)
        ruled = yield from self._wins(variant, 0)
        plain = yield from self._wins(BASELINE, 0)
        verdict, gain = _all_but_certain(ruled), _difference(ruled, plain)
        if verdict and verdict == _all_but_certain(plain):
            return Worth("certain", self._row)
        if abs(gain.mean) <= gain.margin:
            return Worth("within-margin", self._row)
        if verdict:
            return Worth("decisive", self._row)
        return (yield from self._match(ruled, plain, 1 if gain.mean > 0 else -1))

    def _match(self, ruled: Flags, plain: Flags, sign: int) -> Generator[None, None, Worth]:
        """Adds ever more to the row, or takes them away, until the rule is matched. Then halves the gap."""
        limit, wins = self._room() if sign > 0 else self._spare(), {0: plain}
        short, enough = 0, None
        while enough is None or enough - short > 1:
            if short == limit:
                return Worth("too-many" if sign > 0 else "too-few", self._row)
            count = (short + enough) // 2 if enough else min(max(2 * short, 1), limit)
            wins[count] = yield from self._wins(BASELINE, sign * count)
            if sign * _difference(wins[count], ruled).total >= 0:
                enough = count
            else:
                short = count
        share, margin = _between(wins[short], ruled, wins[enough])
        return Worth("found", self._row, sign * (short + share), margin)

    def _room(self) -> int:
        return MAX_SIDE - headcount(self._scenario.ambushers)

    def _spare(self) -> int:
        """The whole row can go, unless that leaves a side in which nobody lies in wait."""
        others = [row for place, row in enumerate(self._scenario.ambushers) if place != self._place]
        can_go = not others or any(row.lies_in_wait for row in others)
        return self._row.count if can_go else self._row.count - 1

    def _wins(self, variant: Variant, extra: int) -> Generator[None, None, Flags]:
        """Whether the ambushers win each fight, with that many more in the row."""
        rows, count = list(self._scenario.ambushers), self._row.count + extra
        rows[self._place : self._place + 1] = [evolve(self._row, count=count)] if count else []
        if not rows:
            return np.zeros(self._fights, bool)
        if (variant, extra) not in self._played:
            scenario, wins = evolve(self._scenario, ambushers=tuple(rows)), []
            for endings in batches(scenario, variant, self._tactics, self._fights, self._seed):
                if endings:
                    wins.append(endings.ambushers_win)
                yield
            self._played[variant, extra] = np.concatenate(wins)
        return self._played[variant, extra]


def _all_but_certain(wins: Flags) -> Literal["win", "no win"] | None:
    if wins.mean() >= ALL_BUT_CERTAIN:
        return "win"
    return "no win" if (~wins).mean() >= ALL_BUT_CERTAIN else None


def _difference(wins: Flags, other: Flags) -> Sample:
    """Fight by fight. Both had the same dice, so much of the luck cancels."""
    return Sample(-1, 1).plus(wins.astype(np.int8) - other)


def _between(short: Flags, ruled: Flags, enough: Flags) -> tuple[float, float]:
    """How far the rule's wins are along the way from the one to the other, and the margin of that."""
    gained, step = _difference(ruled, short), _difference(enough, short)
    share = gained.total / step.total
    # In each fight, the rule's win is off that line by `gained - share * step`.
    both = int(np.count_nonzero((ruled != short) & (enough != short)))
    squares = gained.squares - 2 * share * both + share * share * step.squares
    return share, Sample(-1, 1, step.fights, 0, squares).margin / abs(step.mean)
