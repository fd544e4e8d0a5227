"""A variant in words, built from its parts, so that a house rule is explained like any other."""

from ambushlab.model.scenario import Rulings, Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.text.numbers import sentences, that_hold
from ambushlab.words.detection import detection_words, order_words

_DELAYS = {
    "none": "Nobody loses a turn.",
    "lost-turn": "The surprised lose their first turn, and have no reactions until it ends.",
    "free-round": "The ambushers get a free round, which the surprised sit out.",
}
_PLAIN = "Everyone rolls a d20 and adds their initiative modifier."
_ADVANTAGES = {
    "unnoticed": "ambushers whom nobody noticed have advantage",
    "any-surprised": "the ambushers have advantage if anyone is surprised",
}


def three_lines(variant: Variant) -> list[str]:
    """Who is surprised, how the order is set, and what else surprise does."""
    return [detection_words(variant).summary, _order(variant), _effect(variant)]


def procedure(variant: Variant, scenario: Scenario) -> list[str]:
    """The steps to follow at the table, which are enough to run the rule."""
    play = sentences("Play from the highest total down, in every round.", _ties(variant, scenario))
    if variant is BASELINE:
        return ["Describe how the fight starts.", sentences(_PLAIN, _sharing(variant)), play]
    *first, marking = detection_words(variant).steps
    ruled = scenario.rulings
    remarks = {
        "A tie counts for the ambushers.": _ties_are_ruled(variant) and ruled.stealth_ties == "ambushers",
        f"This ambush surprises on {ruled.surprise_on} or less.": (
            variant.game == "old-school" and ruled.surprise_on != Rulings().surprise_on
        ),
        "Keep this rule for an attacker hidden, or a victim unaware, beyond the ordinary.": (
            variant.is_ruled and variant.delay == "free-round"
        ),
    }
    marking = sentences(marking, *that_hold(remarks), _alert(variant) if variant.can_surprise else "")
    order = order_words(variant).steps or (_order(variant), _lookouts(variant), _sharing(variant))
    joining = variant.delay == "free-round" and not variant.effect
    effect = _effect(variant), "A defender who is not surprised joins that round." if joining else ""
    rounds = [play, sentences(*effect, _hidden(variant))]
    return [*first, marking, sentences(*order), *(rounds[::-1] if variant.delay == "free-round" else rounds)]


def _ties_are_ruled(variant: Variant) -> bool:
    """Whether a tied Stealth total is left to the scene's ruling."""
    return variant.rolls_stealth and variant.game != "pathfinder"


def _sharing(variant: Variant) -> str:
    if variant.ambusher_advantage == "unnoticed" and variant.rolls_stealth:
        return "Identical monsters share one roll, which has advantage only if none of them was noticed."
    return "Identical monsters share one roll."


def _hidden(variant: Variant) -> str:
    """What staying hidden is still worth once the turns begin."""
    if variant.rolls_stealth and variant.has_attacks:
        return "An ambusher’s first attack has advantage if its target did not notice it."
    if variant.order_by_skills and variant.is_ruled:
        return "The attackers are all revealed when the fight starts, though cover still counts."
    return ""


def _ties(variant: Variant, scenario: Scenario) -> str:
    if order_words(variant).ties:
        return order_words(variant).ties
    if (winners := scenario.rulings.initiative_ties) == "roll-off":
        return "Initiative ties are rolled off."
    return f"The {winners} win initiative ties; ties inside a side are rolled off."


def _alert(variant: Variant) -> str:
    if not variant.alert_protects:
        return "The 2024 Alert feat does not prevent surprise."
    advantage = ", and has advantage on its roll" if variant.alert_advantage else ""
    return f"A defender with the Alert feat is never surprised{advantage}."


def _lookouts(variant: Variant) -> str:
    lookout = "A lookout, who had said that they were watching for an ambush, may roll Investigation instead."
    return lookout if variant.lookouts_investigate else ""


