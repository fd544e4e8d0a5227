"""The exact odds of a scenario: each world's tables, weighted by its chance."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from attrs import frozen

from ambushlab.rules.detection import World, worlds
from ambushlab.rules.dice import Array, settled, share
from ambushlab.rules.initiative import Lineup, lineups
from ambushlab.rules.order import Tables, tables
from ambushlab.rules.scenario import Scenario, Side, headcount
from ambushlab.rules.scene import Success

Outcome = Literal["clean", "partial", "spoiled", "reversed"]
OUTCOMES: tuple[Outcome, ...] = ("clean", "partial", "spoiled", "reversed")


@frozen
class Outlook:
    """How the ambush goes as a whole. A chance is exactly 0 or 1 only if it is impossible or certain."""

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


@frozen
class CreatureOdds:
    name: str
    side: Side
    surprised: float
    order: tuple[float, ...]  # its chance of acting first, second, third ...


@frozen
class Odds(Outlook):
    """The outlook and every creature's place in the order. It holds no stakes."""

    creatures: tuple[CreatureOdds, ...]


def odds(scenario: Scenario, variant: str) -> Odds:
    """The exact odds under one variant, given by its id or a house rule's name."""
    return compare(scenario, [variant])[variant]


def compare(scenario: Scenario, variants: Iterable[str] | None = None) -> dict[str, Odds]:
    """The exact odds under every variant, or those named, by id."""
    return {
        mix.variant: Odds(*_overall(scenario, mix), tuple(_creatures(scenario, mix)))
        for mix in _mixes(scenario, variants, with_places=True)
    }


def outlooks(scenario: Scenario, variants: Iterable[str] | None = None) -> dict[str, Outlook]:
    """As `compare`, but several times quicker for leaving out each creature's place."""
    mixes = _mixes(scenario, variants, with_places=False)
    return {mix.variant: Outlook(*_overall(scenario, mix)) for mix in mixes}


class _Mix(NamedTuple):
    variant: str
    worlds: list[World]
    weights: Array  # by world and lineup
    tables: Tables


def _mixes(scenario: Scenario, variant_ids: Iterable[str] | None, with_places: bool) -> Iterator[_Mix]:
    """Variants have many lineups in common, so each is worked out once for all of them."""
    variants = scenario.variants.values() if variant_ids is None else map(scenario.variant, variant_ids)
    distinct: dict[Lineup, int] = {}
    plans = []
    for variant in variants:
        possible = worlds(scenario, variant)
        parts = [
            (row, distinct.setdefault(lineup, len(distinct)), weight)
            for row, world in enumerate(possible)
            for weight, lineup in lineups(scenario, variant, world)
        ]
        plans.append((variant.id, possible, parts))
    shared = tables(scenario, list(distinct), with_places)
    for variant_id, possible, parts in plans:
        weights = np.zeros((len(possible), len(distinct)))
        for row, column, weight in parts:
            weights[row, column] += weight
        yield _Mix(variant_id, possible, weights, shared)


def _overall(
    scenario: Scenario, mix: _Mix
) -> tuple[dict[Outcome, float], tuple[float, ...], tuple[float, ...], float]:
    weights, ambushers = mix.weights.sum(0), headcount(scenario.ambushers)
    head_start = weights @ mix.tables.head_start
    clean, partial = head_start[ambushers:].sum(), head_start[1:ambushers].sum()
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
    caught = np.array([(False,) * len(scenario.ambushers) + world.surprised for world in mix.worlds])
    surprised = map(share, (chances @ caught).tolist(), (chances @ ~caught).tolist())
    for (side, row), first, chance in zip(scenario.sided_rows, places, surprised, strict=True):
        for number, name in enumerate(row.names):
            behind = number % row.per_roll  # those who share a roll act one after another
            yield CreatureOdds(name, side, chance, tuple([0.0] * behind + first[: len(first) - behind]))
