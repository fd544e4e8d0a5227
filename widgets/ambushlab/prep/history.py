"""Undo and Redo. Each step is a whole earlier state, so no part can be forgotten."""

from typing import NamedTuple

from attrs import evolve, frozen

from ambushlab.prep.prep import Prep

MAX_STEPS = 50


class Edit(NamedTuple):
    said: str  # what she did, such as "Removed Lidda"
    other: Prep  # the state before it, or for Redo the state after it


@frozen
class History:
    now: Prep
    past: tuple[Edit, ...] = ()
    future: tuple[Edit, ...] = ()  # the nearest last
    notice: str = ""  # holds Undo in view, until she dismisses it or does something else

    def after(self, prep: Prep, said: str, *, announce: bool = False, merge: bool = False) -> "History":
        """With `merge`, a run of the same edit, such as the moves of a slider, is one step."""
        if prep == self.now:
            return self
        continues = merge and self.past and self.past[-1].said == said and not self.future
        past = self.past if continues else (*self.past, Edit(said, self.now))[-MAX_STEPS:]
        return History(prep, past, notice=said if announce else "")

    def undone(self) -> "History":
        if not self.past:
            return self
        said, before = self.past[-1]
        return History(before, self.past[:-1], (*self.future, Edit(said, self.now)), notice=f"Undone: {said}")

    def redone(self) -> "History":
        if not self.future:
            return self
        said, after = self.future[-1]
        return History(after, (*self.past, Edit(said, self.now)), self.future[:-1], notice=said)

    def dismissed(self) -> "History":
        return evolve(self, notice="")
