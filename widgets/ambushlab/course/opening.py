"""The way from a lesson to the dashboard: the reader's scene, on the view that shows the lesson's figure."""

from typing import Any, NamedTuple

from attrs import asdict, evolve

from ambushlab.model.creature import Creature
from ambushlab.model.scenario import SIDES, Scenario
from ambushlab.panels.kit.markup import Markup
from ambushlab.panels.pages import dashboard_link
from ambushlab.scene.edits import with_rows
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View

TOP, CLOSER = "", "Look closer"  # where the page opens: on its answer, or on its tabs


class Opening(NamedTuple):
    scene: Scene
    figure: str = ""  # what she will find there, as a sentence
    tab: str = "surprise"
    heading: str = TOP

    def link(self, text: str = "Open this scene in Compare rules") -> Markup:
        return dashboard_link(self.scene, text, View("compare", self.tab), self.heading)


def carried(scene: Scene, before: Scene, after: Scene) -> Scene:
    """What one step's control has just changed, changed in this scene too."""
    chosen: dict[str, Any] = {key: to for key, to in after.choices.items() if to != before.choices[key]}
    return evolve(scene, scenario=_carried(scene.scenario, before.scenario, after.scenario), **chosen)


def _carried(scenario: Scenario, before: Scenario, after: Scenario) -> Scenario:
    def row(here: Creature, old: Creature, new: Creature) -> Creature:
        was, now = (asdict(each, recurse=False) for each in (old, new))
        return evolve(here, **{key: value for key, value in now.items() if value != was[key]})

    if before.setting != after.setting:
        scenario = evolve(scenario, setting=after.setting)
    if before.rulings != after.rulings:
        scenario = evolve(scenario, rulings=after.rulings)
    for side in SIDES:
        rows = scenario.side(side), before.side(side), after.side(side)
        if before.side(side) != after.side(side):
            alike = len(set(map(len, rows))) == 1
            scenario = with_rows(scenario, side, tuple(map(row, *rows)) if alike else after.side(side))
    return scenario
