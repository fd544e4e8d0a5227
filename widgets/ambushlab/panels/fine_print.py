"""The settings that are folded away under the sliders."""

from collections.abc import Callable

from attrs import evolve
from ipywidgets import Widget

from ambushlab.model.creature import Creature, headcount
from ambushlab.model.scenario import Scenario, Side
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.controls import MIXED
from ambushlab.panels.kit.layout import box, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.scene_controls import (
    ROLLS,
    Replace,
    common,
    dial_slider,
    reading,
    ruling,
    scenario_switch,
)
from ambushlab.scene import dials, edits
from ambushlab.scene.scene import Scene
from ambushlab.words import sides


def fine_print(replace: Replace, live: Live[Scene]) -> Widget:
    success = {"clean": "All act first (clean)", "strikes-first": "Any acts first"}
    winners = {"ambushers": "Ambushers", "defenders": "Defenders"}
    return box(
        "al-stack",
        controls.switch(
            live,
            "Success for the ambushers",
            success,
            lambda s: s.success,
            lambda s, to: evolve(s, success=to),
            key="success",
        ),
        initiative(live, "ambushers"),
        initiative(live, "defenders"),
        keen_eye(live),
        text(live, _split_roll),
        roll(live, "Ambushers’ Stealth roll", "ambushers", "stealth_roll", replace),
        roll(live, "Defenders’ Perception", "defenders", "perception_roll", replace),
        roll(live, "Ambushers’ initiative roll", "ambushers", "initiative_roll", replace),
        roll(live, "Defenders’ initiative roll", "defenders", "initiative_roll", replace),
        alert(live, "Defenders with the Alert feat (and its initiative bonus)", replace),
        lookouts(live, "Defenders looking out for an ambush", replace),
        text(live, _split_roll),
        ruling(live, "Who wins an initiative tie?", "initiative_ties", {"roll-off": "Roll off"} | winners),
        ruling(live, "Who wins when Stealth ties Perception?", "stealth_ties", winners),
    )


def _split_roll(scene: Scene) -> str:
    """Singling out one defender gives it an initiative roll of its own, which moves every chance."""
    rows = scene.scenario.defenders
    if not any(row.shared_initiative and row.singled_out for row in rows):
        return ""
    return tag(
        "p.al-hint", f"One defender now differs, so the defenders make {sides.initiative_rolls(rows)}."
    )


def initiative(live: Live[Scene], side: Side) -> Widget:
    return dial_slider(
        live,
        lambda s: dials.initiative_dial(s, side),
        lambda s: reading(f"{sides.whose(s, side)} initiative", [row.initiative for row in s.side(side)]),
        key=f"{side} initiative",
    )


def keen_eye(live: Live[Scene]) -> Widget:
    def label(scenario: Scenario) -> str:
        keenest = edits.keenest(scenario)
        return reading(
            "Keenest eye’s Perception", [keenest.perception], f", passive {scenario.passive(keenest)}"
        )

    return dial_slider(live, dials.keen_dial, label, key="keenest")


def roll(live: Live[Scene], label: str, side: Side, key: str, replace: Replace | None = None) -> Widget:
    return scenario_switch(
        live,
        label,
        ROLLS,
        lambda s: common(s.side(side), key),
        lambda s, to: edits.with_all(s, side, **{key: to}),
        key=f"{side} {key}",
        replace=replace,
    )


def alert(live: Live[Scene], label: str, replace: Replace | None = None) -> Widget:
    """The whole feat: those who gain it here gain its bonus to initiative too."""

    def change(row: Creature, has: bool) -> Creature:
        return row if row.alert == has else evolve(row, alert=has, alert_bonus="added" if has else "included")

    return _how_many(live, label, "alert", change, replace)


def lookouts(live: Live[Scene], label: str, replace: Replace | None = None) -> Widget:
    return _how_many(live, label, "looking_out", lambda row, has: evolve(row, looking_out=has), replace)


def _how_many(
    live: Live[Scene],
    label: str,
    key: str,
    change: Callable[[Creature, bool], Creature],
    replace: Replace | None,
) -> Widget:
    def read(scenario: Scenario) -> str:
        have = sum(row.count for row in scenario.defenders if getattr(row, key))
        return {headcount(scenario.defenders): "all", 1: "one", 0: "none"}.get(have, MIXED)

    def write(scenario: Scenario, picked: str) -> Scenario:
        everyone = tuple(change(row, picked == "all") for row in scenario.defenders)
        scenario = evolve(scenario, defenders=edits.rejoined(everyone))
        return edits.with_keenest(scenario, lambda row: change(row, True)) if picked == "one" else scenario

    return scenario_switch(
        live, label, {"none": "None", "one": "One", "all": "All"}, read, write, key=key, replace=replace
    )
