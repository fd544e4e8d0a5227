"""The same scene, opened as other games would. To add one, write its file and list it here."""

from ambushlab.rules.games.old_school import OLD_SCHOOL
from ambushlab.rules.games.pathfinder import PATHFINDER
from ambushlab.rules.games.surprise_round import SURPRISE_ROUND

GAMES = {game.id: game for game in (SURPRISE_ROUND, PATHFINDER, OLD_SCHOOL)}
