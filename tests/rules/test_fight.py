"""The rolled fight: it follows the rules, shows its dice, and comes out as often as the odds say."""

from collections import Counter
from itertools import groupby
from math import log, sqrt
from statistics import fmean, stdev

import pytest

import ambushlab
from ambushlab.rules.fight import roll_fight
from ambushlab.rules.variants import VARIANTS
from ambushlab.rules.volley import volley
from tests.rules import referee
from tests.rules.scenes import build, flat, random_scene

FIGHTS = 1200
TARGET = {"armor_class": 13, "hit_points": 9}
SKIRMISH = build(
    {
        "ambushers": [
            {"name": "Goblin", "count": 2, "stealth": 7, "damage": "1d4+1", "surprise_attack": "1d4"},
            {"name": "Rogue", "stealth": 5, "damage": "1d4", "sneak_attack": "1d6", "assassinate": True},
        ],
        "defenders": [
            {"name": "Scout", "perception": 3, "initiative": -1, "initiative_roll": "advantage", **TARGET},
            {"name": "Porter", "count": 2, "shared_initiative": False, "perception": -1},
        ],
    }
)


def as_often_as(chance):
    """Bernstein's bound, which fair dice pass all but once in a million times."""
    odds_against = log(2e6)
    slack = sqrt(2 * chance * (1 - chance) * odds_against / FIGHTS) + odds_against / FIGHTS
    return pytest.approx(chance, abs=0 if chance in (0, 1) else slack)


def everyone(fight):
    return fight.ambushers + fight.defenders


def figures(fight):
    """What happened, named by the paths of the same figures in the odds."""
    yield "outcomes", fight.outcome
    yield "head_start", fight.head_start
    yield "surprised_count", sum(defender.surprised for defender in fight.defenders)
    yield "blind_turn", int(fight.blind_turn)
    acting = list(dict.fromkeys(turn.fighter for turn in fight.turns if not turn.lost))
    for n, fighter in enumerate(everyone(fight)):
        yield "order", n, acting.index(fighter)


@pytest.mark.parametrize("variant", VARIANTS)
def test_fights_come_out_as_the_odds_and_stakes_say(variant):
    fights = [roll_fight(SKIRMISH, variant, seed) for seed in range(FIGHTS)]
    seen = Counter(figure for fight in fights for figure in figures(fight))
    odds = ambushlab.odds(SKIRMISH, variant)
    expected = {key: getattr(odds, key) for key in ("outcomes", "head_start", "surprised_count")}
    expected |= {"blind_turn": {1: odds.blind_turn}, "order": [c.order for c in odds.creatures]}
    for figure, chance in flat(expected).items():
        assert seen[figure] / FIGHTS == as_often_as(chance), figure

    damage = [
        sum(attack.damage for attack in volley(fight, fight.defenders[0], seed))
        for seed, fight in enumerate(fights)
    ]
    stake = ambushlab.stakes(SKIRMISH, variant)[0]
    assert fmean(total >= TARGET["hit_points"] for total in damage) == as_often_as(stake.dropped)
    assert fmean(damage) == pytest.approx(stake.mean_damage, abs=4.5 * stdev(damage) / sqrt(FIGHTS))


@pytest.mark.parametrize("seed", range(25))
def test_the_referee_allows_each_rolled_fight_and_its_attacks(seed):
    scene = random_scene(seed)
    scenario, roster, rules = build(scene), referee.roster(scene), referee.rules(scene)
    split = sum(c.side == "ambushers" for c in roster)
    for variant, rule in rules.items():
        possible = {
            (hidden, tuple(c.id for c in order)): (unaware, surprised, order)
            for _, hidden, unaware, surprised, order in referee.fights(roster[:split], roster[split:], rule)
        }
        for dice in range(5):
            fight = roll_fight(scenario, variant, 100 * seed + dice)
            fighters = everyone(fight)
            hidden = tuple(
                tuple(fight.variant.method.rolls_stealth and not d.noticed[a] for d in fight.defenders)
                for a in range(split)
            )
            unaware, surprised, order = possible[hidden, tuple(map(fighters.index, fight.order))]
            assert [(f.unaware, f.surprised) for f in fighters] == [
                (c.id in unaware, c.id in surprised) for c in roster
            ]
            played = list(referee.turns(order, surprised, rule))
            assert [(turn.round, turn.fighter.name, not turn.lost) for turn in fight.turns] == [
                (number, c.name, acts) for number, c, acts in played
            ]
            for target, fighter in zip(roster[split:], fight.defenders, strict=True):
                allowed = referee.volley(target, played, hidden, surprised, rule) if target.hit_points else []
                turns = groupby(volley(fight, fighter, dice), lambda attack: (attack.round, attack.ambusher))
                for (_, attacks), terms in zip(turns, allowed, strict=True):
                    check_attacks(attacks, *terms)


