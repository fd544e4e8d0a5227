"""Why a pasted phrase cannot be read, and how to mend it. The text comes tidied, as phrases.py leaves it."""

import re

from ambushlab.text.checks import shown, suggestion

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITION = r"\b(?:if|when|while|unless|until|against|vs|versus|per|each|in|on|at|without)\b"
_EXAMPLE = "Use dice and whole numbers, such as 1d8+3+1d6."

# The first that fits is given, so each is listed before any that its wording would also fit.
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
    **{name: name for name in ("stealth", "perception", "investigation", "darkvision")},
}
_LABEL = re.compile(
    "|".join(rf"(?<![a-z])(?P<{key}>{label})(?:(?<=:)|(?![a-z]))" for key, label in _LABELS.items())
)
_MODIFIERS = ("attack_bonus", "initiative", "stealth", "perception", "investigation", "saving_throw")


def why_not_damage(unread: str) -> str:
    """`unread` is what is left after the last part that made sense."""
    for sign, cause in _DAMAGE_CAUSES.items():
        if re.search(sign, unread):
            return cause
    for piece in re.findall(r"[^\W\d]+|[^\w ()\[\],.+-]", unread):
        if piece not in _KNOWN_WORDS:
            hint = suggestion(piece, DAMAGE_TYPES)
            return f"Only damage types, + and - can go with the dice, not {shown(piece)}.{hint} {_EXAMPLE}"
    return _EXAMPLE


def why_not_number(key: str, typed: str) -> str | None:
    """None if there is nothing more to say than that it is not a number."""
    if not re.search(r"[0-9]", typed):
        return None
    score = re.fullmatch(r"[a-z: ]*[0-9]+\(([+-][0-9]+|0)\)", typed)
    if score and key in _MODIFIERS:
        return f"That is an ability score. The modifier is the one in brackets: use {score[1]}."
    for label in _LABEL.finditer(typed):
        if label.lastgroup != key and (key, label.lastgroup) != ("save_dc", "saving_throw"):
            return f"It has a label that belongs to {label.lastgroup}. Keep only the number for {key}."
    without_range = re.sub(r"range [0-9/]+", "", typed)  # 80/320 ft. is no choice of bonus
    if re.search(r"[0-9].*(?:\bor ?|[/|(,;])[+-]?[0-9]+(?![0-9d])", without_range):
        return "It has a choice of numbers. Keep only the one that applies in this fight."
    if re.search(rf"{CONDITION}|\b(?:with|or)\b", typed):
        return "It has a condition. Keep only the number that applies in this fight."
    return None
