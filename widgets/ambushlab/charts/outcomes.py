"""How ambushes end: every variant at once, and rolled fights beside the exact odds."""

import textwrap
from collections.abc import Sequence

from ambushlab.charts.bars import Bar, bars
from ambushlab.charts.theme import MUTED, OUTCOME, Chart, Key, Spec, label
from ambushlab.rules.odds import OUTCOMES, Outcome, Outlook
from ambushlab.rules.scene import Scene, Success
from ambushlab.rules.variants import Variant
from ambushlab.words import findings, sides
from ambushlab.words.numbers import counted, percent

KEYS = tuple(Key(OUTCOME[word], word.capitalize(), findings.OUTCOME_MEANINGS[word]) for word in OUTCOMES)
_WORD: dict[Success, str] = {"clean": "clean", "strikes-first": "strike first"}


def outcome_bar(name: str, odds: Outlook, success: Success = "clean", chosen: bool = False) -> Bar:
    return Bar(
        name, f"{percent(odds.success(success))} {_WORD[success]}", list(odds.outcomes.values()), chosen
    )


def outcome_chart(title: str, rows: Sequence[Bar | str], note: str = "") -> Chart:
    table = [[row.name, *map(percent, row.chances)] for row in rows if isinstance(row, Bar)]
    return Chart(title, bars(rows, KEYS), [["Rule", *(key.name for key in KEYS)], *table], KEYS, note)


def every_variant(scene: Scene, odds: dict[str, Outlook]) -> Chart:
    def rows(variants: list[Variant]) -> list[Bar]:
        return [outcome_bar(v.name, odds[v.id], scene.success, v.id == scene.variant) for v in variants]

    variants, granted = list(scene.scenario.variants.values()), scene.scenario.rulings.ambush_granted
    earned = [variant for variant in variants if variant.rolls_stealth]
    chances = [odds[variant.id].success(scene.success) for variant in earned]
    low, high = percent(min(chances)), percent(max(chances))
    title = (
        f"{'If they stay hidden' if granted else 'Where Stealth is rolled'}, "
        f"{findings.SUCCESS[scene.success]}"
    )
    return outcome_chart(
        f"{title} comes {low if low == high else f'{low} to {high}'} of the time",
        [
            *rows([variant for variant in variants if variant.detection == "nobody"]),
            "Supposing that they stay hidden" if granted else "Stealth must earn the ambush",
            *rows(earned),
            findings.GRANTED,
            *rows([variant for variant in variants if variant.detection == "automatic"]),
        ],
        "" if granted else "To start both groups level, switch to “Suppose hidden”.",
    )


def rolled_beside_exact(odds: Outlook, rolled: Sequence[Outcome]) -> Chart:
    exact = outcome_bar("Exact odds", odds)
    if not rolled:
        return outcome_chart("Roll some fights, and watch them settle on the exact odds", [exact])
    clean, fights = rolled.count("clean"), counted(len(rolled), "fight")
    tally = Bar(f"Your {fights}", f"{clean} clean", [rolled.count(word) / len(rolled) for word in OUTCOMES])
    return outcome_chart(
        f"Clean in {clean} of {fights}; the exact chance is {percent(exact.chances[0])}", [tally, exact]
    )


def poster(scene: Scene, odds: dict[str, Outlook]) -> Spec:
    """The chart of every variant with its words drawn in, to make sense alone as a picture."""
    chart = every_variant(scene, odds)

    def wrapped(text: str, width: int) -> list[str]:
        return [label(line) for line in textwrap.wrap(text, width, max_lines=6, placeholder=" …")]

    def words(lines: list[str], y: int, shift: int, **font: object) -> Spec:
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": y, "yshift": shift, "xanchor": "left"}
        style = {"yanchor": "bottom" if y else "top", "align": "left", "showarrow": False, "font": font}
        return {"text": "<br>".join(lines), **place, **style}

    answer = wrapped("".join(findings.answer(scene, odds)), 66)
    cast = [line for part in sides.cast(scene.scenario) for line in wrapped(part, 92)]
    keys = [f'<span style="color:{key.colour}">■</span> <b>{key.name}</b>: {key.meaning}' for key in KEYS]
    top, bottom = 24 * len(answer) + 17 * len(cast) + 48, 126
    layout = chart.figure["layout"]
    notes = [
        words(answer, 1, 17 * len(cast) + 24, size=18),
        words(cast, 1, 12, color=MUTED),
        words([*keys, "", "Exact odds from Ambush Lab"], 0, -10),
    ]
    frame = {
        "margin": {"l": 28, "r": 28, "t": top, "b": bottom},
        "paper_bgcolor": "white",
        "annotations": notes,
    }
    return chart.figure | {
        "layout": layout | frame | {"width": 720, "height": layout["height"] + top + bottom}
    }
