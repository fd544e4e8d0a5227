"""A way back from any click that replaces or removes what a GM has entered."""

from typing import NamedTuple

from ambushlab.panels.kit.layout import announced, box, button, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.scene.scene import Scene
from ambushlab.scene.undoing import undone

_STEPS = 20


class Step(NamedTuple):
    said: str
    before: Scene
    after: Scene
    whole: bool  # edits to another scene altogether cannot be carried back


class Undo:
    """The offer stands through later edits and reloads, until it is dismissed."""

    def __init__(self, live: Live[Scene]) -> None:
        self._live = live
        self.steps = Live[tuple[Step, ...]](())
        self.scenes_opened = Live(0)  # a form forgets its half-typed entries whenever this grows
        self.bar = box(
            "al-undo",
            announced(self.steps, lambda steps: tag("span", steps[-1].said) if steps else ""),
            button("Undo", self._back),
            button("OK", lambda: self.steps.set(())),
        )
        self.steps.watch(lambda steps: show(self.bar, bool(steps)))

    def change(self, scene: Scene, said: str) -> None:
        """Change a part of the scene."""
        self._take(Step(said, self._live.value, scene, whole=False))

    def open(self, scene: Scene, said: str) -> None:
        """Put another scene in its place."""
        self._take(Step(said, self._live.value, scene, whole=True))

    def _take(self, step: Step) -> None:
        if step.before != step.after:
            self.steps.set((*self.steps.value, step)[-_STEPS:])
        self._show(step.after, step.whole)

    def _show(self, scene: Scene, whole: bool) -> None:
        self._live.set(scene)
        if whole:
            self.scenes_opened.set(self.scenes_opened.value + 1)

    def _back(self) -> None:
        if not self.steps.value:
            return
        (*earlier, step), now = self.steps.value, self._live.value
        self.steps.set(tuple(earlier))
        if step.whole and now.scenario == step.after.scenario:
            self._show(step.before, whole=True)
        elif not step.whole and (scene := undone(step.before, step.after, now)):
            self._live.set(scene)
        else:  # that drops the edits made since, so it can be undone in turn
            self.open(step.before, "Went back, past your later edits")
