import pytest

from ambushlab.formats.link import view_of
from ambushlab.panels.dashboard import Dashboard
from ambushlab.prep.encounter import Encounter
from tests.panels.pretend_browser import Browser


class SceneOnShow:
    """Compare's scene behind its door, and the encounter's behind the others."""

    def __init__(self, board):
        self.desk, self.door = board.desk, board.doors.door

    @property
    def value(self):
        return self.desk.now.compared if self.door.value == "compare" else self.desk.now.encounter.scene

    def set(self, scene):
        self.desk.change_encounter(Encounter.of(scene), "Set by the test")


@pytest.fixture
def opened(settle):
    """The page and its scene, on a tab."""

    def opened(scenario=None, tab="surprise"):
        board = Dashboard(scenario)
        board.doors.view.set(view_of(f"tab={tab}"))
        settle()
        return board.widget, SceneOnShow(board)

    return opened


@pytest.fixture
def browser(settle):
    return Browser(settle)
