"""The whole fight against a plain Python loop over the same rules, and a large fight against a small one."""

import tracemalloc
from statistics import median
from time import process_time

from tests.whole_fight.loop import RULES, Loop
from tests.whole_fight.scenes import mirror, played

FIGHTS = 10_000


def seconds(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def ours(scene, rule):
    played(scene, rule, fights=FIGHTS)


def theirs(scene, rule):
    Loop(scene, rule).figures(FIGHTS)


def attacks_made(scene):
    loop = Loop(scene, "5e-2014")
    loop.figures(500)
    return loop.attacks_made / 500 * FIGHTS


def peak_bytes(scene):
    tracemalloc.start()
    ours(scene, "5e-2014")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def costs_of_an_attack(*scenes):
    """In nanoseconds, and in bytes at the peak. The scenes take turns, so that all meet the same machine."""
    laps = [[1e9 * seconds(ours, scene, "5e-2014") for scene in scenes] for _ in range(9)]
    attacks = list(map(attacks_made, scenes))
    for costs in map(median, zip(*laps, strict=True)), map(peak_bytes, scenes):
        yield [cost / made for cost, made in zip(costs, attacks, strict=True)]


def rows():
    laps = [(seconds(ours, mirror(), rule), seconds(theirs, mirror(), rule)) for rule in RULES]
    fast, slow = map(sum, zip(*laps, strict=True))
    yield (
        f"whole fight, {FIGHTS:,} under each of nine rules, 4 v 4",
        f"{fast:.2f} s",
        f"{slow:.1f} s, a plain Python loop",
        f"{slow / fast:.0f}× faster",
        "30×, 1 s",
    )

    costs = costs_of_an_attack(mirror(40), mirror(4))
    for what, unit, (large, small) in zip(("time", "peak memory"), ("ns", "bytes"), costs, strict=True):
        yield (
            f"whole fight, {what} for each attack made, 40 v 40",
            f"{large:.0f} {unit}",
            f"{small:.0f} {unit}, 4 v 4",
            f"{large / small:.1f}×",
            "1×",
        )
