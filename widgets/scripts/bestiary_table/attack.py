"""Reads the attack line, which both editions word alike, and checks its dice against the printed averages."""

import re
from dataclasses import dataclass

# "7 (1d8 + 3) piercing damage", or a flat "1 piercing damage".
DAMAGE = r"(\d+)(?: \((\d+d\d+(?: ?[+-] ?\d+)?)\))? (?:\w+ (?:or \w+ )?)?damage"
LINE = re.compile(
    r"(?P<ways>Melee or Ranged|Melee|Ranged)[\w ]*: ?(?P<bonus>[+-]\d+).*?Hit: (?P<hit>.*)", re.DOTALL
)
# The other grip of a versatile weapon, a swarm at half strength, a charge: the first figure stands.
ALTERNATIVE = re.compile(rf"(?:,? or |—or |, | in melee or ){DAMAGE}([^,.—]*)")
ALWAYS_ADDED = re.compile(rf"[, —]+plus {DAMAGE}(?! if)")
WITH_ADVANTAGE = re.compile(rf", plus {DAMAGE} if the attack roll had Advantage")
SAVE = re.compile(rf"DC (\d+) Constitution saving throw(, taking| or take) {DAMAGE}")


@dataclass(frozen=True)
class Damage:
    dice: str = ""  # "1d6+4+5d6"
    printed: int = 0  # the sum of the averages printed beside them


@dataclass(frozen=True)
class Attack:
    name: str
    ranged: bool
    bonus: int
    hit: Damage  # what every hit deals
    with_advantage: Damage
    on_failed_save: Damage
    save_dc: int
    save_half: bool
    two_handed: str  # the weapon's dice in two hands, if it is versatile
    rest: str  # what the hit's text says beyond all these


def read_attacks(monster: str, name: str, text: str) -> list[Attack]:
    """An action as a melee attack, a ranged one or both. Empty if it has no attack roll."""
    if "Hit:" not in text:
        return []
    line = LINE.match(text)
    if line is None:
        raise ValueError(f"Attack not understood: {text}")
    return [
        _attack(monster, name, ranged=way == "Ranged", bonus=int(line["bonus"]), text=line["hit"])
        for way in line["ways"].split(" or ")
    ]


def _average(dice: str) -> int:
    """As a stat block prints it: each roll's average rounded down."""
    rolls = sum(int(count) * (int(sides) + 1) // 2 for count, sides in re.findall(r"(\d+)d(\d+)", dice))
    without_rolls = re.sub(r"\+?\d+d\d+", "", dice)
    return rolls + sum(map(int, re.findall(r"[+-]?\d+", without_rolls)))


def _attack(monster: str, name: str, *, ranged: bool, bonus: int, text: str) -> Attack:
    """Reads the text after "Hit:" from its start, taking off each piece of damage that it understands."""

    def damage(printed: str, rolled: str | None) -> Damage:
        dice = (rolled or printed).replace(" ", "")
        if int(printed) != _average(dice):
            raise ValueError(f"{monster}'s {name}: {dice} does not average the printed {printed}")
        return Damage(dice, int(printed))

    parts = []  # of what every hit deals
    with_advantage = Damage()
    two_handed = ""
    stronger_alternatives = []  # the model cannot hold these
    if first := re.match(DAMAGE, text):
        parts.append(damage(first[1], first[2]))
        text = text[first.end() :]
    elif text[0].isdigit():
        raise ValueError(f"Damage not understood: {text}")
    while other := ALTERNATIVE.match(text):
        instead, when = damage(other[1], other[2]), other[3]
        if "at range" in when:
            if ranged:
                parts[0] = instead
        elif "two hands" in when:
            two_handed = instead.dice
        elif "had Advantage" in when:
            with_advantage = _more_dice(parts[0], instead)
        elif instead.printed > parts[0].printed:
            stronger_alternatives.append(other[0])
        text = text[other.end() :]
    while more := ALWAYS_ADDED.match(text):
        parts.append(damage(more[1], more[2]))
        text = text[more.end() :]
    if more := WITH_ADVANTAGE.match(text):
        with_advantage = damage(more[1], more[2])
        text = text[more.end() :]
    save = SAVE.search(text)
    return Attack(
        name=name,
        ranged=ranged,
        bonus=bonus,
        hit=Damage("+".join(part.dice for part in parts), sum(part.printed for part in parts)),
        with_advantage=with_advantage,
        on_failed_save=damage(save[3], save[4]) if save else Damage(),
        save_dc=int(save[1]) if save else 0,
        save_half=save is None or "half as much" in text,
        two_handed=two_handed,
        rest=" ".join([*stronger_alternatives, SAVE.sub("", text, count=1)]),
    )


def _more_dice(plain: Damage, stronger: Damage) -> Damage:
    """What 4d6+4 adds to 2d6+4."""
    few, _, die = plain.dice.partition("d")
    many, _, same_die = stronger.dice.partition("d")
    if die != same_die:
        raise ValueError(f"{stronger.dice} is not {plain.dice} with more dice")
    sides = re.split("[+-]", die)[0]
    return Damage(f"{int(many) - int(few)}d{sides}", stronger.printed - plain.printed)
