"""What a rule makes of a fight played to its end. Every figure here is sampled, and carries its margin."""

from ambushlab.model.creature import MAX_SIDE, headcount
from ambushlab.model.scenario import SIDES, Scenario, Side
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.rules.attacks import Tactics
from ambushlab.rules.turns import LAST_ROUND
from ambushlab.scene.fought import Fought
from ambushlab.text.numbers import counted, listed, sampled_mean, sentences
from ambushlab.text.tables import Table
from ambushlab.whole_fight import FIGURES, Worth, unready
from ambushlab.words import findings, sides, stakes

TACTICS: dict[Tactics, str] = {"spread": "A foe at random", "focus": "The weakest foe"}
_AIMS: dict[Tactics, str] = {"spread": "a foe at random", "focus": "the foe with the fewest hit points left"}
_NEXT_TO_NOTHING = 0.05  # of an ambusher
_NO_COUNT = {
    "certain": "The result is all but certain with the rule or without it.",
    "decisive": "The rule makes the result all but certain, so no number of ambushers is its match.",
    "within-margin": "The rule changes the chance to win by less than these fights can show.",
    "too-many": f"No number of ambushers up to {MAX_SIDE} would do as well without the rule.",
    "too-few": "The rule costs the ambushers more than losing the most numerous of them would.",
}


def why_none(scenario: Scenario) -> str:
    """Who keeps the fight from being played, if anyone does."""
    lacks: dict[str, list[str]] = {}
    for row, lack in unready(scenario):
        lacks.setdefault(lack, []).append(row.name)
    needs = (f"{lack} for {listed(names)}" for lack, names in lacks.items())
    return f"To play the fight to its end, give {', and '.join(needs)}." if lacks else ""


def winning(fought: Fought, variant: Variant) -> str:
    scenario, ruled, plain = fought.scenario, fought.estimates[variant.id], fought.estimates[BASELINE.id]
    plural = scenario.party != "ambushers" and headcount(scenario.ambushers) > 1
    wins = f"{_side(scenario, 'ambushers')} {'win' if plural else 'wins'} {ruled.written('ambushers_win')}"
    start = f"In a plain exchange of blows, with no spells or healing, {wins} of the time"
    if variant == BASELINE:
        return f"{start} with {BASELINE.phrase}."
    under = f"under {variant.phrase}{findings.given(scenario, variant).rstrip(',')}"
    return f"{start} {under}, against {plain.written('ambushers_win')} with {BASELINE.phrase}."


def fallen(fought: Fought, variant: Variant) -> Table:
    rules = list(dict.fromkeys([variant, BASELINE]))
    return [["Fallen, on average", *(rule.name for rule in rules)]] + [
        [
            f"Of {counted(headcount(fought.scenario.side(side)), side[:-1])}",
            *(fought.estimates[rule.id].written(f"{side}_down") for rule in rules),
        ]
        for side in reversed(SIDES)
    ]


def in_ambushers(scenario: Scenario, worth: Worth) -> str:
    if worth.extra is None or worth.margin is None:
        return _NO_COUNT[worth.state]
    count = sampled_mean(abs(worth.extra), worth.margin)
    if abs(worth.extra) < _NEXT_TO_NOTHING:
        return f"The rule is worth next to nothing: {count} more {kind(scenario, worth)}."
    if worth.extra < 0:
        return f"The rule costs them as much as losing {count} {kind(scenario, worth)}."
    return f"The rule is worth as much as {count} more {kind(scenario, worth)}."


def kind(scenario: Scenario, worth: Worth) -> str:
    """What the worth is counted in, such as "goblins"."""
    named = scenario.party != "ambushers" and sides.many(worth.row.name)
    return named or f"like {worth.row.name}"


def extra(worth: Worth | None) -> str:
    """For a column or a bar."""
    if worth is None or worth.extra is None or worth.margin is None:
        return ""
    sign = "" if abs(worth.extra) < _NEXT_TO_NOTHING else "+" if worth.extra > 0 else "−"
    return sign + sampled_mean(abs(worth.extra), worth.margin)


def lead(fought: Fought, variant: Variant) -> str:
    worth = fought.worth.get(variant.id)
    return sentences(winning(fought, variant), in_ambushers(fought.scenario, worth) if worth else "")


def table(fought: Fought, variants: list[Variant]) -> Table:
    def line(variant: Variant) -> list[str]:
        estimate = fought.estimates[variant.id]
        return [
            variant.name,
            *(estimate.written(figure) for figure in FIGURES if figure != "undecided"),
            extra(fought.worth.get(variant.id)) or "–",
        ]

    head = ["Rule", "Ambushers win", "Defenders win", "Ambushers down", "Defenders down", "Rounds"]
    return [[*head, "In extra ambushers"], *map(line, variants)]


def method(fought: Fought, variants: list[Variant]) -> str:
    estimates = [fought.estimates[variant.id] for variant in variants]
    played = min(estimate.fights for estimate in estimates)
    undecided = any(estimate.undecided for estimate in estimates)
    return sentences(
        f"Sampled: {played:,} {'fight' if played == 1 else 'fights'} under each rule, on the same dice, "
        f"with each attack aimed at {_AIMS[fought.tactics]}.",
        "19 times in 20, the true figure is within the ± shown.",
        f"A fight still going after round {LAST_ROUND} is undecided." if undecided else "",
        *stakes.not_counted(fought.scenario.rows),
    )


def _side(scenario: Scenario, side: Side) -> str:
    if headcount(scenario.side(side)) == 1:
        return sides.anyone(scenario, side)
    return "the party" if side == scenario.party else f"the {sides.plural(scenario)}"
