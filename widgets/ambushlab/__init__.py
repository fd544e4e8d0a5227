"""Ambush Lab: exact odds for tabletop surprise rules."""

from typing import TYPE_CHECKING

from ambushlab.formats.scenario_file import load
from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.odds import compare, odds
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.stakes import stakes

if TYPE_CHECKING:
    from ipywidgets import Widget

__all__ = ["Scenario", "ScenarioError", "compare", "dashboard", "load", "odds", "stakes"]


def dashboard(scenario: Scenario | None = None) -> "Widget":
    """The dashboard as a widget, opening on the scenario if one is given."""
    from ambushlab.panels.dashboard import Dashboard  # widgets are slow to import, and odds need none

    return Dashboard(scenario).widget
