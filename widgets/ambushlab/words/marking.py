"""Marks a reader's run of a rule, and says which step first went wrong, and why."""

from collections.abc import Sequence

from ambushlab.rules.fight import Fight, Fighter
from ambushlab.text.numbers import signed
from ambushlab.words import fights


def acting_order(fight: Fight) -> list[list[Fighter]]:
    """Each roll's creatures, in the order in which they first act."""
    acting = list(dict.fromkeys(turn.fighter for turn in fight.turns if not turn.lost))
    return sorted(fights.sharing_a_roll(fight), key=lambda group: acting.index(group[0]))


def first_mistake(fight: Fight, surprised: set[Fighter], order: Sequence[list[Fighter]]) -> str:
    for each in fight.defenders:
        if each.surprised != (each in surprised):
            truth = "is surprised" if each.surprised else "is not surprised"
            return f"Step 1: {each.name} {truth}. {fights.why_surprised(fight, each)}."
    right = acting_order(fight)
    if len(order) < len(right):
        return "Step 2: put everyone in order first."
    for yours, true in zip(order, right, strict=True):
        if yours != true:
            earlier, later = fights.together(true), fights.together(yours)
            return f"Step 2: {earlier} acts before {later}. {_why(fight, true, yours)}"
    return ""


def _why(fight: Fight, earlier: list[Fighter], later: list[Fighter]) -> str:
    if fight.order.index(later[0]) < fight.order.index(earlier[0]):
        name = fights.together(later)
        if not later[0].surprised:
            return f"{name} hangs back, and joins in round 2."
        fate = (
            "loses the turn in round 1" if fight.variant.delay == "lost-turn" else "sits out the free round"
        )
        return f"{name} rolled higher, but is surprised, and so {fate}."
    return f"{_total(fight, earlier)} {_total(fight, later)}"


def _total(fight: Fight, group: list[Fighter]) -> str:
    thrown, notes = group[0].initiative, fights.initiative_notes(fight, group[0])
    reasons = f" ({', '.join(notes)})" if notes else ""
    added = signed(thrown.total - thrown.kept)
    return f"{fights.together(group)} has {thrown.kept} {added} = {thrown.total}{reasons}."
