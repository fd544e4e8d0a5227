"""A way back from a click that replaces or removes what a GM has entered."""

from collections.abc import Callable

from ipywidgets import Button

from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.rules.scene import Scene


class Undo:
    """Offered until the scenario is changed some other way."""

    def __init__(self, live: Live[Scene]) -> None:
        self._live, self._said = live, html(classes="al-announce")
        self._steps: list[tuple[str, Scene, Scene]] = []
        self.widget = box("al-row al-undo", self._said, button("Undo", self._back))
        live.watch(self._follow)

    def apply(self, what: str, scene: Scene) -> None:
        if scene != self._live.value:
            self._steps.append((what, self._live.value, scene))
            self._live.set(scene)

    def button(self, label: str, what: str, change: Callable[[Scene], Scene]) -> Button:
        return button(label, lambda: self.apply(what, change(self._live.value)))

    def _back(self) -> None:
        if self._steps:
            self._live.set(self._steps.pop()[1])

    def _follow(self, scene: Scene) -> None:
        if self._steps and self._steps[-1][2].scenario != scene.scenario:
            self._steps.clear()
        self._said.value = tag("span", self._steps[-1][0]) if self._steps else ""
        show(self.widget, bool(self._steps))
