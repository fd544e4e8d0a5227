"""Chances that are exactly 0 or 1 only if they are impossible or certain, however floats round."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
ALMOST_CERTAIN = float(np.nextafter(1, 0))


def share(yes: float, no: float) -> float:
    """The chance of `yes`, given that it is either `yes` or `no`."""
    if no == 0:
        return 1.0
    return min(yes / (yes + no), ALMOST_CERTAIN)


def at_least_once(chance: float, tries: int) -> float:
    happens = sum(chance * (1 - chance) ** failures_first for failures_first in range(tries))
    never = (1 - chance) ** tries
    return share(happens, never)


def settled(chances: Array) -> Array:
    """Tidies each distribution along the last axis, so that a chance is 1 only if no other is possible."""
    possible = chances > 0
    only_one_possible = possible.sum(-1, keepdims=True) == 1
    return np.where(only_one_possible, possible, np.clip(chances, 0, ALMOST_CERTAIN))
