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
        self._tab_rows: dict[str, Choice] = {}
        self.view.watch(lambda view: self._tabs[view.door].set(view.tab))
        self.door = derived(self.view, lambda view: view.door)

    def picker(self, bad_link: Live[str], dismiss: Callable[[], None]) -> Widget:
        """On a bad link's page no door is open, and any of them leads away from it."""

        def open_door(both: tuple[str, str]) -> str:
            door, link_problem = both
            return "" if link_problem else door

        opened = derived(paired(self.door, bad_link), open_door)

        def enter(_: str, door: str) -> str:
            self.view.set(View(door, self._tabs[door].value))
            dismiss()
            return door

        switch = controls.switch(
            opened, "Go to", options=DOORS, read=lambda door: door, write=enter, key="door"
        )
        return switch.add_class("al-doors")

    def tabs(self, door: str, label: str, *, live: Live[Value], panels: Mapping[str, Panel[Value]]) -> Widget:
        def follow(name: str) -> None:
            if self.view.value.door == door:
                self.view.set(View(door, name))

        tab = self._tabs[door]
        tab.watch(follow)
        self._tab_rows[door] = controls.picker(tab, label, options=TABS[door], key="tab").add_class("al-tabs")
        return box(
            "al-stack al-below",
            self._tab_rows[door],
            one_at_a_time(live, tab, panels=panels).add_class("al-panel"),
        )

    def go_to(self, view: View) -> None:
        """Opens a view and scrolls up to its tabs, for a button further down the page."""
        self.view.set(view)
        self._tab_rows[view.door].scroll_into_view()
