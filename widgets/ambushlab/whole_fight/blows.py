"""What an attack does. The rulebook is asked once for each case that comes up, and the answer is kept.

A *pairing* is one attack against one row of targets, and a *case* is a pairing in one situation. A *blow* is
the rulebook's answer. All of these go by number, so that arrays can hold them.
"""

from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ambushlab.model.creature import Creature
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules.attacks import Save, Swing, attacks_in_turn, creeper, swings
from ambushlab.whole_fight import facts
from ambushlab.whole_fight.damage import hit_chances, save_chances
from ambushlab.whole_fight.dice import Flags, Numbers, RollTables, faces
from ambushlab.whole_fight.roster import Roster

NO_ATTACK = -1
_NOT_ASKED = 0  # blows are numbered from 1


class _Blow(NamedTuple):
    hits_from: int  # the lowest die that hits
    critical_from: int
    hit_damage: int  # each of these three is a table to roll on
    critical_damage: int
    save_damage: int
    spends_sneak_attack: bool  # if it hits


class Blows:
    def __init__(self, scenario: Scenario, variant: Variant, *, roster: Roster) -> None:
        self._scenario = scenario
        self._variant = variant
        self._roster = roster
        self.has_saves = any(attack.save_dc for row in roster.rows for attack in row.attacks_made)
        self.creeper = creeper(scenario)

        # Every attack in the fight: who makes it, and its place in their turn.
        self._attacks = [
            (row, place) for row in dict.fromkeys(roster.rows) for place in range(len(row.attacks_made))
        ]
        self.attacks_by_place = self._attacks_by_place()
        self._swings = cache(self._ask_the_rulebook)

        self._most_hit_points = int(roster.hit_points.max())
        self._tables = RollTables()
        self._hit_table = cache(lambda dice: self._tables.add(hit_chances(dice, self._most_hit_points)))
        self._save_table = cache(self._new_save_table)

        # The index has a page for each situation that has come up, which holds the blow for each pairing.
        # The other situations all point to the first page, which stays blank.
        self._page_size = len(self._attacks) * len(roster.rows)
        self._page_starts = np.zeros(facts.SITUATIONS, np.intp)
        self._index = np.full(self._page_size, _NOT_ASKED, np.intp)

        self._blow_numbers: dict[_Blow, int] = {}
        self._columns: dict[str, Numbers] = {name: np.zeros(1, np.int64) for name in _Blow._fields}

    def find(self, attacks: Numbers, *, targets: Numbers, situations: Numbers) -> Numbers:
        """The blow that each attack makes."""
        pairings = attacks * len(self._roster.rows) + self._roster.row[targets]
        blows = self._index[self._page_starts[situations] + pairings]
        if np.count_nonzero(blows) < len(blows):
            new = blows == _NOT_ASKED
            cases = situations[new] * self._page_size + pairings[new]
            self._add_to_index(set(cases.tolist()))
            blows = self._index[self._page_starts[situations] + pairings]
        return blows

    def hit(self, blows: Numbers, attack_dice: Numbers) -> Flags:
        hits: Flags = attack_dice >= self._columns["hits_from"][blows]
        return hits

    def damage(self, blows: Numbers, *, attack_dice: Numbers, damage_dice: Numbers) -> Numbers:
        """For blows that have hit."""
        tables = self._columns["hit_damage"][blows]
        critical = (attack_dice >= self._columns["critical_from"][blows]).nonzero()[0]
        tables[critical] = self._columns["critical_damage"][blows[critical]]
        return self._tables.roll(tables, damage_dice)

    def save_damage(self, blows: Numbers, save_dice: Numbers) -> Numbers:
        return self._tables.roll(self._columns["save_damage"][blows], save_dice)

    def spend_sneak_attack(self, blows: Numbers) -> Flags:
        return self._columns["spends_sneak_attack"][blows] > 0

    def _attacks_by_place(self) -> list[Numbers]:
        """For each place in a turn, the attack made by every slot in a later turn, and then in its first."""
        numbers = {attack: number for number, attack in enumerate(self._attacks)}
        turns = []
        for first_turn in (False, True):
            for row in self._roster.creatures:
                places = range(len(attacks_in_turn(row, first_turn)))
                turns.append([numbers[row, place] for place in places])
        return [np.array(attacks, np.intp) for attacks in zip_longest(*turns, fillvalue=NO_ATTACK)]

    def _add_to_index(self, cases: set[int]) -> None:
        new_blows = []
        for case in cases:
            situation, pairing = divmod(case, self._page_size)
            if not self._page_starts[situation]:
                self._page_starts[situation] = len(self._index)
                self._index = np.append(self._index, np.full(self._page_size, _NOT_ASKED, np.intp))
            blow = self._blow(pairing, situation)
            if blow not in self._blow_numbers:
                self._blow_numbers[blow] = len(self._blow_numbers) + 1
                new_blows.append(blow)
            self._index[self._page_starts[situation] + pairing] = self._blow_numbers[blow]
        if new_blows:
            for name, column in zip(_Blow._fields, np.array(new_blows, np.int64).T, strict=True):
                self._columns[name] = np.append(self._columns[name], column)

    def _blow(self, pairing: int, situation: int) -> _Blow:
        attack, target_row = divmod(pairing, len(self._roster.rows))
        attacker, place = self._attacks[attack]
        # The rulebook answers for a whole turn, whether or not Sneak Attack has been spent.
        swing = self._swings(attacker, target_row, situation=situation & ~facts.SNEAK_ATTACK_SPENT)[place]
        sneak_attack_left = not situation & facts.SNEAK_ATTACK_SPENT
        hit_dice, left_after_a_hit = swing.deals("hit", sneak_attack_left)
        critical_dice, _ = swing.deals("critical", sneak_attack_left)
        hits_from, critical_from = _lowest_dice(swing)
        return _Blow(
            hits_from=hits_from,
            critical_from=critical_from,
            hit_damage=self._hit_table(hit_dice),
            critical_damage=self._hit_table(critical_dice),
            save_damage=self._save_table(swing.save),
            spends_sneak_attack=sneak_attack_left and not left_after_a_hit,
        )

    def _ask_the_rulebook(self, attacker: Creature, target_row: int, *, situation: int) -> tuple[Swing, ...]:
        target = self._roster.rows[target_row]
        now = facts.for_the_rulebook(situation)
        return swings(self._scenario, self._variant, attacker=attacker, target=target, now=now)

    def _new_save_table(self, save: Save | None) -> int:
        if save is None:
            return self._tables.add({0: 1})
        return self._tables.add(save_chances(save, self._most_hit_points))


def _lowest_dice(swing: Swing) -> tuple[int, int]:
    """The lowest die that hits, and the lowest that hits critically.

    One die stands for both dice of advantage, so advantage never turns a hit into a miss.
    """
    roll = swing.roll
    results = [swing.result(die) for die in range(1, roll.sides + 1)]
    lowest_hit = results.count("miss") + 1
    lowest_critical = roll.sides - results.count("critical") + 1
    return (
        faces(1 - roll.at_least(roll.modifier + lowest_hit)),
        faces(1 - roll.at_least(roll.modifier + lowest_critical)),
    )
