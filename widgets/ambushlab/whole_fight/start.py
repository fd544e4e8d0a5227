"""Who is surprised, who goes unnoticed and the order of play, in many fights at once.

Arrays are indexed by fight and then by slot, unless a comment says otherwise.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ambushlab.consequences import needed_to_hide
from ambushlab.model.opening import Check
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import noticing
from ambushlab.rules.initiative import ambusher_check, defender_check, tie_rank
from ambushlab.rules.stealth import hide_as_one, hiding_rolls, totals_needed
from ambushlab.whole_fight.dice import BITS, Flags, Keys, Numbers, RollTables, four_dice
from ambushlab.whole_fight.roster import Roster

_START_CALL = 0  # for `four_dice`. Attacks use higher numbers

# Whole numbers that stand in for infinite Stealth totals
_ALWAYS_REACHED = -1000
_PAST_ANY_WATCH = 1000  # the total of an ambusher who need not roll
_NEVER_REACHED = 2000


class Start(NamedTuple):
    """How each fight of a batch begins."""

    stealth: Numbers  # the total that stands for each ambusher
    surprised: Flags
    order: Numbers  # the slot that acts, by place in the order and then by fight


class StartTables:
    """What the rulebook says of every way that the fight can start, ready to be looked up."""

    def __init__(self, scenario: Scenario, variant: Variant, *, roster: Roster) -> None:
        self._scenario = scenario
        self._variant = variant
        self._roster = roster
        self._ambusher_rows = roster.rows[: len(scenario.ambushers)]
        self._defender_rows = roster.rows[len(scenario.ambushers) :]
        self._tables = RollTables()
        table_for = cache(lambda roll: self._tables.add(roll.chances))

        stealth_rolls = hiding_rolls(scenario, variant)
        self._stealth_slots = np.array(list(stealth_rolls), np.intp)
        self._stealth_tables = np.array([table_for(roll) for roll in stealth_rolls.values()], np.int64)
        self._needed = self._totals_needed_to_hide()
        self._can_go_unnoticed = roster.who(lambda row: noticing.can_go_unnoticed(variant, row))
        self._can_go_unnoticed[roster.defenders] = False

        self._surprised_if_aware = self._who_is_surprised(noticed_anyone=True)
        self._surprised_if_unaware = self._who_is_surprised(noticed_anyone=False)

        initiative_tables = [table_for(check.roll) for check in self._initiative_checks()]
        self._initiative_tables = np.array(initiative_tables, np.int64)
        ranks = [tie_rank(scenario, variant, side=side, creature=row) for side, row in scenario.sided_rows]
        distinct_ranks = sorted(set(ranks))
        self._tie_ranks = np.array([distinct_ranks.index(rank) for rank in ranks])[roster.row]
        self._ranks_per_total = len(distinct_ranks)

    def roll(self, fights: Keys) -> Start:
        dice = four_dice(fights[:, None] + self._roster.keys, _START_CALL)
        stealth_dice, initiative_dice, roll_offs, _ = np.moveaxis(dice, -1, 0)
        stealth = self._stealth(stealth_dice)
        surprised = self._surprised(stealth)
        initiative = self._initiative(initiative_dice, stealth=stealth, surprised=surprised)
        return Start(stealth, surprised, order=self._order(initiative, roll_offs))

    def unnoticed_by_target(
        self, start: Start, *, fights: Numbers, attackers: Numbers, targets: Numbers
    ) -> Flags:
        """Whether each attacker is an ambusher that its target did not notice."""
        unnoticed = self._can_go_unnoticed[attackers]
        possible = unnoticed.nonzero()[0]
        ambushers = attackers[possible]
        defenders = targets[possible] - self._roster.defenders.start
        unnoticed[possible] = start.stealth[fights[possible], ambushers] >= self._needed[ambushers, defenders]
        return unnoticed

    def _totals_needed_to_hide(self) -> Numbers:
        """By ambusher and then defender: the Stealth total that gets the one past the other."""
        by_row = [
            [
                needed_to_hide(self._scenario, self._variant, defender=defender, hiding=ambusher.hiding)
                for defender in self._defender_rows
            ]
            for ambusher in self._ambusher_rows
        ]
        needed: Numbers = np.clip(by_row, _ALWAYS_REACHED, _NEVER_REACHED).astype(np.int16)
        roster = self._roster
        ambushers = roster.row[roster.ambushers]
        defenders = roster.row[roster.defenders] - len(self._ambusher_rows)
        return needed[np.ix_(ambushers, defenders)]

    def _who_is_surprised(self, *, noticed_anyone: bool) -> Flags:
        """By defender."""
        unaware = noticing.is_unaware(self._variant, noticed_anyone)
        surprised = self._roster.who(lambda row: noticing.is_surprised(self._variant, row, unaware=unaware))
        return surprised[self._roster.defenders]

    def _initiative_checks(self) -> list[Check]:
        """Four for each row: by whether anyone is surprised, then whether it is unnoticed (or surprised)."""
        scenario, variant = self._scenario, self._variant
        cases = list(product((False, True), repeat=2))
        ambushers = [
            ambusher_check(scenario, variant, ambusher=row, anyone_surprised=anyone, unnoticed=unnoticed)
            for row in self._ambusher_rows
            for anyone, unnoticed in cases
        ]
        defenders = [
            defender_check(scenario, variant, defender=row, surprised=surprised)
            for row in self._defender_rows
            for _, surprised in cases
        ]
        return ambushers + defenders

    def _stealth(self, dice: Numbers) -> Numbers:
        rolling = self._stealth_slots
        stealth = np.full((len(dice), self._roster.ambushers.stop), _PAST_ANY_WATCH, np.int16)
        totals = self._tables.roll(self._stealth_tables, dice[:, rolling])
        if hide_as_one(self._variant) and rolling.size:
            # Enough of them get past a defender if the lowest of that many best totals does.
            enough = totals_needed(self._variant, rolling.size)
            stealth[:] = np.sort(totals, axis=1)[:, [-enough]]
        else:
            stealth[:, rolling] = totals
        return stealth

    def _surprised(self, stealth: Numbers) -> Flags:
        noticed_anyone = stealth.min(axis=1, keepdims=True) < self._needed.max(axis=0)
        surprised = np.zeros((len(stealth), self._roster.size), bool)
        surprised[:, self._roster.defenders] = np.where(
            noticed_anyone, self._surprised_if_aware, self._surprised_if_unaware
        )
        return surprised

    def _initiative(self, dice: Numbers, *, stealth: Numbers, surprised: Flags) -> Numbers:
        roster = self._roster
        anyone_surprised = surprised.any(axis=1, keepdims=True)
        unnoticed_or_surprised = np.hstack([self._unnoticed_by_all(stealth), surprised[:, roster.defenders]])
        checks = 4 * roster.row + 2 * anyone_surprised + unnoticed_or_surprised  # see `_initiative_checks`
        return self._tables.roll(self._initiative_tables[checks], dice).astype(np.int32)

    def _unnoticed_by_all(self, stealth: Numbers) -> Flags:
        """Whether no defender noticed each ambusher, nor anyone who shares its initiative roll."""
        ambushers = self._roster.ambushers
        unnoticed = self._can_go_unnoticed[ambushers] & (stealth >= self._needed.max(axis=1))
        is_leader = self._roster.leader[ambushers] == np.arange(ambushers.stop)
        by_group: Flags = np.logical_and.reduceat(unnoticed, is_leader.nonzero()[0], axis=1)
        return by_group[:, is_leader.cumsum() - 1]

    def _order(self, initiative: Numbers, roll_offs: Numbers) -> Numbers:
        """Sorts on one number, which holds the total, then the tie rank, then the roll-off."""
        rank = ((self._ranks_per_total * initiative + self._tie_ranks) << BITS) + roll_offs
        # A stable sort keeps those who share a roll in their numbered order.
        order = np.argsort(-rank[:, self._roster.leader], axis=1, kind="stable")
        return order.T.astype(np.int8, order="C")
