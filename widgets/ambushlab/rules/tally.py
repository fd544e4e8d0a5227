"""Damage distributions in a form where adding up independent hits is plain multiplication.

A tally is a generating function, sampled round a circle. The circle is drawn a little inside the unit
one, so that totals far past the target's hit points fade to 1e-12 before they wrap round onto small ones.
One last entry, 1 + i·tiny·mean, carries the uncapped mean through the same sums and products.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ambushlab.rules.damage import Damage
from ambushlab.rules.dice import Array

Tally = NDArray[np.complex128]
_SAMPLES_PER_POINT, _FADE, _TINY = 4, 1e-12, 1e-30


@lru_cache(maxsize=512)
def tally(damage: Damage, hit_points: int) -> Tally:
    chances, totals = _distribution(damage)
    survived = totals < hit_points
    below = np.bincount(totals[survived], chances[survived], minlength=hit_points)
    samples = np.fft.rfft(below * _fading(hit_points), _SAMPLES_PER_POINT * hit_points)
    return np.append(samples, 1 + 1j * _TINY * (chances @ totals))


def mean(total: Tally) -> float:
    return float(total[-1].imag / _TINY)


def chance_below(total: Tally, hit_points: int) -> float:
    return float((np.fft.irfft(total[:-1])[:hit_points] / _fading(hit_points)).sum())


def _fading(hit_points: int) -> Array:
    return _FADE ** (np.arange(hit_points) / (_SAMPLES_PER_POINT * hit_points))


@lru_cache(maxsize=128)
def _distribution(damage: Damage) -> tuple[Array, NDArray[np.int64]]:
    """The chance of each sum of the dice, and the damage that it deals."""
    chances = np.ones(1)
    for count, sides in damage.dice:
        for _ in range(count):
            chances = np.convolve(chances, np.full(sides, 1 / sides))
    least = sum(count for count, _ in damage.dice) + damage.bonus
    return chances, np.maximum(np.arange(len(chances)) + least, 0)
