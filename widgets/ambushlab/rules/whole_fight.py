"""What a fight played to its end adds to the opening: blows go both ways, and creatures fall."""

from typing import Literal, get_args

from attrs import evolve

from ambushlab.rules.creature import Attack, Creature
from ambushlab.rules.scenario import Side

LAST_ROUND = 20  # after it, the fight is undecided

# Each attack goes at a foe who is there and not down: with "spread" any of them, at random, and with
# "focus" the one with the fewest hit points left, the first listed of equals.
Tactics = Literal["spread", "focus"]
TACTICS: tuple[Tactics, ...] = get_args(Tactics)


def on_side(side: Side, row: Creature) -> Creature:
    """A key that belongs to the other side has no effect: no ambusher sleeps, and no defender hangs back."""
    return evolve(row, asleep=False) if side == "ambushers" else evolve(row, hiding="rolls")


def attacks_in_turn(row: Creature, first_turn: bool) -> list[Attack]:
    return [attack for attack in row.attacks_made if first_turn or not attack.first_turn_only]


def is_ally(row: Creature, prone: bool) -> bool:
    """Whether one who is there and not down counts as an ally to the rest of its side."""
    return row.has_melee_attack and not prone
