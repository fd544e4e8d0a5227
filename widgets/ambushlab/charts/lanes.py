"""A number line with a lane for each token. Both pictures of an ambush are drawn on one."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from ambushlab.charts import tokens
from ambushlab.charts.theme import FAINT, INK, MUTED, Spec, axis, figure, label
from ambushlab.model.creature import Creature
from ambushlab.model.scenario import Scenario, Side

LANE = 34  # pixels
_LETTERS, _TOKEN = 39, 0.055  # across a phone; and half a token, as a share of that


class Lane(NamedTuple):
    side: Side
    row: Creature
    at: float
    name: str
    figure: str  # in bold, after the name
    note: str = ""


def span(numbers: Sequence[float], low: int, high: int) -> tuple[int, int]:
    """It holds still until a number falls outside it, and then grows by fives."""
    least, most = min(numbers, default=low), max(numbers, default=high)
    return low if least >= low else 5 * floor(least / 5), high if most <= high else 5 * ceil(most / 5)


def drawn(
    scenario: Scenario, lanes: Sequence[Lane], top: float, ends: tuple[int, int]
) -> tuple[list[Spec], list[Spec]]:
    """The traces and the images of some lanes. Words go on whichever side of a token has more room."""
    low, high = _padded(ends)
    middles = [top + LANE * (place + 0.5) for place in range(len(lanes))]
    words: list[tuple[float, float, str, str, str]] = []
    for lane, y in zip(lanes, middles, strict=True):
        share = (lane.at - low) / (high - low)
        position = "middle right" if share <= 0.5 else "middle left"
        room, x = _LETTERS * (max(share, 1 - share) - _TOKEN), lane.at
        name = f"{label(lane.name, max(room - len(lane.figure) * 1.3 - 2, 7))}: <b>{label(lane.figure)}</b>"
        words.append((x, y - 7 if lane.note else y, name, INK, position))
        if lane.note:
            words.append((x, y + 8, label(lane.note, room * 1.2), MUTED, position))
    across, down, text, colours, positions = zip(*words, strict=True)
    # An unseen marker of a token's size holds the words clear of it, and answers a tap.
    beside = {"type": "scatter", "mode": "markers+text", "marker": {"size": tokens.SIZE - 4, "opacity": 0}}
    written = {
        "x": across,
        "y": down,
        "text": text,
        "textposition": positions,
        "textfont": {"color": colours, "size": [12 if colour == INK else 11 for colour in colours]},
    }
    hover = [
        label(f"{lane.name}: {lane.figure} {lane.note}".strip(), 44)
        for lane in lanes
        for _ in range(2 if lane.note else 1)
    ]
    images = [
        tokens.image(scenario, lane.side, lane.row, lane.at, y)
        for lane, y in zip(lanes, middles, strict=True)
    ]
    return [beside | written | {"hoverinfo": "text", "hovertext": hover}], images


def uprights(lines: Sequence[tuple[float, float, float]], colour: str = MUTED) -> Spec:
    """Dotted lines, each at an x and between two ys."""
    x = [each for at, _, _ in lines for each in (at, at, None)]
    y = [each for _, top, bottom in lines for each in (top, bottom, None)]
    style = {"color": colour, "width": 1.5, "dash": "dot"}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": style, "hoverinfo": "skip"}


def number_line(
    data: list[Spec], images: list[Spec], height: float, ends: tuple[int, int], title: str
) -> Spec:
    ticks: Spec = {
        "dtick": 5 if ends[1] - ends[0] <= 45 else 10,
        "tick0": 0,
        "showgrid": True,
        "tickangle": 0,
    }
    line: Spec = {
        "showline": True,
        "linecolor": FAINT,
        "title": {"text": title, "standoff": 4, "font": {"size": 13}},
    }
    low, high = _padded(ends)
    x, y = axis(low, high, **ticks, **line), axis(height, 0, visible=False)
    return figure(data, round(height) + 44, x, y, {"b": 44}, images=images, bargap=0.12)


def _padded(ends: tuple[int, int]) -> tuple[float, float]:
    margin = (ends[1] - ends[0]) * 0.06
    return ends[0] - margin, ends[1] + margin
