"""One stat block as one row of the table."""

import re

from .note import note
from .stat_block import StatBlock, expect
from .turn import as_identical, best_turn

COLUMNS = (
    *("title", "srd", "initiative", "stealth", "perception", "investigation", "passive_perception"),
    *("armor_class", "hit_points", "attack_bonus", "damage", "attacks"),
    *("sneak_attack", "surprise_attack", "assassinate", "initiative_roll", "keen_senses", "note"),
)
EXTRA_DICE = {"Sneak Attack": "sneak_attack", "Surprise Attack": "surprise_attack"}


def row(block: StatBlock, title: str) -> dict[str, int | str]:
    cells: dict[str, int | str] = {"title": title, "srd": block.srd, **block.figures}
    if cells["passive_perception"] == 10 + int(cells["perception"]):
        del cells["passive_perception"]
    turn = best_turn(block)
    kept = as_identical(turn) if turn else []
    if kept:
        cells |= {"attack_bonus": kept[0].bonus, "damage": kept[0].damage, "attacks": len(kept)}
    for trait, key in EXTRA_DICE.items():
        if trait in block.traits:
            cells[key] = expect(r"extra \d+ \((\d+d\d+)\)", block.traits[trait])[1]
    if "Assassinate" in block.traits:
        cells["assassinate"] = "true"
    return cells | {"keen_senses": _keen_senses(block), "note": note(block, turn, kept)}


def _keen_senses(block: StatBlock) -> str:
    for text in block.traits.values():
        if keen := re.search(
            r"has advantage on Wisdom \(Perception\) checks(?: that rely on ([^.]+))?", text
        ):
            return (keen[1] or "any sense").replace(", or", " or")
    return ""
