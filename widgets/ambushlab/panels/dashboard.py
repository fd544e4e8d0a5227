"""The dashboard: the controls, the answer, and the tabs below."""

import os
from functools import partial

from ambushlab.formats import binder, link, scenario_file
from ambushlab.panels import overview, pages, scene_controls
from ambushlab.panels.address import Address
from ambushlab.panels.fine_print import fine_print
from ambushlab.panels.kit.controls import picker, remembered
from ambushlab.panels.kit.layout import Panel, box, button, fold, one_at_a_time, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.tabs.advice import advice
from ambushlab.panels.tabs.at_the_table import at_the_table
from ambushlab.panels.tabs.house_rule import house_rule
from ambushlab.panels.tabs.my_party import my_party
from ambushlab.panels.tabs.roll_one import roll_one
from ambushlab.panels.tabs.share import durable_link, share
from ambushlab.panels.tabs.stakes import stakes
from ambushlab.panels.tabs.turn_order import turn_order
from ambushlab.panels.tabs.what_if import what_if
from ambushlab.panels.undo import Undo
from ambushlab.rules.scenario import Scenario
from ambushlab.scene.scene import Scene


class Dashboard:
    def __init__(self, scenario: Scenario | None = None) -> None:
        served = os.environ.get("AMBUSHLAB_SCENARIO")  # the file given to `ambushlab`
        opening = (
            scenario_file.load_scene(served) if served and not scenario else Scene(scenario or link.OPENING)
        )
        live = self.scene = Live(opening)
        undo = Undo(live)
        # Panels follow the scene in the order that they are made, so the slowest to draw comes first.
        chart, answer = overview.variants_chart(live), overview.answer(live)
        sliders = box(
            "al-stack al-sliders",
            scene_controls.variant_menu(live),
            scene_controls.stealth(live),
            scene_controls.perception(live),
            scene_controls.party_size(live),
            scene_controls.monsters(live),
            overview.idle_sliders(live),
        )
        summary = box("al-stack al-summary", overview.small_figures(live), overview.rule(live))
        address = Address(live, undo)

        tabs: dict[str, Panel[Scene]] = {
            "Turn order": turn_order,
            "What if": what_if,
            "Roll one": roll_one,
            "At the table": at_the_table,
            "My party": partial(my_party, undo),
            "Stakes": partial(stakes, undo),
            "Advice": partial(advice, undo),
            "House rule": partial(house_rule, undo),
            "Share": partial(share, address.place),
        }
        tab = self.tab = Live("Turn order")
        tab_row = remembered(picker(tab, "Look closer", {name: name for name in tabs})).add_class("al-tabs")

        def go_to(name: str) -> None:
            tab.set(name)
            tab_row.scroll_into_view()

        switches = box(
            "al-stack al-switches",
            scene_controls.who_ambushes(live),
            scene_controls.monster_rolls(live, undo),
            scene_controls.stays_hidden(live),
            box(
                "al-row",
                button("Share", lambda: go_to("Share"), "al-primary"),
                button("My party", lambda: go_to("My party")),
                button("Reset", lambda: undo.open(opening, "Back to the opening scene")),
            ),
            fold("More settings", live, partial(fine_print, undo)),
        )
        below = box(
            "al-stack al-below",
            *([durable_link(live)] if binder.on_binder() else []),
            tab_row,
            one_at_a_time(live, tab, tabs).add_class("al-panel"),
        )
        body = box(
            "al-dashboard",
            answer,
            box("al-controls", sliders, switches),
            box("al-panel al-variants", chart),
            summary,
            below,
        )

        bad_link = box(
            "al-stack al-panel",
            text(address.bad_link, lambda why: problem(why and f"This link could not be opened. {why}")),
            box("al-row", button("Open the default scene", address.dismiss, "al-primary")),
        )
        address.bad_link.watch(lambda why: show(bad_link, bool(why)))
        address.bad_link.watch(lambda why: show(body, not why))
        self.widget = box(
            "al al-stack al-tight al-wide-page",
            pages.masthead(0),
            address,
            bad_link,
            text(address.ignored, problem),
            text(address.too_large, problem),
            body,
            pages.credits(),
            undo.bar,
        )
