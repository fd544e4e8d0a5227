"""Rows of stacked chances. Each label sits above its bar, which leaves a phone's whole width to the bars."""

from collections.abc import Sequence
from typing import NamedTuple

from ambushlab.charts.theme import INK, LIGHT, MUTED, WASH, Key, Spec, axis, breadth, figure, label
from ambushlab.words.numbers import percent

_ROW, _HEADING, _BAR = 40, 24, 19  # pixels
_FITS = 0.065  # the narrowest part that holds its number on a phone
_NAME = 17  # room for any built-in name
_LETTERS = 39  # as many as fit across a phone


class Bar(NamedTuple):
    name: str
    figure: str  # follows the name, so that it shows however thin its bar is
    chances: Sequence[float]  # one for each key
    chosen: bool = False


def bars(rows: Sequence[Bar | str], keys: Sequence[Key]) -> Spec:
    """A row that is plain text is a heading."""
    top, placed, labels = 0, [], []
    for row in rows:
        if isinstance(row, str):
            labels.append((top + 15, f"<i>{label(row)}</i>", MUTED))
            top += _HEADING
            continue
        name = label(row.name, max(_LETTERS - 1.15 * breadth(row.figure) - 6 * row.chosen, _NAME))
        text = f"{name}  <b>{label(row.figure)}</b>"
        labels.append((top + 9, f"<b>▶ {text}</b>" if row.chosen else text, INK))
        placed.append((top + 18 + _BAR / 2, row))
        top += _ROW

    def part(index: int, key: Key) -> Spec:
        chances = [bar.chances[index] for _, bar in placed]
        return {
            "type": "bar",
            "name": label(key.name),
            "orientation": "h",
            "x": chances,
            "y": [y for y, _ in placed],
            "width": _BAR,
            "marker": {"color": key.colour},
            "text": [
                label(percent(chance)) if chance >= _FITS and len(keys) > 1 else "" for chance in chances
            ],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "constraintext": "none",
            "textangle": 0,
            "textfont": {"color": INK if key.colour in LIGHT else "white", "size": 12},
            "hoverinfo": "text",
            "hovertext": [
                f"{label(bar.name, 30)}<br>{label(key.name)}: {label(percent(bar.chances[index]))}"
                for _, bar in placed
            ],
        }

    data = [part(index, key) for index, key in enumerate(keys)]
    if len(keys) == 1:  # the rest of the way to certainty, as a scale
        rest = {
            "x": [1 - bar.chances[0] for _, bar in placed],
            "marker": {"color": WASH},
            "name": "otherwise",
        }
        data.append(data[0] | rest)
    heights, texts, colours = zip(*labels, strict=True)
    names = {"x": [0] * len(labels), "y": heights, "text": texts, "textfont": {"color": colours}}
    data.append(
        {"type": "scatter", "mode": "text", "textposition": "middle right", "hoverinfo": "skip", **names}
    )
    return figure(data, top, axis(0, 1, visible=False), axis(top, 0, visible=False), barmode="stack")
