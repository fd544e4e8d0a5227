"""What both editions' stat blocks are read into, and the attack line that they word alike."""

import re
from dataclasses import dataclass, field

# "7 (1d8 + 3) piercing damage", or a flat "1 piercing damage".
DAMAGE = r"(\d+)(?: \((\d+d\d+(?: ?[+-] ?\d+)?)\))? (?:\w+ (?:or \w+ )?)?damage"
# The other grip of a versatile weapon, a swarm at half strength, a charge: the first figure stands.
ALTERNATIVE = re.compile(rf"(?:,? or |—or |, | in melee or ){DAMAGE}([^,.—]*)")
ALWAYS_ADDED = re.compile(rf"[, —]+plus {DAMAGE}(?! if)")


@dataclass(frozen=True)
class Attack:
    name: str
    melee: bool
    bonus: int
    damage: str  # what every hit deals: "1d6+4+5d6"
    average: int  # of that damage, as printed
    stronger: str  # when a hit deals more instead: "if used with two hands"
    rider: str  # the rest of the hit's text


@dataclass
class StatBlock:
    name: str
    srd: str
    figures: dict[str, int | str]
    traits: dict[str, str]  # name to text, bonus actions too
    actions: dict[str, str]
    multiattack: list[list[str]]  # each way to spend a turn, as the names of its actions
    legendary: bool
    remarks: list[str] = field(default_factory=list)


def expect(pattern: str, text: str) -> re.Match[str]:
    found = re.search(pattern, text)
    if found is None:
        raise ValueError(f"Expected {pattern!r} in: {text}")
    return found


def read_attack(name: str, text: str) -> Attack | None:
    """The action as an attack, if it rolls to hit and a hit always deals damage."""
    line = re.match(rf"(Melee|Ranged)[\w ]*: ?([+-]\d+).*?Hit: {DAMAGE}(.*)", text, re.DOTALL)
    if line is None:
        if re.search(r"Hit: ?\d", text):
            raise ValueError(f"Attack not understood: {text}")
        return None
    reach, bonus, average, dice, rest = line.groups()
    parts = [(int(average), dice or average)]
    stronger = ""
    while other := ALTERNATIVE.match(rest):
        if int(other[1]) > int(average):
            stronger = other[3].strip()
        rest = rest[other.end() :]
    while more := ALWAYS_ADDED.match(rest):
        parts.append((int(more[1]), more[2] or more[1]))
        rest = rest[more.end() :]
    damage = "+".join(dice for _, dice in parts).replace(" ", "")
    return Attack(name, reach == "Melee", int(bonus), damage, sum(mean for mean, _ in parts), stronger, rest)
