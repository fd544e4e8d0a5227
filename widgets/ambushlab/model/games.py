"""Three other games, each of which opens the same scene in its own way."""

from ambushlab.model.variant import Variant

SURPRISE_ROUND = Variant(
    id="surprise-round",
    game="3.5",
    delay="free-round",
    name="D&D 3.5, Pathfinder 1e",
    phrase="the 3.5 surprise round",
    source="The d20 SRD, “Surprise” and “Initiative”",
    about="Where “surprise round” comes from: those who are ready get one action before the fight.",
    effect="All but the surprised get a surprise round, in which a turn is a single action. "
    "Until it has acted, a creature is flat-footed.",
    rulings=(
        "Stealth stands for Hide and Move Silently, and Perception for Spot and Listen.",
        "A single action in the surprise round counts as a turn.",
    ),
)

PATHFINDER = Variant(
    id="pathfinder-2e",
    game="pathfinder",
    order_by_skills=True,
    name="Pathfinder 2e",
    phrase="Pathfinder 2e",
    source="Player Core, “Avoid Notice” and “Roll Initiative”",
    about="It has no surprise at all: one Stealth roll both hides you and sets your place in the order.",
    effect="Nobody loses a turn, but an unaware defender may have to act with nothing to see.",
    feats="The Alert feat and looking out do nothing.",
    rulings=(
        "Passive Perception stands for the Perception DC.",
        "An ambusher with a fixed total to be spotted hides with that, and rolls Stealth only for the order.",
    ),
)

OLD_SCHOOL = Variant(
    id="old-school",
    game="old-school",
    delay="free-round",
    name="B/X, Old-School Essentials",
    phrase="the old-school rules",
    source="The Old-School Essentials SRD, “Encounters” and “Combat”",
    about="The oldest rule of all: surprise is 2 in 6, however stealthy or watchful anyone is.",
    rulings=("The sides do not roll afresh for round 2: one order holds for both rounds.",),
)

GAMES = {game.id: game for game in (SURPRISE_ROUND, PATHFINDER, OLD_SCHOOL)}
