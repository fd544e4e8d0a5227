"""Changes that a GM makes to a whole side. None of them flattens the differences between its rows."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from ambushlab.model.creature import Creature, Rows
from ambushlab.model.scenario import Scenario, Side
from ambushlab.text.checks import MAX_NAME


def with_rows(scenario: Scenario, side: Side, rows: Rows) -> Scenario:
    return evolve(scenario, ambushers=rows) if side == "ambushers" else evolve(scenario, defenders=rows)


def with_all(scenario: Scenario, side: Side, **keys: Any) -> Scenario:
    return with_rows(scenario, side, rows=tuple(evolve(row, **keys) for row in scenario.side(side)))


def with_rulings(scenario: Scenario, **keys: Any) -> Scenario:
    return evolve(scenario, rulings=evolve(scenario.rulings, **keys))


def with_setting(scenario: Scenario, **keys: Any) -> Scenario:
    return evolve(scenario, setting=evolve(scenario.setting, **keys))


def swapped(scenario: Scenario) -> Scenario:
    """The two sides change roles. Pass without Trace ends, and anyone singled out rejoins their row."""
    return evolve(
        scenario,
        setting=evolve(scenario.setting, pass_without_trace=False),
        ambushers=rejoined(scenario.defenders, even_if_different=True),
        defenders=rejoined(scenario.ambushers, even_if_different=True),
        party=scenario.monsters,
    )


def keenest(scenario: Scenario) -> Creature:
    return max(scenario.defenders, key=scenario.passive)


def with_keenest(scenario: Scenario, change: Callable[[Creature], Creature]) -> Scenario:
    """Changes the keenest defender alone. It leaves its row for as long as it differs from the rest."""
    rows = list(scenario.defenders)
    row = keenest(scenario)
    index = rows.index(row)
    if row.count > 1:
        rows[index : index + 1] = [singled_out(row, "Keen", count=1), evolve(row, count=row.count - 1)]
    rows[index] = change(rows[index])
    return evolve(scenario, defenders=rejoined(tuple(rows)))


def with_defender_row(scenario: Scenario, index: int, change: Callable[[Creature], Creature]) -> Scenario:
    rows = list(scenario.defenders)
    rows[index] = change(rows[index])
    return evolve(scenario, defenders=tuple(rows))


def singled_out(row: Creature, role: str, count: int) -> Creature:
    """Some of a row as a row of their own, such as "Keen Goblin". It belongs just before the rest."""
    return evolve(row, name=f"{role} {row.name}"[:MAX_NAME], count=count, singled_out=True)


def rejoined(rows: Rows, *, even_if_different: bool = False) -> Rows:
    """Those who were singled out go back into their row once nothing sets them apart."""
    joined: list[Creature] = []
    for row in rows:
        while joined and joined[-1].singled_out and (even_if_different or _alike(joined[-1], row)):
            row = evolve(row, count=row.count + joined.pop().count)
        joined.append(row)
    return tuple(joined)


def _alike(some: Creature, rest: Creature) -> bool:
    return evolve(some, name=rest.name, count=rest.count, singled_out=rest.singled_out) == rest
