"""Dice. A distribution maps each possible value to its chance."""

import math
import re
from collections import Counter, defaultdict, namedtuple
from functools import cache
from itertools import product

TERM = re.compile(r"([+-]?)(\d+)(?:d(\d+))?")
# `lowest` is the least that the kept d20 counts as, and `dice` are phrases such as "1d4", added to it.
Roll = namedtuple("Roll", "modifier kind lowest dice", defaults=("normal", 1, ()))


def edge(*sources):
    up, down = "advantage" in sources, "disadvantage" in sources
    return "normal" if up == down else "advantage" if up else "disadvantage"


def given(*phrases):
    return tuple(phrase for phrase in phrases if phrase)


def terms(phrases):
    """The sides of each die in the phrases, and the sum of their whole numbers."""
    found = TERM.findall("+".join(phrases).replace(" ", ""))
    dice = [int(sides) for _, number, sides in found if sides for _ in range(int(number))]
    return dice, sum(int(sign + number) for sign, number, sides in found if not sides)


def combine(first, second, join=int.__add__):
    both = defaultdict(float)
    for (a, p), (b, q) in product(first.items(), second.items()):
        both[join(a, b)] += p * q
    return both


@cache
def sums(phrases, times=1):
    """The total of the phrases, with every die rolled so many times."""
    dice, bonus = terms(phrases)
    total = {bonus: 1.0}
    for sides in dice * times:
        total = combine(total, dict.fromkeys(range(1, sides + 1), 1 / sides))
    return dict(total)


@cache
def totals(roll):
    keep = {"normal": lambda first, _: first, "advantage": max, "disadvantage": min}[roll.kind]
    ways = Counter(max(keep(a, b), roll.lowest) + roll.modifier for a, b in product(range(1, 21), repeat=2))
    return dict(combine({total: n / 400 for total, n in ways.items()}, sums(roll.dice)))


def average(distribution):
    # Rounded, so that equal averages compare as equal.
    return round(sum(total * p for total, p in distribution.items()), 6)


def chance(distribution, happens):
    """Exactly 0 only when nothing can make it happen, and exactly 1 only when nothing can stop it."""
    yes = sum(p for value, p in distribution.items() if happens(value))
    no = sum(p for value, p in distribution.items() if not happens(value))
    return min(yes, math.nextafter(1, 0)) if no else 1.0


def chances(distribution, values):
    return [chance(distribution, value.__eq__) for value in values]
