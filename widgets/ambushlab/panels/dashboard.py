"""The page behind all three doors. One scene goes with the visitor through them."""

import os
from functools import partial

from ipywidgets import Widget

from ambushlab.formats import binder, link, scenario_file
from ambushlab.panels import pages
from ambushlab.panels.address import Address
from ambushlab.panels.compare import compare
from ambushlab.panels.doors import Doors
from ambushlab.panels.kit.frames import Fold
from ambushlab.panels.kit.layout import Panel, box, button, one_at_a_time, opened_by, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.learn import lessons
from ambushlab.panels.practice import practice
from ambushlab.panels.progress import Progress
from ambushlab.panels.share import durable_link, share
from ambushlab.panels.tonight.run_it import RunIt
from ambushlab.panels.tonight.saved_party import SavedParty
from ambushlab.panels.tonight.set_up import set_up
from ambushlab.panels.tonight.verdict import verdict
from ambushlab.panels.undo import Undo
from ambushlab.rules.scenario import Scenario
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View


class Dashboard:
    def __init__(self, scenario: Scenario | None = None) -> None:
        served = None if scenario else os.environ.get("AMBUSHLAB_SCENARIO")  # the file given to `ambushlab`
        opening = scenario_file.load_scene(served) if served else Scene(scenario or link.OPENING)
        live = self.scene = Live(opening)
        self.doors, self._undo = Doors(), Undo(live)
        address = Address(live, self.doors.view, self._undo)
        self._pin, self._fight = address.note("pin"), address.note("fight")
        self._undo.scenes_opened.watch(lambda _: self._fight.set({}))
        self._party, self._progress = SavedParty(live, self._undo), Progress()
        for changing in self.doors.door, self._party.storage.data:
            changing.watch(self._bring_the_party)

        doors: dict[str, Panel[Scene]] = {
            "learn": self._learn,
            "compare": partial(compare, self.doors, self._undo, opening),
            "tonight": self._tonight,
        }
        body = one_at_a_time(live, self.doors.door, doors).add_class("al-door")
        sharing = Fold(description="Share", _dom_classes=["al-share"])
        scene = box(
            "al-stack al-tight",
            opened_by(sharing, live, partial(share, address.place, self.doors.view)),
            text(address.ignored, problem),
            text(address.too_large, problem),
            body,
            *([durable_link(self.doors.view, live)] if binder.on_binder() else []),
        )
        self.widget = box(
            "al al-stack al-tight al-wide-page",
            pages.masthead(0, self.doors.picker(address.bad_link, address.dismiss), sharing),
            *(address, self._party.storage, self._progress.storage),
            _bad_link(address, in_place_of=[sharing, scene]),
            scene,
            pages.credits(),
            self._undo.bar,
        )

    def _bring_the_party(self, _: object) -> None:
        if self.doors.door.value == "tonight":
            self._party.fill_in()

    def _learn(self, live: Live[Scene]) -> Widget:
        tabs: dict[str, Panel[Scene]] = {"lessons": lambda _: lessons(self._progress), "practice": practice}
        return self.doors.tabs("learn", "How does surprise work?", live, tabs).add_class("al-column")

    def _tonight(self, live: Live[Scene]) -> Widget:
        tabs: dict[str, Panel[Scene]] = {
            "set-up": partial(
                set_up, self._undo, self._party, partial(self.doors.go_to, View("tonight", "verdict"))
            ),
            "verdict": partial(
                verdict, self._undo, self._pin, partial(self.doors.go_to, View("tonight", "run"))
            ),
            "run": lambda scene: RunIt(self._fight, scene).widget,
        }
        return self.doors.tabs("tonight", "Is my ambush ready?", live, tabs).add_class("al-tonight")


def _bad_link(address: Address, in_place_of: list[Widget]) -> Widget:
    notice = box(
        "al-stack al-panel",
        text(address.bad_link, lambda why: problem(why and f"This link could not be opened. {why}")),
        box("al-row", button("Carry on without it", address.dismiss, "al-primary")),
    )

    def swap(why: str) -> None:
        show(notice, bool(why))
        for widget in in_place_of:
            show(widget, not why)

    address.bad_link.watch(swap)
    return notice
