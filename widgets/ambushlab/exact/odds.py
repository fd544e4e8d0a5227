"""The exact odds of a scenario: each world's tables, weighted by its chance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from attrs import field, frozen

from ambushlab.exact import one_total, opposed
from ambushlab.exact.chances import Array, settled, share
from ambushlab.exact.field import Field, field_of
from ambushlab.exact.lineups import Entrants, Lineup
from ambushlab.exact.noticing import sneaking_under
from ambushlab.exact.order import Leads, tables
from ambushlab.exact.steps import Steps, finished, part
from ambushlab.exact.worlds import Caught, Sneaking, World, caught_in
from ambushlab.model.scenario import Rule, Scenario, Side
from ambushlab.model.variant import Variant
from ambushlab.rules.turns import OUTCOMES, Outcome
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
    """Under the rules given, or else the nine and the scenario's house rules."""
    return finished(comparing(scenario, rules))


def comparing(scenario: Scenario, rules: Iterable[Rule] | None = None) -> Steps[Comparison]:
    mixes = yield from _mixes(scenario, rules, with_places=True)
    return Comparison(
        (mix.variant.id, Odds(mix.variant, *_overall(mix), tuple(_creatures(scenario, mix)))) for mix in mixes
    )


def outlooks(scenario: Scenario, rules: Iterable[Rule] | None = None) -> dict[str, Outlook]:
    """As `compare`, but several times quicker for leaving out each creature's place."""
    mixes = finished(_mixes(scenario, rules, with_places=False))
    return {mix.variant.id: Outlook(mix.variant, *_overall(mix)) for mix in mixes}


class _Mix(NamedTuple):
    variant: Variant
    sneaking: Sneaking
    field: Field
    worlds: list[World]
    weights: Array  # by world and lineup
    leads: Leads
    places: Array  # by row and place, over all the worlds; empty unless asked for


def _mixes(scenario: Scenario, rules: Iterable[Rule] | None, with_places: bool) -> Steps[list[_Mix]]:
    """Variants have many lineups in common, so each is worked out once for all of them."""
    distinct: dict[Field, dict[Lineup, int]] = defaultdict(dict)
    plans = []
    for variant in scenario.variants.values() if rules is None else map(scenario.variant, rules):
        sneaking, field = sneaking_under(scenario, variant), field_of(scenario, variant)
        worlds = sneaking.worlds()
        parts = [] if isinstance(sneaking, opposed.Opposed) else _parts(sneaking, worlds, distinct[field])
        plans.append((variant, sneaking, field, worlds, parts))
    shared, mixes = {}, []
    for number, (field, lineups) in enumerate(distinct.items()):
        shared[field] = yield from part(number, len(distinct), tables(field, list(lineups), with_places))
    for variant, sneaking, field, worlds, parts in plans:
        if isinstance(sneaking, opposed.Opposed):
            yield 1
            weights = np.diag([world.chance for world in worlds])
            leads, places = opposed.solve(sneaking, field, worlds, with_places)
        else:
            weights, (leads, by_lineup) = np.zeros((len(worlds), len(distinct[field]))), shared[field]
            for row, column, weight in parts:
                weights[row, column] += weight
            places = (by_lineup.T @ weights.sum(0)).T
        mixes.append(_Mix(variant, sneaking, field, worlds, weights, leads, places))
    return mixes


def _parts(
    sneaking: Sneaking, worlds: list[World], lineups: dict[Lineup, int]
) -> list[tuple[int, int, float]]:
    """Each as its world, its lineup and its weight. A new lineup joins those given."""
    entrants = Entrants(sneaking)
    return [
        (number, lineups.setdefault(lineup, len(lineups)), weight)
        for number, world in enumerate(worlds)
        for weight, lineup in entrants.lineups(world)
    ]


def _overall(mix: _Mix) -> tuple[dict[Outcome, float], tuple[float, ...], tuple[float, ...], float]:
    weights, there = mix.weights.sum(0), mix.field.there
    head_start = weights @ mix.leads.head_start
    clean, partial = head_start[there:].sum(), head_start[1:there].sum()
    outcomes = np.array([clean, partial, weights @ mix.leads.spoiled, weights @ mix.leads.reversed])
    return (
        dict(zip(OUTCOMES, settled(outcomes).tolist(), strict=True)),
        tuple(settled(head_start).tolist()),
        tuple(settled(mix.sneaking.surprised_count(mix.worlds)).tolist()),
        _blind_turn(mix),
    )


def _blind_turn(mix: _Mix) -> float:
    if mix.variant.game == "pathfinder":
        return one_total.blind_turn(mix.sneaking, mix.field)
    highest = mix.weights @ mix.leads.highest
    blind = np.array([(0.0,) * len(mix.field.ambushers) + world.unaware for world in mix.worlds])
    return share(float(np.vdot(highest, blind)), float(np.vdot(highest, 1 - blind)))


def _creatures(scenario: Scenario, mix: _Mix) -> Iterator[CreatureOdds]:
    caught = [Caught(0.0, 0.0)] * len(scenario.ambushers) + caught_in(mix.worlds)
    rows = zip(scenario.sided_rows, mix.field.rows, settled(mix.places).tolist(), caught, strict=True)
    for (side, row), block, first, (surprised, unaware) in rows:
        for number, name in enumerate(row.names):
            behind = number % block.per_roll  # those who share a roll act one after another
            order = tuple([0.0] * behind + first[: len(first) - behind])
            yield CreatureOdds(name, side, surprised, unaware, order)
