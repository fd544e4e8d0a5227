"""A roll is a distribution: against icepool, against its own throws, and on the initiative track."""

from collections import Counter
from random import Random

import icepool
import pytest

from ambushlab import Roll
from ambushlab.exact.lineups import Entrant
from ambushlab.exact.order import solve_lineups
from ambushlab.exact.start_list import Block, StartList
from ambushlab.slow_work import finished

D20 = icepool.d20
ROLLS = {
    Roll(3): D20 + 3,
    Roll(-2, "disadvantage"): D20.lowest(2) - 2,
    Roll(sides=6): icepool.d6,
    Roll(15, sides=0): icepool.Die([15]),
    Roll(5, "advantage", floor=10, extra="2d4+1"): D20.highest(2).clip(10) + 2 @ icepool.d4 + 6,
    Roll(6).between(13, 20): (D20 + 6).reroll(lambda total: not 13 <= total < 20, depth="inf"),
}


@pytest.mark.parametrize("roll", ROLLS)
def test_chances_and_throws(roll):
    die, rng = ROLLS[roll], Random(1)
    assert roll.chances == pytest.approx({total: float(die.probability(total)) for total in die})
    assert roll.average == pytest.approx(float(die.mean()))
    assert (roll.at_least(die.min_outcome()), roll.at_least(die.max_outcome() + 1)) == (1, 0)
    seen = Counter(roll.throw(rng).total for _ in range(4000))
    assert {total: seen[total] / 4000 for total in die} == pytest.approx(roll.chances, abs=0.03)


@pytest.mark.parametrize("roll", ROLLS)
def test_forty_equal_rolls_of_any_shape_fall_in_any_order_alike(roll):
    crowd = (Block(rolls=20, per_roll=1, tie_rank=0),)
    start_list = StartList(crowd, crowd, ambushers_there=20, by_sides=False)
    _, places = finished(solve_lineups(start_list, [(Entrant(roll),) * 2], with_places=True))
    assert places.ravel() == pytest.approx([1 / 40] * 80, abs=1e-12)
