"""Fights too large for the referee, against icepool, closed forms and full quadrature."""

from math import comb

import icepool
import numpy as np
import pytest

import ambushlab
from tests.rules import referee
from tests.rules.scenes import ROLLS, build

D20 = {
    "normal": icepool.d20,
    "advantage": icepool.d20.highest(2),
    "disadvantage": icepool.d20.lowest(2),
}


def side(key, *rolls):
    return [{"name": f"Roller {n}", key: bonus, f"{key}_roll": roll} for n, (bonus, roll) in enumerate(rolls)]


def dice(rows, key):
    return [D20[row[f"{key}_roll"]] + row[key] for row in rows]


@pytest.mark.parametrize("ties", ["ambushers", "defenders"])
def test_head_start_against_icepool(ties):
    ambushers = side("initiative", *[(n - 2, ROLLS[n % 3]) for n in range(9)])
    defenders = side("initiative", *[(5 - n, ROLLS[n % 3]) for n in range(6)])
    first_defender = icepool.highest(*dice(defenders, "initiative")) - (ties == "ambushers")
    head_start = first_defender.map(lambda best: sum(die > best for die in dice(ambushers, "initiative")))
    scenario = build({"ambushers": ambushers, "defenders": defenders, "rulings": {"initiative_ties": ties}})
    expected = [float(head_start.probability(turns)) for turns in range(19)]
    assert ambushlab.odds(scenario, "none").head_start == pytest.approx(expected, abs=1e-12)


def test_rolled_off_places_against_icepool():
    rows = side("initiative", *[(n % 4, ROLLS[n % 3]) for n in range(7)])
    odds = ambushlab.odds(build({"ambushers": rows[:4], "defenders": rows[4:]}), "none")
    totals = dice(rows, "initiative")
    for n, creature in enumerate(odds.creatures):

        def place(total, others=totals[:n] + totals[n + 1 :]):
            # Tens count those above this total, and units those level with it.
            rivals = sum(die.map(lambda other: 10 * (other > total) + (other == total)) for die in others)
            return rivals.map(lambda count: count // 10 + icepool.d(count % 10 + 1) - 1)

        places = totals[n].map(place)
        assert creature.order == pytest.approx([float(places.probability(k)) for k in range(7)], abs=1e-12)


@pytest.mark.parametrize("size", [1, 2, 7, 12])
def test_group_checks_against_icepool(size):
    ambushers = side("stealth", *[(n % 7, ROLLS[n % 3]) for n in range(size)])
    passives = [9, 13, 13, 16, 21]
    defenders = [{"name": "Guard", "passive_perception": passive} for passive in passives]
    odds = ambushlab.odds(build({"ambushers": ambushers, "defenders": defenders}), "5e-2014-group")
    passes = [2 * sum(die > passive for die in dice(ambushers, "stealth")) >= size for passive in passives]
    expected = [float(check.probability(True)) for check in passes]
    assert [guard.surprised for guard in odds.creatures[size:]] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("roll", ROLLS)
def test_a_hundred_equal_rolls_fall_in_any_order_alike(roll):
    crowd = [{"name": "Soldier", "count": 50, "shared_initiative": False, "initiative_roll": roll}]
    odds = ambushlab.odds(build({"ambushers": crowd, "defenders": crowd}), "none")
    head_start = [comb(99 - turns, 49) / comb(100, 50) for turns in range(51)]
    assert odds.head_start[:51] == pytest.approx(head_start, abs=1e-12)
    assert np.array([c.order for c in odds.creatures]) == pytest.approx(np.full((100, 100), 0.01), abs=1e-12)


def places_by_full_quadrature(rolls):
    """The first roll's place, with enough nodes to integrate a roll-off among all the rolls exactly."""
    nodes, weights = np.polynomial.legendre.leggauss(len(rolls) // 2 + 1)
    own, *others = [referee.totals(*roll) for roll in rolls]
    places = np.zeros(len(rolls))
    for total, chance in own.items():
        above = np.zeros((len(rolls), len(nodes)))
        above[0] = 1
        for other in others:
            ahead = sum(p for t, p in other.items() if t > total) + other.get(total, 0) * (1 + nodes) / 2
            above = above * (1 - ahead) + np.roll(above, 1, axis=0) * ahead
        places += chance * above @ weights / 2
    return places


@pytest.mark.parametrize("count", [2, 4, 8, 16, 25])
def test_stopping_early_loses_nothing_against_full_quadrature(count):
    # Advantage piles the rolls on the highest totals, where ties are likeliest and the error is largest.
    rolls = [(3, "advantage"), (2, "advantage"), (3, "advantage"), (22, "disadvantage")]
    rows = [row | {"count": count, "shared_initiative": False} for row in side("initiative", *rolls)]
    odds = ambushlab.odds(build({"ambushers": rows[:2], "defenders": rows[2:]}), "none")
    for n in range(len(rolls)):
        expected = places_by_full_quadrature((rolls[n:] + rolls[:n]) * count)
        assert odds.creatures[n * count].order == pytest.approx(expected, abs=1e-12)
