"""A variant as steps to follow at the table."""

from ambushlab.rules.detection import HIDE_DC
from ambushlab.rules.variants import Detection, Variant
from ambushlab.words.variants import feats, three_lines

_FIRST_STEPS: dict[Detection, list[str]] = {
    "nobody": ["Describe the attack. Nobody is surprised."],
    "each": [
        "Roll Stealth for every ambusher, and keep the lowest total.",
        "Mark as surprised each defender whose passive Perception is below that total.",
    ],
    "group": [
        "Roll Stealth for every ambusher.",
        "Mark a defender as surprised if at least half of the totals are above its passive Perception.",
    ],
    "one-roll": [
        "Roll Stealth once, for the least stealthy ambusher.",
        "Mark as surprised each defender whose passive Perception is below that total.",
    ],
    "hide": [
        f"Roll Stealth for every ambusher. One is unnoticed if its total is {HIDE_DC} or more, and "
        "above every "
        "defender’s passive Perception.",
        f"If the lowest total is {HIDE_DC} or more, mark as surprised each defender whose passive "
        "Perception is "
        "below it.",
    ],
    "automatic": [
        "Decide from the story whether this is an ambush. If it is, mark every defender as surprised."
    ],
}


def procedure(variant: Variant) -> list[str]:
    steps = list(_FIRST_STEPS[variant.detection])
    if variant.detection == "automatic" and variant.delay == "free-round":
        steps[0] += " Keep this rule for an attacker hidden, or a victim unaware, beyond the ordinary."
    if variant.detection != "nobody":
        steps.append(feats(variant))
    _, order, effect = three_lines(variant)
    return [
        *steps,
        f"{order} Identical monsters can share one roll.",
        f"Play from the highest total down. {effect}",
    ]
