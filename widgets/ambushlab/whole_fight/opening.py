"""Who is surprised, who goes unnoticed and the order of play, in many fights at once.

An array has a line for each fight and a column for each slot.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ambushlab.consequences import needed_to_hide
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import noticing
from ambushlab.rules.initiative import ambusher_check, defender_check, tie_rank
from ambushlab.rules.stealth import hide_as_one, hiding_rolls, totals_needed
from ambushlab.whole_fight.dice import BITS, Flags, Keys, Numbers, RollTables, four_dice
from ambushlab.whole_fight.roster import Roster

_CALL = 0  # for the dice. Those of attacks have higher numbers
_ANY_TOTAL, _PAST_ANYONE, _NO_TOTAL = -1000, 1000, 2000


class Start(NamedTuple):
    stealth: Numbers  # the total that stands for each ambusher
    surprised: Flags
    order: Numbers  # a line for each place, from the highest initiative down: its slot in each fight


class Opening:
    """What the rulebook says of every way that the fight can open, ready to be looked up."""

    def __init__(self, scenario: Scenario, variant: Variant, roster: Roster) -> None:
        self._variant, self._roster = variant, roster
        self._tables = RollTables()
        table = cache(lambda roll: self._tables.add(roll.chances))
        split = len(scenario.ambushers)
        ambushers, defenders = roster.rows[:split], roster.rows[split:]

        hiding = hiding_rolls(scenario, variant)
        self._rollers = np.array(list(hiding), np.intp)
        self._hiding = np.array([table(roll) for roll in hiding.values()], np.int64)

        # By ambusher and defender: the Stealth total that it takes for the one to escape the other's notice.
        asked = [
            [needed_to_hide(scenario, variant, defender=foe, hiding=row.hiding) for foe in defenders]
            for row in ambushers
        ]
        needs = np.clip(asked, _ANY_TOTAL, _NO_TOTAL).astype(np.int16)
        self._needs = needs[np.ix_(roster.row[roster.ambushers], roster.row[roster.defenders] - split)]
        self._can_go_unnoticed = roster.who(lambda row: noticing.can_go_unnoticed(variant, row))
        self._can_go_unnoticed[roster.defenders] = False

        self._surprised_anyway = self._who_is_surprised(noticed_anyone=True)
        self._surprised_unawares = self._who_is_surprised(noticed_anyone=False)

        # Four for each row: by whether anyone is surprised, and it is itself unnoticed (or surprised).
        either = (False, True)
        checks = [
            ambusher_check(scenario, variant, ambusher=row, anyone_surprised=anyone, unnoticed=unnoticed)
            for row in ambushers
            for anyone in either
            for unnoticed in either
        ] + [
            defender_check(scenario, variant, defender=row, surprised=own)
            for row in defenders
            for _ in either
            for own in either
        ]
        self._initiative = np.array([table(each.roll) for each in checks], np.int64)
        ranks = [tie_rank(scenario, variant, side=side, creature=row) for side, row in scenario.sided_rows]
        distinct = sorted(set(ranks))
        self._tie_ranks = np.array([distinct.index(rank) for rank in ranks])[roster.row]
        self._ranks_per_total = len(distinct)

    def roll(self, fights: Keys) -> Start:
        roster = self._roster
        stealth_dice, initiative_dice, roll_off, _ = np.moveaxis(
            four_dice(fights[:, None] + roster.keys, _CALL), -1, 0
        )
        stealth = self._stealth(stealth_dice)

        noticed_anyone = stealth.min(axis=1, keepdims=True) < self._needs.max(axis=0)
        surprised = np.zeros(stealth_dice.shape, bool)
        surprised[:, roster.defenders] = np.where(
            noticed_anyone, self._surprised_anyway, self._surprised_unawares
        )

        anyone = surprised.any(axis=1, keepdims=True)
        own = np.hstack([self._unnoticed(stealth), surprised[:, roster.defenders]])
        tables = self._initiative[4 * roster.row + 2 * anyone + own]
        totals = self._tables.roll(tables, initiative_dice).astype(np.int32)
        rank = ((self._ranks_per_total * totals + self._tie_ranks) << BITS) + roll_off
        # A stable sort keeps those who share a roll in their numbered order.
        order = np.argsort(-rank[:, roster.leader], axis=1, kind="stable")
        return Start(stealth, surprised, order.T.astype(np.int8, order="C"))

    def hidden(self, start: Start, fights: Numbers, attackers: Numbers, targets: Numbers) -> Flags:
        """Whether each attacker is an ambusher that its target did not notice."""
        hidden = self._can_go_unnoticed[attackers]
        could = hidden.nonzero()[0]
        ambushers, defenders = attackers[could], targets[could] - self._roster.defenders.start
        hidden[could] = start.stealth[fights[could], ambushers] >= self._needs[ambushers, defenders]
        return hidden

    def _who_is_surprised(self, noticed_anyone: bool) -> Flags:
        variant, roster = self._variant, self._roster
        unaware = noticing.is_unaware(variant, noticed_anyone)
        return roster.who(lambda row: noticing.is_surprised(variant, row, unaware=unaware))[roster.defenders]

    def _stealth(self, dice: Numbers) -> Numbers:
        stealth = np.full((len(dice), self._roster.ambushers.stop), _PAST_ANYONE, np.int16)
        totals = self._tables.roll(self._hiding, dice[:, self._rollers])
        if hide_as_one(self._variant) and self._rollers.size:
            # Enough of them get past a defender if the lowest of that many best totals does.
            stealth[:] = np.sort(totals, axis=1)[:, [-totals_needed(self._variant, self._rollers.size)]]
        else:
            stealth[:, self._rollers] = totals
        return stealth

    def _unnoticed(self, stealth: Numbers) -> Flags:
        """By every defender. Those who share a roll must all be."""
        ambushers = self._roster.ambushers
        alone = self._can_go_unnoticed[ambushers] & (stealth >= self._needs.max(axis=1))
        leads = self._roster.leader[ambushers] == np.arange(ambushers.stop)
        by_roll: Flags = np.logical_and.reduceat(alone, leads.nonzero()[0], axis=1)
        return by_roll[:, leads.cumsum() - 1]