def _order(variant: Variant) -> str:
    if order_words(variant).summary:
        return order_words(variant).summary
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
        variant.effect or _DELAYS[variant.delay],
        "Attacks on the surprised have advantage until their first turn." if variant.attack_advantage else "",
        "The surprised have no reactions until their first turn." if variant.loses_reactions else "",
    )


def rulings(variant: Variant, scenario: Scenario) -> list[str]:
    """What the source leaves open, and how it is settled here."""
    found, ruled = [], scenario.rulings
    if _ties_are_ruled(variant):
        score = "Perception roll" if variant.game == "3.5" else "passive Perception"
        tie = "is noticed" if ruled.stealth_ties == "defenders" else "gets past"
        found.append(f"A Stealth total that ties a {score} {tie}.")
    found += detection_words(variant).rulings
    found += variant.rulings
    if variant.attack_advantage:
        found.append("Each defender stays surprised until its own first turn.")
    if variant.delay == "free-round" and not variant.effect:
        found.append("A defender who is not surprised joins the free round, which runs in initiative order.")
    if variant.alert_advantage:
        found.append("Alert gives advantage on the roll in place of its bonus.")
    if not variant.has_attacks and variant.can_surprise:
        found.append("Creatures keep their fifth edition figures and traits, the Alert feat among them.")
    found += _on_circumstances(variant, scenario)
    return [*found, _ties(variant, scenario)]


def _on_circumstances(variant: Variant, scenario: Scenario) -> list[str]:
    ways, asleep = {row.hiding for row in scenario.ambushers}, any(row.asleep for row in scenario.defenders)
    return that_hold(
        {
            "In the dark, those without darkvision still have ears.": scenario.setting.lit == "dark",
            "A disguised ambusher gains all that an unnoticed one does.": "disguised" in ways
            and (variant.rolls_stealth or variant.is_ruled),
            "An ambusher in the open joins the free round.": "in-the-open" in ways
            and variant.delay == "free-round",
            "An ambusher who does not lie in wait rolls Perception for the order.": (
                variant.order_by_skills and not all(row.lies_in_wait for row in scenario.ambushers)
            ),
            "A sleeper rolls as usual, wakes by its first turn, and is prone until it acts.": asleep,
            "Only one blow finds a sleeper helpless: the first-listed melee ambusher’s first.": asleep
            and variant.has_attacks,
        }
    )


def special_cases(variant: Variant) -> list[str]:
    """How the circumstances change the steps, for a rule card."""
    words = detection_words(variant)
    if not (variant.can_surprise or variant.rolls_stealth):
        return []
    asleep = "Asleep: surprised whatever the dice, even with Alert, and prone. Forewarned: never surprised."
    seen = "Everyone awake notices an ambusher in the open, and so is not surprised."
    if variant.is_ruled:
        seen = "An ambusher in the open gains nothing from the defenders’ surprise."
    light = (
        "Darkness is disadvantage on Perception, which takes 5 off the passive score. "
        "So is dim light, without darkvision."
    )
    no_stealth = "rolls no Stealth, and " if variant.rolls_stealth else ""
    return [
        words.on_sleepers or asleep,
        sentences(
            words.on_bait or seen,
            words.on_disguise or "One in disguise is noticed by nobody.",
            f"One who hangs back {no_stealth}joins in round 2.",
        ),
        words.on_light or light,
    ]


def feats(variant: Variant) -> str:
    """How Alert and a lookout fare."""
    lookout = (
        "A lookout may roll Investigation in place of Perception." if variant.lookouts_investigate else ""
    )
    return variant.feats or (sentences(_alert(variant), lookout) if variant.can_surprise else "")


def house_rules(scenario: Scenario) -> list[str]:
    """What each does, for a post or a picture whose reader has only its name."""
    return [
        f"House rule “{rule.name}”: {sentences(*three_lines(rule.variant))}" for rule in scenario.house_rules
    ]
