"""The settings that are folded away under the sliders."""

from typing import Any

from attrs import evolve
from ipywidgets import Widget

from ambushlab.panels.kit import controls
from ambushlab.panels.kit.controls import MIXED
from ambushlab.panels.kit.layout import box, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.scene_controls import ROLLS, common, dial_slider, reading, ruling, scenario_switch
from ambushlab.panels.undo import Undo
from ambushlab.rules.creature import headcount
from ambushlab.rules.scenario import Scenario, Side
from ambushlab.scene import edits
from ambushlab.scene.scene import Scene
from ambushlab.words import sides


def fine_print(undo: Undo, live: Live[Scene]) -> Widget:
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
        ),
        initiative(live, "ambushers"),
        initiative(live, "defenders"),
        keen_eye(live),
        text(live, _split_roll),
        roll(live, "Ambushers’ Stealth roll", "ambushers", "stealth_roll", undo),
        roll(live, "Defenders’ Perception", "defenders", "perception_roll", undo),
        roll(live, "Ambushers’ initiative roll", "ambushers", "initiative_roll", undo),
        roll(live, "Defenders’ initiative roll", "defenders", "initiative_roll", undo),
        how_many(live, "Defenders with the Alert feat", "alert", undo),
        how_many(live, "Defenders looking out for an ambush", "looking_out", undo),
        text(live, _split_roll),
        ruling(live, "Who wins an initiative tie?", "initiative_ties", {"roll-off": "Roll off"} | winners),
        ruling(live, "Who wins when Stealth ties Perception?", "stealth_ties", winners),
    )


def _split_roll(scene: Scene) -> str:
    """Singling out one defender gives it an initiative roll of its own, which moves every chance."""
    rows = scene.scenario.defenders
    if not any(
        row.shared_initiative and edits.singled_out(row).name in {r.name for r in rows} for row in rows
    ):
        return ""
    return tag(
        "p.al-hint", f"One defender now differs, so the defenders make {sides.initiative_rolls(rows)}."
    )


def initiative(live: Live[Scene], side: Side) -> Widget:
    return dial_slider(
        live,
        lambda s: edits.skill_dial(s, side, "initiative", range(-2, 11)),
        lambda s: reading(f"{sides.whose(s, side)} initiative", [row.initiative for row in s.side(side)]),
    )


def keen_eye(live: Live[Scene]) -> Widget:
    def label(scenario: Scenario) -> str:
        keenest = edits.keenest(scenario)
        return reading("Keenest eye’s Perception", [keenest.perception], f", passive {keenest.passive}")

    return dial_slider(live, edits.keen_dial, label)


def roll(live: Live[Scene], label: str, side: Side, key: str, undo: Undo | None = None) -> Widget:
    return scenario_switch(
        live,
        label,
        ROLLS,
        lambda s: common(s.side(side), key),
        lambda s, to: edits.with_all(s, side, **{key: to}),
        undo,
    )


def how_many(live: Live[Scene], label: str, key: str, undo: Undo | None = None) -> Widget:
    def read(scenario: Scenario) -> str:
        have = sum(row.count for row in scenario.defenders if getattr(row, key))
        return {headcount(scenario.defenders): "all", 1: "one", 0: "none"}.get(have, MIXED)

    def write(scenario: Scenario, picked: str) -> Scenario:
        scenario = edits.with_all(scenario, "defenders", **{key: picked == "all"})
        first: dict[str, Any] = {key: picked != "none"}
        return edits.with_keenest(scenario, lambda row: evolve(row, **first))

    return scenario_switch(live, label, {"none": "None", "one": "One", "all": "All"}, read, write, undo)
