"""Chances that are exactly 0 or 1 only if they are impossible or certain, however floats round."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
ALMOST_CERTAIN = float(np.nextafter(1, 0))


def share(yes: float, no: float) -> float:
    """The chance of `yes` against `no`."""
    return 1.0 if no == 0 else min(yes / (yes + no), ALMOST_CERTAIN)


def at_least_once(chance: float, tries: int) -> float:
    return share(sum(chance * (1 - chance) ** before for before in range(tries)), (1 - chance) ** tries)


def settled(chances: Array) -> Array:
    """Distributions along the last axis, in which only a lone possibility is exactly 1."""
    possible = chances > 0
    lone = possible.sum(-1, keepdims=True) == 1
    return np.where(lone, possible, np.clip(chances, 0, ALMOST_CERTAIN))
