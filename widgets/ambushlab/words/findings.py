"""What the odds say, in sentences that stay true wherever the sliders are."""

from collections.abc import Iterator

from ambushlab.rules import edits
from ambushlab.rules.curves import successes_at
from ambushlab.rules.odds import Outcome, Outlook
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.scene import Scene, Success
from ambushlab.rules.variants import BASELINE, Variant
from ambushlab.words import sides
from ambushlab.words.numbers import percent

OUTCOME_MEANINGS: dict[Outcome, str] = {
    "clean": "every ambusher acts first",
    "partial": "some ambushers first, not all",
    "spoiled": "some defenders first, not all",
    "reversed": "every defender acts first",
}
SUCCESS: dict[Success, str] = {"clean": "a clean ambush", "strikes-first": "a first strike"}
DIAL_NAMES = {"stealth": "Stealth", "perception": "Perception", "party": "Party size", "monsters": "Monsters"}
GRANTED = "The GM has already ruled an ambush"
WORST_CASE = (
    "This is the worst case: every ambusher turn before a defender acts is spent attacking that one "
    "defender, "
    "and its allies do nothing to stop it."
)
NOT_MODELLED = (
    "Not modelled: positions and cover, spells, reactions, Pack Tactics, swapping initiative, a side "
    "of which "
    "only some have surprise, and what defenders do on their turns."
)
_LITTLE = 0.02


def answer(scene: Scene, odds: dict[str, Outlook]) -> tuple[str, str, str, str]:
    """The answer in parts: the words before its chance, the chance, the words after, and the baseline."""
    scenario, variant = scene.scenario, scene.scenario.variant(scene.variant)
    chance = percent(odds[variant.id].success(scene.success))
    if variant is BASELINE:
        return f"With {variant.phrase} {_event(scenario, scene.success)} ", chance, " of the time.", ""
    baseline = percent(odds[BASELINE.id].success(scene.success))
    return (
        f"Under {variant.phrase}{_given(scenario, variant)} {_event(scenario, scene.success)} ",
        chance,
        " of the time.",
        f" With {BASELINE.phrase} it is {baseline}.",
    )


def comparison(scene: Scene, odds: dict[str, Outlook]) -> str:
    """The chance under the rule to compare with, unless the answer has given it already."""
    if scene.versus in (scene.variant, BASELINE.id):
        return ""
    versus = scene.scenario.variant(scene.versus)
    chance = percent(odds[versus.id].success(scene.success))
    return f" Under {versus.phrase}{_given(scene.scenario, versus)} it is {chance}."


def _given(scenario: Scenario, variant: Variant) -> str:
    if variant.detection == "automatic":
        return ", once you rule it an ambush,"
    granted = variant.rolls_stealth and scenario.rulings.ambush_granted
    return ", if nobody notices the ambush," if granted else ""


def _event(scenario: Scenario, success: Success) -> str:
    defender = sides.anyone(scenario, "defenders")
    if success == "clean":
        return f"{sides.everyone_acts(scenario)} before {defender}"
    ambusher = sides.anyone(scenario, "ambushers", some=True)
    return f"{ambusher} acts before {defender}"


def idle_sliders(scene: Scene) -> Iterator[str]:
    """A line for the sliders that make little or no difference, and why. It yields "" as it works."""
    idle: dict[tuple[bool, str], list[str]] = {}
    for name, dial in edits.DIALS.items():
        span, chances = dial(scene.scenario).span, []
        # The ends usually settle it, but sizes can zigzag between them.
        for value in (span[0], span[-1], *span[1:-1]):
            chances.append(successes_at(scene, name, value, scene.variant)[scene.variant])
            if max(chances) - min(chances) >= _LITTLE:
                break
            yield ""
        spread = max(chances) - min(chances)
        if len(span) > 1 and spread < _LITTLE:
            idle.setdefault((spread < 1e-12, _why(scene, name, chances[0])), []).append(DIAL_NAMES[name])
    for (nothing, why), names in idle.items():
        subject = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        verb = ("slider makes" if len(names) == 1 else "sliders make") + (" no" if nothing else " little")
        yield f"The {subject} {verb} difference to this chance: {why}."


def _why(scene: Scene, dial: str, chance: float) -> str:
    scenario, variant = scene.scenario, scene.scenario.variant(scene.variant)
    granted = variant.rolls_stealth and scenario.rulings.ambush_granted
    if chance == 1 and variant.delay != "none":
        return "every defender is surprised, so the ambushers have round 1 to themselves"
    if dial in ("stealth", "perception") and not variant.skill_initiative:
        if variant.detection == "nobody":
            return "nobody can be surprised, so neither skill is used"
        if variant.detection == "automatic":
            return "the GM has already ruled an ambush, so neither skill is used"
        if granted:
            return "you are supposing that the ambushers stay hidden"
        if variant.edition == 2014 and all(row.alert for row in scenario.defenders):
            return "every defender is Alert, so none can be surprised"
    if not _LITTLE < chance < 1 - _LITTLE:
        return f"success stays at or near {'certain' if chance > 0.5 else 'impossible'} all along the slider"
    if dial in ("stealth", "perception") and not variant.skill_initiative:
        return "along it, surprise is too rare or too slight to outweigh the initiative rolls"
    side = {"party": scenario.party, "monsters": scenario.monsters}.get(dial)
    if side and (moved := scenario.side(side)[-1]).shared_initiative:
        if len(scenario.side(side)) > 1:
            return f"it changes only {sides.row_name(moved)}, a row with one roll of its own at any size"
        return "they share one initiative roll, so they act together however many they are"
    return "what it changes is small beside the initiative rolls"
