"""Rows of stacked chances. Each label sits above its bar, which leaves a phone's whole width to the bars."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ambushlab.charts.theme import INK, MUTED, PALE, WASH, Key, Spec, axis, breadth, figure, label
from ambushlab.text.numbers import percent

_ROW_HEIGHT = 40  # pixels, as are the next two
_HEADING_HEIGHT = 24
_BAR_HEIGHT = 19
_LEAST_NUMBERED = 0.075  # the narrowest part of a bar that holds its number on a phone
_LEAST_NAME_ROOM = 17  # letters: enough for any built-in name
PHONE = 39  # how many letters fit across a phone


class Bar(NamedTuple):
    name: str
    figure: str  # follows the name, so that it shows however thin its bar is
    chances: Sequence[float]  # one for each key
    chosen: bool = False
    sampled: Sequence[str] = ()  # each chance with its margin, where they are not exact

    def chance_text(self, part: int) -> str:
        return self.sampled[part] if self.sampled else percent(self.chances[part])


class _Text(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    position: str = "middle right"


def bars(
    rows: Sequence[Bar | str], keys: Sequence[Key], room: float = PHONE, *, numbered: bool = True
) -> Spec:
    """A row that is plain text is a heading. `room` is how many letters fit across the chart."""
    top = 0
    bar_at: dict[float, Bar] = {}  # by the y of its middle
    texts = []
    for row in rows:
        if isinstance(row, str):
            texts.append(_Text(x=0, y=top + 15, text=f"<i>{label(row)}</i>", colour=MUTED))
            top += _HEADING_HEIGHT
            continue
        middle = top + 18 + _BAR_HEIGHT / 2
        bar_at[middle] = row
        texts.append(_Text(x=0, y=top + 9, text=_caption(row, room), colour=INK))
        if numbered and len(keys) > 1:
            texts += _numbers(row, keys, y=middle)
        top += _ROW_HEIGHT

    traces = [_part_trace(bar_at, key, part=part) for part, key in enumerate(keys)]
    if len(keys) == 1:  # show the rest of the way to certainty, as a scale
        rest = [1 - bar.chances[0] for bar in bar_at.values()]
        traces.append(traces[0] | {"x": rest, "marker": {"color": WASH}, "name": "otherwise"})
    traces.append(_text_trace(texts))
    return figure(
        traces, height=top, x=axis(0, 1, visible=False), y=axis(top, 0, visible=False), barmode="stack"
    )


def _part_trace(bar_at: dict[float, Bar], key: Key, *, part: int) -> Spec:
    """One colour's part of every bar."""
    return {
        "type": "bar",
        "name": label(key.name),
        "orientation": "h",
        "x": [bar.chances[part] for bar in bar_at.values()],
        "y": list(bar_at),
        "width": _BAR_HEIGHT,
        "marker": {"color": key.colour},
        "hoverinfo": "text",
        "hovertext": [
            f"{label(bar.name, 30)}<br>{label(key.name)}: {label(bar.chance_text(part))}"
            for bar in bar_at.values()
        ],
    }


def _text_trace(texts: list[_Text]) -> Spec:
    """One trace holds all the text, since Plotly would measure a bar's own text at every redraw."""
    x, y, text, colour, position = zip(*texts, strict=True)
    return {
        "type": "scatter",
        "mode": "text",
        "hoverinfo": "skip",
        "x": x,
        "y": y,
        "text": text,
        "textfont": {"color": colour},
        "textposition": position,
    }


def _caption(bar: Bar, room: float) -> str:
    name_room = room - 1.15 * breadth(bar.figure)  # bold letters are wider
    if bar.chosen:
        name_room -= 6  # for the arrow, and the name in bold
    name = label(bar.name, max(name_room, _LEAST_NAME_ROOM))
    if bar.chosen:
        return f"<b>▶ {name}  {label(bar.figure)}</b>"
    return f"{name}  <b>{label(bar.figure)}</b>"


def _numbers(bar: Bar, keys: Sequence[Key], *, y: float) -> Iterator[_Text]:
    """The percentage in the middle of each part that is wide enough."""
    for chance, end, key in zip(bar.chances, accumulate(bar.chances), keys, strict=True):
        if chance >= _LEAST_NUMBERED:
            colour = INK if key.colour in PALE else "white"
            yield _Text(
                end - chance / 2, y, text=label(percent(chance)), colour=colour, position="middle center"
            )
