"""How things stand as a turn comes up at the table."""

from typing import NamedTuple

from ambushlab.prep.at_the_table import AtTheTable
from ambushlab.rules.attacks import Situation, Swing, creeper, swing
from ambushlab.rules.creature import Attack
from ambushlab.rules.fight import Fighter, Turn
from ambushlab.rules.surprise import can_go_unnoticed
from ambushlab.rules.turns import Moment, has_reactions


class Standing(NamedTuple):
    turn: Turn
    down: bool
    first_attack: dict[Fighter, Swing]  # on each foe who is there
    later_attacks: dict[Fighter, Swing]
    no_reactions: list[Fighter]
    blind: bool  # it is to act, and no ambusher has yet given itself away


def standing(table: AtTheTable) -> Standing:
    fight = table.fight
    *before, turn = table.turns
    up, had_turn = turn.fighter, {each.fighter for each in before}
    acted, ambushing = {each.fighter for each in before if not each.lost}, up.side == "ambushers"
    on_their_feet = [each for each in table.everyone if each in fight.order and not table.is_down(each)]
    foes = [each for each in on_their_feet if each.side != up.side and fight.variant.has_attacks]
    foes = [foe for foe in foes if ambushing or foe.row.is_there(turn.round)]
    attack, seat = next(iter(up.row.attacks_made), Attack()), table.everyone.index(up)

    def on(foe: Fighter, first: bool) -> Swing:
        opening = first and up not in acted and up in fight.ambushers
        unnoticed = opening and foe in fight.defenders and not foe.noticed[seat]
        hidden = unnoticed and can_go_unnoticed(fight.variant, up.row)
        creeps_up = opening and seat == creeper(fight.scenario) and not attack.ranged
        moment = Moment(turn.round, up not in acted, foe.surprised, foe in had_turn)
        prone = ambushing and foe.row.asleep and foe not in acted
        # Who stands beside whom is for the table to say, so no ally is counted.
        now = Situation(moment, hidden, ally=False, prone=prone, creeps_up=creeps_up)
        return swing(fight.scenario.setting.lit, fight.variant, up.row, attack, foe.row, now)

    no_reactions = [
        each
        for each in on_their_feet
        if not has_reactions(fight.variant, each.surprised and each not in had_turn, own_turn=each is up)
    ]
    blind = up.unaware and not turn.lost and not any(each.side == "ambushers" for each in acted)
    first, later = ({foe: on(foe, is_first) for foe in foes} for is_first in (True, False))
    return Standing(turn, table.is_down(up), first, later, no_reactions, blind)
