"""Undo and Redo. Each step is a whole earlier state, so no part can be forgotten."""

from typing import NamedTuple

from attrs import evolve, frozen

from ambushlab.prep.prep import Prep

MAX_STEPS = 50


class Edit(NamedTuple):
    """One entry in the list for Undo or for Redo."""

    said: str  # what the GM did, such as "Removed Lidda"
    other: Prep  # the state before it, or for Redo the state after it


@frozen
class History:
    now: Prep
    past: tuple[Edit, ...] = ()
    future: tuple[Edit, ...] = ()  # the next to be redone comes last
    notice: str = ""  # shown beside Undo, until it is dismissed or the next edit is made

    def after(
        self, prep: Prep, description: str, *, announce: bool = False, merge: bool = False
    ) -> "History":
        """With one more edit. `merge` makes one of a run of the same edit, such as a slider's moves."""
        if prep == self.now:
            return self
        repeats_the_last = self.past and self.past[-1].said == description and not self.future
        if merge and repeats_the_last:
            past = self.past
        else:
            past = (*self.past, Edit(description, self.now))[-MAX_STEPS:]
        return History(prep, past, notice=description if announce else "")

    def undone(self) -> "History":
        if not self.past:
            return self
        description, before = self.past[-1]
        future = (*self.future, Edit(description, self.now))
        return History(before, past=self.past[:-1], future=future, notice=f"Undone: {description}")

    def redone(self) -> "History":
        if not self.future:
            return self
        description, after = self.future[-1]
        past = (*self.past, Edit(description, self.now))
        return History(after, past=past, future=self.future[:-1], notice=description)

    def dismissed(self) -> "History":
        return evolve(self, notice="")
