"""Fights too large for the referee, against icepool, closed forms and full quadrature."""

from math import comb

import icepool
import numpy as np
import pytest

import ambushlab
from tests.rules.referee.dice import Roll, totals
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
    rolled = dice(rows, "initiative")
    for n, creature in enumerate(odds.creatures):

        def place(total, others=rolled[:n] + rolled[n + 1 :]):
            # Tens count those above this total, and units those level with it.
            rivals = sum(die.map(lambda other: 10 * (other > total) + (other == total)) for die in others)
            return rivals.map(lambda count: count // 10 + icepool.d(count % 10 + 1) - 1)

        places = rolled[n].map(place)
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
    own, *others = [totals(Roll(*roll)) for roll in rolls]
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


@pytest.mark.parametrize("count", [2, 8, 25])
def test_reliable_talent_and_bonus_dice_against_full_quadrature(count):
    # Reliable Talent piles three quarters of a roll with disadvantage on one total, so most of a row ties.
    rows = [
        {"name": "Rogue", "stealth": 2, "stealth_roll": "disadvantage", "reliable_talent": True},
        {"name": "Bard", "reliable_talent": True, "stealth_dice": "1d2", "initiative_dice": "1d2"},
        {"name": "Ranger", "perception": -3, "initiative_dice": "1d8"},
        {"name": "Guard", "perception": -7, "perception_roll": "advantage"},
    ]
    rolls = [
        (2, "disadvantage", 10),
        (0, "normal", 10, ("2d2",)),
        (-3, "normal", 1, ("1d8",)),
        (-7, "advantage"),
    ]
    rows = [row | {"count": count, "shared_initiative": False} for row in rows]
    odds = ambushlab.odds(build({"ambushers": rows[:2], "defenders": rows[2:]}), "ambush-initiative")
    for n in range(len(rolls)):
        expected = places_by_full_quadrature((rolls[n:] + rolls[:n]) * count)
        assert odds.creatures[n * count].order == pytest.approx(expected, abs=1e-12)


def test_fifty_who_nearly_all_tie_against_full_quadrature():
    rogues = {"name": "Rogue", "count": 50, "shared_initiative": False, "reliable_talent": True}
    scene = {"ambushers": [rogues | {"stealth_roll": "disadvantage"}], "defenders": [{"name": "Guard"}]}
    odds, rolls = ambushlab.odds(build(scene), "ambush-initiative"), [(0, "disadvantage", 10)] * 50
    assert odds.creatures[0].order == pytest.approx(places_by_full_quadrature([*rolls, (0,)]), abs=1e-12)
    guard = places_by_full_quadrature([(0,), *rolls])
    assert odds.creatures[-1].order == pytest.approx(guard, abs=1e-12)
    assert odds.head_start[:51] == pytest.approx(guard, abs=1e-12)


@pytest.mark.parametrize(("variant", "enough"), [("5e-2014", 12), ("5e-2014-group", 6)])
def test_reliable_talent_and_bonus_dice_in_detection_against_icepool(variant, enough):
    ambushers, sneaks = [], []
    for n, row in enumerate(side("stealth", *[(n % 5, ROLLS[n % 3]) for n in range(12)])):
        reliable, sides = n % 2 == 0, 4 + 2 * (n % 4)
        ambushers.append(row | {"reliable_talent": reliable, "stealth_dice": f"1d{sides}"})
        kept = icepool.highest(D20[row["stealth_roll"]], 10 if reliable else 1)
        sneaks.append(kept + row["stealth"] + icepool.d(sides) + 10)
    passives = [12, 18, 21, 22, 27, 33]
    defenders = [{"name": "Guard", "passive_perception": passive} for passive in passives]
    scene = {"ambushers": ambushers, "defenders": defenders, "setting": {"pass_without_trace": True}}
    expected = [float((sum(die > p for die in sneaks) >= enough).probability(True)) for p in passives]
    guards = ambushlab.odds(build(scene), variant).creatures[12:]
    assert [guard.surprised for guard in guards] == pytest.approx(expected, abs=1e-12)
