"""The button for the CSV, which in a large scene takes a while."""

from collections.abc import Iterator

from ipywidgets import Widget

from ambushlab.formats import figures
from ambushlab.panels.kit.browser import Download
from ambushlab.panels.kit.layout import box, html
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.rules.scenario import Scenario
from ambushlab.scene.scene import Scene


def spreadsheet(live: Live[Scene]) -> Widget:
    wanted, status = Live[Scenario | None](None), html()
    download = Download("Figures as CSV", "ambush.csv", lambda: wanted.set(live.value.scenario))

    def make(_: object) -> Iterator[float]:
        if wanted.value:
            status.value = tag("p.al-note", "Working out every figure…")
            download.give((yield from figures.as_csv(wanted.value)))
            status.value = ""
            wanted.set(None)

    def drop(scene: Scene) -> None:
        dropped = wanted.value not in (None, scene.scenario)
        if dropped or not wanted.value:
            wanted.set(None)
            status.value = tag("p.al-hint", "The scene changed, so press it again.") if dropped else ""

    wanted.watch_slowly(make, status)
    live.watch(drop)
    return box("al-stack al-tight", download, status)
