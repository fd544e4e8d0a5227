"""Damage dice as people type them. The text is parsed by a grammar and never evaluated."""

import re

from attrs import frozen

from ambushlab.rules.checks import ScenarioError, shown

MAX_LENGTH, MAX_DICE, MAX_SIDES, MAX_BONUS = 100, 100, 100, 9999

# damage = term, then any number of signed terms;  term = [N] "d" M | N
# A space must match in only one way, or a long near miss would backtrack for minutes.
_TERM = r"(?:(?:([0-9]+)\s*)?d\s*([0-9]+)|([0-9]+))"
_DAMAGE = re.compile(rf"[+-]?\s*{_TERM}(?:\s*[+-]\s*{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?)\s*{_TERM}")
PLAIN_SIGNS = str.maketrans("−–", "--")  # as pasted from a stat block


@frozen(cache_hash=True)
class Damage:
    dice: tuple[tuple[int, int], ...] = ()  # how many, of how many sides
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.dice else ""
        return ("+".join(f"{count}d{sides}" for count, sides in self.dice) + bonus).removeprefix("+")

    def __add__(self, other: "Damage") -> "Damage":
        return Damage(self.dice + other.dice, self.bonus + other.bonus)

    def critical(self) -> "Damage":
        return Damage(tuple((2 * count, sides) for count, sides in self.dice), self.bonus)

    @property
    def most(self) -> int:
        return max(0, self.bonus + sum(count * sides for count, sides in self.dice))


def parse_damage(text: str, key: str = "damage") -> Damage:
    def refuse(fix: str) -> ScenarioError:
        return ScenarioError(f"{key} is {shown(text)}. {fix}")

    if len(text) > MAX_LENGTH:
        raise refuse(f"Use at most {MAX_LENGTH} characters.")
    typed = text.strip().lower().translate(PLAIN_SIGNS)
    if not _DAMAGE.fullmatch(typed):
        raise refuse("Use dice and whole numbers, such as 1d8+3+1d6.")
    dice: dict[int, int] = {}
    bonus = 0
    for sign, count, sides, number in _SIGNED_TERM.findall(typed):
        if number:
            bonus += int(sign + number)
        elif sign == "-":
            raise refuse("Subtract only whole numbers, not dice.")
        elif int(count or 1) < 1 or not 1 <= int(sides) <= MAX_SIDES:
            raise refuse(f"Use at least one die, of 1 to {MAX_SIDES} sides.")
        else:
            dice[int(sides)] = dice.get(int(sides), 0) + int(count or 1)
    if sum(dice.values()) > MAX_DICE:
        raise refuse(f"Use at most {MAX_DICE} dice.")
    if abs(bonus) > MAX_BONUS:
        raise refuse(f"Add or subtract at most {MAX_BONUS}.")
    damage = Damage(tuple((count, sides) for sides, count in dice.items()), bonus)
    if len(str(damage)) > MAX_LENGTH:  # "d4" is saved as "1d4", and what is saved must open again
        raise refuse("Use fewer kinds of dice.")
    return damage
