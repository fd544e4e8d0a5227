"""What the odds say, in sentences that stay true wherever the sliders are."""

from ambushlab.exact.odds import Outlook, Success
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.rules.noticing import is_surprised
from ambushlab.rules.turns import Outcome
from ambushlab.scene.curves import LITTLE
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import listed, percent
from ambushlab.words import sides

OUTCOME_MEANINGS: dict[Outcome, str] = {
    "clean": "every ambusher acts first",
    "partial": "some ambushers first, not all",
    "spoiled": "some defenders first, not all",
    "reversed": "every defender acts first",
}
SUCCESS: dict[Success, str] = {"clean": "a clean ambush", "strikes-first": "a first strike"}
DIAL_NAMES = {"stealth": "Stealth", "perception": "Perception", "party": "Party size", "monsters": "Monsters"}
GRANTED = "The GM has already ruled an ambush"
NOT_MODELLED = (
    "Not modelled: positions and cover, spells and breath weapons, reactions, and swapping initiative. "
    "Nor are resistances, or conditions that a hit inflicts."
)


def answer(scene: Scene, odds: dict[str, Outlook]) -> tuple[str, str, str, str]:
    """The answer in parts: the words before its chance, the chance, the words after, and the baseline."""
    scenario, variant = scene.scenario, scene.rule
    chance = percent(odds[variant.id].success(scene.success))
    if variant is BASELINE:
        return f"With {variant.phrase} {_event(scenario, scene.success)} ", chance, " of the time.", ""
    baseline = percent(odds[BASELINE.id].success(scene.success))
    return (
        f"Under {variant.phrase}{given(scenario, variant)} {_event(scenario, scene.success)} ",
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
    return f" Under {versus.phrase}{given(scene.scenario, versus)} it is {chance}."


def given(scenario: Scenario, variant: Variant) -> str:
    if variant.is_ruled:
        return ", once you rule it an ambush,"
    granted = (variant.rolls_stealth or variant.game == "old-school") and scenario.rulings.ambush_granted
    return ", if nobody notices the ambush," if granted else ""


def _event(scenario: Scenario, success: Success) -> str:
    defender = sides.anyone(scenario, "defenders")
    if success == "clean":
        return f"{sides.everyone_acts(scenario)} before {defender}"
    ambusher = sides.anyone(scenario, "ambushers", some=True)
    return f"{ambusher} acts before {defender}"


def idle_sliders(scene: Scene, probes: dict[str, list[float]]) -> list[str]:
    """A line for the sliders that make little or no difference, and why. `probes` are chances along each."""
    idle: dict[tuple[str, str], list[str]] = {}
    for dial, chances in probes.items():
        spread = max(chances) - min(chances)
        if len(chances) > 1 and spread < LITTLE:
            how_much = "no" if spread < 1e-12 else "little"
            idle.setdefault((how_much, _why(scene, dial, chances[0])), []).append(DIAL_NAMES[dial])
    return [
        f"The {listed(names)} {'slider makes' if len(names) == 1 else 'sliders make'} {how_much} difference"
        f" to this chance: {why}."
        for (how_much, why), names in idle.items()
    ]


def _why(scene: Scene, dial: str, chance: float) -> str:
    scenario, variant = scene.scenario, scene.rule
    granted = variant.rolls_stealth and scenario.rulings.ambush_granted
    if chance == 1 and variant.delay != "none":
        return "every defender is surprised, so the ambushers have round 1 to themselves"
    if variant.game == "old-school":
        return "each side rolls one die, whoever is on it, and no skill is used"
    if dial in ("stealth", "perception") and not variant.order_by_skills:
        if not variant.can_surprise:
            return "nobody can be surprised, so neither skill is used"
        if variant.is_ruled:
            return "the GM has already ruled an ambush, so neither skill is used"
        if granted:
            return "you are supposing that the ambushers stay hidden"
        if not any(is_surprised(variant, row, unaware=True) for row in scenario.defenders):
            return "every defender is Alert or forewarned, so none can be surprised"
        if all(row.asleep for row in scenario.defenders):
            return "every defender is asleep, and notices nobody"
        if not any(row.hiding == "rolls" for row in scenario.ambushers):
            return "those who lie in wait are disguised, so nobody rolls Stealth"
        if any(row.hiding == "in-the-open" for row in scenario.ambushers):
            return "everyone awake sees the ambusher in the open, and so is not surprised"
        if dial == "stealth" and all(row.spot_dc is not None for row in scenario.ambushers):
            return "it takes a fixed total to spot them, in place of a Stealth roll"
    if not LITTLE < chance < 1 - LITTLE:
        return f"success stays at or near {'certain' if chance > 0.5 else 'impossible'} all along the slider"
    if dial in ("stealth", "perception") and not variant.order_by_skills:
        return "along it, surprise is too rare or too slight to outweigh the initiative rolls"
    side = {"party": scenario.party, "monsters": scenario.monsters}.get(dial)
    if side and (moved := scenario.side(side)[-1]).shared_initiative:
        if len(scenario.side(side)) > 1:
            return f"it changes only {sides.row_name(moved)}, a row with one roll of its own at any size"
        return "they share one initiative roll, so they act together however many they are"
    return "what it changes is small beside the initiative rolls"
