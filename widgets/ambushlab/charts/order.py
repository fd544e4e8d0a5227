"""The turn order and the head start, under two variants."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ambushlab.charts.theme import FAINT, INK, SIDE, Chart, Key, axis, chance_axis, figure, label
from ambushlab.rules.dice import settled
from ambushlab.rules.odds import Odds, Outlook
from ambushlab.rules.scenario import SIDES, Scenario, Side, headcount
from ambushlab.rules.variants import Variant
from ambushlab.words.numbers import counted, mean, ordinal, percent
from ambushlab.words.sides import row_name

_NUMBERED = 10  # past this many places, a phone has no room for a number in each cell


class _Line(NamedTuple):
    name: str
    side: Side
    places: list[float]


def turn_order(scenario: Scenario, shown: Sequence[tuple[Variant, Odds]]) -> Chart:
    size = headcount(scenario.rows)
    places = list(range(1, size + 1))
    grid: list[_Line | str] = []
    table = [["Rule", "Creature", *map(ordinal, places)]]
    for variant, odds in shown:
        lines = list(_lines(scenario, odds))
        grid += [variant.name, *lines]
        table += [[variant.name, line.name, *map(percent, line.places)] for line in lines]
    headings = [y for y, line in enumerate(grid) if isinstance(line, str)]
    cells = [None if isinstance(line, str) else line for line in grid]
    blank = [None] * size
    heatmap = {
        "type": "heatmap",
        "x": places,
        # One trace for both sides: ambushers shade one way from 0 and defenders the other. The root,
        # and the scaling for a crowd, keep small chances visible.
        "z": [
            [
                min(c * max(1, size / 8), 1) ** 0.5 * (1 if line.side == "ambushers" else -1)
                for c in line.places
            ]
            if line
            else blank
            for line in cells
        ],
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, SIDE["defenders"]], [0.5, "#ffffff"], [1, SIDE["ambushers"]]],
        "showscale": False,
        "xgap": 1,
        "ygap": 2,
        "hoverinfo": "text",
        "hoverongaps": False,
        "hovertext": [
            [
                f"{label(line.name, 30)}<br>{ordinal(p)}: {label(percent(c))}"
                for p, c in enumerate(line.places, 1)
            ]
            if line
            else blank
            for line in cells
        ],
    }
    numbers: list[tuple[float, float, str, str]] = [
        (place, y, label(percent(chance)[:-1]), "white" if chance * max(1, size / 8) > 0.62 else INK)
        for y, line in enumerate(cells)
        if line and size <= _NUMBERED
        for place, chance in enumerate(line.places, 1)
        if chance
    ]
    numbers += [((size + 1) / 2, y + 0.1, f"<b>{label(str(grid[y]), 24)}</b>", INK) for y in headings]
    x, y, text, colour = zip(*numbers, strict=True)
    words = {"type": "scatter", "mode": "text", "x": x, "y": y, "text": text, "hoverinfo": "skip"}
    ticks = places[:: 1 if size <= 8 else -(-size // 5)]
    names = [label(line.name, 13) + " " if line else "" for line in cells]
    plot = figure(
        [heatmap, words | {"textfont": {"color": colour, "size": 12}}],
        30 * len(grid) + 28,
        axis(
            0.5,
            size + 0.5,
            tickvals=ticks,
            ticktext=list(map(ordinal, ticks)),
            tickangle=0,
            tickfont={"size": 11},
            ticks="",
        ),
        axis(
            len(grid) - 0.5,
            -0.5,
            tickvals=list(range(len(grid))),
            ticktext=names,
            tickfont={"size": 12},
            ticks="",
        ),
        {"l": 108, "r": 6, "b": 28},
    )
    firsts = [f"{percent(odds.strikes_first)} of the time with {variant.phrase}" for variant, odds in shown]
    return Chart(
        f"An ambusher goes first {', and '.join(firsts)}",
        plot,
        table,
        tuple(Key(SIDE[side], side.capitalize()) for side in SIDES),
        "Each cell is the chance, in percent, of acting in that place; darker is likelier. "
        "A row with × stands for any one of those creatures.",
    )


def _lines(scenario: Scenario, odds: Odds) -> Iterator[_Line]:
    creatures = iter(odds.creatures)
    for side, row in scenario.sided_rows:
        places = np.mean([next(creatures).order for _ in range(row.count)], axis=0)
        yield _Line(row_name(row), side, settled(places).tolist())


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
    title = {"text": "Ambusher turns before any defender acts", "standoff": 6, "font": {"size": 13}}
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
