"""The chart of every variant with its words drawn in, to make sense alone as a picture."""

from math import inf

from ambushlab.charts.outcomes import KEYS, every_variant
from ambushlab.charts.theme import MUTED, Spec, breadth, wrapped
from ambushlab.exact.odds import Outlook
from ambushlab.scene.scene import Scene
from ambushlab.words import findings, sides
from ambushlab.words.variants import house_rules

_MARGIN, _LETTER, _LINE, _HEADLINE = 28, 7.4, 17, 24  # pixels
_ROOM, _FIGURE = 89.7, 24  # letters: across the picture, and after a bar's name


def poster(scene: Scene, odds: dict[str, Outlook]) -> Spec:
    """No name is cut: the picture grows to hold them."""
    scenario, chart = scene.scenario, every_variant(scene, odds, room=inf)
    room = max(_ROOM, *(breadth(variant.name) + _FIGURE for variant in scenario.variants.values()))
    answer = wrapped("".join(findings.answer(scene, odds)) + findings.comparison(scene, odds), room * 13 / 18)
    cast = [line for part in sides.cast(scenario) for line in wrapped(part, room)]
    foot = [f'<span style="color:{key.colour}">■</span> <b>{key.name}</b>: {key.meaning}' for key in KEYS]
    foot += [line for rule in house_rules(scenario) for line in ["", *wrapped(rule, room)]]
    foot += ["", "Exact odds from Ambush Lab"]

    top, bottom = _HEADLINE * len(answer) + _LINE * len(cast) + 48, _LINE * len(foot) + 24
    frame = {
        "width": round(room * _LETTER) + 2 * _MARGIN,
        "height": chart.figure["layout"]["height"] + top + bottom,
        "margin": {"l": _MARGIN, "r": _MARGIN, "t": top, "b": bottom},
        "paper_bgcolor": "white",
        "annotations": [
            annotation(answer, 1, _LINE * len(cast) + _HEADLINE, size=18),
            annotation(cast, 1, 12, color=MUTED),
            annotation(foot, 0, -10),
        ],
    }
    return chart.figure | {"layout": chart.figure["layout"] | frame}


def annotation(lines: list[str], y: int, shift: int, **font: object) -> Spec:
    """Above the bars with a `y` of 1, and below them with 0."""
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": y, "yshift": shift, "xanchor": "left"}
    style = {"yanchor": "bottom" if y else "top", "align": "left", "showarrow": False, "font": font}
    return {"text": "<br>".join(lines), **place, **style}
