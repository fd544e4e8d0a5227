"""What to say as a turn comes up."""

from ambushlab.prep.standing import Standing
from ambushlab.text.numbers import that_hold
from ambushlab.words.fights import names


def headline(now: Standing) -> str:
    name = now.turn.fighter.name
    if now.down:
        return f"{name} is down"
    return f"{name} is surprised, and loses this turn" if now.turn.lost else f"{name} is up"


def reminders(now: Standing) -> list[str]:
    lines = [] if now.turn.lost or now.down or not now.first_attack else _attacking(now)
    lines += [f"{now.turn.fighter.name} has noticed nobody yet."] if now.blind else []
    return lines + ([f"No reactions yet for {names(now.no_reactions)}."] if now.no_reactions else [])


def _attacking(now: Standing) -> list[str]:
    first, later, row = now.first_attack, now.later_attacks, now.turn.fighter.row
    groups = {}
    for edge in "advantage", "disadvantage":
        has = {foe: (first[foe].roll.edge == edge, later[foe].roll.edge == edge) for foe in first}
        for attacks, pattern in ("its attacks", (True, True)), ("its first attack", (True, False)):
            groups[f"{edge.capitalize()} on {attacks} against"] = [
                foe for foe in first if has[foe] == pattern
            ]
        groups[f"{edge.capitalize()} after its first attack against"] = [
            f for f in first if has[f] == (False, True)
        ]
    groups["Any hit is critical against"] = [foe for foe in later if later[foe].always_critical]
    groups["Its first attack is critical if it hits"] = [
        foe for foe in first if first[foe].always_critical and not later[foe].always_critical
    ]
    opening = [foe for foe in first if foe.surprised and now.turn.round == 1 and row.surprise_attack]
    groups[f"Surprise Attack adds {row.surprise_attack} against"] = opening
    lines = [
        f"{words} {'anyone' if len(foes) == len(first) > 1 else names(foes)}."
        for words, foes in groups.items()
        if foes
    ]
    return lines + that_hold({"Pack Tactics: advantage if an ally is beside its target.": row.pack_tactics})
