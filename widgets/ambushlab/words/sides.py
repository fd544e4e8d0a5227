"""What to call each side."""

import re

from ambushlab.rules.creature import Creature, Rows, headcount
from ambushlab.rules.scenario import Scenario, Side
from ambushlab.text.numbers import counted, signed, spelt, that_hold

_SHORT, _LISTED = 16, 5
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
    return "monster" if headcount(scenario.side(scenario.monsters)) == 1 else plural(scenario)


def monster(scenario: Scenario) -> str:
    """Such as "goblin"."""
    rows = scenario.side(scenario.monsters)
    return rows[0].name.lower() if len(rows) == 1 and _is_a_kind(rows[0].name) else "monster"


def plural(scenario: Scenario) -> str:
    """Such as "goblins", however many there are."""
    name = monster(scenario)
    return next(re.sub(ending, many, name, count=1) for ending, many in _PLURALS if re.search(ending, name))


def gang(scenario: Scenario) -> str:
    """Such as "four goblins"."""
    size = headcount(scenario.side(scenario.monsters))
    return f"{spelt(size)} {monster(scenario) if size == 1 else plural(scenario)}"


def _is_a_kind(name: str) -> bool:
    return len(name) <= _SHORT and bool(re.fullmatch(r"[a-z]+( [a-z]+)?(?<!us)(?<!ouse)", name.lower()))


def whose(scenario: Scenario, side: Side) -> str:
    """Such as "Goblins’" or "Party’s"."""
    name = "Party" if side == scenario.party else monsters(scenario).capitalize()
    return name + ("’" if name.endswith("s") else "’s")


def everyone_acts(scenario: Scenario) -> str:
    size = headcount(scenario.ambushers)
    if size == 1:
        return f"{anyone(scenario, 'ambushers')} acts"
    if scenario.party == "ambushers":
        return "the whole party acts"
    return f"{'both' if size == 2 else f'all {spelt(size)}'} {monsters(scenario)} act"


def anyone(scenario: Scenario, side: Side, some: bool = False) -> str:
    rows = scenario.side(side)
    if headcount(rows) == 1:
        # A long name would swamp the sentence.
        return rows[0].name if len(rows[0].name) <= _SHORT else f"the lone {side[:-1]}"
    if side == scenario.party:
        return f"{'someone' if some else 'anyone'} in the party"
    return f"{'one' if some else 'any'} of the {monsters(scenario)}"


def row_name(row: Creature) -> str:
    return row.name if row.count == 1 else f"{row.name} ×{row.count}"


def initiative_rolls(rows: Rows) -> str:
    """Such as "2 initiative rolls: one for Keen Goblin, one for Goblin ×3"."""
    each = [f"{spelt(row.rolls)} for {row_name(row)}" for row in rows]
    total = counted(sum(row.rolls for row in rows), "initiative roll")
    return f"{total}: {', '.join(each)}" if len(rows) <= _LISTED else total


def cast(scenario: Scenario) -> list[str]:
    """The scene in two or three lines, for a post or a picture that must make sense alone."""

    def row(creature: Creature, figure: str, edge: str) -> str:
        rolls = "one shared roll" if creature.shared_initiative else "a roll each"
        notes = {
            figure if edge == "normal" else f"{figure} with {edge}": True,
            f"initiative {signed(creature.initiative)}": True,
            f"{creature.initiative_roll} on initiative": creature.initiative_roll != "normal",
            rolls: creature.count > 1,
            "Alert": creature.alert,
            "looking out": creature.looking_out,
        }
        return f"{row_name(creature)} ({', '.join(that_hold(notes))})"

    ambushers = (
        row(each, f"Stealth {signed(each.stealth)}", each.stealth_roll) for each in scenario.ambushers
    )
    defenders = (row(each, f"passive Perception {each.passive}", "normal") for each in scenario.defenders)
    lines = [f"Ambushers: {'; '.join(ambushers)}", f"Defenders: {'; '.join(defenders)}"]
    if len(monster_rows := scenario.side(scenario.monsters)) > 1:
        lines.append(f"The monsters make {initiative_rolls(monster_rows)}")
    rulings = scenario.rulings
    ruled = {
        "we suppose that the ambushers stay hidden": rulings.ambush_granted,
        f"the {rulings.initiative_ties} win initiative ties": rulings.initiative_ties != "roll-off",
        "a Stealth tie gets past": rulings.stealth_ties == "ambushers",
    }
    return lines + ([f"Rulings: {'; '.join(that_hold(ruled))}"] if any(ruled.values()) else [])
