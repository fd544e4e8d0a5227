"""Fights played a batch at a time, so that a page can show a first figure soon, and stop when it likes."""

from collections.abc import Iterator

from ambushlab.model.creature import Creature
from ambushlab.model.scenario import Rule, Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules.attacks import TACTICS, Tactics
from ambushlab.text.checks import ScenarioError, refusal, require_choice
from ambushlab.whole_fight.dice import fight_keys
from ambushlab.whole_fight.estimate import Endings, Estimate, no_fights_yet
from ambushlab.whole_fight.melee import Field, Melee

FIGHTS, MAX_FIGHTS = 10_000, 1_000_000

# Wide batches are the quickest, but a narrow one comes first, for a first figure.
_FIRST_BATCH, _WIDEST_BATCH, _MOST_CREATURES = 200, 10_000, 800_000
# Work is counted in attacks and not by the clock, so a run pauses at the same points on any machine.
_PAUSE_AFTER, _WORK_OF_ASKING = 400_000, 500
_FIRST_PAUSE_AFTER = 3_000_000  # longer, as there is no figure to show until the first batch ends


def unready(scenario: Scenario) -> list[tuple[Creature, str]]:
    """Each row that lacks "an attack" or "hit points", and which. A row that lacks both comes twice."""
    return [
        (row, lack)
        for row in scenario.rows
        for lack, has in (("an attack", row.attacks_made), ("hit points", row.hit_points))
        if not has
    ]


def play(
    scenario: Scenario, rule: Rule, tactics: Tactics = "spread", fights: int = FIGHTS, seed: int = 0
) -> Iterator[Estimate]:
    """The result so far, at every pause. The last has all of the fights, and depends only on the arguments.

    A long batch pauses part way, and gives the same result again. In a fight so large that even the first
    batch pauses, the first few results have `fights` of 0.
    """
    variant = playable(scenario, rule, tactics, fights, seed)
    return _running(no_fights_yet(scenario), batches(scenario, variant, tactics, fights, seed))


def playable(scenario: Scenario, rule: Rule, tactics: Tactics, fights: int, seed: int) -> Variant:
    """The rule's variant, if nothing stands in the way of playing it."""
    if type(fights) is not int or not 1 <= fights <= MAX_FIGHTS:
        raise refusal("fights", fights, f"Use a whole number from 1 to {MAX_FIGHTS:,}.")
    if type(seed) is not int:
        raise refusal("seed", seed, "Use a whole number.")
    require_choice("tactics", tactics, TACTICS)
    variant = scenario.variant(rule)
    if not variant.has_attacks:
        raise ScenarioError(f"{variant.name} has no whole fight, since its attacks differ. Use another rule.")
    if lacking := ", ".join(row.name for row in scenario.rows if not row.hit_points):
        raise ScenarioError(f"The whole fight needs armor_class and hit_points. Give them for: {lacking}.")
    return variant


def batches(
    scenario: Scenario, variant: Variant, tactics: Tactics, fights: int, seed: int
) -> Iterator[Endings | None]:
    """Each batch as it ends, and None at a pause inside one."""
    field = Field(scenario, variant, tactics)
    played, size, allowance = 0, _FIRST_BATCH, _FIRST_PAUSE_AFTER
    while played < fights:
        batch = range(played, min(played + size, fights))
        melee = Melee(field, fight_keys(seed, batch))
        work, asked = len(batch) * field.roster.size, field.blows.asked
        for step in melee.play():
            work += step
            if work + (field.blows.asked - asked) * _WORK_OF_ASKING > allowance:
                yield None
                work, asked = 0, field.blows.asked
        yield melee.endings()
        played, allowance = batch.stop, _PAUSE_AFTER
        size = min(_WIDEST_BATCH, _MOST_CREATURES // field.roster.size)


def _running(estimate: Estimate, played: Iterator[Endings | None]) -> Iterator[Estimate]:
    for endings in played:
        if endings:
            estimate = estimate.plus(endings)
        yield estimate
