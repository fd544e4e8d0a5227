"""The three doors and their tabs. Changing either restarts nothing, and each door remembers its tab."""

from collections.abc import Callable, Mapping

from ipywidgets import Widget

from ambushlab.panels.kit import controls
from ambushlab.panels.kit.frames import Choice
from ambushlab.panels.kit.layout import Panel, box, one_at_a_time
from ambushlab.panels.kit.live import Live, Value, derived, paired
from ambushlab.scene.view import DOORS, TABS, View, front_of


class Doors:
    def __init__(self) -> None:
        self.view = Live(View())
        self._tabs = {door: Live(front_of(door).tab) for door in DOORS}
        self._rows: dict[str, Choice] = {}
        self.view.watch(lambda view: self._tabs[view.door].set(view.tab))
        self.door = derived(self.view, lambda view: view.door)

    def picker(self, bad_link: Live[str], dismiss: Callable[[], None]) -> Widget:
        """On a bad link's page no door is open, and any of them leads away from it."""
        opened = derived(paired(self.door, bad_link), lambda both: "" if both[1] else both[0])

        def enter(_: str, door: str) -> str:
            self.view.set(View(door, self._tabs[door].value))
            dismiss()
            return door

        return controls.switch(opened, "Go to", DOORS, lambda door: door, enter, key="door").add_class(
            "al-doors"
        )

    def tabs(self, door: str, label: str, live: Live[Value], panels: Mapping[str, Panel[Value]]) -> Widget:
        tab = self._tabs[door]
        tab.watch(lambda name: self.view.set(View(door, name)) if self.view.value.door == door else None)
        self._rows[door] = controls.picker(tab, label, TABS[door], key="tab").add_class("al-tabs")
        return box(
            "al-stack al-below", self._rows[door], one_at_a_time(live, tab, panels).add_class("al-panel")
        )

    def go_to(self, view: View) -> None:
        """From further down a page."""
        self.view.set(view)
        self._rows[view.door].scroll_into_view()
