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


def cost_of_an_attack(scene):
    """In nanoseconds, and in bytes at the peak. The loop counts how many attacks a fight takes."""
    loop = Loop(scene, "5e-2014")
    loop.figures(500)
    attacks = loop.attacks_made / 500 * FIGHTS
    time = median(seconds(ours, scene, "5e-2014") for _ in range(5))
    tracemalloc.start()
    ours(scene, "5e-2014")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time * 1e9 / attacks, peak / attacks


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

    costs = zip(cost_of_an_attack(mirror(40)), cost_of_an_attack(mirror(4)), strict=True)
    for what, unit, (large, small) in zip(("time", "peak memory"), ("ns", "bytes"), costs, strict=True):
        yield (
            f"whole fight, {what} for each attack made, 40 v 40",
            f"{large:.0f} {unit}",
            f"{small:.0f} {unit}, 4 v 4",
            f"{large / small:.1f}×",
            "1×",
        )
