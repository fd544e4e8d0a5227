"""One against one: all 400 pairs of dice, each with an area that is its chance."""

from collections import Counter
from itertools import product

from ambushlab.charts.theme import INK, SIDE, Chart, Key, Spec, axis, figure, label
from ambushlab.exact.odds import odds
from ambushlab.model.creature import Creature
from ambushlab.model.dice import Roll
from ambushlab.model.scenario import Scenario
from ambushlab.model.variants import BASELINE
from ambushlab.text.numbers import percent

_FACES = range(1, 21)
_TIE_COLOUR = "#f3d98b"
_WON, _TIED, _LOST = 1, 0, -1  # for the ambusher. The heatmap's colours follow these numbers
_RESULTS = (_WON, _TIED, _LOST)


def _result(ambusher_total: int, defender_total: int) -> int:
    if ambusher_total == defender_total:
        return _TIED
    return _WON if ambusher_total > defender_total else _LOST


def _cells(ambusher: Creature, defender: Creature) -> list[list[int]]:
    """The result of every pair of dice, with a line for each face of the defender's die."""
    return [
        [
            _result(ambusher_die + ambusher.initiative, defender_die + defender.initiative)
            for ambusher_die in _FACES
        ]
        for defender_die in _FACES
    ]


def count_cells(duel: Scenario) -> tuple[int, int, int]:
    """How many pairs of dice the ambusher wins, ties and loses."""
    counts = Counter(cell for line in _cells(*duel.rows) for cell in line)
    return counts[_WON], counts[_TIED], counts[_LOST]


def duel_chances(duel: Scenario) -> tuple[float, float, float]:
    """The chances that the ambusher wins, ties and loses. An edge makes some pairs of dice likelier."""
    ambusher, defender = (Roll(row.initiative, row.initiative_roll).chances for row in duel.rows)
    chances = dict.fromkeys(_RESULTS, 0.0)
    for ambusher_total, defender_total in product(ambusher, defender):
        chances[_result(ambusher_total, defender_total)] += (
            ambusher[ambusher_total] * defender[defender_total]
        )
    return chances[_WON], chances[_TIED], chances[_LOST]


def duel_grid(duel: Scenario) -> Chart:
    ambusher, defender = duel.rows
    keys = {
        _WON: Key(SIDE["ambushers"], f"{ambusher.name} first"),
        _LOST: Key(SIDE["defenders"], f"{defender.name} first"),
        _TIED: Key(_TIE_COLOUR, "Tie"),
    }
    table = [["Result", "Pairs of dice", "Chance"]]
    for result, count, chance in zip(_RESULTS, count_cells(duel), duel_chances(duel), strict=True):
        table.append([keys[result].name, str(count), percent(chance)])
    margin = {"l": 46, "r": 8, "t": 4, "b": 44}
    return Chart(
        f"{ambusher.name} goes first {percent(odds(duel, BASELINE.id).strikes_first)} of the time",
        figure(
            [_heatmap(duel, keys)], height=310, x=_die_axis(ambusher), y=_die_axis(defender), margin=margin
        ),
        table=table,
        keys=tuple(keys.values()),
        note=f"{ambusher.name} wins towards the bottom right, and {defender.name} towards the top left.",
    )


def _heatmap(duel: Scenario, keys: dict[int, Key]) -> Spec:
    ambusher, defender = duel.rows
    cells = _cells(ambusher, defender)
    hover = [
        [
            label(f"{ambusher_die} against {defender_die}: {keys[cell].name}")
            for ambusher_die, cell in enumerate(line, 1)
        ]
        for defender_die, line in enumerate(cells, 1)
    ]
    return {
        "type": "heatmap",
        "x": _cell_borders(ambusher),
        "y": _cell_borders(defender),
        "z": cells,
        "zmin": _LOST,
        "zmax": _WON,
        "colorscale": [[0, keys[_LOST].colour], [0.5, keys[_TIED].colour], [1, keys[_WON].colour]],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "text",
        "hovertext": hover,
    }


def _cell_borders(row: Creature) -> list[float]:
    """From 0 to 1, so that each face of the die is as wide as it is likely."""
    die = Roll(0, row.initiative_roll)
    return [1 - die.at_least(face) for face in range(1, 22)]


def _die_axis(row: Creature) -> Spec:
    borders = _cell_borders(row)
    faces = [1, 5, 10, 15] if row.initiative_roll == "disadvantage" else [5, 10, 15, 20]
    middles = [(borders[face - 1] + borders[face]) / 2 for face in faces]
    title = {"text": label(f"{row.name}’s die"), "standoff": 4, "font": {"size": 13, "color": INK}}
    return axis(0, 1, tickvals=middles, ticktext=list(map(str, faces)), ticks="", tickangle=0, title=title)
