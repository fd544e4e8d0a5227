"""The chart of who wins with its words drawn in, to make sense alone as a picture."""

from math import inf

from ambushlab.charts.poster import annotation
from ambushlab.charts.theme import MUTED, Spec, wrapped
from ambushlab.charts.wins import wins
from ambushlab.model.creature import Creature
from ambushlab.model.variant import Variant
from ambushlab.scene.fought import Fought
from ambushlab.text.numbers import counted, listed, signed
from ambushlab.words.sides import row_name

_WIDTH, _MARGIN, _LINE, _HEADLINE = 720, 28, 17, 26  # pixels
_ROOM = 84  # letters across it


def wins_poster(fought: Fought, variants: list[Variant]) -> Spec:
    scenario, chart = fought.scenario, wins(fought, variants, room=inf)
    sides = {"Ambushers": scenario.ambushers, "Defenders": scenario.defenders}
    cast = [f"{side}: {'; '.join(map(_figures, rows))}." for side, rows in sides.items()]
    head = [line for part in (f"{chart.title}.", *cast) for line in wrapped(part, _ROOM)]
    keys = "   ".join(f'<span style="color:{key.colour}">■</span> <b>{key.name}</b>' for key in chart.keys)
    foot = [keys, *wrapped(chart.note, _ROOM), "No spells, healing, morale or movement. From Ambush Lab."]

    top, bottom = _HEADLINE + _LINE * len(head) + 48, _LINE * len(foot) + 30
    frame = {
        "width": _WIDTH,
        "height": chart.figure["layout"]["height"] + top + bottom,
        "margin": {"l": _MARGIN, "r": _MARGIN, "t": top, "b": bottom},
        "paper_bgcolor": "white",
        "annotations": [
            annotation(["<b>What is surprise worth?</b>"], 1, _LINE * len(head) + 20, size=22),
            annotation(head, 1, 12, color=MUTED),
            annotation(foot, 0, -10),
        ],
    }
    return chart.figure | {"layout": chart.figure["layout"] | frame}


def _figures(row: Creature) -> str:
    attacks = listed([f"{signed(each.attack_bonus)} to hit for {each.damage}" for each in row.attacks_made])
    return f"{row_name(row)}, AC {row.armor_class}, {counted(row.hit_points or 0, 'hit point')}, {attacks}"
