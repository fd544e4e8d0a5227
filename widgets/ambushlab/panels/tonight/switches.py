"""What would change the verdict, for either side. Each is a switch on the scene."""

from collections.abc import Iterator
from functools import partial

from ipywidgets import Widget

from ambushlab.panels.kit.layout import box, button, flag, html
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.panels.undo import Undo
from ambushlab.rules.scenario import Scenario, Side
from ambushlab.scene.advice import Advice, advice, working_out
from ambushlab.scene.scene import Scene
from ambushlab.scene.switches import Switch, switches
from ambushlab.words.plans import changes

_HEADINGS: dict[Side, str] = {"ambushers": "To make the ambush work", "defenders": "To make it survivable"}


def switchboard(undo: Undo, live: Live[Scene]) -> Widget:
    columns = {side: box("al-stack al-tight") for side in _HEADINGS}
    nothing = {
        side: html(tag("p.al-note", "Nothing on offer would help under this rule.")) for side in _HEADINGS
    }
    lines: dict[str, Widget] = {}

    def flip(title: str) -> None:
        now = live.value
        if switch := _find(now.scenario, title):
            back = _find(switch.flipped, title)
            if back and back.flipped == now.scenario:
                live.set(now.showing(switch.flipped))
            else:  # switching it again would not bring back just what the GM had set
                undo.change(now.showing(switch.flipped), f"Switched {'off' if switch.on else 'on'}: {title}")

    def line(scene: Scene, each: Advice) -> Widget:
        title, detail, _, on, _ = each.switch
        if title not in lines:
            lines[title] = box("al-help", html(), button("", partial(flip, title)), html())
        words, toggle, figures = lines[title].children
        effects = [tag("li", effect) for effect in changes(scene, each)]
        words.value = joined([tag("b", title), tag("p.al-note", detail)])
        figures.value = tag("ul", *effects)
        toggle.description, toggle.tooltip = "Switch off" if on else "Switch on", title
        flag(lines[title], "al-on", on)
        return lines[title]

    def draw(scene: Scene) -> Iterator[float]:
        offered = switches(scene.scenario)
        scenarios = scene.scenario, *(switch.flipped for switch in offered)
        yield from working_out(*((scenario, scene.variant) for scenario in scenarios))
        shown = [each for switch in offered if (each := advice(scene, switch)).worth_showing]
        for side, column in columns.items():
            column.children = [line(scene, each) for each in shown if each.switch.helps == side] or [
                nothing[side]
            ]

    board = box(
        "al-pair", *(box("al-stack", html(tag("h3", _HEADINGS[side])), columns[side]) for side in columns)
    )
    live.watch_slowly(draw, board, at_once=False)
    return board


def _find(scenario: Scenario, title: str) -> Switch | None:
    return next((switch for switch in switches(scenario) if switch.title == title), None)
