"""Rows of stacked chances. Each label sits above its bar, which leaves a phone's whole width to the bars."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ambushlab.charts.theme import INK, LIGHT, MUTED, WASH, Key, Spec, axis, breadth, figure, label
from ambushlab.text.numbers import percent

_ROW, _HEADING, _BAR = 40, 24, 19  # pixels
_FITS = 0.075  # the narrowest part that holds its number on a phone
_NAME = 17  # room for any built-in name
PHONE = 39  # as many letters as fit across one


class Bar(NamedTuple):
    name: str
    figure: str  # follows the name, so that it shows however thin its bar is
    chances: Sequence[float]  # one for each key
    chosen: bool = False
    sampled: Sequence[str] = ()  # each chance with its margin, where they are not exact

    def said(self, part: int) -> str:
        return self.sampled[part] if self.sampled else percent(self.chances[part])


class _Words(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    position: str = "middle right"


def bars(rows: Sequence[Bar | str], keys: Sequence[Key], room: float = PHONE, numbered: bool = True) -> Spec:
    """A row that is plain text is a heading."""
    top, placed, words = 0, [], []
    for row in rows:
        if isinstance(row, str):
            words.append(_Words(0, top + 15, f"<i>{label(row)}</i>", MUTED))
            top += _HEADING
            continue
        middle = top + 18 + _BAR / 2
        words += [
            _Words(0, top + 9, _caption(row, room), INK),
            *(_numbers(row, keys, middle) if numbered and len(keys) > 1 else ()),
        ]
        placed.append((middle, row))
        top += _ROW

    def part(index: int, key: Key) -> Spec:
        return {
            "type": "bar",
            "name": label(key.name),
            "orientation": "h",
            "x": [bar.chances[index] for _, bar in placed],
            "y": [y for y, _ in placed],
            "width": _BAR,
            "marker": {"color": key.colour},
            "hoverinfo": "text",
            "hovertext": [
                f"{label(bar.name, 30)}<br>{label(key.name)}: {label(bar.said(index))}" for _, bar in placed
            ],
        }

    data = [part(index, key) for index, key in enumerate(keys)]
    if len(keys) == 1:  # the rest of the way to certainty, as a scale
        rest = [1 - bar.chances[0] for _, bar in placed]
        data.append(data[0] | {"x": rest, "marker": {"color": WASH}, "name": "otherwise"})
    # One trace holds all the words: Plotly would measure a bar's own text at every redraw.
    x, y, text, colour, position = zip(*words, strict=True)
    written = {"x": x, "y": y, "text": text, "textfont": {"color": colour}, "textposition": position}
    data.append({"type": "scatter", "mode": "text", "hoverinfo": "skip", **written})
    return figure(data, top, axis(0, 1, visible=False), axis(top, 0, visible=False), barmode="stack")


def _caption(bar: Bar, room: float) -> str:
    name = label(bar.name, max(room - 1.15 * breadth(bar.figure) - 6 * bar.chosen, _NAME))
    return f"<b>▶ {name}  {label(bar.figure)}</b>" if bar.chosen else f"{name}  <b>{label(bar.figure)}</b>"


def _numbers(bar: Bar, keys: Sequence[Key], y: float) -> Iterator[_Words]:
    for chance, end, key in zip(bar.chances, accumulate(bar.chances), keys, strict=True):
        if chance >= _FITS:
            colour = INK if key.colour in LIGHT else "white"
            yield _Words(end - chance / 2, y, label(percent(chance)), colour, "middle center")
