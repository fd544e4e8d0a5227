"""Pathfinder 2e, in which one Stealth roll both hides an ambusher and sets its place."""

from ambushlab.rules.detection import Detection
from ambushlab.rules.parts import Order, Variant


class AvoidNotice(Detection):
    sets_order, tie_gets_past, surprises = True, True, False
    summary = (
        "Nobody is surprised. A defender is unaware if every Stealth total reaches its passive Perception."
    )
    steps = (
        "Roll Stealth once for each ambusher who lies in wait. Identical monsters can share one roll.",
        "A defender notices each ambusher whose total is below its passive Perception.",
        "One who notices nobody is unaware: it knows that something is near, but not what or where.",
    )
    on_sleepers = "Asleep: unaware whatever the dice, and prone."
    on_bait = "Everyone awake notices an ambusher in the open, and so is not unaware."


class MonstersFirst(Order):
    summary = "The same Stealth totals are the ambushers’ initiative. Everyone else rolls Perception."
    steps = (summary,)
    ties = "The monsters win initiative ties against the party; other ties are rolled off."
    tie_note = "the monsters win ties"

    def priority(self, modifier: int, monster: bool, favoured: bool) -> int:
        return monster


PATHFINDER = Variant(
    "pathfinder-2e",
    "Pathfinder 2e",
    "Pathfinder 2e",
    "Player Core, “Avoid Notice” and “Roll Initiative”",
    AvoidNotice(),
    order=MonstersFirst(),
    order_by_skills=True,
    has_attacks=False,
    about="It has no surprise at all: one Stealth roll both hides you and sets your place in the order.",
    effect="Nobody loses a turn, but an unaware defender may have to act with nothing to see.",
    feats="The Alert feat and looking out do nothing.",
    rulings=(
        "Passive Perception stands for the Perception DC.",
        "An ambusher with a fixed total to be spotted hides with that, and rolls Stealth only for the order.",
    ),
)
