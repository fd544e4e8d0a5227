"""A batch of fights, played side by side: the first turn of every one, then the second, and so on.

The state is kept in flat arrays, which are the quickest to index. One creature in one fight is a *cell*,
`fight * slots + slot`, and one side in one fight is a *team*, `fight * 2 + side`.
"""

from collections.abc import Iterator
from operator import methodcaller
from typing import NamedTuple

import numpy as np

from ambushlab.model.creature import MAX_ATTACKS
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules.attacks import Tactics, is_ally, is_prone
from ambushlab.rules.turns import LAST_ROUND, ROUNDS, turn_in
from ambushlab.whole_fight import blows as facts
from ambushlab.whole_fight.blows import NO_ATTACK, Blows
from ambushlab.whole_fight.dice import BITS, Flags, Keys, Numbers, four_dice
from ambushlab.whole_fight.estimate import Endings
from ambushlab.whole_fight.opening import Opening
from ambushlab.whole_fight.roster import Roster

_WORK_OF_A_STEP = 600  # however few fights are left, a step takes as long as this many attacks


class Field:
    """All that is the same from batch to batch."""

    def __init__(self, scenario: Scenario, variant: Variant, tactics: Tactics) -> None:
        self.variant, self.tactics = variant, tactics
        self.roster = roster = Roster(scenario)
        self.opening, self.blows = Opening(scenario, variant, roster), Blows(scenario, variant, roster)
        self.starts_prone = np.array(
            [is_prone(side, row, has_acted=False) for side, row in scenario.sided_rows]
        )[roster.row]
        self.ally_if_prone = roster.who(lambda row: is_ally(row, prone=True))
        self.ally_if_upright = roster.who(lambda row: is_ally(row, prone=False))
        self.there = {round_: roster.who(methodcaller("is_there", round_)) for round_ in ROUNDS}


class _Turn(NamedTuple):
    """One creature's turn in each of some fights."""

    fights: Numbers
    slots: Numbers
    foes: Numbers  # the team that it attacks
    situations: Numbers


