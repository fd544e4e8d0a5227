"""What both editions' stat blocks are read into."""

import re
from dataclasses import dataclass, field

from ambushlab.model.creature import MONSTER_TYPES

from .attack import Attack, read_attacks

DARK_SENSES = re.compile("darkvision|blindsight|tremorsense|truesight", re.IGNORECASE)


@dataclass
class StatBlock:
    name: str
    srd: str
    type: str
    figures: dict[str, int | str]
    darkvision: bool
    traits: dict[str, str]  # name to text, bonus actions too
    actions: dict[str, str]
    multiattack: list[list[str]]  # each way to spend a turn, as the names of its actions
    legendary: bool
    ranged_multiattack: list[list[str]] | None = None  # where it differs at range
    remarks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # what its traits and actions do not show

    @property
    def attacks(self) -> list[Attack]:
        return [
            way for name, text in self.actions.items() for way in read_attacks(self.name, name, text=text)
        ]


def creature_type(line: str) -> str:
    """From a line such as "Medium Swarm of Tiny Beasts"."""
    return expect("|".join(MONSTER_TYPES), line.lower().replace("monstrosities", "monstrosity"))[0]


def expect(pattern: str, text: str) -> re.Match[str]:
    found = re.search(pattern, text)
    if found is None:
        raise ValueError(f"Expected {pattern!r} in: {text}")
    return found
