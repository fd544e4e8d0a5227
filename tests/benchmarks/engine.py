"""The rules module against a simulation and against icepool. Every scenario is new, so no cache answers."""

import random
import tracemalloc
from itertools import count, pairwise
from statistics import median
from time import perf_counter

from attrs import evolve

import ambushlab
from ambushlab.exact import tally, turn
from ambushlab.formats import figures
from ambushlab.model.creature import Creature
from ambushlab.model.scenario import Scenario
from tests.benchmarks.baselines import icepool_places, simulated_places
from tests.widgets import case

rng, numbers = random.Random(6), count()
ROLLS = ["normal"] * 6 + ["advantage", "disadvantage"]


def side(rows, each=1, **keys):
    return tuple(
        Creature(
            f"Creature {next(numbers)}",
            count=each,
            shared_initiative=False,
            initiative=rng.randint(-1, 5),
            stealth=rng.randint(2, 9),
            perception=rng.randint(-1, 7),
            stealth_roll=rng.choice(ROLLS),
            initiative_roll=rng.choice(ROLLS),
            **keys,
        )
        for _ in range(rows)
    )


def all_different():
    rows = [
        Creature(f"Creature {next(numbers)}", initiative=bonus) for bonus in rng.sample(range(-5, 15), 20)
    ]
    return Scenario(tuple(rows[:12]), tuple(rows[12:]))


def armed():
    ambushers = [
        evolve(
            row,
            attack_bonus=rng.randint(3, 7),
            damage=f"{rng.randint(1, 2)}d{rng.choice([6, 8, 10])}+{rng.randint(1, 4)}",
        )
        for row in side(12)
    ]
    defenders = [evolve(row, armor_class=rng.randint(11, 18), hit_points=40) for row in side(8)]
    return Scenario(tuple(ambushers), tuple(defenders))


def widest():
    """No two defenders have the same passive Perception."""
    defenders = [evolve(row, perception=number - 10) for number, row in enumerate(side(50))]
    return Scenario(side(50), defenders, {"initiative_ties": "ambushers"})


def heaviest():
    ambushers = [evolve(row, attacks=3, damage=f"{n + 1}d12") for n, row in enumerate(side(20))]
    return Scenario(ambushers, side(10, armor_class=15, hit_points=1000))


def seconds(work, *arguments):
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def race(make, ours, theirs, times):
    """Median seconds for each, taking turns so that both meet the same machine."""
    ours(make())
    laps = [
        (seconds(ours, scenario), seconds(theirs, scenario)) for scenario in (make() for _ in range(times))
    ]
    return map(median, zip(*laps, strict=True))


def modifiers(scenario):
    return [row.initiative for row in scenario.rows]


def nine_simulations(scenario):
    for seed in range(9):
        simulated_places(modifiers(scenario), seed)


def other_games(scenario):
    ambushlab.compare(scenario, scenario.games)


def all_stakes(scenario):
    for cached in turn.turn_tally, tally.tally, tally._sums:
        cached.cache_clear()
    for variant in scenario.variants:
        ambushlab.stakes(scenario, variant)


def ms(time):
    return f"{time * 1000:.1f} ms" if time < 0.1 else f"{time * 1000:,.0f} ms"


def rows():
    for a, d in (4, 4), (12, 8):
        ours, theirs = race(
            lambda a=a, d=d: Scenario(side(a), side(d)), ambushlab.compare, nine_simulations, 15
        )
        yield (
            f"`compare`, {a} v {d}",
            ms(ours),
            f"{ms(theirs)}, nine simulations",
            f"{theirs / ours:.0f}× faster",
            "50×",
        )

    for a, d, target in (4, 4, "1×"), (12, 8, "1×"), (50, 50, "2 s"):
        ours, theirs = race(
            lambda a=a, d=d: Scenario(side(a), side(d)), other_games, ambushlab.compare, 300 // (a + d)
        )
        yield (
            f"the three other games, {a} v {d}",
            ms(ours),
            f"{ms(theirs)}, the nine",
            f"{ours / theirs:.2f}×",
            target,
        )

    ours, theirs = race(
        all_different, lambda s: ambushlab.odds(s, "none"), lambda s: icepool_places(modifiers(s)), 15
    )
    yield (
        "`odds`, plain initiative, 12 v 8",
        ms(ours),
        f"{ms(theirs)}, icepool",
        f"{theirs / ours:.0f}× faster",
        "20×",
    )

    def army():
        return Scenario(side(10, 4), side(10, 4))

    large, small = race(army, ambushlab.compare, lambda _: ambushlab.compare(Scenario(side(4), side(4))), 5)
    tracemalloc.start()
    ambushlab.compare(army())
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield (
        "`compare`, 40 v 40",
        f"{ms(large)}, {peak:.0f} MB",
        f"{ms(small)}, 4 v 4",
        f"{large / small:.0f}×",
        "2 s, 300 MB",
    )

    for name, make, target in (
        ("`stakes-bugbear.toml`", lambda: case("stakes-bugbear"), "100 ms"),
        ("12 v 8", armed, "1 s"),
    ):
        ours, theirs = race(make, all_stakes, ambushlab.compare, 7)
        yield (
            f"stakes, nine variants, {name}",
            ms(ours),
            f"{ms(theirs)}, `compare`",
            f"{ours / theirs:.0f}×",
            target,
        )

    for name, scenario in ("50 v 50, all different", widest()), ("stakes at their limit", heaviest()):
        marks = [perf_counter(), *(perf_counter() for _ in figures.as_csv(scenario)), perf_counter()]
        longest, whole = max(later - mark for mark, later in pairwise(marks)), marks[-1] - marks[0]
        yield (
            f"CSV, {name}: longest step",
            ms(longest),
            f"{ms(whole)}, all of it",
            f"{longest / whole:.2f}×",
            "2 s",
        )
