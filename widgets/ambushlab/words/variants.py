"""A variant in words, built from its parts, so that a house rule is explained like any other."""

from ambushlab.rules.detection import HIDE_DC
from ambushlab.rules.scenario import Rulings, Scenario
from ambushlab.rules.variants import Detection, Variant

_DETECTION: dict[Detection, str] = {
    "nobody": "Nobody is surprised, and no Stealth is compared.",
    "each": (
        "Each ambusher rolls Stealth. A defender is surprised if every total beats its passive Perception."
    ),
    "group": (
        "Each ambusher rolls Stealth. A defender is surprised if at least half beat its passive Perception."
    ),
    "one-roll": "Roll Stealth once for all. A defender is surprised if it beats its passive Perception.",
    "hide": f"Each ambusher rolls Stealth. A defender is surprised if every total is {HIDE_DC} or more "
    "and beats its passive Perception.",
    "automatic": "The GM rules that it is an ambush, and the defenders are surprised.",
}


def three_lines(variant: Variant) -> list[str]:
    """Who is surprised, how the order is set, and what else surprise does."""
    return [_DETECTION[variant.detection], _order(variant), _effect(variant)]


def _order(variant: Variant) -> str:
    handicaps = ["have disadvantage"] * variant.surprised_disadvantage
    handicaps += [f"take −{variant.surprised_penalty}"] * (variant.surprised_penalty > 0)
    changes = [f"the surprised {' and '.join(handicaps)}"] if handicaps else []
    if variant.ambusher_advantage == "unnoticed":
        changes.append("ambushers whom nobody noticed have advantage")
    elif variant.ambusher_advantage == "any-surprised":
        changes.append("the ambushers have advantage if anyone is surprised")
    roll = "Everyone rolls initiative"
    if variant.skill_initiative:
        roll = "In place of initiative, ambushers roll Stealth and defenders roll Perception"
    if changes:
        return f"{roll}: {'; '.join(changes)}."
    return roll + ("." if variant.skill_initiative else " as usual.")


def _effect(variant: Variant) -> str:
    effect = {
        "none": "Nobody loses a turn.",
        "lost-turn": "The surprised lose their first turn, and first act in round 2.",
        "free-round": "The ambushers get a free round, which the surprised sit out.",
    }[variant.delay]
    if variant.attack_advantage:
        return f"{effect} Attacks on the surprised have advantage until their first turn."
    return effect + " The surprised have no reactions until their first turn." * variant.skill_initiative


def rulings(variant: Variant, ruled: Rulings) -> list[str]:
    """What the source leaves open, and how it is settled here."""
    found = []
    if variant.rolls_stealth:
        tie = "is noticed" if ruled.stealth_ties == "defenders" else "gets past"
        found.append(f"A Stealth total that ties a passive Perception {tie}.")
    if variant.detection == "one-roll":
        found.append("The one roll is made by the ambusher whose average Stealth total is lowest.")
    if variant.detection == "hide":
        found.append(
            "The 2024 rules surprise whoever is caught unaware, but give no procedure for settling it; "
            "this one follows their Hide action."
        )
    if variant.surprised_penalty and variant.detection == "each":
        found.append("Who is surprised is decided as in the 2014 rules.")
    if variant.attack_advantage:
        found.append("Each defender stays surprised until its own first turn.")
    if variant.delay == "free-round":
        found.append("A defender who is not surprised joins the free round, which runs in initiative order.")
    if variant.skill_initiative:
        found.append("Alert gives advantage on the roll in place of its bonus.")
    if ruled.initiative_ties == "roll-off":
        return [*found, "Initiative ties are rolled off."]
    return [*found, f"The {ruled.initiative_ties} win initiative ties; ties inside a side are rolled off."]


def feats(variant: Variant) -> str:
    """How Alert and a lookout fare."""
    alert = "A defender with the Alert feat is never surprised."
    if variant.edition == 2024:
        alert = "The 2024 Alert feat does not prevent surprise."
    return alert + " A lookout may roll Investigation in place of Perception." * variant.skill_initiative


def house_rules(scenario: Scenario) -> list[str]:
    """What each does, for a post or a picture whose reader has only its name."""
    return [
        f"House rule “{rule.name}”: {' '.join(three_lines(rule.variant))}" for rule in scenario.house_rules
    ]
