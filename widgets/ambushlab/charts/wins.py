"""Who wins the whole fight under each rule, and what the rule is worth in extra ambushers."""

from ambushlab.charts.bars import PHONE, Bar, bars
from ambushlab.charts.theme import FAINT, SIDE, Chart, Key
from ambushlab.model.variant import Variant
from ambushlab.scene.fight_results import FightResults
from ambushlab.text.numbers import sentences
from ambushlab.words import findings, whole_fight

_WIN = Key(SIDE["ambushers"], "Ambushers win")
_UNDECIDED = Key(FAINT, "Undecided")
_LOSE = Key(SIDE["defenders"], "Defenders win")
_FIGURES = ("ambushers_win", "undecided", "defenders_win")  # one for each of those keys


def wins(
    results: FightResults, variants: list[Variant], *, chosen: Variant | None = None, room: float = PHONE
) -> Chart:
    """`results` must hold an estimate for each of the variants."""
    rows: list[Bar | str] = [_bar(results, each, chosen=chosen) for each in variants if not each.is_ruled]
    granted = [_bar(results, each, chosen=chosen) for each in variants if each.is_ruled]
    if granted:
        rows += [findings.GRANTED, *granted]
    any_undecided = any(results.estimates[variant.id].undecided for variant in variants)
    return Chart(
        title=_title(results, variants),
        figure=bars(rows, [_WIN, _UNDECIDED, _LOSE], room=room, numbered=False),
        table=whole_fight.table(results, variants),
        keys=(_WIN, _UNDECIDED, _LOSE) if any_undecided else (_WIN, _LOSE),
        note=sentences(_about_brackets(results), whole_fight.method(results, variants)),
    )


def _bar(results: FightResults, variant: Variant, *, chosen: Variant | None) -> Bar:
    estimate = results.estimates[variant.id]
    caption = estimate.written("ambushers_win")
    if worth := whole_fight.signed_worth(results.worths.get(variant.id)):
        caption += f" ({worth})"
    return Bar(
        variant.name,
        caption,
        chances=[getattr(estimate, figure) for figure in _FIGURES],
        chosen=variant == chosen,
        sampled=[estimate.written(figure) for figure in _FIGURES],
    )


def _title(results: FightResults, variants: list[Variant]) -> str:
    estimates = [results.estimates[variant.id] for variant in variants]
    estimates.sort(key=lambda estimate: estimate.ambushers_win)
    least, most = estimates[0].written("ambushers_win"), estimates[-1].written("ambushers_win")
    how_often = least if least == most else f"{least} to {most}"
    who = "Staying hidden, the ambushers" if results.scenario.rulings.ambush_granted else "The ambushers"
    return f"{who} win a plain exchange of blows {how_often} of the time"


def _about_brackets(results: FightResults) -> str:
    """Empty while no rule has a worth to show."""
    for worth in results.worths.values():
        if worth.extra is not None:
            creatures = whole_fight.counted_in(results.scenario, worth)
            return f"In brackets: how many more {creatures} would win as often with no surprise rule."
    return ""
