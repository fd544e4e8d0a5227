import pytest

from ambushlab.formats.link import view_of
from ambushlab.panels.dashboard import Dashboard


@pytest.fixture
def opened(settle):
    """The page and its live scene, on a tab."""

    def opened(scenario=None, tab="surprise"):
        board = Dashboard(scenario)
        board.doors.view.set(view_of(f"tab={tab}"))
        settle()
        return board.widget, board.scene

    return opened
