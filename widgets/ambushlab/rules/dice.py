"""The d20, with and without advantage."""

from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

Roll = Literal["normal", "advantage", "disadvantage"]
Array = NDArray[np.float64]
Number = TypeVar("Number", float, Array)

# Every chance on a d20 is linear in this number, so "advantage half the time" is simply an edge of 0.5.
EDGE: dict[Roll, int] = {"disadvantage": -1, "normal": 0, "advantage": 1}
ALMOST_CERTAIN = float(np.nextafter(1, 0))


def combined(*sources: Roll) -> Roll:
    """Sources never stack, and advantage cancels disadvantage."""
    if ("advantage" in sources) == ("disadvantage" in sources):
        return "normal"
    return "advantage" if "advantage" in sources else "disadvantage"


def with_edge(chance: Number, edge: Number) -> Number:
    """What the chance of reaching a number on one die becomes with an edge."""
    return chance + edge * chance * (1 - chance)


def at_least(total: float, modifier: int = 0, roll: Roll = "normal") -> float:
    """The chance that d20 + modifier reaches a total. A natural 1 or 20 is nothing special here."""
    return with_edge(min(max(21 + modifier - total, 0), 20) / 20, float(EDGE[roll]))


def at_least_once(chance: float, tries: int) -> float:
    return share(sum(chance * (1 - chance) ** before for before in range(tries)), (1 - chance) ** tries)


def average(modifier: int, roll: Roll) -> float:
    return modifier + 10.5 + 3.325 * EDGE[roll]


def share(yes: float, no: float) -> float:
    """The chance of `yes` against `no`: 1 only if `no` is impossible, however floats round."""
    return 1.0 if no == 0 else min(yes / (yes + no), ALMOST_CERTAIN)


def settled(chances: Array) -> Array:
    """Distributions along the last axis, in which only a lone possibility is exactly 1."""
    possible = chances > 0
    lone = possible.sum(-1, keepdims=True) == 1
    return np.where(lone, possible, np.clip(chances, 0, ALMOST_CERTAIN))
