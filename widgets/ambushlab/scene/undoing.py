"""Taking back one change, and leaving alone what was done after it."""

from typing import Any

from attrs import evolve, fields, has

from ambushlab.scene.edits import swapped
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError


class _Overlap(Exception):
    """A later edit changed the very thing that is to be put back."""


def undone(before: Scene, after: Scene, now: Scene) -> Scene | None:
    """`now` without the change from `before` to `after`. None if later edits cannot be kept."""
    if now.scenario.party != after.scenario.party:
        unswapped = undone(before, after, now.showing(swapped(now.scenario)))
        return unswapped and unswapped.showing(swapped(unswapped.scenario))
    try:
        scene: Scene = _undone(before, after, now)
    except (_Overlap, ScenarioError):
        return None
    return scene


def _undone(before: Any, after: Any, now: Any) -> Any:
    if before == after:
        return now
    if now in (after, before):
        return before
    if isinstance(now, tuple):
        return _undone_rows(before, after, now)
    if has(type(now)) and getattr(before, "name", "") == getattr(after, "name", ""):
        if not type(before) is type(after) is type(now):
            raise _Overlap
        parts = {
            part.name: _undone(*(getattr(each, part.name) for each in (before, after, now)))
            for part in fields(type(now))
        }
        return evolve(now, **parts)
    raise _Overlap


def _undone_rows(before: tuple[Any, ...], after: tuple[Any, ...], now: tuple[Any, ...]) -> tuple[Any, ...]:
    for place, row in enumerate(before):
        if before[:place] + before[place + 1 :] == after:
            return (*now[:place], row, *now[place:])
    if len(before) == len(after) <= len(now):
        return (*map(_undone, before, after, now), *now[len(after) :])
    raise _Overlap
