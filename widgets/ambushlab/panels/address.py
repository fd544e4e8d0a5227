"""Keeps the scene in the address bar and the tab's storage, and opens the one that a visitor arrives with."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Int, List

from ambushlab.formats import link, scenario_file
from ambushlab.formats.sharing import Place
from ambushlab.panels.kit.browser import asset
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.live import Live
from ambushlab.panels.undo import Step, Undo
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError

_written = lru_cache(maxsize=64)(link.written)


class Address(AnyWidget):
    _esm = asset("address.js")
    limit = Int(link.MAX_BYTES + 2).tag(sync=True)
    arrival: "Dict[str, Any]" = Dict().tag(sync=True, echo_update=False)  # from the browser
    arrived = Int().tag(sync=True)  # how many of those have been dealt with
    kept: "Dict[str, str]" = Dict().tag(sync=True)  # while it is empty, the address bar is left alone
    undo: "List[list[str | bool]]" = List().tag(sync=True)

    def __init__(self, live: Live[Scene], undo: Undo) -> None:
        super().__init__()
        self.bad_link, self.ignored, self.too_large, self.place = Live(""), Live(""), Live(""), Live(Place())
        self._live, self._undo, self._opening = live, undo, live.value
        self.observe(reported()(lambda _: self._arrive(self.arrival)), "arrival")
        live.watch(self._record)
        live.watch(lambda _: self.ignored.set(""))
        undo.steps.watch(self._record_steps)

    def dismiss(self) -> None:
        """Give up on a bad link, which until now has stayed in the address bar to be mended."""
        self._open(self._opening, "Back to the opening scene")
        self._record(self._live.value)

    def _arrive(self, arrival: dict[str, Any]) -> None:
        self.place.set(Place(str(arrival["page"]), bool(arrival["static"])))
        if not (self._restore(arrival.get("kept")) and arrival.get("returning")):
            self._follow(str(arrival["query"]))
        self.arrived += 1
        self._record(self._live.value)

    def _restore(self, kept: Any) -> bool:
        with suppress(ScenarioError, LookupError, TypeError):
            scene = _read(kept["scene"])
            steps = tuple(
                Step(str(said), _read(before), _read(after), bool(whole))
                for said, before, after, whole in kept["undo"]
            )
            self._live.set(scene)
            self._undo.steps.set(steps)
            return True
        return False

    def _follow(self, query: str) -> None:
        try:
            scene = link.from_query(query)
        except ScenarioError as error:
            self.bad_link.set(str(error))
            return
        if scene:
            self._open(scene, "Opened the link’s scene in place of yours")
        else:  # JupyterLab arrives again whenever it draws the dashboard
            self._open(
                self._opening if self.place.value.page else self._live.value, "Back to the opening scene"
            )

        self.ignored.set(link.ignored(query))

    def _open(self, scene: Scene, said: str) -> None:
        if self._live.value == self._opening:  # nothing of the visitor's is lost
            self._live.set(scene)
        elif scene != self._live.value:
            self._undo.open(scene, said)
        self.bad_link.set("")

    def _record(self, scene: Scene) -> None:
        if not self.arrived or self.bad_link.value:
            return
        whole = _written(scene)
        fits = len(whole) <= link.MAX_BYTES
        self.kept = {"scene": whole, "query": whole if fits else ""}  # better no scene than a stale one
        self.too_large.set("" if fits else f"{link.TOO_LARGE} Download it under My party.")

    def _record_steps(self, steps: tuple[Step, ...]) -> None:
        self.undo = [[said, _written(before), _written(after), whole] for said, before, after, whole in steps]


def _read(query: str) -> Scene:
    if scene := link.from_query(query, limit=scenario_file.MAX_BYTES):
        return scene
    raise ScenarioError("The browser kept no scene.")
