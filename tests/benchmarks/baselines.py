"""The other ways to find the turn order, which the engine is measured against."""

import icepool
import numpy as np

FIGHTS, AT_ONCE = 1_000_000, 50_000


def simulated_places(modifiers, seed):
    """A million fights of plain initiative, with no Stealth or roll-offs: the least a simulation does."""
    rng, size = np.random.default_rng(seed), len(modifiers)
    bonus, seen = np.array(modifiers, np.int8).reshape(-1, 1), np.zeros((size, size))
    for _ in range(FIGHTS // AT_ONCE):
        rolled = bonus + rng.integers(1, 21, (size, AT_ONCE), dtype=np.int8)
        ahead = np.zeros_like(rolled, np.uint8)
        for one in range(size - 1):
            faster = (rolled[one + 1 :] > rolled[one]).view(np.uint8)
            ahead[one] += faster.sum(axis=0, dtype=np.uint8)
            ahead[one + 1 :] += faster ^ 1
        for one, places in enumerate(ahead):
            seen[one] += np.bincount(places, minlength=size)
    return seen / FIGHTS


def icepool_places(modifiers):
    """Each creature's place, from running sums that all share. Ties go by list order, which is less work."""
    dice = [icepool.d20 + modifier for modifier in modifiers]
    given = [[] for _ in dice]
    for total in range(min(modifiers) + 1, max(modifiers) + 21):
        before, after = [icepool.Die([0])], [icepool.Die([0])]
        for earlier, later in zip(dice[:-1], dice[:0:-1], strict=True):
            before.append(before[-1] + (earlier >= total))
            after.append(after[-1] + (later > total))
        for one, die in enumerate(dice):
            if die.quantity(total):
                given[one].append(before[one] + after[-1 - one])
    return [icepool.Die(places) for places in given]
