"""The oldest rule: a d6 for surprise, a d6 for each side, and no skills."""

from ambushlab.rules.creature import Creature, Hiding
from ambushlab.rules.detection import Detection
from ambushlab.rules.dice import Roll
from ambushlab.rules.parts import Order, Variant

D6 = Roll(sides=6)


class SurpriseDie(Detection):
    rolls_stealth, together, die = False, True, D6
    summary = "The GM rolls one d6. On a low roll, usually 1 or 2, every defender is surprised."
    steps = (
        "Roll one d6 for the whole ambush. Nobody’s Stealth or Perception counts.",
        "On a 1 or 2, or the range that you have set for this ambush, mark every defender as surprised.",
    )
    on_bait = "With an ambusher in the open, only sleepers are surprised."
    on_disguise = "A disguise does not change the die."
    on_light = "Light does not change the die."

    def notices(self, defender: Creature, hiding: Hiding, got_past: bool) -> bool:
        """The die decides for the disguised too."""
        return super().notices(defender, "rolls" if hiding == "disguised" else hiding, got_past)


class SideBySide(Order):
    side_die = D6
    summary = "Each side rolls one plain d6, and all of the higher side act first."
    steps = (summary, "Within a side, creatures act in the order listed.")
    ties = "If the two sides tie, both roll again."

    def priority(self, modifier: int, monster: bool, favoured: bool) -> int:
        return 0


OLD_SCHOOL = Variant(
    "old-school",
    "B/X, Old-School Essentials",
    "the old-school rules",
    "The Old-School Essentials SRD, “Encounters” and “Combat”",
    SurpriseDie(),
    "free-round",
    order=SideBySide(),
    has_attacks=False,
    about="The oldest rule of all: surprise is 2 in 6, however stealthy or watchful anyone is.",
    rulings=("The sides do not roll afresh for round 2: one order holds for both rounds.",),
)
