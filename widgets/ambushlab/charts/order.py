"""The turn order and the head start, under two variants."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ambushlab.charts.theme import FAINT, INK, SIDE, Chart, Key, Spec, axis, chance_axis, figure, label
from ambushlab.exact.chances import settled
from ambushlab.exact.odds import Odds, Outlook
from ambushlab.model.creature import headcount
from ambushlab.model.scenario import SIDES, Scenario, Side
from ambushlab.model.variant import Variant
from ambushlab.text.numbers import counted, mean, ordinal, percent
from ambushlab.words.sides import row_name

_NUMBERED = 9  # past this many places, a phone has no room for a number in each cell
_DARKEST = 0.68  # of a side's colour. A number in ink can still be read on that


class _Line(NamedTuple):
    name: str
    side: Side
    places: list[float]


def turn_order(scenario: Scenario, shown: Sequence[tuple[Variant, Odds]]) -> Chart:
    places = list(range(1, headcount(scenario.rows) + 1))
    grid: list[_Line | str] = []  # plain text is a variant's heading
    table = [["Who", *map(ordinal, places)]]
    for variant, odds in shown:
        lines = list(_lines(scenario, odds))
        grid += [variant.name, *lines]
        table += [[f"{line.name}, {variant.name}", *map(percent, line.places)] for line in lines]
    ticks = places[:: 1 if len(places) <= 8 else -(-len(places) // 5)]
    names = ["" if isinstance(line, str) else label(line.name, 13) + " " for line in grid]
    across = {
        "tickvals": ticks,
        "ticktext": list(map(ordinal, ticks)),
        "tickangle": 0,
        "tickfont": {"size": 11},
    }
    down = {"tickvals": list(range(len(grid))), "ticktext": names, "tickfont": {"size": 12}}
    bare = {"ticks": "", "ticklabeloverflow": "allow"}  # or Plotly measures each label at every redraw
    x, y = axis(0.5, len(places) + 0.5, **bare, **across), axis(len(grid) - 0.5, -0.5, **bare, **down)
    plot = figure(
        [_cells(grid, places), _headings(grid, places)],
        30 * len(grid) + 28,
        x,
        y,
        {"l": 108, "r": 6, "b": 28},
    )
    firsts = [f"{percent(odds.strikes_first)} of the time with {variant.phrase}" for variant, odds in shown]
    reading = "Darker is likelier; tap a cell, or open the table, for its figure."
    if len(places) <= _NUMBERED:
        reading = "The numbers are percentages."
    return Chart(
        f"One of the ambushers goes first {', and '.join(firsts)}",
        plot,
        table,
        tuple(Key(SIDE[side], side.capitalize()) for side in SIDES),
        f"Each cell is the chance that someone in that row acts in that place. {reading}",
    )


def _shade(chance: float) -> float:
    """From 0 to 1. The power keeps small chances visible."""
    return float(chance**0.6)


def _cells(grid: list[_Line | str], places: list[int]) -> Spec:
    """One trace for both sides: ambushers shade one way from 0, and defenders the other."""
    shades: list[list[float | None]] = [[None] * len(places) for _ in grid]
    hover = [[""] * len(places) for _ in grid]
    for y, line in enumerate(grid):
        if not isinstance(line, str):
            way, name = 1 if line.side == "ambushers" else -1, label(line.name, 30)
            shades[y] = [way * _shade(chance) for chance in line.places]
            hover[y] = [f"{name}<br>{ordinal(n)}: {label(percent(c))}" for n, c in enumerate(line.places, 1)]
    return {
        "type": "heatmap",
        "x": places,
        "z": shades,
        "zmin": -1 / _DARKEST,
        "zmax": 1 / _DARKEST,
        "colorscale": [[0, SIDE["defenders"]], [0.5, "#ffffff"], [1, SIDE["ambushers"]]],
        "showscale": False,
        "xgap": 1,
        "ygap": 2,
        "hoverinfo": "text",
        "hoverongaps": False,
        "hovertext": hover,
        **(_numbers(grid, places) if len(places) <= _NUMBERED else {}),
        "textfont": {"size": 12, "color": INK},
    }


def _numbers(grid: list[_Line | str], places: list[int]) -> Spec:
    rows = ([0.0] * len(places) if isinstance(line, str) else line.places for line in grid)
    text = [[label(percent(chance)[:-1]) if chance else "" for chance in row] for row in rows]
    return {"text": text, "texttemplate": "%{text}"}


def _headings(grid: list[_Line | str], places: list[int]) -> Spec:
    named = {row + 0.1: f"<b>{label(line, 20)}</b>" for row, line in enumerate(grid) if isinstance(line, str)}
    written = {"x": [(len(places) + 1) / 2] * len(named), "y": list(named), "text": list(named.values())}
    return {"type": "scatter", "mode": "text", "hoverinfo": "skip", "textfont": {"size": 12}, **written}


def _lines(scenario: Scenario, odds: Odds) -> Iterator[_Line]:
    """A line for each row, and for mixed ambushers their sum, which is the figure in the title."""
    creatures, split = iter(odds.creatures), len(scenario.ambushers)
    rows = np.array([np.sum([next(creatures).order for _ in row.names], axis=0) for row in scenario.rows])
    if split > 1:
        sides = np.array([rows[:split].sum(0), rows[split:].sum(0)])
        yield _Line("Any ambusher", "ambushers", settled(sides.T)[:, 0].tolist())
    for (side, row), places in zip(scenario.sided_rows, settled(rows.T).T, strict=True):
        yield _Line(row_name(row), side, places.tolist())


def head_start(shown: Sequence[tuple[Variant, Outlook]]) -> Chart:
    turns = list(range(len(shown[0][1].head_start)))
    colours = (SIDE["ambushers"], FAINT)
    data = [
        {
            "type": "bar",
            "name": label(variant.name),
            "x": turns,
            "y": odds.head_start,
            "marker": {"color": colour},
            "hoverinfo": "text",
            "hovertext": [
                f"{label(variant.name, 30)}<br>{counted(turn, 'turn')}: {label(percent(chance))}"
                for turn, chance in enumerate(odds.head_start)
            ],
        }
        for (variant, odds), colour in zip(shown, colours, strict=False)
    ]
    title = {"text": "Turns before any defender acts", "standoff": 6, "font": {"size": 13}}
    x = axis(-0.6, turns[-1] + 0.6, dtick=-(-len(turns) // 11), tick0=0, title=title)
    means = [f"{mean(odds.mean_head_start)} turns with {variant.phrase}" for variant, odds in shown]
    return Chart(
        f"The head start averages {', and '.join(means)}",
        figure(data, 220, x, chance_axis(), {"l": 48, "b": 46}, barmode="group"),
        [
            ["Turns", *(variant.name for variant, _ in shown)],
            *([str(turn), *(percent(odds.head_start[turn]) for _, odds in shown)] for turn in turns),
        ],
        tuple(Key(colour, variant.name) for (variant, _), colour in zip(shown, colours, strict=False)),
    )
