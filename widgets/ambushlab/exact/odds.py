"""The exact odds of a scenario: each world's tables, weighted by its chance."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from attrs import field, frozen

from ambushlab.exact.chances import Array, settled, share
from ambushlab.exact.lineups import Entrants, Lineup
from ambushlab.exact.order import Tables, tables
from ambushlab.exact.worlds import Sneaking, World
from ambushlab.rules.creature import headcount
from ambushlab.rules.scenario import Rule, Scenario, Side
from ambushlab.rules.turns import OUTCOMES, Outcome
from ambushlab.rules.variants import Variant
from ambushlab.text.numbers import mean, percent
from ambushlab.text.tables import ShownAsTable, Table

Success = Literal["clean", "strikes-first"]


@frozen
class Outlook(ShownAsTable):
    """How the ambush goes as a whole. A chance is exactly 0 or 1 only if it is impossible or certain."""

    variant: Variant = field(repr=False)
    outcomes: dict[Outcome, float]
    head_start: tuple[float, ...]  # of 0 to 2A ambusher turns before any defender acts
    surprised_count: tuple[float, ...]  # of 0 to D defenders
    blind_turn: float

    @property
    def strikes_first(self) -> float:
        clean, partial, spoiled, reversed_ = self.outcomes.values()
        return share(clean + partial, spoiled + reversed_)

    @property
    def someone_surprised(self) -> float:
        return share(sum(self.surprised_count[1:]), self.surprised_count[0])

    @property
    def mean_head_start(self) -> float:
        return sum(turns * chance for turns, chance in enumerate(self.head_start))

    def success(self, meaning: Success) -> float:
        return self.outcomes["clean"] if meaning == "clean" else self.strikes_first

    def table(self) -> Table:
        return summary([self])


@frozen
class CreatureOdds:
    name: str
    side: Side
    surprised: float
    unaware: float
    order: tuple[float, ...]  # its chance of acting first, second, third ...


@frozen
class Odds(Outlook):
    """The outlook and every creature's place in the order. It holds no stakes."""

    creatures: tuple[CreatureOdds, ...]


class Comparison(ShownAsTable, dict[str, Odds]):
    """A dict of odds, by each rule's id."""

    def table(self) -> Table:
        return summary(self.values())


def summary(outlooks: Iterable[Outlook]) -> Table:
    table = [["Rule", *map(str.capitalize, OUTCOMES), "Strikes first", "Anyone surprised", "Head start"]]
    for each in outlooks:
        chances = [*each.outcomes.values(), each.strikes_first, each.someone_surprised]
        table.append([each.variant.name, *map(percent, chances), mean(each.mean_head_start)])
    return table


def odds(scenario: Scenario, rule: Rule) -> Odds:
    (found,) = compare(scenario, [rule]).values()
    return found


def compare(scenario: Scenario, rules: Iterable[Rule] | None = None) -> Comparison:
    """Under the rules given, or else all of the scenario's."""
    return Comparison(
        (mix.variant.id, Odds(mix.variant, *_overall(scenario, mix), tuple(_creatures(scenario, mix))))
        for mix in _mixes(scenario, rules, with_places=True)
    )


def outlooks(scenario: Scenario, rules: Iterable[Rule] | None = None) -> dict[str, Outlook]:
    """As `compare`, but several times quicker for leaving out each creature's place."""
    mixes = _mixes(scenario, rules, with_places=False)
    return {mix.variant.id: Outlook(mix.variant, *_overall(scenario, mix)) for mix in mixes}


class _Mix(NamedTuple):
    variant: Variant
    worlds: list[World]
    weights: Array  # by world and lineup
    tables: Tables


def _mixes(scenario: Scenario, rules: Iterable[Rule] | None, with_places: bool) -> Iterator[_Mix]:
    """Variants have many lineups in common, so each is worked out once for all of them."""
    distinct: dict[Lineup, int] = {}
    plans = []
    for variant in scenario.variants.values() if rules is None else map(scenario.variant, rules):
        sneaking = Sneaking(scenario, variant)
        worlds, entrants = sneaking.worlds(), Entrants(sneaking)
        parts = [
            (row, distinct.setdefault(lineup, len(distinct)), weight)
            for row, world in enumerate(worlds)
            for weight, lineup in entrants.lineups(world)
        ]
        plans.append((variant, worlds, parts))
    shared = tables(scenario, list(distinct), with_places)
    for variant, worlds, parts in plans:
        weights = np.zeros((len(worlds), len(distinct)))
        for row, column, weight in parts:
            weights[row, column] += weight
        yield _Mix(variant, worlds, weights, shared)


def _overall(
    scenario: Scenario, mix: _Mix
) -> tuple[dict[Outcome, float], tuple[float, ...], tuple[float, ...], float]:
    weights, there = mix.weights.sum(0), headcount(scenario.there(1))
    head_start = weights @ mix.tables.head_start
    clean, partial = head_start[there:].sum(), head_start[1:there].sum()
    outcomes = np.array([clean, partial, weights @ mix.tables.spoiled, weights @ mix.tables.reversed])
    surprised_count = np.zeros(headcount(scenario.defenders) + 1)
    for world in mix.worlds:
        surprised = sum(
            row.count for row, hit in zip(scenario.defenders, world.surprised, strict=True) if hit
        )
        surprised_count[surprised] += world.chance
    highest = mix.weights @ mix.tables.highest
    blind = np.array([(False,) * len(scenario.ambushers) + world.unaware for world in mix.worlds])
    return (
        dict(zip(OUTCOMES, settled(outcomes).tolist(), strict=True)),
        tuple(settled(head_start).tolist()),
        tuple(settled(surprised_count).tolist()),
        share(float(highest[blind].sum()), float(highest[~blind].sum())),
    )


def _creatures(scenario: Scenario, mix: _Mix) -> Iterator[CreatureOdds]:
    places = settled(np.tensordot(mix.weights.sum(0), mix.tables.places, 1)).tolist()
    chances = np.array([world.chance for world in mix.worlds])
    shares = []
    for states in [world.surprised for world in mix.worlds], [world.unaware for world in mix.worlds]:
        caught = np.array([(False,) * len(scenario.ambushers) + state for state in states])
        shares.append(map(share, (chances @ caught).tolist(), (chances @ ~caught).tolist()))
    for (side, row), first, surprised, unaware in zip(scenario.sided_rows, places, *shares, strict=True):
        for number, name in enumerate(row.names):
            behind = number % row.per_roll  # those who share a roll act one after another
            order = tuple([0.0] * behind + first[: len(first) - behind])
            yield CreatureOdds(name, side, surprised, unaware, order)
