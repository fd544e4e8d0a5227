"""What a rule makes of a fight played to its end. Every figure here is sampled, and carries its margin."""

from ambushlab.model.creature import MAX_SIDE, headcount
from ambushlab.model.scenario import SIDES, Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.rules.attacks import Tactics
from ambushlab.rules.turns import LAST_ROUND
from ambushlab.scene.fight_results import FightResults
from ambushlab.text.numbers import counted, listed, sampled_mean, sentences
from ambushlab.text.tables import Table
from ambushlab.whole_fight import Worth, unready
from ambushlab.words import findings, sides, stakes

TACTICS: dict[Tactics, str] = {"spread": "A foe at random", "focus": "The weakest foe"}
_AIMS: dict[Tactics, str] = {"spread": "a foe at random", "focus": "the foe with the fewest hit points left"}
_COLUMNS = {
    "ambushers_win": "Ambushers win",
    "defenders_win": "Defenders win",
    "ambushers_down": "Ambushers down",
    "defenders_down": "Defenders down",
    "rounds": "Rounds",
}
_NEXT_TO_NOTHING = 0.05  # of an ambusher
_WHY_NO_NUMBER = {
    "certain": "The result is all but certain with the rule or without it.",
    "decisive": "The rule makes the result all but certain, so no number of ambushers is its match.",
    "within-margin": "The rule changes the chance to win by less than these fights can show.",
    "too-many": f"No number of ambushers up to {MAX_SIDE} would do as well without the rule.",
    "too-few": "The rule costs the ambushers more than losing the most numerous of them would.",
}


def why_none(scenario: Scenario) -> str:
    """Who keeps the fight from being played, if anyone does."""
    names_by_lack: dict[str, list[str]] = {}
    for row, lack in unready(scenario):
        names_by_lack.setdefault(lack, []).append(row.name)
    if not names_by_lack:
        return ""
    needs = [f"{lack} for {listed(names)}" for lack, names in names_by_lack.items()]
    return f"To play the fight to its end, give {', and '.join(needs)}."


def lead(results: FightResults, variant: Variant) -> str:
    """How often the ambushers win under the rule and, once that is known, what it is worth."""
    worth = results.worths.get(variant.id)
    return sentences(_winning(results, variant), _in_ambushers(results.scenario, worth) if worth else "")


def _winning(results: FightResults, variant: Variant) -> str:
    scenario = results.scenario
    with_rule = results.estimates[variant.id].written("ambushers_win")
    without_rule = results.estimates[BASELINE.id].written("ambushers_win")
    wins = f"{_ambushers_win(scenario)} {with_rule} of the time"
    start = f"In a plain exchange of blows, with no spells or healing, {wins}"
    if variant == BASELINE:
        return f"{start} with {BASELINE.phrase}."
    under = f"under {variant.phrase}{findings.given(scenario, variant).rstrip(',')}"
    return f"{start} {under}, against {without_rule} with {BASELINE.phrase}."


def _ambushers_win(scenario: Scenario) -> str:
    """Such as "the goblins win" or "the party wins"."""
    if headcount(scenario.ambushers) == 1:
        return f"{sides.anyone(scenario, 'ambushers')} wins"
    if scenario.party == "ambushers":
        return "the party wins"
    return f"the {sides.plural(scenario)} win"


def _in_ambushers(scenario: Scenario, worth: Worth) -> str:
    if worth.extra is None or worth.margin is None:
        return _WHY_NO_NUMBER[worth.state]
    count = sampled_mean(abs(worth.extra), worth.margin)
    creatures = counted_in(scenario, worth)
    if abs(worth.extra) < _NEXT_TO_NOTHING:
        return f"The rule is worth next to nothing: {count} more {creatures}."
    if worth.extra < 0:
        return f"The rule costs them as much as losing {count} {creatures}."
    return f"The rule is worth as much as {count} more {creatures}."


def counted_in(scenario: Scenario, worth: Worth) -> str:
    """What the worth is counted in, such as "goblins" or "like Mira"."""
    plural = sides.many(worth.row.name)
    if plural and scenario.party != "ambushers":
        return plural
    return f"like {worth.row.name}"


def signed_worth(worth: Worth | None) -> str:
    """The worth as a bare number for a column or a bar, or nothing if it has none."""
    if worth is None or worth.extra is None or worth.margin is None:
        return ""
    count = sampled_mean(abs(worth.extra), worth.margin)
    if abs(worth.extra) < _NEXT_TO_NOTHING:
        return count
    return f"+{count}" if worth.extra > 0 else f"−{count}"


def fallen(results: FightResults, variant: Variant) -> Table:
    """How many fall on each side, with the rule and without."""
    rules = list(dict.fromkeys([variant, BASELINE]))
    lines = [["Fallen, on average", *(rule.name for rule in rules)]]
    for side in reversed(SIDES):
        everyone = counted(headcount(results.scenario.side(side)), side.removesuffix("s"))
        down = [results.estimates[rule.id].written(f"{side}_down") for rule in rules]
        lines.append([f"Of {everyone}", *down])
    return lines


def table(results: FightResults, variants: list[Variant]) -> Table:
    lines = [["Rule", *_COLUMNS.values(), "In extra ambushers"]]
    for variant in variants:
        figures = [results.estimates[variant.id].written(figure) for figure in _COLUMNS]
        worth = signed_worth(results.worths.get(variant.id))
        lines.append([variant.name, *figures, worth or "–"])
    return lines


def method(results: FightResults, variants: list[Variant]) -> str:
    """The note under the figures, on how they were sampled."""
    estimates = [results.estimates[variant.id] for variant in variants]
    played = min(estimate.fights for estimate in estimates)
    undecided = any(estimate.undecided for estimate in estimates)
    return sentences(
        f"Sampled: {played:,} {'fight' if played == 1 else 'fights'} under each rule, on the same dice, "
        f"with each attack aimed at {_AIMS[results.simulator.tactics]}.",
        "19 times in 20, the true figure is within the ± shown.",
        f"A fight still going after round {LAST_ROUND} is undecided." if undecided else "",
        *stakes.not_counted(results.scenario.rows),
    )
