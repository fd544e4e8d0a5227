"""A slow, plain referee for tiny fights: it tries every roll of every die and plays out two rounds.

It shares no code or data with the engine, and reads a scene as the plain dict of a scenario file.
"""

from tests.rules.referee.figures import judge, report
from tests.rules.referee.opening import detections, turns
from tests.rules.referee.other_games import fights
from tests.rules.referee.sheets import games, roster, rules, sides
from tests.rules.referee.stakes import volley

__all__ = ["detections", "fights", "games", "judge", "report", "roster", "rules", "sides", "turns", "volley"]
