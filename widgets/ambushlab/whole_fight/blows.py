"""What an attack does. The rulebook is asked once for each case that comes up, and the answer is kept."""

from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ambushlab.model.creature import Creature
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules.attacks import Situation, Swing, attacks_in_turn, creeper, swings
from ambushlab.whole_fight.damage import hit_chances, save_chances
from ambushlab.whole_fight.dice import Flags, Numbers, RollTables, faces
from ambushlab.whole_fight.roster import Roster

# A situation is the sum of the facts that hold: about the target and about the attacker.
STARTED_SURPRISED, HAD_TURN, PRONE = 1, 2, 4
ROUND_ONE, FIRST_TURN, ALLY = 8, 16, 32
UNNOTICED, CREEPS_UP, SNEAK_ATTACK_SPENT = 64, 128, 256
_SITUATIONS = 512
NO_ATTACK = -1


class _Blow(NamedTuple):
    """One answer, in numbers."""

    hits_from: int  # the lowest die that hits
    critical_from: int
    hit_damage: int  # each of these three is a table to roll on
    critical_damage: int
    save_damage: int
    spends_sneak_attack: bool  # if it hits


class Blows:
    def __init__(self, scenario: Scenario, variant: Variant, roster: Roster) -> None:
        self._scenario, self._variant, self._roster = scenario, variant, roster
        self.asked = 0  # how many times the rulebook has been asked
        self.has_saves = any(attack.save_dc for row in roster.rows for attack in row.attacks_made)

        # A kind of attack is a row's attack at one place in its turn.
        self._kinds = [
            (row, place) for row in dict.fromkeys(roster.rows) for place in range(len(row.attacks_made))
        ]
        numbers = {kind: number for number, kind in enumerate(self._kinds)}
        # The kind made at each place in a turn: for every slot's later turns, and then for its first.
        turns = [
            [numbers[row, place] for place in range(len(attacks_in_turn(row, first_turn)))]
            for first_turn in (False, True)
            for row in roster.creatures
        ]
        self.attacks = [np.array(place, np.intp) for place in zip_longest(*turns, fillvalue=NO_ATTACK)]
        self.creeper = creeper(scenario)
        self._swings = cache(self._ask_the_rulebook)

        most, self._tables = int(roster.hit_points.max()), RollTables()
        self._hit_table = cache(lambda dice: self._tables.add(hit_chances(dice, most)))
        self._save_table = cache(lambda save: self._tables.add(save_chances(save, most) if save else {0: 1}))

        # The index has a page for each situation that has come up, with a line for each attack and target.
        # A line holds the number of a blow, or 0 until the rulebook is asked. Page 0 stays blank.
        self._page_size = len(self._kinds) * len(roster.rows)
        self._pages = np.zeros(_SITUATIONS, np.intp)
        self._index = np.zeros(self._page_size, np.intp)
        self._numbers: dict[_Blow, int] = {}
        self._columns: dict[str, Numbers] = {name: np.zeros(1, np.int64) for name in _Blow._fields}

    def find(self, attacks: Numbers, targets: Numbers, situations: Numbers) -> Numbers:
        """The number of each blow."""
        lines = attacks * len(self._roster.rows) + self._roster.row[targets]
        blows = self._index[self._pages[situations] + lines]
        if np.count_nonzero(blows) < len(blows):
            new = blows == 0
            self._learn(set((situations[new] * self._page_size + lines[new]).tolist()))
            blows = self._index[self._pages[situations] + lines]
        return blows

    def hit(self, blows: Numbers, dice: Numbers) -> Flags:
        hits: Flags = dice >= self._columns["hits_from"][blows]
        return hits

    def damage(self, hits: Numbers, attack_dice: Numbers, dice: Numbers) -> Numbers:
        tables = self._columns["hit_damage"][hits]
        critical = (attack_dice >= self._columns["critical_from"][hits]).nonzero()[0]
        tables[critical] = self._columns["critical_damage"][hits[critical]]
        return self._tables.roll(tables, dice)

    def save_damage(self, hits: Numbers, dice: Numbers) -> Numbers:
        return self._tables.roll(self._columns["save_damage"][hits], dice)

    def spend_sneak_attack(self, hits: Numbers) -> Flags:
        return self._columns["spends_sneak_attack"][hits] > 0

    def _learn(self, cases: set[int]) -> None:
        new = []
        for situation, line in (divmod(case, self._page_size) for case in cases):
            if not self._pages[situation]:
                self._pages[situation] = len(self._index)
                self._index = np.append(self._index, np.zeros(self._page_size, np.intp))
            blow = self._ask(*divmod(line, len(self._roster.rows)), situation)
            if blow not in self._numbers:
                self._numbers[blow] = len(self._numbers) + 1
                new.append(blow)
            self._index[self._pages[situation] + line] = self._numbers[blow]
        if new:
            for name, more in zip(_Blow._fields, np.array(new, np.int64).T, strict=True):
                self._columns[name] = np.append(self._columns[name], more)
        self.asked += len(cases)

    def _ask_the_rulebook(self, attacker: Creature, target: int, situation: int) -> tuple[Swing, ...]:
        now = Situation(
            round=1 if situation & ROUND_ONE else 2,  # to an attack, every later round is like the second
            first_turn=bool(situation & FIRST_TURN),
            started_surprised=bool(situation & STARTED_SURPRISED),
            had_turn=bool(situation & HAD_TURN),
            prone=bool(situation & PRONE),
            unnoticed=bool(situation & UNNOTICED),
            ally=bool(situation & ALLY),
            creeps_up=bool(situation & CREEPS_UP),
        )
        return swings(
            self._scenario, self._variant, attacker=attacker, target=self._roster.rows[target], now=now
        )

    def _ask(self, kind: int, target: int, situation: int) -> _Blow:
        attacker, place = self._kinds[kind]
        answer = self._swings(attacker, target, situation & ~SNEAK_ATTACK_SPENT)[place]
        sneak_attack_left = not situation & SNEAK_ATTACK_SPENT
        hit, still_left = answer.deals("hit", sneak_attack_left)
        critical, _ = answer.deals("critical", sneak_attack_left)
        return _Blow(
            *_lowest_dice(answer),
            self._hit_table(hit),
            self._hit_table(critical),
            self._save_table(answer.save),
            sneak_attack_left and not still_left,
        )


def _lowest_dice(answer: Swing) -> tuple[int, int]:
    """To hit, and to hit critically. One die stands for both of advantage, so an edge only ever helps."""
    roll = answer.roll
    results = [answer.result(die) for die in range(1, roll.sides + 1)]
    misses, criticals = results.count("miss"), results.count("critical")
    return (
        faces(1 - roll.at_least(roll.modifier + misses + 1)),
        faces(1 - roll.at_least(roll.modifier + roll.sides - criticals + 1)),
    )
