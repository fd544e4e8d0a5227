"""Holds all that the GM has entered. `Desk.change` is the one way to change it, and can always be undone."""

from collections.abc import Callable
from typing import Any

from attrs import evolve
from ipywidgets import Widget

from ambushlab.panels.kit.layout import announced, box, button, flag, show
from ambushlab.panels.kit.live import Live, derived, focused, paired
from ambushlab.panels.kit.markup import tag
from ambushlab.prep.encounter import Encounter
from ambushlab.prep.history import History
from ambushlab.prep.picks import Picks
from ambushlab.prep.prep import Prep


class Desk:
    def __init__(self, prep: Prep) -> None:
        self.history, self.picks = Live(History(prep)), Live(Picks())
        self.prep = derived(self.history, lambda history: history.now)

    @property
    def now(self) -> Prep:
        return self.history.value.now

    def change(self, prep: Prep, said: str, *, announce: bool = False, merge: bool = False) -> None:
        """`announce` brings Undo into view, and is for whatever removes or replaces her work."""
        self.history.set(self.history.value.after(prep, said, announce=announce, merge=merge))

    def change_encounter(self, encounter: Encounter, said: str, *, announce: bool = False) -> None:
        self.change(self.now.with_encounter(encounter), said, announce=announce)

    def pick(self, name: str) -> Live[Any]:
        """One of the picks, for a control to replace."""
        return focused(
            self.picks,
            read=lambda picks: getattr(picks, name),
            write=lambda value: self.picks.set(evolve(self.picks.value, **{name: value})),
        )


def undo_bar(desk: Desk, door: Live[str]) -> Widget:
    """It floats over the page after a loss, and otherwise waits at the foot."""

    def pressing(label: str, act: Callable[[History], History]) -> Widget:
        return button(label, lambda: desk.history.set(act(desk.history.value)))

    undo, redo = pressing("Undo", History.undone), pressing("Redo", History.redone)
    dismiss = pressing("OK", History.dismissed)
    last_change = derived(desk.history, _last_change)
    bar = box("al-undo", announced(last_change, lambda said: tag("span", said)), undo, redo, dismiss)

    def follow(both: tuple[History, str]) -> None:
        history, door = both
        undo.disabled, redo.disabled = not history.past, not history.future
        show(dismiss, bool(history.notice))
        flag(bar, "al-floating", bool(history.notice))
        show(bar, bool(history.past or history.future) and (bool(history.notice) or door != "learn"))

    paired(desk.history, door).watch(follow)
    return bar


def _last_change(history: History) -> str:
    return history.notice or (f"Last change: {history.past[-1].said}" if history.past else "")
