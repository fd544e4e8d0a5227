"""The surprise round of D&D 3.5 and Pathfinder 1e."""

from ambushlab.rules.detection import Detection
from ambushlab.rules.parts import Order, Variant


class OpposedRolls(Detection):
    rolls_perception = True
    summary = "Each ambusher rolls Stealth. A defender is surprised if every total beats its Perception roll."
    steps = (
        "Roll Stealth for every ambusher, and keep the lowest total.",
        "Roll Perception for every defender who is awake. Those who share initiative share this roll too.",
        "Mark as surprised each defender whose Perception total is below that Stealth total.",
    )
    on_light = "Darkness is disadvantage on the Perception roll. So is dim light, without darkvision."


class HigherModifier(Order):
    ties = "Tied initiative goes to the higher modifier, and is then rolled off."
    tie_note = "the higher modifier goes first"

    def priority(self, modifier: int, monster: bool, favoured: bool) -> int:
        return modifier


SURPRISE_ROUND = Variant(
    "surprise-round",
    "D&D 3.5, Pathfinder 1e",
    "the 3.5 surprise round",
    "The d20 SRD, “Surprise” and “Initiative”",
    OpposedRolls(),
    "free-round",
    order=HigherModifier(),
    has_attacks=False,
    about="Where “surprise round” comes from: those who are ready get one action before the fight.",
    effect="All but the surprised get a surprise round, in which a turn is a single action. "
    "Until it has acted, a creature is flat-footed.",
    rulings=(
        "Stealth stands for Hide and Move Silently, and Perception for Spot and Listen.",
        "A single action in the surprise round counts as a turn.",
    ),
)
