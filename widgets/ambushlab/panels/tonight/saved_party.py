"""The party that this browser remembers. Only the GM's own edits to it, or their say-so, change it."""

from contextlib import suppress
from typing import Any

from ipywidgets import Widget

from ambushlab.formats import binder, scenario_file
from ambushlab.formats.link import BARE, OPENING
from ambushlab.formats.ready import TITLES, ready
from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.live import Live, derived
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.kit.stored import Stored
from ambushlab.panels.undo import Undo
from ambushlab.rules.creature import Rows
from ambushlab.scene.party import is_stand_in, party_of, with_party
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError
from ambushlab.text.keys import read_rows, table_of
from ambushlab.text.numbers import listed

_NOT_KEPT = "This browser will not remember the party. Its link or its file keeps it."


class SavedParty:
    def __init__(self, live: Live[Scene], undo: Undo) -> None:
        self._live, self._undo, self.storage = live, undo, Stored("ambushlab-party")
        self._rows = derived(self.storage.data, _rows_in)

    def edited(self, before: Scene) -> None:
        """Edits to another party, such as one from a friend's link, leave the saved one alone."""
        if self._rows.value in ((), party_of(before.scenario)):
            self._keep()

    def fill_in(self) -> None:
        """It takes the place of the nameless adventurers, unless a slider or a link has changed them."""
        if self._rows.value and party_of(self._live.value.scenario) in (OPENING.defenders, BARE.defenders):
            self._live.set(self._with_saved())

    def widget(self) -> Widget:
        said = html()
        use, keep = button("Use my saved party", self._use), button("Remember this party", self._keep)
        forget = button("Forget my party", lambda: self.storage.save({}), "al-quiet")

        def follow(_: object) -> None:
            saved, here = self._rows.value, party_of(self._live.value.scenario)
            lasts = self.storage.state == "works" and not binder.on_binder()
            if saved and saved != here:
                line = f"This is not your saved party, which is {listed([row.name for row in saved])}."
            elif not lasts:
                line = _NOT_KEPT
            else:
                line = "Saved in this browser." if saved else ""
            said.value = tag("p.al-note", line) if line else ""
            show(use, bool(saved) and saved != here)
            show(keep, self.storage.state == "works" and saved != here and not is_stand_in(here))
            show(forget, bool(saved))

        self._live.watch(follow)
        self.storage.data.watch(follow)
        return box("al-row", said, use, keep, forget)

    def _with_saved(self) -> Scene:
        return self._live.value.showing(with_party(self._live.value.scenario, self._rows.value or ()))

    def _use(self) -> None:
        self._undo.open(self._with_saved(), "Brought in your saved party")

    def _keep(self) -> None:
        self.storage.save({"party": [table_of(row) for row in party_of(self._live.value.scenario)]})


def is_an_example(party: Rows) -> bool:
    """Whether it came with a scene, so that nothing of the GM's is lost if it goes."""
    return is_stand_in(party) or any(party == party_of(ready(name)) for name in TITLES)


def _rows_in(data: dict[str, Any] | None) -> Rows | None:
    """None for what cannot be read, which is then left as it is."""
    with suppress(ScenarioError):
        return None if data is None else read_rows("party", data.get("party", []), scenario_file.creature)
    return None
