"""A way back from any click that replaces or removes what a GM has entered."""

from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.rules.scene import Scene


class Undoable(Live[Scene]):
    """The offer stands through later edits, until it is dismissed."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._steps: list[tuple[str, Scene, Scene]] = []  # what was done, before, after
        self._said = html(classes="al-announce")
        self.bar = box(
            "al-undo al-hidden", self._said, button("Undo", self._back), button("OK", self._dismiss)
        )

    def set(self, value: Scene, loss: str = "") -> None:
        if loss and value != self.value:
            self._steps.append((loss, self.value, value))
            self._offer()
        super().set(value)

    def _back(self) -> None:
        if self._steps:
            _, before, after = self._steps.pop()
            if self.value.scenario == after.scenario:
                self.set(before)
            else:  # going back drops the edits made since, so that can be undone in turn
                self.set(before, "Went back, past your later edits")
            self._offer()

    def _dismiss(self) -> None:
        self._steps.clear()
        self._offer()

    def _offer(self) -> None:
        self._said.value = tag("span", self._steps[-1][0]) if self._steps else ""
        show(self.bar, bool(self._steps))
