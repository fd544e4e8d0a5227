"""The dashboard: the controls, the answer, and the tabs below."""

import os
from functools import partial

from ambushlab.formats import binder, link, scenario_file
from ambushlab.panels import overview, pages, scene_controls
from ambushlab.panels.address import Address
from ambushlab.panels.fine_print import fine_print
from ambushlab.panels.kit.controls import picker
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
from ambushlab.panels.undo import Undoable
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.scene import Scene


class Dashboard:
    def __init__(self, scenario: Scenario | None = None) -> None:
        served = os.environ.get("AMBUSHLAB_SCENARIO")  # the file given to `ambushlab`
        opening = Scene(scenario or (scenario_file.load(served) if served else link.OPENING))
        live = self.scene = Undoable(opening)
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
        address = Address(live)

        tabs: dict[str, Panel[Scene]] = {
            "Turn order": turn_order,
            "What if": what_if,
            "Roll one": roll_one,
            "At the table": at_the_table,
            "My party": my_party,
            "Stakes": stakes,
            "Advice": advice,
            "House rule": house_rule,
            "Share": partial(share, address),
        }
        tab = self.tab = Live("Turn order")
        switches = box(
            "al-stack al-switches",
            scene_controls.who_ambushes(live),
            scene_controls.monster_rolls(live),
            scene_controls.stays_hidden(live),
            box(
                "al-row",
                button("Share", lambda: tab.set("Share"), "al-primary al-to-tabs"),
                button("My party", lambda: tab.set("My party"), "al-to-tabs"),
                button("Reset", lambda: live.set(opening, "Back to the opening scene")),
            ),
            fold("More settings", live, fine_print),
        )
        below = box(
            "al-stack al-below",
            *([durable_link(address, live)] if binder.on_binder() else []),
            picker(tab, "Look closer", {name: name for name in tabs}).add_class("al-tabs"),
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
            text(address.too_large, problem),
            body,
            pages.credits(),
            live.bar,
        )
