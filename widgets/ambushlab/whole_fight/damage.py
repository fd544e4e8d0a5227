"""The chance of each amount of damage, so that one die stands for a handful of any size."""

from collections import defaultdict

import numpy as np

from ambushlab.model.dice import Dice
from ambushlab.rules.attacks import Save, damage_dealt


def hit_chances(dice: Dice, most: int) -> dict[int, float]:
    """The chance of each amount that a hit deals. Any more than `most` counts as that much."""
    chances: dict[int, float] = defaultdict(float)
    for total, chance in _totals(dice, most).items():
        chances[damage_dealt(total)] += chance
    return chances


def save_chances(save: Save, most: int) -> dict[int, float]:
    """The chance of each amount that is taken, over both a saving throw and its damage."""
    chances: dict[int, float] = defaultdict(float)
    chance_to_save = save.roll.at_least(save.dc)
    for total, chance in _totals(save.damage, 2 * most).items():  # it may yet be halved
        chances[save.taken(total, saved=True)] += chance * chance_to_save
        chances[save.taken(total, saved=False)] += chance * (1 - chance_to_save)
    return chances


def _totals(dice: Dice, most: int) -> dict[int, float]:
    """The chance of each total of the dice, with all that are above `most` counted as `most`."""
    highest_sum = max(0, min(sum(dice.each), most - dice.bonus))
    chances = np.zeros(highest_sum + 1)  # by the sum of the dice
    chances[0] = 1
    for sides in dice.each:
        # Running sums add in one order everywhere. `np.convolve` rounds differently on each platform.
        below = np.concatenate([np.zeros(sides + 1), chances.cumsum()])
        chances = (below[sides:-1] - below[: len(chances)]) / sides
    chances[-1] += 1 - chances.cumsum()[-1]  # the sums that were too high to keep

    totals = {}
    for rolled, chance in enumerate(chances.tolist()):
        if chance > 0:
            totals[min(rolled + dice.bonus, most)] = chance
    return totals
