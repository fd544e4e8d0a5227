"""What would change the verdict, for either side. Each is a switch on the scene."""

from functools import partial

from ipywidgets import Widget

from ambushlab.model.scenario import Side
from ambushlab.panels.desk import Desk
from ambushlab.panels.kit.layout import box, button, flag, html
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.prep.advice import Advice, advice
from ambushlab.prep.encounter import Encounter
from ambushlab.prep.switches import switches
from ambushlab.scene.prospects import working_out
from ambushlab.scene.scene import Scene
from ambushlab.slow_work import Steps
from ambushlab.words.plans import changes

_HEADINGS: dict[Side, str] = {"ambushers": "To make the ambush work", "defenders": "To make it survivable"}


def switchboard(desk: Desk, live: Live[Encounter]) -> Widget:
    columns = {side: box("al-stack al-tight") for side in _HEADINGS}
    nothing = {
        side: html(tag("p.al-note", "Nothing on offer would help under this rule.")) for side in _HEADINGS
    }
    lines: dict[str, Widget] = {}

    def flip(title: str) -> None:
        encounter = desk.now.encounter
        for switch in switches(encounter):
            if switch.title == title:
                new_state = "off" if switch.on else "on"
                desk.change_encounter(switch.flip(encounter), f"Switched {new_state}: {title}")

    def line(scene: Scene, each: Advice) -> Widget:
        title = each.switch.title
        detail = each.switch.detail
        on = each.switch.on
        if title not in lines:
            lines[title] = box("al-help", html(), button("", partial(flip, title)), html())
        words, toggle, figures = lines[title].children
        effects = [tag("li", effect) for effect in changes(scene, each)]
        words.value = joined([tag("b", title), tag("p.al-note", detail)])
        figures.value = tag("ul", *effects)
        toggle.description = "Switch off" if on else "Switch on"
        toggle.tooltip = title
        flag(lines[title], "al-on", on=on)
        return lines[title]

    def draw(encounter: Encounter) -> Steps[None]:
        scene = encounter.scene
        offered = switches(encounter)
        flipped = [switch.flip(encounter).scene.scenario for switch in offered]
        yield from working_out(*((scenario, scene.variant) for scenario in [scene.scenario, *flipped]))
        every_advice = [advice(encounter, switch) for switch in offered]
        shown = [each for each in every_advice if each.worth_showing]
        for side, column in columns.items():
            helpful = [line(scene, each) for each in shown if each.switch.helps == side]
            column.children = helpful or [nothing[side]]

    board = box(
        "al-pair", *(box("al-stack", html(tag("h3", _HEADINGS[side])), columns[side]) for side in columns)
    )
    live.watch_slowly(draw, board, at_once=False)
    return board
