"""Damage against one target, in a form where adding up independent hits is plain multiplication.

A tally holds a generating function, sampled round a circle. The circle is drawn a little inside the unit
one, so that totals far past the target's hit points fade to 1e-12 before they wrap round onto small ones.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambushlab.exact.chances import ALMOST_CERTAIN, Array
from ambushlab.model.dice import Dice
from ambushlab.rules.attacks import Save, damage_dealt

_SAMPLES_PER_HIT_POINT = 3
_FADE = 1e-12  # what is left of a chance after one trip round the circle


class Tally(NamedTuple):
    """A distribution of damage.

    After `aimed` it holds one for each aim: `mean` is (aim), and the aims' samples lie end to end.
    Where it depends on the point of the initiative track, both gain a first axis for the point.
    """

    samples: NDArray[np.complex128]  # (sample)
    mean: Any  # not capped at the hit points
    most: int  # the highest possible damage, which tells an impossible fall from a very unlikely one

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.samples * other.samples, mean=self.mean + other.mean, most=self.most + other.most)

    def times(self, count: int) -> "Tally":
        """The sum of this many independent copies."""
        if count == 1:
            return self
        return Tally(self.samples**count, mean=self.mean * count, most=self.most * count)

    def aimed(self, aims: Array) -> "Tally":
        """Each aim is a chance that this damage goes at the target. Otherwise the target takes none."""
        by_aim = 1 + np.outer(aims, self.samples - 1)  # (aim, sample)
        return Tally(by_aim.ravel(), mean=aims * self.mean, most=self.most)

    def each_aim(self) -> list["Tally"]:
        """Splits an aimed tally into one for each aim."""
        by_aim = zip(np.split(self.samples, len(self.mean)), self.mean, strict=True)
        return [Tally(samples, mean=mean, most=self.most) for samples, mean in by_aim]

    def averaged(self, chances: Array) -> "Tally":
        """The average over the points of the track, given the chance of each."""
        return Tally(chances @ self.samples, mean=chances @ self.mean, most=self.most)

    def reaches(self, hit_points: int) -> float:
        """The chance of at least this much damage. It is never certain, since a natural 1 misses."""
        if self.most < hit_points:
            return 0.0
        faded = np.fft.irfft(self.samples, _SAMPLES_PER_HIT_POINT * hit_points)  # (damage)
        survives = float((faded[:hit_points] / _fading(hit_points)).sum())
        almost_impossible = 1 - ALMOST_CERTAIN
        return min(max(1 - survives, almost_impossible), ALMOST_CERTAIN)


def all_of(tallies: Iterable[Tally]) -> Tally:
    """The sum of their damage. They are taken one at a time, since each can fill megabytes."""
    return reduce(Tally.plus, tallies)


def mixture(options: Iterable[tuple[Any, Tally]]) -> Tally:
    """A mix of tallies. Each comes with its chance, or its chance at every point, and those sum to 1."""
    weights, tallies = zip(*options, strict=True)
    if len(tallies) == 1:
        certain: Tally = tallies[0]
        return certain
    chances = np.array(weights)  # (option), or (option, point)
    samples, means, mosts = zip(*tallies, strict=True)
    highest_possible = max(most for most, chance in zip(mosts, chances, strict=True) if chance.any())
    # Multiplying pairs of floats is twice as quick as multiplying complex numbers.
    as_floats = np.array(samples).view(float)
    mixed = (chances.T @ as_floats).view(complex)
    return Tally(mixed, mean=chances.T @ np.array(means), most=highest_possible)


@lru_cache(maxsize=512)
def tally(damage: Dice, hit_points: int) -> Tally:
    """What one hit with these dice deals."""
    return _tally(damage, hit_points, damage_for=damage_dealt)


@lru_cache(maxsize=512)
def save_tally(save: Save, hit_points: int) -> Tally:
    """The damage that follows a hit, and depends on the target's saving throw."""
    chance_to_save = save.roll.at_least(save.dc)
    saved = _tally(save.damage, hit_points, damage_for=partial(save.taken, saved=True))
    failed = _tally(save.damage, hit_points, damage_for=partial(save.taken, saved=False))
    return mixture([(chance_to_save, saved), (1 - chance_to_save, failed)])


def _tally(dice: Dice, hit_points: int, *, damage_for: Callable[[int], int]) -> Tally:
    """`damage_for` turns a total of the dice into damage."""
    chances, totals = _sums(dice)
    dealt = np.array([damage_for(total) for total in totals])
    # Only damage that the target survives is sampled. The rest is whatever chance is missing.
    survived = dealt < hit_points
    by_damage = np.bincount(dealt[survived], chances[survived], minlength=hit_points)
    samples = np.fft.rfft(by_damage * _fading(hit_points), _SAMPLES_PER_HIT_POINT * hit_points)
    return Tally(samples, mean=float(chances @ dealt), most=int(dealt[-1]))


@lru_cache(maxsize=128)
def _sums(dice: Dice) -> tuple[Array, range]:
    """The chance of each total of the dice, and those totals."""
    lowest = len(dice.each) + dice.bonus
    highest = sum(dice.each) + dice.bonus
    totals = range(lowest, highest + 1)
    # Adding dice multiplies their Fourier transforms, which are quickest at a power of two.
    length = 2 ** len(totals).bit_length()
    transform = np.ones(length // 2 + 1, complex)
    for count, sides in dice.dice:
        one_die = np.fft.rfft(np.full(sides, 1 / sides), length)
        transform *= one_die**count
    return np.fft.irfft(transform)[: len(totals)], totals


def _fading(hit_points: int) -> Array:
    """(damage): what each chance is multiplied by, to draw the circle inside the unit one."""
    return _FADE ** (np.arange(hit_points) / (_SAMPLES_PER_HIT_POINT * hit_points))
