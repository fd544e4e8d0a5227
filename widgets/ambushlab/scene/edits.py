"""Changes that a GM makes to a whole side. None of them flattens the differences between its rows."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from ambushlab.rules.creature import Creature, Rows
from ambushlab.rules.scenario import Scenario, Side
from ambushlab.text.checks import MAX_NAME

_ROLES = ("Keen", "Bait", "Reserve", "Watchful")  # why some of a row were singled out


def with_rows(scenario: Scenario, side: Side, rows: Rows) -> Scenario:
    return evolve(scenario, ambushers=rows) if side == "ambushers" else evolve(scenario, defenders=rows)


def with_all(scenario: Scenario, side: Side, **keys: Any) -> Scenario:
    return with_rows(scenario, side, tuple(evolve(row, **keys) for row in scenario.side(side)))


def with_rulings(scenario: Scenario, **keys: Any) -> Scenario:
    return evolve(scenario, rulings=evolve(scenario.rulings, **keys))


def with_setting(scenario: Scenario, **keys: Any) -> Scenario:
    return evolve(scenario, setting=evolve(scenario.setting, **keys))


def swapped(scenario: Scenario) -> Scenario:
    return evolve(
        scenario, ambushers=scenario.defenders, defenders=scenario.ambushers, party=scenario.monsters
    )


def keenest(scenario: Scenario) -> Creature:
    return max(scenario.defenders, key=scenario.passive)


def with_keenest(scenario: Scenario, change: Callable[[Creature], Creature]) -> Scenario:
    return with_one_defender(scenario, scenario.defenders.index(keenest(scenario)), change)


def with_defender_row(scenario: Scenario, index: int, change: Callable[[Creature], Creature]) -> Scenario:
    rows = scenario.defenders
    return with_rows(scenario, "defenders", (*rows[:index], change(rows[index]), *rows[index + 1 :]))


def with_one_defender(scenario: Scenario, index: int, change: Callable[[Creature], Creature]) -> Scenario:
    """Change one creature of a row. It leaves the row while it differs, and rejoins when alike again."""
    row = scenario.defenders[index]
    return rejoined(with_some(scenario, "defenders", index, 1, change, singled_out(row).name), "defenders")


def with_some(
    scenario: Scenario, side: Side, index: int, count: int, change: Callable[[Creature], Creature], name: str
) -> Scenario:
    """Change so many of a row. If that is not all of them, they become a row of their own, with this name."""
    rows = list(scenario.side(side))
    row = rows[index]
    if count < row.count:
        rows[index : index + 1] = [evolve(row, name=name, count=count), evolve(row, count=row.count - count)]
    rows[index] = change(rows[index])
    return with_rows(scenario, side, tuple(rows))


def rejoined(scenario: Scenario, side: Side) -> Scenario:
    """Those who were singled out go back into their row once nothing sets them apart."""
    rows: list[Creature] = []
    for row in scenario.side(side):
        names = [singled_out(row, role).name for role in _ROLES]
        while rows and rows[-1].name in names and evolve(rows[-1], name=row.name, count=row.count) == row:
            row = evolve(row, count=row.count + rows.pop().count)
        rows.append(row)
    return with_rows(scenario, side, tuple(rows))


def singled_out(row: Creature, role: str = "Keen") -> Creature:
    return evolve(row, name=f"{role} {row.name}"[:MAX_NAME], count=1)
