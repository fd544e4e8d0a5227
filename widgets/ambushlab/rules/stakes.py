"""The worst case: every ambusher turn before a defender's first action is spent attacking it."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from attrs import frozen

from ambushlab.rules import detection
from ambushlab.rules.attacks import Moment, Opening, die_to_hit, hiding_helps, opening
from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.damage import Damage
from ambushlab.rules.dice import ALMOST_CERTAIN, at_least
from ambushlab.rules.initiative import ambusher_entrant, defender_entrant, has_advantage
from ambushlab.rules.scenario import Creature, Scenario, headcount
from ambushlab.rules.tally import Tally, chance_below, mean, tally
from ambushlab.rules.track import track
from ambushlab.rules.variants import Variant

MAX_AMBUSHERS = 20


@frozen
class Stake:
    mean_damage: float  # over all fights, not capped at its hit points
    dropped: float  # down before it has acted


class _Harm(NamedTuple):
    tally: Tally
    most: int  # tells an impossible drop from a very unlikely one


class _Case(NamedTuple):
    """All that one target's fate depends on, apart from the dice still to be rolled."""

    floor: float
    surprised: bool
    advantage: tuple[bool, bool]  # on initiative, for a noticed ambusher and an unnoticed one


def stakes(scenario: Scenario, variant: str) -> tuple[Stake | None, ...]:
    """One for each defender, in order; None for a defender without hit points."""
    by_row = [(stake(scenario, variant, i), row.count) for i, row in enumerate(scenario.defenders)]
    return tuple(each for each, count in by_row for _ in range(count))


def stake(scenario: Scenario, variant_id: str, row: int) -> Stake | None:
    """The stake of any one defender in a row."""
    variant, target = scenario.variant(variant_id), scenario.defenders[row]
    if target.armor_class is None or target.hit_points is None:
        return None
    if (size := headcount(scenario.ambushers)) > MAX_AMBUSHERS:
        raise ScenarioError(
            f"Stakes are worked out for up to {MAX_AMBUSHERS} ambushers, and there are {size}."
        )
    # Worlds that differ only for other defenders cancel here, leaving a handful of cases.
    cases: dict[_Case, float] = defaultdict(float)
    for world in detection.worlds(scenario, variant):
        anyone = any(world.surprised)
        advantage = has_advantage(variant, anyone, False), has_advantage(variant, anyone, True)
        for weight, floor in detection.independent_parts(scenario, variant, world):
            cases[_Case(floor, world.surprised[row], advantage)] += weight
    total, most = 0 * tally(Damage(), target.hit_points), 0
    for case, weight in cases.items():
        if weight:
            harm = _harm(scenario, variant, row, case, target.armor_class, target.hit_points)
            total, most = total + weight * harm.tally, max(most, harm.most)
    dropped = min(max(1 - chance_below(total, target.hit_points), 1 - ALMOST_CERTAIN), ALMOST_CERTAIN)
    return Stake(max(mean(total), 0.0) if most else 0.0, dropped if most >= target.hit_points else 0.0)


def _harm(
    scenario: Scenario, variant: Variant, row: int, case: _Case, armor_class: int, hit_points: int
) -> _Harm:
    """With the target's initiative fixed, the ambushers are independent and their tallies multiply."""
    target = scenario.defenders[row]
    entrant = defender_entrant(variant, target, case.surprised)
    # The other defenders do not matter, so the target stands in for them all.
    defenders = (entrant,) * len(scenario.defenders)
    lineups = [
        (*(ambusher_entrant(variant, ambusher, advantage) for ambusher in scenario.ambushers), *defenders)
        for advantage in case.advantage
    ]
    above, here = track(scenario, lineups)
    points = here[-1, 0] > 0
    need = detection.needed(scenario, variant, target)
    need_by_all = detection.needed_by_all(scenario, variant)

    total, most = np.outer(here[-1, 0, points], tally(Damage(), hit_points)), 0
    for ambusher, faster in zip(scenario.ambushers, above[:, :, points], strict=False):
        if ambusher.damage is None:
            continue
        unseen = detection.gets_past(scenario, variant, ambusher, need, case.floor)
        unnoticed = detection.gets_past(scenario, variant, ambusher, need_by_all, case.floor)
        helps = hiding_helps(variant, target) and unseen > 0
        tallies, worst = [], []
        for moments in _moments(variant, case.surprised, entrant.late):
            openings = tuple(opening(variant, ambusher, moment) for moment in moments)
            seen, hidden = (
                _turns(ambusher, openings, hid, armor_class, hit_points) for hid in (False, helps)
            )
            # Those who share a roll count as unnoticed only if every one of them is.
            all_unnoticed = (unnoticed * hidden.tally) ** ambusher.per_roll
            anyhow = (unseen * hidden.tally + (1 - unseen) * seen.tally) ** ambusher.per_roll
            tallies += [anyhow - all_unnoticed, all_unnoticed]
            worst.append(hidden.most if unseen == 1 else max(hidden.most, seen.most))
        one_roll = np.vstack([faster, 1 - faster]).T @ np.array(tallies)
        for _ in range(ambusher.rolls):
            total *= one_roll
        most += ambusher.count * worst[0 if faster.any() else 1]
    return _Harm(total.sum(0), most)


def _moments(variant: Variant, surprised: bool, late: bool) -> tuple[list[Moment], list[Moment]]:
    """The turns that an ambusher gets before the target acts: if it is faster, and if it is slower."""
    first = Moment(1, surprised, had_turn=False)
    if not late:
        return [first], []
    lost = variant.delay == "lost-turn"
    return [first, Moment(2, surprised, had_turn=lost)], [Moment(1, surprised, had_turn=lost)]


@lru_cache(maxsize=1024)
def _turns(
    ambusher: Creature, openings: tuple[Opening, ...], hidden: bool, armor_class: int, hit_points: int
) -> _Harm:
    """One ambusher's turns. Within each, the fights are split by whether Sneak Attack has landed yet."""

    def swing(terms: Opening, advantage: bool, extra: Damage) -> tuple[float, Tally]:
        hit, twenty = (
            at_least(die, roll="advantage" if advantage else "normal")
            for die in (die_to_hit(ambusher, armor_class), 20)
        )
        critical = hit if terms.always_critical else twenty
        damage = terms.damage + extra
        doubled, plain = tally(damage.critical(), hit_points), tally(damage, hit_points)
        return 1 - hit, critical * doubled + (hit - critical) * plain

    total, most = tally(Damage(), hit_points), 0
    sneak = ambusher.sneak_attack or Damage()
    for terms in openings:
        sneak_left, sneak_spent, gain = total, 0 * total, 0
        for _ in range(ambusher.attacks):
            advantage, hidden = terms.advantage or hidden, False
            miss, hit = swing(terms, advantage, Damage())
            sneak_spent = sneak_spent * (miss + hit)
            if advantage:
                sneak_spent = sneak_spent + sneak_left * swing(terms, advantage, sneak)[1]
                gain = (terms.damage + sneak).critical().most - terms.damage.critical().most
            sneak_left = sneak_left * (miss if advantage else miss + hit)
        total = sneak_left + sneak_spent
        most += ambusher.attacks * terms.damage.critical().most + gain
    return _Harm(total, most)
