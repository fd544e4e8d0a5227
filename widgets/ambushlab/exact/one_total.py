"""The blind turn in Pathfinder 2e, where one total both hides an ambusher and sets its place.

The order is as if nobody hid. But an unaware defender is highest of all only if each of those totals is
below its own and yet high enough to get past it.
"""

import numpy as np

from ambushlab.exact.chances import share
from ambushlab.exact.lineups import Entrants
from ambushlab.exact.order import Runners, every_roll
from ambushlab.exact.start_list import StartList
from ambushlab.exact.track import track
from ambushlab.exact.worlds import Sneaking
from ambushlab.rules.stealth import hides_on_initiative


def blind_turn(sneaking: Sneaking, start_list: StartList) -> float:
    """The chance that an unaware defender has the highest initiative."""
    scenario, variant = sneaking.scenario, sneaking.variant
    lineup = Entrants(sneaking).unsurprised()
    ambushers, defenders = Runners.by_side(start_list, track(start_list, [lineup]))

    # These four broadcast to (ambusher row, defender row, point).
    one_total = np.array([hides_on_initiative(scenario, variant, ambusher=row) for row in scenario.ambushers])
    one_total = one_total[:, None, None]
    gets_past = np.array([sneaking.gets_past(row) for row in range(len(scenario.ambushers))])[..., None]
    above = ambushers.above
    past_and_below = np.where(one_total, np.maximum(gets_past - above, 0), gets_past * (1 - above))

    # These are (defender row, point).
    all_past_and_below = every_roll(start_list.ambushers, past_and_below)
    first_defender = defenders.first[:, 0]
    unaware_leads = first_defender * all_past_and_below
    aware_leads = first_defender * (ambushers.none_above - all_past_and_below)

    ambusher_leads = ambushers.first * defenders.none_above
    return share(float(unaware_leads.sum()), float(aware_leads.sum() + ambusher_leads.sum()))
