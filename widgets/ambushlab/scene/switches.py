"""Circumstances that can be switched on and off again. Each is a key of the scene, and rewrites no figure."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import evolve

from ambushlab.rules.creature import Creature, headcount
from ambushlab.rules.scenario import Scenario, Side
from ambushlab.rules.surprise import hiding_roll
from ambushlab.scene import edits

_HANG_BACK, _FEWER = "The loudest hangs back", "Fewer at first"


class Switch(NamedTuple):
    title: str
    detail: str
    helps: Side
    on: bool
    flipped: Scenario  # with it the other way


def switches(scenario: Scenario) -> list[Switch]:
    """Every one that is on, or that could be."""
    makers = (
        *(_dim_light, _darkness, _pass_without_trace, _camouflage, _asleep, _loudest_hangs_back),
        *(_torchlight, _watch, _lookout, _alarm, _fewer, _bait),
    )
    return [switch for make in makers if (switch := make(scenario))]


def _dim_light(scenario: Scenario) -> Switch | None:
    on, detail = scenario.setting.light == "dim", "Passive Perception is 5 lower without darkvision."
    flipped = edits.with_setting(scenario, light="bright" if on else "dim")
    return None if scenario.setting.light == "dark" else Switch("Dim light", detail, "ambushers", on, flipped)


def _darkness(scenario: Scenario) -> Switch:
    on = scenario.setting.light == "dark"
    detail = "Everyone’s passive Perception is 5 lower, and those without darkvision fight blind."
    return Switch(
        "Darkness", detail, "ambushers", on, edits.with_setting(scenario, light="bright" if on else "dark")
    )


def _torchlight(scenario: Scenario) -> Switch | None:
    on = scenario.setting.torchlight
    if scenario.setting.light == "bright" and not on:
        return None
    flipped = edits.with_setting(scenario, torchlight=not on)
    return Switch("A light", "Torches or a fire make the place bright.", "defenders", on, flipped)


def _pass_without_trace(scenario: Scenario) -> Switch | None:
    on = scenario.setting.pass_without_trace
    if scenario.party != "ambushers" and not on:  # the party may have the spell; goblins do not
        return None
    flipped = edits.with_setting(scenario, pass_without_trace=not on)
    return Switch("Pass without Trace", "The spell adds 10 to each Stealth roll.", "ambushers", on, flipped)


def _camouflage(scenario: Scenario) -> Switch | None:
    edges = {row.stealth_roll for row in scenario.ambushers}
    if edges not in ({"normal"}, {"advantage"}):  # it could not be told from their own edge, to be taken off
        return None
    on = edges == {"advantage"}
    flipped = edits.with_all(scenario, "ambushers", stealth_roll="normal" if on else "advantage")
    return Switch(
        "Camouflage", "A prepared hiding place gives advantage on Stealth.", "ambushers", on, flipped
    )


def _asleep(scenario: Scenario) -> Switch:
    on = any(row.asleep for row in scenario.defenders)
    flipped = _everyone(scenario, "defenders", asleep=not on)
    return Switch("Catch them asleep", "Sleepers notice nobody, and lie prone.", "ambushers", on, flipped)


def _watch(scenario: Scenario) -> Switch | None:
    awake = [row for row in scenario.defenders if not row.asleep]
    if len(awake) == len(scenario.defenders) or headcount(scenario.defenders) == 1:
        return None
    if awake:
        detail = f"Awake: {', '.join(row.name for row in awake)}."
        return Switch("A watch", detail, "defenders", True, _everyone(scenario, "defenders", asleep=True))
    row = edits.keenest(scenario)
    flipped = _some(scenario, "defenders", row, 1, "Watchful", asleep=False)
    return Switch("A watch", f"{_one(row)} stays awake.", "defenders", False, flipped)


def _lookout(scenario: Scenario) -> Switch:
    detail = "Where skills set the order, a lookout may roll Investigation."
    if any(row.looking_out for row in scenario.defenders):
        return Switch(
            "A lookout", detail, "defenders", True, _everyone(scenario, "defenders", looking_out=False)
        )
    row = max(scenario.defenders, key=lambda row: row.investigation - row.perception)
    # Those who share a roll watch together: to split one off would hand their side an extra roll.
    flipped = _some(scenario, "defenders", row, row.per_roll, "Watchful", looking_out=True)
    return Switch("A lookout", f"{row.name} looks out. {detail}", "defenders", False, flipped)


def _alarm(scenario: Scenario) -> Switch | None:
    warned = {row.forewarned for row in scenario.defenders}
    if len(warned) > 1:  # one has a warning of its own
        return None
    flipped = edits.with_all(scenario, "defenders", forewarned=warned == {False})
    return Switch(
        "A warning", "A tripwire or a tip-off: nobody is surprised.", "defenders", warned == {True}, flipped
    )


def _loudest_hangs_back(scenario: Scenario) -> Switch | None:
    rollers = _rollers(scenario)
    if len(rollers) < 2 or any(row.hiding == "in-reserve" for row in scenario.ambushers):
        return None
    row = min(rollers, key=lambda row: hiding_roll(scenario.setting, row).average)
    flipped = _some(scenario, "ambushers", row, row.count, "Reserve", hiding="in-reserve")
    detail = f"{row.name} rolls no Stealth, and joins in round 2."
    return Switch(_HANG_BACK, detail, "ambushers", False, flipped)


def _fewer(scenario: Scenario) -> Switch | None:
    if back := [row.name for row in scenario.ambushers if row.hiding == "in-reserve"]:
        flipped = _back_in_hiding(scenario, lambda row: row.hiding == "in-reserve")
        helps: Side = "defenders" if any(name.startswith("Reserve ") for name in back) else "ambushers"
        title = _FEWER if helps == "defenders" else _HANG_BACK
        return Switch(title, f"Joining in round 2: {', '.join(back)}.", helps, True, flipped)
    row = max(_rollers(scenario), key=lambda row: row.count, default=None)
    if row is None or row.count < 2:
        return None
    flipped = _some(scenario, "ambushers", row, row.count // 2, "Reserve", hiding="in-reserve")
    detail = f"{row.name} ×{row.count} becomes ×{row.count - row.count // 2}, and the rest join in round 2."
    return Switch(_FEWER, detail, "defenders", False, flipped)


def _bait(scenario: Scenario) -> Switch | None:
    title, detail = "One in the open", "Everyone awake sees it, so Stealth surprises none of them."
    if any(row.hiding == "in-the-open" for row in scenario.ambushers):
        flipped = _back_in_hiding(scenario, lambda row: row.hiding == "in-the-open")
        return Switch(title, detail, "defenders", True, flipped)
    if (
        not (rollers := _rollers(scenario))
        or sum(row.count for row in scenario.ambushers if row.lies_in_wait) < 2
    ):
        return None
    flipped = _some(scenario, "ambushers", rollers[-1], 1, "Bait", hiding="in-the-open")
    return Switch(title, f"{_one(rollers[-1])} stands in plain sight. {detail}", "defenders", False, flipped)


def _rollers(scenario: Scenario) -> list[Creature]:
    return [row for row in scenario.ambushers if row.hiding == "rolls"]


def _one(row: Creature) -> str:
    return row.name if row.count == 1 else f"One {row.name}"


def _some(scenario: Scenario, side: Side, row: Creature, count: int, role: str, **keys: Any) -> Scenario:
    index, name = scenario.side(side).index(row), edits.singled_out(row, role).name
    return edits.with_some(scenario, side, index, count, lambda some: evolve(some, **keys), name)


def _everyone(scenario: Scenario, side: Side, **keys: Any) -> Scenario:
    return edits.rejoined(edits.with_all(scenario, side, **keys), side)


def _back_in_hiding(scenario: Scenario, which: Callable[[Creature], bool]) -> Scenario:
    rows = tuple(evolve(row, hiding="rolls") if which(row) else row for row in scenario.ambushers)
    return edits.rejoined(evolve(scenario, ambushers=rows), "ambushers")
