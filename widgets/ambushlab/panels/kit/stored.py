"""What a browser keeps from one day to the next. docs/formats.md describes each value."""

import json
from typing import Any, Literal, NamedTuple

from traitlets import Unicode

from ambushlab.panels.kit.browser import Scripted, asset
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.live import Live


class Found(NamedTuple):
    """What the browser's storage turned out to hold."""

    status: Literal["waiting", "refused", "empty", "damaged", "later", "read"]  # "later": by a later release
    data: dict[str, Any]  # with its version, if it was read


class Stored(Scripted):
    """One value in the browser's lasting storage. Nothing is ever written over a later release's."""

    _esm = asset("stored.js")
    key = Unicode().tag(sync=True)
    value = Unicode().tag(sync=True, echo_update=False)
    state = Unicode().tag(sync=True, echo_update=False)  # "works" or "refused", once the browser has said
    damaged = Unicode().tag(sync=True)  # the browser puts this aside, under another key

    def __init__(self, key: str, version: int = 1) -> None:
        super().__init__(key=key, _dom_classes=["al-hidden"])
        self._version = version
        self.found = Live(Found("waiting", {}))
        self.observe(reported()(lambda _: self.found.set(self._read())), ["value", "state"])

    @property
    def can_save(self) -> bool:
        return self.found.value.status not in ("waiting", "refused", "later")

    def save(self, data: dict[str, Any]) -> None:
        if self.can_save:
            self.value = json.dumps(data | {"version": self._version}) if data else ""

    def set_aside(self) -> None:
        """Keep a copy of a damaged value, which is about to be written over."""
        self.damaged = self.value

    def ask_to_persist(self) -> None:
        """Asks the browser not to clear this site's storage when it suits it. It may refuse."""
        self.send("persist")

    def _read(self) -> Found:
        if self.state != "works":
            return Found("refused" if self.state else "waiting", {})
        if not self.value:
            return Found("empty", {})
        try:
            data = json.loads(self.value)
            if data["version"] > self._version:
                return Found("later", {})
        except (ValueError, LookupError, TypeError, RecursionError):
            return Found("damaged", {})
        return Found("read", data)
