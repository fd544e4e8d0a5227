"""Keeps the scene in the address bar and the tab's storage, and opens the one that a visitor arrives with."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from traitlets import Dict, Int, List

from ambushlab.formats import link, scenario_file
from ambushlab.formats.sharing import Place
from ambushlab.panels.kit.browser import Scripted, asset
from ambushlab.panels.kit.faults import answering, reported
from ambushlab.panels.kit.live import Live
from ambushlab.panels.undo import Step, Undo
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View
from ambushlab.text.checks import ScenarioError

_written = lru_cache(maxsize=64)(link.written)


class Address(Scripted):
    _esm = asset("address.js")
    limit = Int(link.MAX_BYTES + 2).tag(sync=True)
    arrival: "Dict[str, Any]" = Dict().tag(sync=True, echo_update=False)  # from the browser
    arrived = Int().tag(sync=True)  # how many of those have been dealt with
    back: "Dict[str, Any]" = Dict().tag(sync=True, echo_update=False)  # where Back or Forward has led
    followed = Int().tag(sync=True)  # when the last of those that has been dealt with was made
    kept: "Dict[str, str]" = Dict().tag(sync=True)  # while it is empty, the address bar is left alone
    undo: "List[list[str | bool]]" = List().tag(sync=True)
    notes: "Dict[str, Any]" = Dict().tag(sync=True)

    def __init__(self, live: Live[Scene], view: Live[View], undo: Undo) -> None:
        super().__init__()
        self.bad_link, self.ignored, self.too_large, self.place = Live(""), Live(""), Live(""), Live(Place())
        self._live, self._view, self._undo, self._opening = live, view, undo, live.value
        self._notes: dict[str, Live[dict[str, Any]]] = {}
        self.observe(reported()(lambda _: self._arrive(self.arrival)), "arrival")
        self.observe(answering()(lambda _: view.set(link.view_of(self.back["query"]) or View())), "back")
        self.observe(lambda _: setattr(self, "followed", self.back.get("at", 0)), "back")
        live.watch(self._record)
        view.watch(self._record)
        live.watch(lambda _: self.ignored.set(""))
        undo.steps.watch(self._record_steps)

    def note(self, name: str) -> Live[dict[str, Any]]:
        """Plain data that the tab keeps for as long as it keeps this scene."""
        note = self._notes[name] = Live[dict[str, Any]]({})
        note.watch(lambda value: setattr(self, "notes", self.notes | {name: value}))
        return note

    def dismiss(self) -> None:
        """Give up on a bad link, which until now has stayed in the address bar to be mended."""
        self.bad_link.set("")
        self._record(None)

    def _arrive(self, arrival: dict[str, Any]) -> None:
        self.place.set(Place(str(arrival["page"]), bool(arrival["static"])))
        kept = self._restore(arrival.get("kept"))
        before = self._live.value
        if kept and arrival.get("returning"):
            with suppress(ScenarioError):
                self._view.set(link.view_of(str(kept.get("query"))) or View())
        else:
            self._follow(str(arrival["query"]))
        if kept and self._live.value == before:
            for name, note in self._notes.items():
                note.set(dict(kept.get("notes", {}).get(name, {})))
        self.arrived += 1
        self._record(None)

    def _restore(self, kept: Any) -> Any:
        with suppress(ScenarioError, LookupError, TypeError):
            scene = _read(kept["scene"])
            steps = tuple(
                Step(str(said), _read(before), _read(after), bool(whole))
                for said, before, after, whole in kept["undo"]
            )
            self._live.set(scene)
            self._undo.steps.set(steps)
            return kept
        return None

    def _follow(self, query: str) -> None:
        try:
            scene, view = link.from_query(query), link.view_of(query)
        except ScenarioError as error:
            self.bad_link.set(str(error))
            return
        in_lab = not self.place.value.page  # JupyterLab arrives again whenever it draws the dashboard
        if scene:
            self._open(scene, "Opened the link’s scene in place of yours")
        elif not (view or in_lab):
            self._open(self._opening, "Back to the opening scene")
        if scene or view:
            self._view.set(view or View())
        self.ignored.set(link.ignored(query))

    def _open(self, scene: Scene, said: str) -> None:
        if self._live.value == self._opening:  # nothing of the visitor's is lost
            self._live.set(scene)
        elif scene != self._live.value:
            self._undo.open(scene, said)
        self.bad_link.set("")

    def _record(self, _: object) -> None:
        if not self.arrived or self.bad_link.value:
            return
        scene, view = _written(self._live.value), self._view.value
        fits = len(link.with_view(scene, view)) <= link.MAX_BYTES
        self.kept = {"scene": scene, "query": link.with_view(scene if fits else "", view), "door": view.door}
        self.too_large.set("" if fits else f"{link.TOO_LARGE} Download its file under Tonight’s game.")

    def _record_steps(self, steps: tuple[Step, ...]) -> None:
        self.undo = [[said, _written(before), _written(after), whole] for said, before, after, whole in steps]


def _read(query: str) -> Scene:
    if scene := link.from_query(query, limit=scenario_file.MAX_BYTES):
        return scene
    raise ScenarioError("The browser kept no scene.")
