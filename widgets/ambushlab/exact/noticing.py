"""Who notices whom, under any rule, without working out the order."""

from ambushlab.exact.opposed import Opposed
from ambushlab.exact.worlds import Caught, Sneaking, caught_in
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant


def sneaking_under(scenario: Scenario, variant: Variant) -> Sneaking:
    if variant.game == "3.5":
        return Opposed(scenario, variant)
    return Sneaking(scenario, variant)


def caught(scenario: Scenario, variant: Variant) -> list[Caught]:
    """For each row of defenders, the chances that one of its creatures is surprised, and is unaware."""
    return caught_in(sneaking_under(scenario, variant).worlds())


def deciding_totals(scenario: Scenario, variant: Variant) -> dict[int, float]:
    """The chance of each value of the deciding Stealth total. It is empty if no Stealth is compared."""
    return sneaking_under(scenario, variant).deciding_totals()


def noticed(scenario: Scenario, variant: Variant) -> list[float]:
    """For each row of ambushers, the chance that one of its creatures is noticed by anyone."""
    sneaking = sneaking_under(scenario, variant)
    return [sneaking.noticed(row) for row in range(len(scenario.ambushers))]
