"""Why a pasted phrase cannot be read, and how to mend it. The text comes tidied, as phrases.py leaves it."""

import re

from ambushlab.text.checks import shown, suggestion

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITION = r"\b(?:if|when|while|unless|until|against|vs|versus|per|each|in|on|at|without)\b"
_EXAMPLE = "Use dice and whole numbers, such as 1d8+3+1d6."

# Each pattern, and the cause that it points to. The first match is given, so narrower patterns come first.
_DAMAGE_CAUSES = {
    r"\bto hit\b|\battack(?: roll)?:": (
        "It has the attack roll in it. Put that in attack_bonus, and only the damage here."
    ),
    r"\bsav(?:e|es|ing)\b|(?<!escape )\bdc(?![a-z])": (
        "It has a saving throw. Leave that out, and put its DC in save_dc and only its dice in save_damage."
    ),
    r"\b(?:had|with|on|if) advantage\b": (
        "It depends on advantage. Leave that out, and put only the extra dice in advantage_damage."
    ),
    r"\bor ?[(d]?[0-9]|/[0-9]*d[0-9]|\||^\([0-9]*d[0-9]|^[0-9]+-[0-9]|\bversatile\b": (
        "It has a choice of damage. Keep only the dice that apply in this fight."
    ),
    r"(?:^|[.;]|\ban ?d )(?:the|it|its)\b|(?:\.|\band )if\b": (
        "It has an effect besides damage, which is not modelled. Keep only the damage."
    ),
    rf"{CONDITION}|\bwith\b": "It has a condition. Keep only the dice that apply in this fight.",
}
_KNOWN_WORDS = {*DAMAGE_TYPES, "d", "damage", "plus", "and"}

# Longer labels come first: passive Perception is not Perception, and a save DC is not a saving throw.
_LABELS = {
    "passive_perception": r"passive(?: perception)?",
    "save_dc": r"(?:save )?dc",
    "attack_bonus": r"to hit|attack(?: roll| bonus)?",
    "damage": r"hit:|damage",
    "initiative": r"init(?:iative)?",
    "armor_class": r"armou?r class|ac",
    "hit_points": r"(?<!its )hit points?|hp",
    "saving_throw": r"saving throws?|save",
    "stealth": r"stealth",
    "perception": r"perception",
    "investigation": r"investigation",
    "darkvision": r"darkvision",
}
# Matches any of those labels, in a group named after its key.
_ANY_LABEL = re.compile(
    "|".join(rf"(?<![a-z])(?P<{key}>{label})(?:(?<=:)|(?![a-z]))" for key, label in _LABELS.items())
)
_MODIFIERS = ("attack_bonus", "initiative", "stealth", "perception", "investigation", "saving_throw")


def why_not_damage(unread: str) -> str:
    """Why a phrase is not damage. `unread` is what is left after the last part that made sense."""
    for pattern, cause in _DAMAGE_CAUSES.items():
        if re.search(pattern, unread):
            return cause
    words_and_odd_signs = re.findall(r"[^\W\d]+|[^\w ()\[\],.+-]", unread)
    for piece in words_and_odd_signs:
        if piece not in _KNOWN_WORDS:
            hint = suggestion(piece, DAMAGE_TYPES)
            return f"Only damage types, + and - can go with the dice, not {shown(piece)}.{hint} {_EXAMPLE}"
    return _EXAMPLE


def why_not_number(key: str, tidied: str) -> str | None:
    """Why a phrase is not this key's number, or None if no cause can be named."""
    if not re.search(r"[0-9]", tidied):
        return None
    ability_score = re.fullmatch(r"[a-z: ]*[0-9]+\(([+-][0-9]+|0)\)", tidied)
    if ability_score and key in _MODIFIERS:
        return f"That is an ability score. The modifier is the one in brackets: use {ability_score[1]}."
    for label in _ANY_LABEL.finditer(tidied):
        belongs_to = label.lastgroup
        if key == "save_dc" and belongs_to == "saving_throw":
            continue  # as in "DC 13 saving throw"
        if belongs_to != key:
            return f"It has a label that belongs to {belongs_to}. Keep only the number for {key}."
    without_range = re.sub(r"range [0-9/]+", "", tidied)  # 80/320 ft. is no choice of bonus
    if re.search(r"[0-9].*(?:\bor ?|[/|(,;])[+-]?[0-9]+(?![0-9d])", without_range):
        return "It has a choice of numbers. Keep only the one that applies in this fight."
    if re.search(rf"{CONDITION}|\b(?:with|or)\b", tidied):
        return "It has a condition. Keep only the number that applies in this fight."
    return None
