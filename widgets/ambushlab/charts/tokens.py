"""A creature's token: a simple figure on its side's colour. Ambushers are six-sided, defenders round."""

from functools import cache
from urllib.parse import quote

from ambushlab.charts.theme import SIDE, Spec
from ambushlab.model.creature import CLASSES, Creature
from ambushlab.model.scenario import Scenario, Side
from ambushlab.scene.kinds import kind_in

SIZE = 28  # pixels
# Each is drawn white in a square of 24. Where a path crosses itself, it leaves a hole.
_FIGURES = {
    "goblin": (
        "M2.5 8l5.5 1.5a4.6 4.6 0 0 1 8 0L21.5 8 17 13c-.4 3-2.3 5.3-5 5.3S7.4 16 7 13zM8.7 11l2.4 1-1.8.9z"
        "M15.3 11l-2.4 1 1.8.9zM9.5 14.7h5L12 16.3z"
    ),
    "wolf": (
        "M6.2 4.8L10 8h4l3.8-3.2.7 8.2-3.7 3-1.3 3.8h-3L9.2 16l-3.7-3zM8.2 11l2.8 1.2-1.8.9z"
        "M15.8 11L13 12.2l1.8.9zM10.8 17h2.4L12 18.5z"
    ),
    "brute": (
        "M5.5 4.5L9 8h6l3.5-3.5-.8 6.5-.7 5-3 3h-4l-3-3-.7-5zM8.5 11l2.6 1-2.1 1zM15.5 11l-2.6 1 2.1 1z"
        "M9.3 14.5l1.2 1h3l1.2-1-.5 2.5H9.8z"
    ),
    "hood": (
        "M12 3.8c3.5 2 5.5 5.5 5.3 10.2l1.2 3.8-6.5 2-6.5-2L6.7 14C6.5 9.3 8.5 5.8 12 3.8z"
        "M12 8.5c-2 1-3 2.5-3 4.5l3 3.3 3-3.3c0-2-1-3.5-3-4.5z"
    ),
    "chest": ("M5 11c0-2.5 1.5-4 3.5-4h7c2 0 3.5 1.5 3.5 4zM5 12h14v5.5H5zM10.8 12h2.4v2.8h-2.4z"),
    "hero": (
        "M12 3.8c3.6.8 5.7 3.2 5.7 7v6.7L12 20l-5.7-2.5v-6.7c0-3.8 2.1-6.2 5.7-7zM8 10.5v2h3v5h2v-5h3v-2z"
    ),
    "sleeper": (
        "M4.3 14.5a2.2 2.2 0 1 0 4.4 0 2.2 2.2 0 1 0-4.4 0zM9.5 13H17c1.7 0 2.7 1.2 2.7 3.7H9.5z"
        "M11 4.8h5v1.3L13 9.5h3.2v1.3h-5.4V9.5l3-3.4H11z"
    ),
}
_FIGURE_OF_KIND = {
    **dict.fromkeys(("goblin", "kobold"), "goblin"),
    **dict.fromkeys(("wolf", "beast"), "wolf"),
    **dict.fromkeys(("humanoid", *CLASSES), "hood"),
    "mimic": "chest",
}
_BACKGROUNDS = {
    "ambushers": '<path d="M12 0l11 6v12l-11 6-11-6V6z"',
    "defenders": '<circle cx="12" cy="12" r="11.5"',
}


def figure_of(scenario: Scenario, side: Side, row: Creature) -> str:
    """The name of the drawing on this row's token."""
    if side == "defenders" and row.asleep:
        return "sleeper"
    if side == scenario.party:
        return "hero"
    kind = row.kind or kind_in(row.name) or ""  # a row made in Python may have none
    return _FIGURE_OF_KIND.get(kind, "brute")


@cache
def svg(figure: str, side: Side) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" class="al-token" aria-hidden="true">'
        f'{_BACKGROUNDS[side]} fill="{SIDE[side]}"/>'
        f'<path d="{_FIGURES[figure]}" fill="white" fill-rule="evenodd"/></svg>'
    )


def image(scenario: Scenario, side: Side, *, row: Creature, x: float, y: float) -> Spec:
    """A token for a chart whose y axis counts pixels. Its height alone sets its size, at any width."""
    place = {"x": x, "y": y, "xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle"}
    return {
        "source": _data_url(figure_of(scenario, side, row=row), side),
        **place,
        "sizex": 20,
        "sizey": SIZE,
    }


@cache
def _data_url(figure: str, side: Side) -> str:
    return f"data:image/svg+xml,{quote(svg(figure, side))}"
