"""The second door, Compare rules: the sliders, the answer, every rule's bar, and closer looks."""

from functools import partial

from ipywidgets import Widget

from ambushlab.panels import overview, scene_controls
from ambushlab.panels.doors import Doors
from ambushlab.panels.fine_print import fine_print
from ambushlab.panels.kit.layout import Panel, box, button, fold
from ambushlab.panels.kit.live import Live
from ambushlab.panels.tabs.house_rule import house_rule
from ambushlab.panels.tabs.roll_one import roll_one
from ambushlab.panels.tabs.turn_order import turn_order
from ambushlab.panels.tabs.what_if import what_if
from ambushlab.panels.tabs.who_is_surprised import who_is_surprised
from ambushlab.panels.tabs.worth import worth
from ambushlab.panels.undo import Undo
from ambushlab.scene.scene import Scene


def compare(doors: Doors, undo: Undo, opening: Scene, live: Live[Scene]) -> Widget:
    # Panels follow the scene in the order that they are made, so the slowest to draw comes first.
    chart, answer = overview.variants_chart(live), overview.answer(live)
    sliders = box(
        "al-stack al-sliders",
        scene_controls.variant_menu(live),
        scene_controls.stealth(live).add_class("al-pinned"),
        scene_controls.perception(live),
        scene_controls.party_size(live),
        scene_controls.monsters(live),
        overview.idle_sliders(live),
    )
    summary = box(
        "al-stack al-summary", overview.circumstances(live), overview.small_figures(live), overview.rule(live)
    )
    switches = box(
        "al-stack al-switches",
        scene_controls.who_ambushes(live),
        scene_controls.monster_rolls(live, undo),
        scene_controls.stays_hidden(live),
        box("al-row", button("Reset", lambda: undo.open(opening, "Back to the opening scene"))),
        fold("More settings", live, partial(fine_print, undo)),
    )
    tabs: dict[str, Panel[Scene]] = {
        "surprise": who_is_surprised,
        "order": turn_order,
        "what-if": what_if,
        "roll": roll_one,
        "worth": worth,
        "house": partial(house_rule, undo),
    }
    return box(
        "al-dashboard",
        answer,
        box("al-controls", sliders, switches),
        box("al-panel al-variants", chart, overview.whos_who(), overview.other_games(live)),
        summary,
        doors.tabs("compare", "Look closer", live, tabs),
    )
