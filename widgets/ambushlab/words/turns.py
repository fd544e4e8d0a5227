"""What to say as a turn comes up."""

from collections.abc import Callable

from ambushlab.prep.standing import Standing
from ambushlab.rolled.fight import Fighter
from ambushlab.rules.attacks import Swing
from ambushlab.text.numbers import listed
from ambushlab.words.fights import names

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def headline(now: Standing) -> str:
    name = now.turn.fighter.name
    if now.down:
        return f"{name} is down"
    return f"{name} is surprised, and loses this turn" if now.turn.lost else f"{name} is up"


def reminders(now: Standing) -> list[str]:
    lines = []
    if now.attacks and not (now.turn.lost or now.down):
        lines += _attacking(now)
    if now.blind:
        lines.append(f"{now.turn.fighter.name} has noticed nobody yet.")
    if now.no_reactions:
        lines.append(f"No reactions yet for {names(now.no_reactions)}.")
    return lines


def _attacking(now: Standing) -> list[str]:
    attacker = now.turn.fighter.row
    foes_by_remark: dict[str, list[Fighter]] = {}

    def remark(words: str, holds: Callable[[Swing], bool]) -> None:
        for foe, turn in now.attacks.items():
            if which := _which_attacks(turn, holds):
                foes_by_remark.setdefault(words.format(which), []).append(foe)

    remark("Advantage on {} against", lambda swing: swing.roll.edge == "advantage")
    remark("Disadvantage on {} against", lambda swing: swing.roll.edge == "disadvantage")
    remark("A hit with {} is critical against", lambda swing: swing.always_critical)
    if attacker.surprise_attack and now.turn.round == 1:
        surprised = [foe for foe in now.attacks if foe.surprised]
        foes_by_remark[f"Surprise Attack adds {attacker.surprise_attack} against"] = surprised

    lines = [
        f"{words} {'anyone' if len(foes) == len(now.attacks) > 1 else names(foes)}."
        for words, foes in foes_by_remark.items()
        if foes
    ]
    if attacker.pack_tactics and now.has_ally:
        lines.append("Pack Tactics: advantage if an ally is beside its target.")
    return lines


def _which_attacks(turn: tuple[Swing, ...], holds: Callable[[Swing], bool]) -> str:
    """Such as "its attacks", "its first attack" or "its second attack (Sword)". Empty for none."""
    numbers = [number for number, swing in enumerate(turn) if holds(swing)]
    if not numbers:
        return ""
    if len(numbers) == len(turn):
        return "its attack" if len(turn) == 1 else "its attacks"
    which = f"its {listed([_ORDINALS[number] for number in numbers])} attack{'s' if len(numbers) > 1 else ''}"
    weapons = list(dict.fromkeys(turn[number].attack.name or "" for number in numbers))
    has_several_weapons = len({swing.attack.name for swing in turn}) > 1
    return f"{which} ({', '.join(weapons)})" if has_several_weapons and all(weapons) else which
