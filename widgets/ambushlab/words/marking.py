"""Sets a reader's run of a rule and marks it: which step first went wrong, and why."""

from collections.abc import Sequence

from ambushlab.model.creature import Creature
from ambushlab.rolled.fight import Fight, Fighter
from ambushlab.rules.stealth import hide_as_one
from ambushlab.text.numbers import listed, ordinal, signed, that_hold
from ambushlab.words import fights


def given(fight: Fight) -> list[str]:
    """All that it takes to say who is surprised."""
    traits = [f"{row.name} {trait}." for row in fight.scenario.defenders for trait in _traits(row)]
    return _rolls(fight) + traits


def _rolls(fight: Fight) -> list[str]:
    scenario = fight.scenario
    if fight.surprise_die:
        low = scenario.rulings.surprise_on
        return [f"The d6 shows {fight.surprise_die.total}, and this ambush surprises {low} times in 6."]
    rolls = {id(each.stealth): str(each.stealth.total) for each in fight.ambushers if each.stealth}
    if not rolls:
        return [f"No Stealth is compared: {fights.why_no_stealth(scenario, fight.variant)}."]
    rolled = [f"{each.name} {each.perception.total}" for each in fight.defenders if each.perception]
    passive = [f"{row.name} {scenario.passive(row)}" for row in scenario.defenders]
    if len(scenario.defenders) == 1 < len(fight.defenders):
        passive = [f"{scenario.passive(scenario.defenders[0])} each"]
    against = f"Perception rolls: {listed(rolled)}." if rolled else f"Passive Perception: {listed(passive)}."
    return [f"The ambushers’ Stealth comes to {listed(list(rolls.values()))}.", against]


def _traits(row: Creature) -> list[str]:
    return that_hold(
        {
            "has the Alert feat": row.alert,
            "is asleep": row.asleep,
            "is forewarned": row.has_warning,
            "is looking out": row.looking_out,
        }
    )


def acting_order(fight: Fight) -> list[list[Fighter]]:
    """Each roll's creatures, in the order in which they first act."""
    acting = list(dict.fromkeys(turn.fighter for turn in fight.turns if not turn.lost))
    return sorted(fights.sharing_a_roll(fight), key=lambda group: min(map(acting.index, group)))


def to_mark(fight: Fight) -> set[Fighter]:
    return {each for each in fight.defenders if fights.is_caught(fight.variant, each)}


def first_mistake(fight: Fight, marked: set[Fighter], order: Sequence[list[Fighter]]) -> str:
    word, right_marks, right = fights.caught_as(fight.variant), to_mark(fight), acting_order(fight)
    for each in fight.defenders if word else ():
        if (each in right_marks) != (each in marked):
            truth = f"is {word}" if each in right_marks else f"is not {word}"
            return f"{each.name} {truth}. {fights.why_surprised(fight, each)}.{_lowest(fight, each)}"
    if len(order) < len(right):
        return "Your marks are right. Now put everyone in order." if word else "Put everyone in order first."
    for place, (yours, true) in enumerate(zip(order, right, strict=True), 1):
        if yours != true:
            return f"{fights.together(true)} should be {ordinal(place)}. {_why(fight, true, yours)}"
    return ""


def _lowest(fight: Fight, defender: Fighter) -> str:
    """The total to look at, where one alone decides."""
    totals = [each.stealth.total for each in fight.ambushers if each.stealth]
    decides = len(set(totals)) > 1 and not hide_as_one(fight.variant)
    exempt = fights.exception(fight.variant, defender.row)
    return f" The lowest Stealth total is {min(totals)}." if decides and not exempt else ""


def _why(fight: Fight, earlier: list[Fighter], later: list[Fighter]) -> str:
    if fight.order.index(later[0]) < fight.order.index(earlier[0]):
        name = fights.together(later)
        if not later[0].surprised:
            return f"{name} hangs back, and joins in round 2."
        fate = "loses the turn in round 1" if fight.variant.delay == "lost-turn" else "sits out round 1"
        return f"{name} is ahead on initiative, but is surprised, and so {fate}."
    return f"{_total(fight, earlier)} {_total(fight, later)}"


def _total(fight: Fight, group: list[Fighter]) -> str:
    thrown, notes = group[0].initiative, fights.initiative_notes(fight, group[0])
    reasons = f" ({', '.join(notes)})" if notes else ""
    added = thrown.total - thrown.kept
    total = f"{thrown.kept} {signed(added)} = {thrown.total}" if added else str(thrown.total)
    return f"{fights.together(group)} has {total}{reasons}."
