"""The party, apart from the encounter that it is in."""

from attrs import evolve

from ambushlab.rules.creature import Creature, Rows
from ambushlab.rules.scenario import Scenario
from ambushlab.scene import edits

_CIRCUMSTANCES = ("hiding", "asleep", "looking_out")  # these belong to the encounter
_NOBODY = Creature("Nobody")


def party_of(scenario: Scenario) -> Rows:
    rows = tuple(_placed(row, _NOBODY) for row in scenario.side(scenario.party))
    plain = edits.with_rows(scenario, scenario.party, rows)
    return edits.rejoined(plain, scenario.party).side(scenario.party)


def with_party(scenario: Scenario, party: Rows) -> Scenario:
    """Each character takes the place of the scene's own, asleep or on watch. Any more are as its last."""
    places = scenario.side(scenario.party)
    rows = tuple(_placed(row, places[min(number, len(places) - 1)]) for number, row in enumerate(party))
    if scenario.party == "ambushers" and not any(row.lies_in_wait for row in rows):
        rows = party
    return edits.with_rows(scenario, scenario.party, rows)


def is_stand_in(party: Rows) -> bool:
    """Whether these are just the opening scene's nameless adventurers."""
    return all(row.name.endswith("Adventurer") for row in party)


def _placed(row: Creature, like: Creature) -> Creature:
    return evolve(row, **{key: getattr(like, key) for key in _CIRCUMSTANCES})
