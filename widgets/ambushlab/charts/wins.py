"""Who wins the whole fight under each rule, and what the rule is worth in extra ambushers."""

from ambushlab.charts.bars import PHONE, Bar, bars
from ambushlab.charts.theme import FAINT, SIDE, Chart, Key
from ambushlab.model.variant import Variant
from ambushlab.scene.fought import Fought
from ambushlab.text.numbers import sentences
from ambushlab.words import findings, whole_fight

_WIN, _LOSE = Key(SIDE["ambushers"], "Ambushers win"), Key(SIDE["defenders"], "Defenders win")
_UNDECIDED = Key(FAINT, "Undecided")


def wins(
    fought: Fought, variants: list[Variant], chosen: Variant | None = None, room: float = PHONE
) -> Chart:
    """`fought` holds a figure for each of the variants."""

    def bar(variant: Variant) -> Bar:
        estimate, extra = fought.estimates[variant.id], whole_fight.extra(fought.worth.get(variant.id))
        said = [estimate.written(figure) for figure in figures]
        shares = [getattr(estimate, figure) for figure in figures]
        return Bar(variant.name, said[0] + (f" ({extra})" if extra else ""), shares, variant == chosen, said)

    figures = "ambushers_win", "undecided", "defenders_win"
    ruled = [bar(variant) for variant in variants if variant.is_ruled]
    rows: list[Bar | str] = [bar(variant) for variant in variants if not variant.is_ruled]
    rows += [findings.GRANTED, *ruled] if ruled else []
    ranked = sorted((fought.estimates[variant.id] for variant in variants), key=lambda e: e.ambushers_win)
    span = dict.fromkeys(each.written("ambushers_win") for each in (ranked[0], ranked[-1]))
    hidden = "Staying hidden, the" if fought.scenario.rulings.ambush_granted else "The"
    counted = next((worth for worth in fought.worth.values() if worth.extra is not None), None)
    kind = counted and whole_fight.kind(fought.scenario, counted)
    undecided = any(estimate.undecided for estimate in ranked)
    return Chart(
        f"{hidden} ambushers win a plain exchange of blows {' to '.join(span)} of the time",
        bars(rows, [_WIN, _UNDECIDED, _LOSE], room, numbered=False),
        whole_fight.table(fought, variants),
        (_WIN, _UNDECIDED, _LOSE) if undecided else (_WIN, _LOSE),
        sentences(
            f"In brackets: how many more {kind} would win as often with no surprise rule." if kind else "",
            whole_fight.method(fought, variants),
        ),
    )
