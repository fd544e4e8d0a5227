"""Success against one slider."""

import textwrap
from collections.abc import Sequence

from ambushlab.charts.theme import FAINT, INK, MUTED, SIDE, Chart, Spec, axis, chance_axis, figure, label
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.scene.curves import Curve
from ambushlab.scene.dials import DIALS
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent, signed
from ambushlab.words.findings import DIAL_NAMES, SUCCESS

_LINES = [(SIDE["ambushers"], "solid", 3), (INK, "dash", 2), (MUTED, "dot", 2)]
_LABEL_GAP = 0.14


def what_if(scene: Scene, dial: str, curve: Curve, labelled: Sequence[str] = (), event: str = "") -> Chart:
    """With `labelled`, those variants alone; otherwise the scene's and the baseline, over the faint rest."""
    variants = scene.scenario.variants | scene.scenario.games
    values = list(curve)
    today = DIALS[dial](scene.scenario).value
    named = [variants[key] for key in dict.fromkeys(labelled or (scene.variant, scene.versus, BASELINE.id))]
    faint = [] if labelled else [variant for variant in scene.variants.values() if variant not in named]
    ticks = [signed(value) if dial in ("stealth", "perception") else str(value) for value in values]

    def line(variant: Variant, colour: str, dash: str, width: int) -> Spec:
        chances = [curve[value][variant.id] for value in values]
        hover = [
            f"{label(variant.name, 30)}<br>{DIAL_NAMES[dial]} {tick}: {label(percent(chance))}"
            for tick, chance in zip(ticks, chances, strict=True)
        ]
        style = {
            "mode": "lines",
            "line": {"color": colour, "dash": dash, "width": width},
            "cliponaxis": False,
        }
        return {"type": "scatter", "name": label(variant.name), "x": values, "y": chances, **style} | {
            "hoverinfo": "text",
            "hovertext": hover,
        }

    styled = list(zip(named, _LINES, strict=False))
    data = [line(variant, FAINT, "solid", 1) for variant in faint]
    data += [line(variant, *style) for variant, style in reversed(styled)]
    colours = [style[0] for _, style in styled]
    marks = {"type": "scatter", "hoverinfo": "skip", "cliponaxis": False}
    data += [
        marks
        | {
            "mode": "lines+text",
            "x": [today] * 2,
            "y": [0, 1.06],
            "text": ["", "now"],
            "textposition": "top center",
        }
        | {"line": {"color": MUTED, "width": 1}},
        marks
        | {"mode": "markers", "x": [today] * len(named), "y": [curve[today][variant.id] for variant in named]}
        | {"marker": {"color": colours, "size": 10}},
        marks
        | {"mode": "markers+text", "x": [values[-1]] * len(named), "textposition": "middle right"}
        | {
            "y": _apart([curve[values[-1]][variant.id] for variant in named]),
            "marker": {"opacity": 0, "size": 6},
        }
        | {
            "text": [_two_lines(variant.name) for variant in named],
            "textfont": {"color": colours, "size": 12},
        },
    ]
    step = -(-len(values) // 5)
    title = {"text": DIAL_NAMES[dial], "standoff": 6, "font": {"size": 13}}
    x = axis(
        values[0] - 0.2,
        values[-1] + 0.2,
        tickvals=values[::step],
        ticktext=ticks[::step],
        title=title,
        tickangle=0,
        ticklabelstandoff=5,
    )
    event = event or f"{SUCCESS[scene.success]} comes"
    first, last = (percent(curve[value][named[0].id]) for value in (values[0], values[-1]))
    ends = {"party": "for a party of {}", "monsters": "for a gang of {}"}.get(
        dial, f"at {DIAL_NAMES[dial]} {{}}"
    )
    low, high = ends.format(ticks[0]), ends.format(ticks[-1])
    return Chart(
        f"With {named[0].phrase}, {event} {first} of the time {low}, and {last} {high}",
        figure(data, 300, x, chance_axis(), {"l": 48, "r": 92, "t": 22, "b": 46}),
        [
            [DIAL_NAMES[dial], *(variant.name for variant in named + faint)],
            *(
                [tick, *(percent(curve[value][v.id]) for v in named + faint)]
                for tick, value in zip(ticks, values, strict=True)
            ),
        ],
        note="The faint lines are the other rules: tap or hover to name one." if faint else "",
    )


def _two_lines(name: str) -> str:
    return "<br>".join(label(line, 11) for line in textwrap.wrap(name, 12, max_lines=2, placeholder="…"))


def _apart(heights: list[float]) -> list[float]:
    """Nudge labels apart, keeping their order and staying on the chart."""
    order, spread = sorted(range(len(heights)), key=heights.__getitem__), list(heights)
    floor = 0.04
    for rank, index in enumerate(order):
        spread[index] = min(max(heights[index], floor), 1 - _LABEL_GAP * (len(order) - 1 - rank))
        floor = spread[index] + _LABEL_GAP
    return spread
