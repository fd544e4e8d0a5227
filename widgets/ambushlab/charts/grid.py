"""One against one: all 400 pairs of dice, each with an area that is its chance."""

from collections import Counter
from operator import eq, gt, lt

from ambushlab.charts.theme import INK, SIDE, Chart, Key, axis, figure, label
from ambushlab.exact.odds import odds
from ambushlab.model.creature import Creature
from ambushlab.model.dice import Roll
from ambushlab.model.scenario import Scenario
from ambushlab.model.variants import BASELINE
from ambushlab.text.numbers import percent

_FACES = range(1, 21)
_TIE = "#f3d98b"


def _winners(ambusher: Creature, defender: Creature) -> list[list[int]]:
    """By the defender's die and then the ambusher's: 1, 0 or -1 for ambusher first, tie, defender first."""
    lead = ambusher.initiative - defender.initiative
    return [[(mine + lead > theirs) - (mine + lead < theirs) for mine in _FACES] for theirs in _FACES]


def count_cells(duel: Scenario) -> tuple[int, int, int]:
    """How many the ambusher wins, ties and loses."""
    cells = Counter(cell for line in _winners(*duel.rows) for cell in line)
    return cells[1], cells[0], cells[-1]


def duel_chances(pair: Scenario) -> tuple[float, float, float]:
    """That the ambusher's total is higher, level and lower. An edge makes some cells likelier."""
    mine, theirs = (Roll(row.initiative, row.initiative_roll).chances for row in pair.rows)
    won, tied, lost = (
        sum(mine[a] * theirs[b] for a in mine for b in theirs if holds(a, b)) for holds in (gt, eq, lt)
    )
    return won, tied, lost


def duel_grid(duel: Scenario) -> Chart:
    ambusher, defender = duel.rows
    keys = (
        Key(SIDE["ambushers"], f"{ambusher.name} first"),
        Key(SIDE["defenders"], f"{defender.name} first"),
        Key(_TIE, "Tie"),
    )
    results = {1: keys[0].name, -1: keys[1].name, 0: keys[2].name}
    x, y = ([1 - Roll(0, row.initiative_roll).at_least(face) for face in range(1, 22)] for row in duel.rows)
    winners = _winners(ambusher, defender)
    heatmap = {
        "type": "heatmap",
        "x": x,
        "y": y,
        "z": winners,
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, SIDE["defenders"]], [0.5, _TIE], [1, SIDE["ambushers"]]],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "text",
        "hovertext": [
            [label(f"{mine} against {theirs}: {results[cell]}") for mine, cell in enumerate(line, 1)]
            for theirs, line in enumerate(winners, 1)
        ],
    }

    def dice_axis(edges: list[float], row: Creature) -> dict[str, object]:
        ticks = [5, 10, 15, 20] if row.initiative_roll != "disadvantage" else [1, 5, 10, 15]
        middles = [(edges[face - 1] + edges[face]) / 2 for face in ticks]
        title = {"text": label(f"{row.name}’s die"), "standoff": 4, "font": {"size": 13, "color": INK}}
        return axis(
            0, 1, tickvals=middles, ticktext=list(map(str, ticks)), ticks="", tickangle=0, title=title
        )

    lines = zip((1, 0, -1), count_cells(duel), duel_chances(duel), strict=True)
    return Chart(
        f"{ambusher.name} goes first {percent(odds(duel, BASELINE.id).strikes_first)} of the time",
        figure(
            [heatmap], 310, dice_axis(x, ambusher), dice_axis(y, defender), {"l": 46, "r": 8, "t": 4, "b": 44}
        ),
        [
            ["Result", "Pairs of dice", "Chance"],
            *([results[winner], str(cells), percent(chance)] for winner, cells, chance in lines),
        ],
        keys,
        f"{ambusher.name} wins towards the bottom right, and {defender.name} towards the top left.",
    )
