"""What to call each side."""

import re

from ambushlab.model.creature import Creature, Rows, headcount
from ambushlab.model.scenario import SIDES, Rulings, Scenario, Side
from ambushlab.text.numbers import counted, listed, signed, spelt, that_hold

HIDING = {
    "rolls": "Hides",
    "disguised": "Disguised",
    "in-the-open": "In the open",
    "in-reserve": "Hangs back",
}
_SHORT, _LISTED = 16, 5
_YEAR = re.compile(r"\(\d{4}\)$")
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
    return many(monster(scenario))


def many(name: str) -> str:
    """A kind of creature in the plural, or nothing for a name that takes none."""
    if not _is_a_kind(name := name.lower()):
        return ""
    return next(re.sub(ending, more, name, count=1) for ending, more in _PLURALS if re.search(ending, name))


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
    """Those in reserve are not there to act."""
    size = headcount(scenario.there(1))
    if size < headcount(scenario.ambushers):
        return "every ambusher who is there acts"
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


def dated(row: Creature) -> str:
    """The row's name, and the edition that its figures are from."""
    return (
        f"{row_name(row)} {row.stat_block[-6:]}"
        if row.stat_block and _YEAR.search(row.stat_block)
        else row_name(row)
    )


def circumstances(side: Side, row: Creature) -> list[str]:
    """Those that count on its side."""
    if side == "defenders":
        return that_hold(
            {"asleep": row.asleep, "looking out": row.looking_out, "forewarned": row.has_warning}
        )
    spotted = row.hiding == "rolls" and row.spot_dc is not None
    return that_hold(
        {
            HIDING[row.hiding].lower(): row.hiding != "rolls",
            "camouflaged": row.camouflaged,
            f"takes {row.spot_dc} to spot": spotted,
        }
    )


def surroundings(scenario: Scenario) -> list[str]:
    setting = scenario.setting
    phrases = {"dim light": setting.lit == "dim", "darkness": setting.lit == "dark"}
    phrases |= {"torchlight": setting.lit != setting.light, "Pass without Trace": setting.pass_without_trace}
    return that_hold(phrases)


def every_circumstance(scenario: Scenario) -> list[str]:
    rows = [(row, circumstances(side, row)) for side, row in scenario.sided_rows]
    return surroundings(scenario) + [f"{row_name(row)} {listed(found)}" for row, found in rows if found]


def cast(scenario: Scenario) -> list[str]:
    """The scene in a few lines, for a post or a picture that must make sense alone."""
    lines = [
        f"{side.capitalize()}: {'; '.join(_described(scenario, side, row) for row in scenario.side(side))}"
        for side in SIDES
    ]
    if len(monster_rows := scenario.side(scenario.monsters)) > 1:
        lines.append(f"The monsters make {initiative_rolls(monster_rows)}")
    rulings = scenario.rulings
    ruled = {
        "we suppose that the ambushers stay hidden": rulings.ambush_granted,
        f"the {rulings.initiative_ties} win initiative ties": rulings.initiative_ties != "roll-off",
        f"old-school surprise is {rulings.surprise_on} in 6": rulings.surprise_on != Rulings().surprise_on,
        "a Stealth tie gets past": rulings.stealth_ties == "ambushers",
    }
    more = {"Setting": surroundings(scenario), "Rulings": that_hold(ruled)}
    return lines + [f"{heading}: {'; '.join(phrases)}" for heading, phrases in more.items() if phrases]


def _described(scenario: Scenario, side: Side, row: Creature) -> str:
    sneaks = side == "ambushers" and row.lies_in_wait
    notes = {
        f"Stealth {signed(row.stealth)}": sneaks,
        f"{row.stealth_roll} on Stealth": sneaks and row.stealth_roll != "normal",
        f"+{row.stealth_dice} on Stealth": sneaks and row.stealth_dice,
        "Reliable Talent": sneaks and row.reliable_talent,
        f"passive Perception {scenario.passive(row)}": side == "defenders",
        f"initiative {signed(row.initiative)}": True,
        f"{row.initiative_roll} on initiative": row.initiative_roll != "normal",
        f"+{row.initiative_dice} on initiative": row.initiative_dice,
        "one shared roll" if row.shared_initiative else "a roll each": row.count > 1,
        "Alert, with its bonus on top" if row.alert_bonus == "added" else "Alert": row.alert,
        "darkvision": row.darkvision and scenario.setting.lit != "bright",
    }
    return f"{dated(row)}, with {', '.join(that_hold(notes))}" + "".join(
        f", {each}" for each in circumstances(side, row)
    )
