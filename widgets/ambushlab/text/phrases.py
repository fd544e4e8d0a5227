"""Dice as people type them. The text is parsed by a grammar and never evaluated."""

import re

from ambushlab.text.checks import refusal

MAX_LENGTH, MAX_DICE, MAX_SIDES, MAX_BONUS = 100, 100, 100, 9999

# damage = term, then any number of signed terms;  term = [N] "d" M | N
# A space must match in only one way, or a long near miss would backtrack for minutes.
_TERM = r"(?:(?:([0-9]+)\s*)?d\s*([0-9]+)|([0-9]+))"
_DAMAGE = re.compile(rf"[+-]?\s*{_TERM}(?:\s*[+-]\s*{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?)\s*{_TERM}")
PLAIN_SIGNS = str.maketrans("−–", "--")  # as pasted from a stat block


def read_dice(key: str, text: str) -> tuple[tuple[tuple[int, int], ...], int]:
    """How many dice of how many sides, and the number added to them."""
    if len(text) > MAX_LENGTH:
        raise refusal(key, text, f"Use at most {MAX_LENGTH} characters.")
    typed = text.strip().lower().translate(PLAIN_SIGNS)
    if not _DAMAGE.fullmatch(typed):
        raise refusal(key, text, "Use dice and whole numbers, such as 1d8+3+1d6.")
    counts: dict[int, int] = {}
    bonus = 0
    for sign, count, sides, number in _SIGNED_TERM.findall(typed):
        if number:
            bonus += int(sign + number)
        elif sign == "-":
            raise refusal(key, text, "Subtract only whole numbers, not dice.")
        elif int(count or 1) < 1 or not 1 <= int(sides) <= MAX_SIDES:
            raise refusal(key, text, f"Use at least one die, of 1 to {MAX_SIDES} sides.")
        else:
            counts[int(sides)] = counts.get(int(sides), 0) + int(count or 1)
    if sum(counts.values()) > MAX_DICE:
        raise refusal(key, text, f"Use at most {MAX_DICE} dice.")
    if abs(bonus) > MAX_BONUS:
        raise refusal(key, text, f"Add or subtract at most {MAX_BONUS}.")
    dice = tuple((count, sides) for sides, count in counts.items())
    if len(write_dice(dice, bonus)) > MAX_LENGTH:  # "d4" is saved as "1d4", and what is saved must open again
        raise refusal(key, text, "Use fewer kinds of dice.")
    return dice, bonus


def write_dice(dice: tuple[tuple[int, int], ...], bonus: int) -> str:
    added = f"{bonus:+}" if bonus or not dice else ""
    return ("+".join(f"{count}d{sides}" for count, sides in dice) + added).removeprefix("+")