class Melee:
    def __init__(self, field: Field, keys: Keys) -> None:
        self._field, self._roster, self._keys = field, field.roster, keys
        self._start = field.opening.roll(keys)
        self._rounds = np.zeros(len(keys), np.intp)
        self._opening = True  # until all have had their first action, turns take more bookkeeping

        # By cell
        self._hit_points = np.tile(field.roster.hit_points, len(keys))
        as_target = self._start.surprised * facts.STARTED_SURPRISED + field.starts_prone * facts.PRONE
        self._as_target = as_target.astype(np.int16).ravel()
        self._has_acted = np.zeros(len(self._hit_points), bool)
        self._is_ally = np.zeros(len(self._hit_points), bool)
        self._line = np.zeros(len(self._hit_points), np.int8)  # each team's slots that can be attacked

        # By team
        self._head: Numbers = np.arange(len(keys)).repeat(2) * field.roster.size  # where its line starts
        self._head[1::2] += field.roster.defenders.start
        self._in_line = np.zeros(2 * len(keys), np.intp)
        self._allies = np.zeros(2 * len(keys), np.int8)
        self._down = np.zeros(2 * len(keys), np.int8)

    def play(self) -> Iterator[int]:
        """Plays them all to the end. After each step it says how much work that was, counted in attacks."""
        fights = np.arange(len(self._keys))
        for round_ in range(1, LAST_ROUND + 1):
            self._rounds[fights] = round_
            if round_ == 1 or (round_ in ROUNDS and not self._field.there[1].all()):  # reserves arrive
                self._line_up(self._field.there[round_])
            self._opening = round_ in ROUNDS and not (self._has_acted | (self._hit_points <= 0)).all()
            for slots in self._start.order:
                yield from self._turn(round_, fights, slots[fights].astype(np.intp))
                yield (len(fights) + _WORK_OF_A_STEP) // 5  # for finding who acts
            fights = np.flatnonzero(~np.logical_or(*self._wiped_out()))
            if not fights.size:
                return

    def endings(self) -> Endings:
        ambushers_lose, defenders_lose = self._wiped_out()
        undecided = ~(ambushers_lose | defenders_lose)
        return Endings(
            defenders_lose, ambushers_lose, undecided, self._down[::2], self._down[1::2], self._rounds
        )

    def _wiped_out(self) -> tuple[Flags, Flags]:
        ambushers = self._roster.ambushers.stop
        return self._down[::2] == ambushers, self._down[1::2] == self._roster.size - ambushers

    def _line_up(self, there: Flags) -> None:
        """Puts those who can be attacked at the head of their team's line, with the weakest of them last.

        Under "focus" only the weakest is hurt, so it stays the weakest. Under "spread" order does not
        matter. So nobody need search for a target, however many there are.
        """
        field, roster = self._field, self._roster
        hit_points = self._hit_points.reshape(-1, roster.size)
        standing = (hit_points > 0) & there
        prone = (self._as_target & facts.PRONE).reshape(-1, roster.size)
        allies = standing & np.where(prone, field.ally_if_prone, field.ally_if_upright)
        self._is_ally = allies.ravel()
        for side, slots in enumerate((roster.ambushers, roster.defenders)):
            # Reversed, a stable sort puts the first listed of equals last, and then all who count as 0.
            weakest_first = np.argsort(hit_points[:, slots] * standing[:, slots], axis=1, kind="stable")
            self._line.reshape(-1, roster.size)[:, slots] = slots.start + weakest_first[:, ::-1]
            self._in_line[side::2] = standing[:, slots].sum(axis=1)
            self._allies[side::2] = allies[:, slots].sum(axis=1)

    def _turn(self, round_: int, fights: Numbers, slots: Numbers) -> Iterator[int]:
        """In each of these fights, it is that slot's turn."""
        field, roster = self._field, self._roster
        cells = fights * roster.size + slots
        acts = self._hit_points[cells] > 0
        if self._opening:
            acts = self._opening_turn(round_, cells, acts & field.there[round_][slots])
        acting = acts.nonzero()[0]
        fights, slots, cells = fights[acting], slots[acting], cells[acting]
        teams = 2 * fights + roster.side[slots]

        has_ally = self._allies[teams] > self._is_ally[cells]  # one besides itself
        situations, turns = has_ally * facts.ALLY, slots
        if self._opening:
            first_turn = self._get_up(cells, slots, teams)
            situations += first_turn * facts.FIRST_TURN + (facts.ROUND_ONE if round_ == 1 else 0)
            turns = slots + first_turn * roster.size

        turn = _Turn(fights, slots, teams ^ 1, situations)
        for number, by_turn in enumerate(field.blows.attacks):
            attacks = by_turn[turns]
            made = ((attacks != NO_ATTACK) & (self._in_line[turn.foes] > 0)).nonzero()[0]
            if not made.size:
                return
            if len(made) < len(attacks):
                turn, turns, attacks = _Turn(*(each[made] for each in turn)), turns[made], attacks[made]
            self._attack(round_, number, turn, attacks)
            yield len(attacks) + _WORK_OF_A_STEP

    def _opening_turn(self, round_: int, cells: Numbers, ready: Flags) -> Flags:
        """Marks who has now had a turn, and says who acts in it."""
        turns = np.array(
            [turn_in(self._field.variant, round_, surprised=surprised) for surprised in (False, True)]
        )
        surprised = self._start.surprised.ravel()[cells].astype(np.intp)
        self._as_target[cells[ready & (turns != "no turn")[surprised]]] |= facts.HAD_TURN
        acts: Flags = ready & (turns == "acts")[surprised]
        return acts

    def _get_up(self, cells: Numbers, slots: Numbers, teams: Numbers) -> Flags:
        """Those who act are no longer prone. It says whose first action this is."""
        first_turn: Flags = ~self._has_acted[cells]
        self._has_acted[cells] = True
        rising = (self._as_target[cells] & facts.PRONE).nonzero()[0]
        cells, is_ally = cells[rising], self._field.ally_if_upright[slots[rising]]
        self._as_target[cells] -= facts.PRONE
        self._allies[teams[rising]] += is_ally & ~self._is_ally[cells]
        self._is_ally[cells] = is_ally
        return first_turn

    def _attack(self, round_: int, number: int, turn: _Turn, attacks: Numbers) -> None:
        """The attack at this place in the turn, in each of these fights."""
        field, blows, roster = self._field, self._field.blows, self._roster
        keys = self._keys[turn.fights] + roster.keys[turn.slots]
        target_dice, attack_dice, damage_dice, save_dice = four_dice(keys, round_ * MAX_ATTACKS + number).T

        in_line, head = self._in_line[turn.foes], self._head[turn.foes]
        places = head + (in_line - 1 if field.tactics == "focus" else (target_dice * in_line) >> BITS)
        targets = self._line[places].astype(np.intp)
        cells = turn.fights * roster.size + targets

        situations = turn.situations + self._as_target[cells]
        if self._opening:
            situations += self._openers(turn, targets)
        struck = blows.find(attacks, targets, situations)

        hits = blows.hit(struck, attack_dice).nonzero()[0]
        struck, cells = struck[hits], cells[hits]
        left = self._hit_points[cells] - blows.damage(struck, attack_dice[hits], damage_dice[hits])
        if blows.has_saves:
            left -= blows.save_damage(struck, save_dice[hits])
        if number + 1 < len(blows.attacks):
            turn.situations[hits[blows.spend_sneak_attack(struck)]] |= facts.SNEAK_ATTACK_SPENT
        self._hit_points[cells] = left

        falls = (left <= 0).nonzero()[0]
        if falls.size:
            self._fall(cells[falls], turn.foes[hits[falls]], places[hits[falls]])

    def _openers(self, turn: _Turn, targets: Numbers) -> Numbers:
        """The facts that matter only in a first turn."""
        field = self._field
        found = field.opening.hidden(self._start, turn.fights, turn.slots, targets) * facts.UNNOTICED
        found += (turn.slots == field.blows.creeper) * facts.CREEPS_UP
        return found * (turn.situations & facts.FIRST_TURN > 0)

    def _fall(self, cells: Numbers, teams: Numbers, places: Numbers) -> None:
        """The last in line takes the place of the one who is down."""
        self._down[teams] += 1
        self._allies[teams] -= self._is_ally[cells]
        last: Numbers = self._in_line[teams] - 1
        self._in_line[teams] = last
        self._line[places] = self._line[self._head[teams] + last]
