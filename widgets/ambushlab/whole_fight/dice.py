"""Dice for many fights at once.

A die is not the next of a stream. It is worked out from the seed, the fight, the creature and what it is
rolled for, so every rule meets the same dice. That takes only whole numbers, which agree on every platform,
and no `numpy.random`, which the static site does not have.
"""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]

BITS = 16  # so that one key of 64 bits gives four dice
FACES = 1 << BITS  # a die shows 0 to FACES - 1, and a table says what that comes to
_BAND_BITS = 7  # see RollTables
_SHARED = np.int16(-32768)  # marks a band of faces that has more than one result

# The constants of SplitMix64
_STEP = 0x9E3779B97F4A7C15
_SHIFTS_AND_FACTORS = (
    (np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)),
    (np.uint64(27), np.uint64(0x94D049BB133111EB)),
)
_LAST_SHIFT = np.uint64(31)


def fight_keys(seed: int, fights: range) -> Keys:
    """A key for each of these fights, from which all of its dice are worked out."""
    start = _scrambled(np.array([seed % 2**64], np.uint64))
    return _scrambled(start + np.arange(fights.start, fights.stop, dtype=np.uint64) * np.uint64(_STEP))


def creature_keys(labels: list[int]) -> Keys:
    """A key for each creature, to add to a fight's. They lie far enough apart to fit every call between."""
    return np.array([(label << 16) * _STEP % 2**64 for label in labels], np.uint64)


def four_dice(keys: Keys, call: int) -> Numbers:
    """Four dice for each key, along a new last axis. The same key and call always give the same four."""
    bits = _scrambled(keys + np.uint64(call * _STEP % 2**64))
    return bits.astype("<u8", copy=False)[..., None].view("<u2")


def _scrambled(keys: Keys) -> Keys:
    """Mixes the bits, so that keys that were close are unrelated. It works in place, which is quicker."""
    for shift, factor in _SHIFTS_AND_FACTORS:
        keys ^= keys >> shift
        keys *= factor
    keys ^= keys >> _LAST_SHIFT
    return keys


def faces(chance: float) -> int:
    """How many of a die's faces have this chance."""
    return round(chance * FACES)


class RollTables:
    """Tables to roll on, as for treasure: the higher the die, the higher the result.

    They lie end to end, so that one look-up reads a different table for each fight. Searching is slow, so
    each band of faces has its result written down, and only a band that two results share needs a search.
    """

    def __init__(self) -> None:
        self._ends: Numbers = np.zeros(0, np.int64)  # the first face that is past each result
        self._results: Numbers = np.zeros(0, np.int16)
        self._by_band: Numbers = np.zeros(0, np.int16)

    def add(self, chances: Mapping[int, float]) -> int:
        """Takes the chance of each result, and gives back where the new table starts."""
        start = len(self._by_band) << _BAND_BITS
        results = sorted(chances)
        chances_up_to = accumulate(chances[result] for result in results)
        ends = [start + faces(chance) for chance in chances_up_to]
        self._ends = np.append(self._ends, np.array(ends, np.int64))
        self._results = np.append(self._results, np.array(results, np.int16))

        band = 1 << _BAND_BITS
        first_faces = np.arange(start, start + FACES, band, dtype=np.int64)
        lowest, highest = self._search(first_faces), self._search(first_faces + band - 1)
        self._by_band = np.append(self._by_band, np.where(lowest == highest, lowest, _SHARED))
        return start

    def roll(self, tables: Numbers, dice: Numbers) -> Numbers:
        """The result of each die on its own table."""
        positions = tables + dice
        results: Numbers = self._by_band[positions >> _BAND_BITS]
        shared = results == _SHARED
        results[shared] = self._search(positions[shared])
        return results

    def _search(self, positions: Numbers) -> Numbers:
        return self._results[self._ends.searchsorted(positions, "right")]
