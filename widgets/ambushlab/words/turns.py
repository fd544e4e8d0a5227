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
    if now.turn.lost:
        return f"{name} is surprised, and loses this turn"
    return f"{name} is up"


def reminders(now: Standing) -> list[str]:
    lines = []
    if now.attacks and not (now.turn.lost or now.down):
        lines += _attack_reminders(now)
    if now.blind:
        lines.append(f"{now.turn.fighter.name} has noticed nobody yet.")
    if now.no_reactions:
        lines.append(f"No reactions yet for {names(now.no_reactions)}.")
    return lines


def _attack_reminders(now: Standing) -> list[str]:
    attacker = now.turn.fighter.row
    lines = [
        *_remarks(now, "Advantage on {}", applies=lambda swing: swing.roll.edge == "advantage"),
        *_remarks(now, "Disadvantage on {}", applies=lambda swing: swing.roll.edge == "disadvantage"),
        *_remarks(now, "A hit with {} is critical", applies=lambda swing: swing.always_critical),
    ]
    surprised = [foe for foe in now.attacks if foe.surprised]
    if attacker.surprise_attack and now.turn.round == 1 and surprised:
        lines.append(f"Surprise Attack adds {attacker.surprise_attack} {_against(now, surprised)}.")
    if attacker.pack_tactics and now.has_ally:
        lines.append("Pack Tactics: advantage if an ally is beside its target.")
    return lines


def _remarks(now: Standing, template: str, *, applies: Callable[[Swing], bool]) -> list[str]:
    """Fills the template with the attacks that it applies to. Foes who are alike in that share a line."""
    foes_by_attacks: dict[str, list[Fighter]] = {}
    for foe, swings in now.attacks.items():
        if attacks := _which_attacks(swings, applies):
            foes_by_attacks.setdefault(attacks, []).append(foe)
    return [f"{template.format(attacks)} {_against(now, foes)}." for attacks, foes in foes_by_attacks.items()]


def _against(now: Standing, foes: list[Fighter]) -> str:
    if len(foes) > 1 and len(foes) == len(now.attacks):
        return "against anyone"
    return f"against {names(foes)}"


def _which_attacks(swings: tuple[Swing, ...], applies: Callable[[Swing], bool]) -> str:
    """Such as "its attacks", "its first attack" or "its second attack (Sword)". Empty for none."""
    numbers = [number for number, swing in enumerate(swings) if applies(swing)]
    if not numbers:
        return ""
    noun = "attack" if len(numbers) == 1 else "attacks"
    if len(numbers) == len(swings):
        return f"its {noun}"
    which = f"its {listed([_ORDINALS[number] for number in numbers])} {noun}"
    weapons = list(dict.fromkeys(swings[number].attack.name or "" for number in numbers))
    has_several_weapons = len({swing.attack.name for swing in swings}) > 1
    if has_several_weapons and all(weapons):
        return f"{which} ({', '.join(weapons)})"
    return which
