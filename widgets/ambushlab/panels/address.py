"""Keeps the scene in the address bar, and knows which link to hand to other people."""

from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from anywidget import AnyWidget
from traitlets import Int, Unicode

from ambushlab.formats import binder, link
from ambushlab.panels.kit.browser import asset
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.live import Live
from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.scene import Scene


class Shared(NamedTuple):
    link: str
    remark: str


class Address(AnyWidget):
    _esm = asset("address.js")
    query = Unicode(None, allow_none=True).tag(sync=True)  # None leaves the address bar alone
    limit = Int(link.MAX_BYTES + 2).tag(sync=True)

    def __init__(self, live: Live[Scene]) -> None:
        super().__init__()
        self.bad_link, self.too_large = Live(""), Live("")
        self._live, self._page, self._static, self._arrived = live, "", False, False
        self.on_msg(reported()(self._arrive))
        live.watch(self._record)

    def dismiss(self) -> None:
        """Give up on a bad link, which until now has stayed in the address bar to be mended."""
        self.bad_link.set("")
        self._record(self._live.value)

    def shared(self, scene: Scene) -> Shared:
        query = link.to_query(scene)
        local = urlsplit(self._page).hostname in (None, "localhost", "127.0.0.1", "::1")
        if self._static or not (local or binder.on_binder()):
            return Shared(f"{self._page}?{query}", "It opens this scene for anyone who can reach this site.")
        if self._launcher:
            remark = "It opens this scene for anyone, on Binder, which can take a minute to start."
            return Shared(binder.launch_link(self._launcher, query), remark)
        page = self._page if local and self._page else link.LOCAL
        return Shared(f"{page}?{query}", f"It works only where ambushlab is running. {binder.HOW_TO_SET}")

    @cached_property
    def _launcher(self) -> str | None:
        return binder.launcher()

    def _arrive(self, _: object, message: dict[str, Any], __: object) -> None:
        self._page, self._static = str(message["page"]), bool(message["static"])
        again, self._arrived = self._arrived, True
        try:
            scene = link.from_query(str(message["query"])) or self._live.value
        except ScenarioError as error:
            self.bad_link.set(str(error))
        else:
            # In JupyterLab, a lesson can send its scene to a dashboard that is in use.
            self._live.set(scene, "Opened the lesson’s scene" if again else "")
            self.dismiss()
        self.send({})

    def _record(self, scene: Scene) -> None:
        if not self._arrived or self.bad_link.value:
            return
        try:
            self.query = link.to_query(scene)
            self.too_large.set("")
        except ScenarioError as error:
            self.query = ""  # better no scene than a stale one
            self.too_large.set(f"{error} A reload will lose it: download it under My party.")
