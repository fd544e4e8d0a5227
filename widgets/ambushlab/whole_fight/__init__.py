"""Fights played to their end, many at once. It is the one sampled part, and it asks rules/ what is rolled.

Read it in this order: dice, roster, opening, damage, blows, melee, estimate, batches, extra_ambushers.
"""

from ambushlab.rules.attacks import TACTICS, Tactics
from ambushlab.whole_fight.batches import FIGHTS, MAX_FIGHTS, play, unready
from ambushlab.whole_fight.estimate import FIGURES, Estimate
from ambushlab.whole_fight.extra_ambushers import Worth, Worths

__all__ = [
    "FIGHTS",
    "FIGURES",
    "MAX_FIGHTS",
    "TACTICS",
    "Estimate",
    "Tactics",
    "Worth",
    "Worths",
    "play",
    "unready",
]
