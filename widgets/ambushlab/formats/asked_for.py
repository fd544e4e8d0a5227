"""What a GM types to add to a side: "five wolves", "wolf x5" or "Rogue, level 3"."""

import re
from typing import NamedTuple

from ambushlab.formats import bestiary, characters, monster_rows
from ambushlab.model.creature import Creature
from ambushlab.text.numbers import spelt

_NUMBERS = {spelt(number): number for number in range(1, 13)} | {"a": 1, "an": 1, "a dozen": 12, "twenty": 20}
_HOW_MANY = re.compile(rf"(a dozen|{'|'.join(_NUMBERS)}|[1-9][0-9]?) ?[x×]? (.+)|(.+?) ?[x×] ?([1-9][0-9]?)")
_LEVEL = re.compile(r"(?:level|lvl)? ?([0-9]{1,2})(?:st|nd|rd|th)?(?:[ -]level)?")


class Offer(NamedTuple):
    title: str
    row: Creature
    how_many: int  # may be more than a side holds

    @property
    def label(self) -> str:
        return self.title if self.how_many == 1 else f"{self.title} ×{self.how_many}"


def offers(typed: str, level: int = 1, most: int = 5) -> tuple[list[Offer], int]:
    """The likeliest few, and how many more there are."""
    text, count = " ".join(typed.lower().split()), 1
    if character := _character(text, level):
        return [character], 0
    if found := _HOW_MANY.fullmatch(text):
        text, number = found[2] or found[3], found[1] or found[4]
        count = _NUMBERS.get(number) or int(number)
    monsters = bestiary.search(text) if text else []
    shown = [Offer(monster.dated, monster_rows.row_of(monster), count) for monster in monsters[:most]]
    return shown, len(monsters) - len(shown)


def _character(text: str, level: int) -> Offer | None:
    stated = _LEVEL.search(text)
    name = _LEVEL.sub("", text, count=1).strip(" ,").capitalize()
    level = int(stated[1]) if stated else level
    if (
        name not in characters.CLASSES
        or level not in characters.LEVELS
        or (not stated and bestiary.find(name))
    ):
        return None
    return Offer(f"{name}, level {level}", characters.typical(name, level), 1)
