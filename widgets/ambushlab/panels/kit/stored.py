"""What a browser keeps from one day to the next. docs/formats.md describes each value."""

import json
from typing import Any

from traitlets import Unicode

from ambushlab.panels.kit.browser import Scripted, asset
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.live import Live

_VERSION = 1


class Stored(Scripted):
    """`data` is None until the browser answers, and if it refuses or holds something unreadable."""

    _esm = asset("stored.js")
    key = Unicode().tag(sync=True)
    value = Unicode().tag(sync=True)
    state = Unicode().tag(sync=True)  # "works" or "refused", once the browser has said

    def __init__(self, key: str) -> None:
        super().__init__(key=key, _dom_classes=["al-hidden"])
        self.data = Live[dict[str, Any] | None](None)
        self.observe(reported()(self._read), ["value", "state"])

    def save(self, data: dict[str, Any]) -> None:
        if self.state == "works":
            self.value = json.dumps({"version": _VERSION, **data}) if data else ""

    def _read(self, _: object) -> None:
        try:
            found = json.loads(self.value) if self.value else {"version": _VERSION}
            readable = self.state == "works" and found.pop("version") == _VERSION
        except (ValueError, LookupError, AttributeError, TypeError):
            readable = False
        self.data.set(found if readable else None)
