"""What a defender takes before acting, and what those figures leave out."""

from ambushlab.exact.stakes import Stake, past_the_limit
from ambushlab.model.creature import Rows, headcount
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.text.numbers import listed, percent

TACTICS = (
    "Spread: each ambusher turn goes at a defender picked at random. "
    "All on one: every turn goes at this defender, and its allies do nothing to stop it."
)


def why_none(scenario: Scenario, variant: Variant) -> str:
    """Why nobody's chance of falling can be given, if it cannot."""
    if not variant.has_attacks:
        return (
            f"No damage is worked out for {variant.name}: its attacks work differently, "
            "so figures from a 5e stat block would mislead. Choose a 5e rule to see who falls."
        )
    if not any(row.attacks_made for row in scenario.ambushers):
        return f"{_no_damage(scenario)} So there is no telling who would fall."
    if not any(row.hit_points for row in scenario.defenders):
        return "No defender has an armour class and hit points, so there is no telling who would fall."
    return past_the_limit(scenario)


def missing(scenario: Scenario) -> list[str]:
    """Why the true damage is higher than the figure, if it is."""
    reasons = [_no_damage(scenario), *not_counted(scenario.ambushers)]
    return [reason for reason in reasons if reason]


def not_counted(rows: Rows) -> list[str]:
    lines = [f"Not counted for {row.name}: {row.left_out}." for row in rows if row.left_out]
    return list(dict.fromkeys(lines))  # without repeats


def floored(scenario: Scenario, figure: str) -> str:
    """A figure of damage or of falling, with "at least" or "or more" if the true one is higher."""
    if not missing(scenario):
        return figure
    if figure.startswith(("<", "0%")):
        return f"{figure} or more"
    return f"at least {figure}"


def unrated(scenario: Scenario) -> str:
    """Names the defenders who lack the figures for a chance of falling."""
    names = [row.name for row in scenario.defenders if not row.hit_points]
    return f"No armour class and hit points are given for {listed(names)}." if names else ""


def falling(scenario: Scenario, stake: Stake) -> str:
    """How often a defender falls before acting, as the end of a sentence."""
    spread = floored(scenario, percent(stake.spread_dropped))
    focused = floored(scenario, percent(stake.dropped))
    if headcount(scenario.defenders) == 1:
        return f"{focused} of the time"
    return f"{spread} of the time if attacks are spread, and {focused} if all are on one"


def _no_damage(scenario: Scenario) -> str:
    names = [row.name for row in scenario.ambushers if not row.attacks_made]
    return f"No damage is given for {listed(names)}." if names else ""
