"""A variant in words, built from its parts, so that a house rule is explained like any other."""

from ambushlab.rules.scenario import Scenario
from ambushlab.rules.variants import Variant
from ambushlab.text.numbers import sentences, that_hold

_DELAYS = {
    "none": "Nobody loses a turn.",
    "lost-turn": "The surprised lose their first turn, and have no reactions until it ends.",
    "free-round": "The ambushers get a free round, which the surprised sit out.",
}
_ADVANTAGES = {
    "unnoticed": "ambushers whom nobody noticed have advantage",
    "any-surprised": "the ambushers have advantage if anyone is surprised",
}


def three_lines(variant: Variant) -> list[str]:
    """Who is surprised, how the order is set, and what else surprise does."""
    return [variant.method.summary, _order(variant), _effect(variant)]


def procedure(variant: Variant) -> list[str]:
    """The steps to follow at the table."""
    steps = list(variant.method.steps)
    if variant.method.ruled and variant.delay == "free-round":
        steps[0] += " Keep this rule for an attacker hidden, or a victim unaware, beyond the ordinary."
    if variant.can_surprise:
        steps.append(feats(variant))
    return [
        *steps,
        f"{_order(variant)} Identical monsters can share one roll.",
        f"Play from the highest total down. {_effect(variant)}",
    ]


def _order(variant: Variant) -> str:
    handicaps, changes = [], []
    if variant.surprised_disadvantage:
        handicaps.append("have disadvantage")
    if variant.surprised_penalty:
        handicaps.append(f"take −{variant.surprised_penalty}")
    if handicaps:
        changes.append(f"the surprised {' and '.join(handicaps)}")
    if variant.ambusher_advantage in _ADVANTAGES:
        changes.append(_ADVANTAGES[variant.ambusher_advantage])
    roll = "Everyone rolls initiative"
    if variant.order_by_skills:
        roll = "In place of initiative, ambushers roll Stealth and defenders roll Perception"
    if changes:
        return f"{roll}: {'; '.join(changes)}."
    return roll + ("." if variant.order_by_skills else " as usual.")


def _effect(variant: Variant) -> str:
    return sentences(
        _DELAYS[variant.delay],
        "Attacks on the surprised have advantage until their first turn." if variant.attack_advantage else "",
        "The surprised have no reactions until their first turn." if variant.loses_reactions else "",
    )


def rulings(variant: Variant, scenario: Scenario) -> list[str]:
    """What the source leaves open, and how it is settled here."""
    found, ruled = [], scenario.rulings
    if variant.method.rolls_stealth:
        tie = "is noticed" if ruled.stealth_ties == "defenders" else "gets past"
        found.append(f"A Stealth total that ties a passive Perception {tie}.")
    found += variant.method.rulings
    found += variant.rulings
    if variant.attack_advantage:
        found.append("Each defender stays surprised until its own first turn.")
    if variant.delay == "free-round":
        found.append("A defender who is not surprised joins the free round, which runs in initiative order.")
    if variant.alert_advantage:
        found.append("Alert gives advantage on the roll in place of its bonus.")
    found += _on_circumstances(variant, scenario)
    if ruled.initiative_ties == "roll-off":
        return [*found, "Initiative ties are rolled off."]
    return [*found, f"The {ruled.initiative_ties} win initiative ties; ties inside a side are rolled off."]


def _on_circumstances(variant: Variant, scenario: Scenario) -> list[str]:
    ways, asleep = {row.hiding for row in scenario.ambushers}, any(row.asleep for row in scenario.defenders)
    return that_hold(
        {
            "In the dark, those without darkvision still have ears.": scenario.setting.lit == "dark",
            "A disguised ambusher gains all that an unnoticed one does.": "disguised" in ways
            and variant.can_surprise,
            "An ambusher in the open joins the free round.": "in-the-open" in ways
            and variant.delay == "free-round",
            "An ambusher who does not lie in wait rolls Perception for the order.": (
                variant.order_by_skills and not all(row.lies_in_wait for row in scenario.ambushers)
            ),
            "A sleeper rolls as usual, wakes by its first turn, and is prone until it acts.": asleep,
            "Only one blow finds a sleeper helpless: the first-listed melee ambusher’s first.": asleep,
        }
    )


def special_cases(variant: Variant) -> list[str]:
    """How the circumstances change the steps, for a rule card."""
    if not variant.can_surprise:
        return []
    if variant.method.ruled:
        seen = "An ambusher in the open gains nothing from the defenders’ surprise."
    else:
        seen = "Everyone awake notices an ambusher in the open, and so is not surprised."
    return [
        "Asleep: surprised whatever the dice, even with Alert, and prone. Forewarned: never surprised.",
        f"{seen} One in disguise is noticed by nobody. "
        "One who hangs back rolls no Stealth, and joins in round 2.",
        "Darkness is disadvantage on Perception, which takes 5 off the passive score. "
        "So is dim light, without darkvision.",
    ]


def feats(variant: Variant) -> str:
    """How Alert and a lookout fare."""
    if not variant.can_surprise:
        return ""
    alert = "A defender with the Alert feat is never surprised."
    return sentences(
        alert if variant.alert_protects else "The 2024 Alert feat does not prevent surprise.",
        "A lookout may roll Investigation in place of Perception." if variant.lookouts_investigate else "",
    )


def house_rules(scenario: Scenario) -> list[str]:
    """What each does, for a post or a picture whose reader has only its name."""
    return [
        f"House rule “{rule.name}”: {sentences(*three_lines(rule.variant))}" for rule in scenario.house_rules
    ]
