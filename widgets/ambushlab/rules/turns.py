"""Who has a turn in rounds 1 and 2, and what that makes of the ambush."""

from typing import Literal, NamedTuple, get_args

from ambushlab.rules.creature import Creature
from ambushlab.rules.variants import Variant

ROUNDS = (1, 2)
Outcome = Literal["clean", "partial", "spoiled", "reversed"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


def turn_in(variant: Variant, round_: int, surprised: bool) -> Literal["acts", "lost", "no turn"]:
    """What a creature that is there has."""
    if round_ > 1 or not surprised or variant.delay == "none":
        return "acts"
    return "lost" if variant.delay == "lost-turn" else "no turn"  # the surprised sit out a free round


def has_reactions(variant: Variant, still_surprised: bool, own_turn: bool) -> bool:
    """A lost turn takes them until it ends. Ambush Initiative gives them back as the first turn starts."""
    return not still_surprised or not (
        variant.delay == "lost-turn" or (variant.loses_reactions and not own_turn)
    )


class Moment(NamedTuple):
    """How things stand when an attacker's turn comes."""

    round: int
    first_turn: bool  # the attacker's
    started_surprised: bool  # the target did
    had_turn: bool  # the target has. A lost turn counts; sitting out a free round does not

    @property
    def still_surprised(self) -> bool:
        return self.started_surprised and not self.had_turn


def turns_before(variant: Variant, ambusher: Creature, surprised: bool, faster: bool) -> list[Moment]:
    """The turns that an ambusher gets before a defender first acts, if it is the faster of the two or not."""
    moments: list[Moment] = []
    had_turn = False
    for round_ in ROUNDS:
        for who in ("ambusher", "defender") if faster else ("defender", "ambusher"):
            if who == "ambusher":
                if ambusher.is_there(round_):
                    moments.append(Moment(round_, not moments, surprised, had_turn))
            elif (turn := turn_in(variant, round_, surprised)) == "acts":
                return moments
            else:
                had_turn = turn == "lost"
    return moments
