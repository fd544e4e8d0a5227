"""A button for a file that takes a while to make."""

from collections.abc import Callable, Iterator
from typing import Any

from ipywidgets import Widget

from ambushlab.exact.steps import Steps
from ambushlab.panels.kit.browser import Download
from ambushlab.panels.kit.layout import box, html
from ambushlab.panels.kit.live import Live, Value
from ambushlab.panels.kit.markup import tag


def slow_download(
    live: Live[Value], label: str, name: str, make: Callable[[Value], Steps[str | dict[str, Any]]]
) -> Widget:
    """It shows its progress, and gives up if the value changes."""
    wanted, status = Live[Value | None](None), html()
    download = Download(label, name, lambda: wanted.set(live.value))

    def work(_: object) -> Iterator[float]:
        if wanted.value:
            status.value = tag("p.al-note", "Working out every figure…")
            download.give((yield from make(wanted.value)))
            status.value = ""
            wanted.set(None)

    def drop(_: object) -> None:
        status.value = tag("p.al-hint", "The scene changed, so press it again.") if wanted.value else ""
        wanted.set(None)

    wanted.watch_slowly(work, status)
    live.watch(drop)
    return box("al-stack al-tight", download, status)
