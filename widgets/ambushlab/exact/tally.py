"""Damage against one target, in a form where adding up independent hits is plain multiplication.

A tally holds a generating function, sampled round a circle. The circle is drawn a little inside the unit
one, so that totals far past the target's hit points fade to 1e-12 before they wrap round onto small ones.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial, reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambushlab.exact.chances import ALMOST_CERTAIN, Array
from ambushlab.model.dice import Dice
from ambushlab.rules.attacks import Save, damage_dealt

_SAMPLES_PER_POINT, _FADE = 3, 1e-12


class Tally(NamedTuple):
    """One distribution of damage, or one for each point of the initiative track, or for each aim."""

    samples: NDArray[np.complex128]
    mean: Any  # not capped at the hit points
    most: int  # tells an impossible fall from a very unlikely one

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.samples * other.samples, self.mean + other.mean, self.most + other.most)

    def times(self, count: int) -> "Tally":
        """So many independent helpings of it."""
        if count == 1:
            return self
        return Tally(self.samples**count, self.mean * count, self.most * count)

    def aimed(self, aims: Array) -> "Tally":
        """Dealt with each of these chances, or else not at all. The results lie end to end, as one."""
        return Tally((1 + np.outer(aims, self.samples - 1)).ravel(), aims * self.mean, self.most)

    def each_aim(self) -> list["Tally"]:
        parts = zip(np.split(self.samples, len(self.mean)), self.mean, strict=True)
        return [Tally(samples, mean, self.most) for samples, mean in parts]

    def averaged(self, chances: Array) -> "Tally":
        """Over the points of the track."""
        return Tally(chances @ self.samples, chances @ self.mean, self.most)

    def reaches(self, hit_points: int) -> float:
        """Never certain, since a natural 1 misses."""
        if self.most < hit_points:
            return 0.0
        faded = np.fft.irfft(self.samples, _SAMPLES_PER_POINT * hit_points)
        below = (faded[:hit_points] / _fading(hit_points)).sum()
        return min(max(1 - float(below), 1 - ALMOST_CERTAIN), ALMOST_CERTAIN)


def all_of(tallies: Iterable[Tally]) -> Tally:
    """Their damage added up, one at a time, since each can take megabytes."""
    return reduce(Tally.plus, tallies)


def one_of(options: Iterable[tuple[Any, Tally]]) -> Tally:
    """Each with its chance, or its chance at every point of the track. They sum to 1."""
    weights, tallies = zip(*options, strict=True)
    if len(tallies) == 1:
        certain: Tally = tallies[0]
        return certain
    chances, (samples, means, mosts) = np.array(weights), zip(*tallies, strict=True)
    most = max(most for most, chance in zip(mosts, chances, strict=True) if chance.any())
    mixed = (chances.T @ np.array(samples).view(float)).view(complex)  # twice as quick as in complex numbers
    return Tally(mixed, chances.T @ np.array(means), most)


@lru_cache(maxsize=512)
def tally(damage: Dice, hit_points: int) -> Tally:
    """What one hit with these dice deals."""
    return _tally(damage, damage_dealt, hit_points)


@lru_cache(maxsize=512)
def save_tally(save: Save, hit_points: int) -> Tally:
    """What follows a hit."""
    saves = save.roll.at_least(save.dc)
    saved, failed = (
        _tally(save.damage, partial(save.taken, saved=made), hit_points) for made in (True, False)
    )
    return one_of([(saves, saved), (1 - saves, failed)])


def _tally(dice: Dice, damage_for: Callable[[int], int], hit_points: int) -> Tally:
    chances, totals = _sums(dice)
    dealt = np.array([damage_for(total) for total in totals])
    survived = dealt < hit_points
    below = np.bincount(dealt[survived], chances[survived], minlength=hit_points)
    samples = np.fft.rfft(below * _fading(hit_points), _SAMPLES_PER_POINT * hit_points)
    return Tally(samples, float(chances @ dealt), int(dealt[-1]))


@lru_cache(maxsize=128)
def _sums(dice: Dice) -> tuple[Array, range]:
    """The chance of each total of the dice, and those totals."""
    totals = range(len(dice.each) + dice.bonus, sum(dice.each) + dice.bonus + 1)
    room = 2 ** len(totals).bit_length()
    waves = (np.fft.rfft(np.full(sides, 1 / sides), room) ** count for count, sides in dice.dice)
    return np.fft.irfft(prod(waves, start=np.ones(room // 2 + 1)))[: len(totals)], totals


def _fading(hit_points: int) -> Array:
    return _FADE ** (np.arange(hit_points) / (_SAMPLES_PER_POINT * hit_points))
