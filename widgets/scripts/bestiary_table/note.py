"""Tells the GM, in a line or two, which attack was kept and what was left out."""

import re
from collections import Counter

from .stat_block import DAMAGE, Attack, StatBlock
from .turn import total

# Traits that bear on hiding, noticing or the first blows, and that the model does not apply.
AMBUSH_TRAITS = re.compile(
    r"Ambusher|Blood Frenzy|.*Camouflage|.*Charge|Divine Eminence|False Appearance|Invisibility"
    r"|Martial Advantage|Pack Tactics|Pounce|Reckless|Shadow Stealth|Transparent|Wakeful"
    r"|.*[Ll]ight (Sensitivity|Weakness)"
)
CONDITIONS = re.compile(
    r"blinded|charmed|cursed|frightened|grappled|paralyzed|petrified|poisoned|prone|unconscious"
)


def note(block: StatBlock, turn: list[Attack], kept: list[Attack]) -> str:
    if not turn:
        attack = "No attack that deals damage on a hit."
    elif turn == kept:
        attack = f"Attack: {_listed(kept)}."
    else:
        attack = (
            f"Attack: {_listed(kept)} (about {total(kept)} damage if all hit),"
            f" standing in for {_listed(turn)} (about {total(turn)})."
        )
    lost = [loss for hit in turn for loss in _lost_from_hit(hit)] + _lost_from_block(block)
    left_out = f"Left out: {'; '.join(dict.fromkeys(lost))}." if lost else ""
    used = {hit.name for hit in turn}
    unused = [name.lower() for name, text in block.actions.items() if "Hit:" in text and name not in used]
    others = f"Not used: {', '.join(unused)}." if unused else ""
    return " ".join(filter(None, [attack, *block.remarks, others, left_out]))


def _listed(turn: list[Attack]) -> str:
    counts = Counter(attack.name.lower() for attack in turn)
    return " + ".join(name if times == 1 else f"{times} × {name}" for name, times in counts.items())


def _lost_from_hit(attack: Attack) -> list[str]:
    lost = []
    if attack.stronger and "two hands" not in attack.stronger:
        lost.append(f"more damage {_when(attack.stronger)}")
    # A bracket only names a damage type, and what happens at 0 hit points comes too late to matter.
    rider = re.sub(r"^ \(.*?\)|^ of the type.*|[^.]*\b0 hit points.*", "", attack.rider.lower()).strip(". \n")
    extra = re.search(DAMAGE, rider)
    if extra and "advantage" in rider and rider.startswith(", plus"):
        lost.append(f"an extra {extra[2]} on a hit with advantage")
    elif extra and "straight toward" in rider:
        lost.append("more damage after a charge")
    elif extra and extra[2] and re.search(r"saving throw(, taking| or take)", rider):
        lost.append(f"{extra[2].replace(' ', '')} more damage that depends on a saving throw")
    elif rider:
        effect = CONDITIONS.search(rider)
        what = f"leaving the target {effect[0]}" if effect else f"side effects of its {attack.name.lower()}"
        lost.append(f"{what} (saving throw)" if "saving throw" in rider else what)
    return lost


def _when(condition: str) -> str:
    cases = {
        "shillelagh": "with shillelagh",
        "enlarged": "when enlarged",
        "Advantage": "with advantage",
        "straight toward": "after a charge",
        "Bloodied": "to a wounded target",
        "Grappled": "to a held target",
    }
    (words,) = (words for cue, words in cases.items() if cue in condition)
    return words


def _lost_from_block(block: StatBlock) -> list[str]:
    lost = [name for name in block.traits if AMBUSH_TRAITS.fullmatch(name)]
    for name, text in block.actions.items():
        if re.search(r"Advantage during the first round", text):
            lost.append("advantage in round 1")
        if name == "Invisibility" or ("Hit:" not in text and re.search(DAMAGE, text)):
            lost.append(name)
    if any("Spellcasting" in name for name in block.traits | block.actions):
        lost.append("spells")
    if block.legendary:
        lost.append("legendary actions")
    return lost
