"""What to call each side."""

import re

from ambushlab.rules.scenario import Creature, Scenario, Side, headcount
from ambushlab.words.numbers import signed, spelt

_PLURALS = [
    (r"(wol|el|dwar|thie)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(x|z|ch|sh)$", r"\1es"),
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(folk|drow|duergar|sahuagin|fish|sheep|deer|s)$", r"\1"),
    (r"$", "s"),
]


def monsters(scenario: Scenario) -> str:
    """Such as "goblins": by name where they are all one kind and the name takes a plain plural."""
    rows = scenario.side(scenario.monsters)
    name = rows[0].name.lower()
    if headcount(rows) == 1:
        return "monster"
    if len(rows) > 1 or len(name) > 16 or not re.fullmatch(r"[a-z]+( [a-z]+)?", name):
        return "monsters"
    return next(
        re.sub(ending, plural, name, count=1) for ending, plural in _PLURALS if re.search(ending, name)
    )


def whose(scenario: Scenario, side: Side) -> str:
    """Such as "Goblins’" or "Party’s"."""
    name = "Party" if side == scenario.party else monsters(scenario).capitalize()
    return name + ("’" if name.endswith("s") else "’s")


def everyone_acts(scenario: Scenario) -> str:
    if scenario.party == "ambushers":
        return "the whole party acts"
    size = headcount(scenario.ambushers)
    return {1: "the {} acts", 2: "both {} act"}.get(size, f"all {spelt(size)} {{}} act").format(
        monsters(scenario)
    )


def anyone(scenario: Scenario, side: Side) -> str:
    if side == scenario.party:
        return "anyone in the party"
    return ("the " if headcount(scenario.side(side)) == 1 else "any of the ") + monsters(scenario)


def row_name(row: Creature) -> str:
    return row.name if row.count == 1 else f"{row.name} ×{row.count}"


def cast(scenario: Scenario) -> list[str]:
    """The scene in two or three lines, for a post or a picture that must make sense alone."""

    def row(creature: Creature, figure: str, roll: str) -> str:
        notes = [
            figure + ("" if roll == "normal" else f" with {roll}"),
            f"initiative {signed(creature.initiative)}",
        ]
        notes += [creature.initiative_roll + " on initiative"] * (creature.initiative_roll != "normal")
        notes += ["one shared roll" if creature.shared_initiative else "a roll each"] * (creature.count > 1)
        notes += ["Alert"] * creature.alert + ["looking out"] * creature.looking_out
        return f"{row_name(creature)} ({', '.join(notes)})"

    rulings = scenario.rulings
    lines = [
        "Ambushers: "
        + "; ".join(row(c, f"Stealth {signed(c.stealth)}", c.stealth_roll) for c in scenario.ambushers),
        "Defenders: "
        + "; ".join(row(c, f"passive Perception {c.passive}", "normal") for c in scenario.defenders),
    ]
    ruled = ["the ambushers are supposed to stay hidden"] * rulings.ambush_granted
    ruled += [f"the {rulings.initiative_ties} win initiative ties"] * (rulings.initiative_ties != "roll-off")
    ruled += ["a Stealth tie gets past"] * (rulings.stealth_ties == "ambushers")
    return lines + (["Rulings: " + "; ".join(ruled)] if ruled else [])