def check_attacks(attacks, advantages, needed, parts, sneak_attack, all_critical):
    for attack, advantage in zip(attacks, advantages, strict=True):
        die = max(attack.thrown.pair) if advantage else attack.thrown.pair[0]
        assert (attack.thrown.kept, attack.thrown.roll.edge) == (die, "advantage" if advantage else "normal")
        hit, critical = attack.result != "miss", attack.result == "critical"
        assert hit == (die == 20 or (die != 1 and die >= needed))
        assert critical == (hit and (die == 20 or all_critical))
        dealt = parts if hit else ()
        if hit and advantage and sneak_attack:
            dealt, sneak_attack = (*parts, sneak_attack), None
        terms = referee.TERM.findall("+".join(dealt))
        dice = [int(sides) for _, n, sides in terms if sides for _ in range(int(n) * (1 + critical))]
        assert all(1 <= face <= sides for face, sides in zip(sorted(attack.dice), sorted(dice), strict=True))
        bonus = sum(int(sign + number) for sign, number, sides in terms if not sides)
        assert attack.damage == max(0, sum(attack.dice) + bonus)


@pytest.mark.parametrize("seed", range(25))
def test_the_recorded_dice_explain_the_order(seed):
    scenario = build(random_scene(seed, rolls=20, count=5))
    for variant in scenario.variants:
        fight = roll_fight(scenario, variant, seed)

        def rank(fighter):
            return (
                fighter.initiative.total,
                fighter.side == scenario.rulings.initiative_ties,
                fighter.roll_off,
            )

        assert list(fight.order) == sorted(everyone(fight), key=rank, reverse=True)
        assert len(set(map(rank, fight.order))) == sum(row.rolls for row in scenario.rows)
        for fighter in fight.order:
            rivals = {rank(other) for other in fight.order if rank(other)[:2] == rank(fighter)[:2]}
            assert bool(fighter.roll_off) == (len(rivals) > 1)
            roll = fighter.initiative
            assert set(roll.pair + fighter.roll_off) <= set(range(1, 21))
            shown = [roll.kept] if roll.dropped is None else [roll.kept, roll.dropped]
            assert sorted(shown) == sorted(roll.pair[: 1 if roll.roll.edge == "normal" else 2])


@pytest.mark.parametrize("seed", range(60))
def test_the_recorded_stealth_explains_who_was_noticed_and_what_each_rolls(seed):
    scene = random_scene(seed, rolls=20, count=4)
    scenario, roster = build(scene), referee.roster(scene)
    for variant, rule in referee.rules(scene).items():
        fight = roll_fight(scenario, variant, seed)
        ambushers, defenders = roster[: len(fight.ambushers)], roster[len(fight.ambushers) :]
        totals = [ambusher.stealth.total for ambusher in fight.ambushers if ambusher.stealth]
        for defender, fighter in zip(defenders, fight.defenders, strict=True):
            past = [referee.gets_past(total, defender, rule) for total in totals]
            if past and rule.detection in ("group", "one-roll"):
                past = [2 * sum(past) >= len(past)] * len(ambushers)
            assert not past or past == [not noticed for noticed in fighter.noticed]
            expected = referee.defender_initiative(defender, rule, fighter.surprised)
            assert (fighter.check.roll.modifier, fighter.initiative.roll.edge) == expected
        any_surprised = any(defender.surprised for defender in fight.defenders)
        for ambusher, fighter in zip(ambushers, fight.ambushers, strict=True):
            sharing = [
                a for a in ambushers if a is ambusher or (a.row == ambusher.row and a.shared_initiative)
            ]
            unnoticed = not any(d.noticed[a.number] for d in fight.defenders for a in sharing)
            expected = referee.ambusher_initiative(ambusher, rule, unnoticed, any_surprised)
            assert (fighter.check.roll.modifier, fighter.initiative.roll.edge) == expected


@pytest.mark.parametrize(("investigation", "skill"), [(2, "Perception"), (3, "Investigation")])
def test_a_lookout_rolls_investigation_only_when_it_is_strictly_better(investigation, skill):
    lookout = {"name": "Sage", "perception": 2, "investigation": investigation, "looking_out": True}
    fight = roll_fight(
        build({"ambushers": [{"name": "Wolf"}], "defenders": [lookout]}), "ambush-initiative", 0
    )
    assert [fighter.check.skill for fighter in everyone(fight)] == ["Stealth", skill]


def test_only_the_stealth_that_the_rule_asks_for_is_rolled():
    def rollers(variant):
        return [fighter.name for fighter in everyone(roll_fight(SKIRMISH, variant, 1)) if fighter.stealth]

    assert rollers("5e-2014") == rollers("5e-2024") == ["Goblin 1", "Goblin 2", "Rogue"]
    assert rollers("5e-2014-one-roll") == ["Rogue"]
    assert rollers("none") == rollers("nutshell") == rollers("ambush-initiative") == []


def dice_rolled(fight):
    for fighter in everyone(fight):
        yield (fighter.name, "initiative"), fighter.initiative.pair
        if fighter.stealth:
            yield (fighter.name, "stealth"), fighter.stealth.pair
    for attack in volley(fight, fight.defenders[0], 0):
        yield (attack.ambusher.name, "attack", attack.round), attack.thrown.pair


@pytest.mark.parametrize("seed", range(10))
def test_a_seed_replays_the_same_dice_under_every_variant(seed):
    dice = {pair for variant in VARIANTS for pair in dice_rolled(roll_fight(SKIRMISH, variant, seed))}
    assert len(dice) == len(dict(dice))
    assert not dice >= set(dice_rolled(roll_fight(SKIRMISH, "5e-2014", seed + 1)))
