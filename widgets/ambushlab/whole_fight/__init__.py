"""Fights played to their end, many at once. It is the one sampled part, and it asks rules/ what is rolled.

Start with `simulator`, which plays fights and remembers them. `estimate` and `extra_ambushers` say what they
come to. `melee` plays one batch, looking everything up in a `matchup`: its `roster`, `start` and `blows`.
"""

from ambushlab.rules.attacks import TACTICS, Tactics
from ambushlab.whole_fight.estimate import FIGURES, Estimate
from ambushlab.whole_fight.extra_ambushers import Worth, counting_worth
from ambushlab.whole_fight.simulator import FIGHTS, MAX_FIGHTS, Simulator, unready

__all__ = [
    "FIGHTS",
    "FIGURES",
    "MAX_FIGHTS",
    "TACTICS",
    "Estimate",
    "Simulator",
    "Tactics",
    "Worth",
    "counting_worth",
    "unready",
]
