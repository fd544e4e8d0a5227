"""What each variant costs in dice and comparisons, and how often it gives a blind turn."""

from collections.abc import Sequence

from ipywidgets import Widget

from ambushlab.exact.effort import effort
from ambushlab.panels.kit.layout import text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import Markup, joined, table, tag
from ambushlab.scene.curves import remembered_outlooks
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import counted, percent

_TERMS = {
    "Dice: ": (
        "the d20s rolled before the first turn, on average, with both dice of advantage but no roll-offs."
    ),
    "Comparisons: ": "Stealth totals checked against a passive Perception or the number needed to hide.",
    "Blind turn: ": "the highest initiative belongs to a defender who has noticed nothing.",
}


def at_the_table(live: Live[Scene]) -> Widget:
    def write(scene: Scene) -> str:
        work = effort(scene.scenario, scene.variant)
        asked = f"you roll {round(work.dice, 1):g} dice and make {counted(work.comparisons, 'comparison')}"
        title = f"With {scene.scenario.variant(scene.variant).phrase} {asked} before the first turn"
        return joined([tag("h3", title), work_table(scene, list(scene.scenario.variants))])

    return text(live, write)


def work_table(scene: Scene, variants: Sequence[str]) -> Markup:
    scenario, odds = scene.scenario, remembered_outlooks(scene.scenario)
    rows = [["Rule", "Dice", "Comparisons", "Blind turn"]]
    for key in variants:
        work = effort(scenario, key)
        rows.append(
            [
                scenario.variant(key).name,
                f"{round(work.dice, 1):g}",
                str(work.comparisons),
                percent(odds[key].blind_turn),
            ]
        )
    return joined(
        [
            table(rows, variants.index(scene.variant)),
            *(tag("p.al-note", tag("b", term), meaning) for term, meaning in _TERMS.items()),
        ]
    )
