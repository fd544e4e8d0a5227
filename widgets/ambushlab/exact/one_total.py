"""The blind turn, where one total both hides an ambusher and sets its place.

The order is as if nobody hid. But an unaware defender is highest of all only if each of those totals is
below its own and yet high enough to get past it.
"""

import numpy as np

from ambushlab.exact.chances import share
from ambushlab.exact.field import Field
from ambushlab.exact.lineups import Entrants
from ambushlab.exact.order import Runners, every_roll
from ambushlab.exact.track import track
from ambushlab.exact.worlds import Sneaking
from ambushlab.rules.stealth import hides_on_initiative


def blind_turn(sneaking: Sneaking, field: Field) -> float:
    scenario = sneaking.scenario
    ambushers, defenders = Runners.by_side(field, track(field, [Entrants(sneaking).unsurprised()]))
    tied = np.array([hides_on_initiative(scenario, sneaking.variant, row) for row in scenario.ambushers])

    # By ambusher, defender and point: the one gets past the other, and is below the point.
    past = np.array([sneaking.gets_past(row) for row in range(len(scenario.ambushers))])[..., None]
    above = ambushers.above
    both = np.where(tied[:, None, None], np.maximum(past - above, 0), past * (1 - above))

    first, unaware = defenders.first[:, 0], every_roll(field.ambushers, both)
    aware = first * (ambushers.none_above - unaware)
    outrun = ambushers.first * defenders.none_above
    return share(float((first * unaware).sum()), float(aware.sum() + outrun.sum()))
