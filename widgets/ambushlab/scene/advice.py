"""Who gives an ambush away, and what would change its odds."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from attrs import evolve

from ambushlab.exact.chances import share
from ambushlab.exact.worlds import Sneaking
from ambushlab.rules.creature import headcount
from ambushlab.rules.dice import combined
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import stealth_roll
from ambushlab.scene import edits
from ambushlab.scene.curves import remembered_outlooks
from ambushlab.scene.scene import Scene


class Help(NamedTuple):
    title: str
    detail: str
    scenario: Scenario
    success: float  # the change in its chance
    head_start: float  # the change in its mean
    once: str = ""  # the creature key that it sets, if a second helping would not stack


def noticing(scenario: Scenario, variant: str) -> tuple[list[float], list[float]]:
    """By row: the chance that an ambusher is noticed by anyone, and that a defender notices anyone."""
    sneaking = Sneaking(scenario, scenario.variant(variant))
    worlds = sneaking.worlds()
    if not sneaking.variant.method.rolls_stealth:
        return [float(not sneaking.variant.can_surprise)] * len(scenario.ambushers), []
    parts = [part for world in worlds for part in sneaking.independent_parts(world)]
    noticed = [
        sum(weight * (1 - sneaking.escapes_notice(row, floor)) for weight, floor in parts)
        for row in range(len(scenario.ambushers))
    ]
    return noticed, []


def what_would_help(scene: Scene) -> list[Help]:
    """Everything that is still open to the table, best for the ambushers first."""
    now = remembered_outlooks(scene.scenario, scene.variant)[scene.variant]
    helps = []
    for title, detail, changed, once in _options(scene.scenario):
        if changed != scene.scenario:
            then = remembered_outlooks(changed, scene.variant)[scene.variant]
            gain = then.success(scene.success) - now.success(scene.success)
            helps.append(Help(title, detail, changed, gain, then.mean_head_start - now.mean_head_start, once))
    return sorted(
        helps, key=lambda help_: (round(help_.success, 9), round(help_.head_start, 9)), reverse=True
    )


def setting(help_: Help, scenario: Scenario) -> set[object]:
    """Who has what, of the key that a help sets. While that is as it left it, it is still in force."""
    side = scenario.defenders if help_.once == "perception_roll" else scenario.ambushers
    return {(row.name, getattr(row, help_.once)) for row in side}


def _options(scenario: Scenario) -> Iterator[tuple[str, str, Scenario, str]]:
    ambushers, defenders = scenario.ambushers, scenario.defenders
    dim = tuple(
        evolve(row, perception_roll=combined(row.perception_roll, "disadvantage")) for row in defenders
    )
    yield (
        "Dim light",
        "The defenders have disadvantage on Perception.",
        evolve(scenario, defenders=dim),
        "perception_roll",
    )

    stealth = edits.stealth_dial(scenario)
    if stealth.value + 10 in stealth.possible:
        yield (
            "Pass without Trace",
            "Every ambusher adds 10 to Stealth.",
            stealth.turned(stealth.value + 10),
            "stealth",
        )

    quiet = tuple(evolve(row, stealth_roll=combined(row.stealth_roll, "advantage")) for row in ambushers)
    yield (
        "Advantage on Stealth",
        "Camouflage, or a prepared hiding place.",
        evolve(scenario, ambushers=quiet),
        "stealth_roll",
    )

    if headcount(ambushers) > 1:
        row = min(ambushers, key=lambda row: stealth_roll(row).average)
        index = ambushers.index(row)
        staying = (evolve(row, count=row.count - 1),) if row.count > 1 else ()
        fewer = evolve(scenario, ambushers=ambushers[:index] + staying + ambushers[index + 1 :])
        yield "Leave the loudest behind", f"{row.names[-1]} stays out of the fight.", fewer, ""

    if not any(row.looking_out for row in defenders):
        row = max(defenders, key=lambda row: row.investigation - row.perception)
        # Those who share a roll watch together: to split one off would hand their side an extra roll.
        change = edits.with_defender_row if row.shared_initiative else edits.with_one_defender
        watching = change(scenario, defenders.index(row), lambda one: evolve(one, looking_out=True))
        detail = f"{row.name} keeps watch, and may roll Investigation where skills set the order."
        yield "The defenders post a lookout", detail, watching, ""
