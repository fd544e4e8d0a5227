"""The chance of each amount of damage, so that one die stands for a handful of any size."""

from collections import defaultdict

import numpy as np

from ambushlab.model.dice import Dice
from ambushlab.rules.attacks import Save, damage_dealt


def hit_chances(dice: Dice, most: int) -> dict[int, float]:
    """Any more than `most` counts as that much."""
    chances: dict[int, float] = defaultdict(float)
    for total, chance in _totals(dice, most).items():
        chances[damage_dealt(total)] += chance
    return chances


def save_chances(save: Save, most: int) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    saves = save.roll.at_least(save.dc)
    for total, chance in _totals(save.damage, 2 * most).items():  # it may yet be halved
        chances[save.taken(total, saved=True)] += chance * saves
        chances[save.taken(total, saved=False)] += chance * (1 - saves)
    return chances


def _totals(dice: Dice, most: int) -> dict[int, float]:
    # Running sums add in one order everywhere. `np.convolve` rounds differently from platform to platform.
    chances = np.zeros(max(0, min(sum(dice.each), most - dice.bonus)) + 1)  # by the sum of the dice
    chances[0] = 1
    for sides in dice.each:
        below = np.concatenate([np.zeros(sides + 1), chances.cumsum()])
        chances = (below[sides:-1] - below[: len(chances)]) / sides
    chances[-1] += 1 - chances.cumsum()[-1]  # the sums that were too high to keep
    return {
        min(rolled + dice.bonus, most): chance for rolled, chance in enumerate(chances.tolist()) if chance > 0
    }
