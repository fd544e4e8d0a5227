"""What each creature rolls for its place in the order. The exact odds and the rolled fight both ask here."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ambushlab.rules.detection import World, gets_past, independent_parts, needed_by_all
from ambushlab.rules.dice import EDGE, Roll, average, combined
from ambushlab.rules.scenario import Creature, Scenario
from ambushlab.rules.variants import Variant


class Check(NamedTuple):
    skill: str
    modifier: int
    roll: Roll
    penalty: int = 0  # for being surprised; the modifier includes it


class Entrant(NamedTuple):
    """A row's initiative, as far as the odds care."""

    modifier: int
    edge: float
    late: bool = False  # first acts in round 2


Lineup = tuple[Entrant, ...]  # one for each row of the scenario


def has_advantage(variant: Variant, anyone_surprised: bool, unnoticed: bool) -> bool:
    """Whether the variant gives an ambusher advantage on initiative."""
    earned = {"never": False, "any-surprised": anyone_surprised, "unnoticed": unnoticed}
    return earned[variant.ambusher_advantage]


def ambusher_check(variant: Variant, ambusher: Creature, advantage: bool) -> Check:
    sources: tuple[Roll, ...] = (ambusher.initiative_roll, "advantage" if advantage else "normal")
    if variant.skill_initiative:
        return Check("Stealth", ambusher.stealth, combined(*sources, ambusher.stealth_roll))
    return Check("Initiative", ambusher.initiative, combined(*sources))


def defender_check(variant: Variant, defender: Creature, surprised: bool) -> Check:
    rattled: Roll = "disadvantage" if surprised and variant.surprised_disadvantage else "normal"
    penalty = variant.surprised_penalty if surprised else 0
    sources: tuple[Roll, ...] = (defender.initiative_roll, rattled)
    if not variant.skill_initiative:
        return Check("Initiative", defender.initiative - penalty, combined(*sources), penalty)
    if defender.alert:
        sources += ("advantage",)
    checks = [
        Check(
            "Perception", defender.perception - penalty, combined(*sources, defender.perception_roll), penalty
        )
    ]
    if defender.looking_out:
        checks.append(Check("Investigation", defender.investigation - penalty, combined(*sources), penalty))
    return max(checks, key=lambda check: average(check.modifier, check.roll))  # a tie keeps Perception


@lru_cache(maxsize=1024)
def ambusher_entrant(variant: Variant, ambusher: Creature, advantage: bool) -> Entrant:
    check = ambusher_check(variant, ambusher, advantage)
    return Entrant(check.modifier, EDGE[check.roll])


@lru_cache(maxsize=1024)
def defender_entrant(variant: Variant, defender: Creature, surprised: bool) -> Entrant:
    check = defender_check(variant, defender, surprised)
    return Entrant(check.modifier, EDGE[check.roll], surprised and variant.delay != "none")


def lineups(scenario: Scenario, variant: Variant, world: World) -> Iterator[tuple[float, Lineup]]:
    """A world as weighted lineups of independent rolls. A weight can be negative; they sum to its chance."""
    pairs = zip(scenario.defenders, world.surprised, strict=True)
    defenders = [defender_entrant(variant, *pair) for pair in pairs]
    if variant.ambusher_advantage != "unnoticed":
        advantage = has_advantage(variant, any(world.surprised), unnoticed=False)
        yield (
            world.chance,
            (*(ambusher_entrant(variant, row, advantage) for row in scenario.ambushers), *defenders),
        )
        return
    need = needed_by_all(scenario, variant)
    for weight, floor in independent_parts(scenario, variant, world):
        ambushers = []
        for row in scenario.ambushers:
            unnoticed = gets_past(scenario, variant, row, need, floor) ** row.per_roll
            plain, helped = ambusher_entrant(variant, row, False), ambusher_entrant(variant, row, True)
            ambushers.append(Entrant(plain.modifier, plain.edge + unnoticed * (helped.edge - plain.edge)))
        yield weight, (*ambushers, *defenders)
