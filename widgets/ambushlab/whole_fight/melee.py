"""A batch of fights, played side by side: the first turn of every one, then the second, and so on.

The state is kept in flat arrays, which are the quickest to index. One creature in one fight is a *cell*,
`fight * seats + seat`, and one side in one fight is a *team*, `fight * 2 + side`.
"""

from collections.abc import Iterator

import numpy as np

from ambushlab.rules.creature import MAX_ATTACKS
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.turns import ROUNDS, turn_in
from ambushlab.rules.variants import Variant
from ambushlab.rules.whole_fight import LAST_ROUND, Tactics, is_ally
from ambushlab.whole_fight import blows as facts
from ambushlab.whole_fight.blows import NO_ATTACK, Blows
from ambushlab.whole_fight.dice import BITS, Flags, Keys, Numbers, three_dice
from ambushlab.whole_fight.estimate import Endings
from ambushlab.whole_fight.opening import Opening
from ambushlab.whole_fight.roster import Roster


class Field:
    """All that is the same from batch to batch."""

    def __init__(self, scenario: Scenario, variant: Variant, tactics: Tactics) -> None:
        self.variant, self.tactics = variant, tactics
        self.roster = roster = Roster(scenario)
        self.opening, self.blows = Opening(scenario, variant, roster), Blows(scenario, variant, roster)
        self.asleep = roster.who(lambda row: row.asleep)
        self.ally_if_prone = roster.who(lambda row: is_ally(row, prone=True))
        self.ally_if_upright = roster.who(lambda row: is_ally(row, prone=False))
        self.first_foe = np.where(roster.side, roster.ambushers.start, roster.defenders.start)

    def there(self, round_: int) -> Flags:
        return self.roster.who(lambda row: row.is_there(round_))


class Melee:
    def __init__(self, field: Field, keys: Keys) -> None:
        self._field, self._roster, self._keys = field, field.roster, keys
        self._start = field.opening.roll(keys)
        self._rounds = np.zeros(len(keys), np.intp)

        # By cell
        self._hit_points = np.tile(field.roster.hit_points, len(keys))
        as_target = self._start.surprised * facts.STARTED_SURPRISED + field.asleep * facts.PRONE
        self._as_target = as_target.astype(np.int16).ravel()
        self._has_acted = np.zeros(len(self._hit_points), bool)
        self._is_ally = np.zeros(len(self._hit_points), bool)
        self._line = np.zeros(len(self._hit_points), np.int8)  # each team's seats that can be attacked

        # By team
        self._in_line = np.zeros(2 * len(keys), np.intp)
        self._allies = np.zeros(2 * len(keys), np.intp)
        self._down = np.zeros(2 * len(keys), np.intp)

    def play(self) -> Iterator[int]:
        """Plays them all to the end. After each step it says how many fights that took in."""
        order = self._start.order.T.astype(np.int8, order="C")
        there = np.zeros(self._roster.size, bool)
        for round_ in range(1, LAST_ROUND + 1):
            fights = np.flatnonzero(~self._wiped_out().any(axis=1))
            if not fights.size:
                return
            self._rounds[fights] = round_
            if (self._field.there(round_) != there).any():
                there = self._field.there(round_)
                self._line_up(there)
            for seats in order:
                yield from self._turn(round_, there, fights, seats[fights].astype(np.intp))

    def endings(self) -> Endings:
        ambushers_lose, defenders_lose = self._wiped_out().T
        ambushers_down, defenders_down = self._down.reshape(-1, 2).T
        undecided = ~(ambushers_lose | defenders_lose)
        return Endings(
            defenders_lose, ambushers_lose, undecided, ambushers_down, defenders_down, self._rounds
        )

    def _wiped_out(self) -> Flags:
        wiped_out: Flags = self._down.reshape(-1, 2) == np.bincount(self._roster.side)
        return wiped_out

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
        for side, seats in enumerate((roster.ambushers, roster.defenders)):
            # Reversed, a stable sort puts the first listed of equals last, and then all who count as 0.
            weakest_first = np.argsort(hit_points[:, seats] * standing[:, seats], axis=1, kind="stable")
            self._line.reshape(-1, roster.size)[:, seats] = seats.start + weakest_first[:, ::-1]
            self._in_line[side::2] = standing[:, seats].sum(axis=1)
            self._allies[side::2] = allies[:, seats].sum(axis=1)

    def _turn(self, round_: int, there: Flags, fights: Numbers, seats: Numbers) -> Iterator[int]:
        """In each of these fights, it is that seat's turn."""
        roster, blows = self._roster, self._field.blows
        cells = fights * roster.size + seats
        acts = self._hit_points[cells] > 0
        if round_ in ROUNDS:
            acts = self._opening_turn(round_, cells, acts & there[seats])
        acting = acts.nonzero()[0]
        fights, seats, cells = fights[acting], seats[acting], cells[acting]
        teams = 2 * fights + roster.side[seats]

        first_turn = ~self._has_acted[cells]
        if first_turn.any():
            self._first_action(cells[first_turn], seats[first_turn], teams[first_turn])
        has_ally = self._allies[teams] > self._is_ally[cells]  # one besides itself
        situations = (
            first_turn * facts.FIRST_TURN + has_ally * facts.ALLY + (facts.ROUND_ONE if round_ == 1 else 0)
        )

        turns, foes = first_turn * roster.size + seats, teams ^ 1
        for number in range(blows.longest_turn):
            attacks = blows.attacks[number].ravel()[turns]
            made = ((attacks != NO_ATTACK) & (self._in_line[foes] > 0)).nonzero()[0]
            yield len(made)
            if not made.size:
                return
            spent = self._attack(
                round_, number, fights[made], seats[made], foes[made], attacks[made], situations[made]
            )
            situations[made[spent]] |= facts.SNEAK_ATTACK_SPENT

    def _opening_turn(self, round_: int, cells: Numbers, ready: Flags) -> Flags:
        """Marks who has now had a turn, and says who acts in it."""
        turns = np.array([turn_in(self._field.variant, round_, surprised) for surprised in (False, True)])
        surprised = self._start.surprised.ravel()[cells].astype(np.intp)
        self._as_target[cells[ready & (turns != "no turn")[surprised]]] |= facts.HAD_TURN
        acts: Flags = ready & (turns == "acts")[surprised]
        return acts

    def _first_action(self, cells: Numbers, seats: Numbers, teams: Numbers) -> None:
        """A sleeper gets to its feet."""
        self._has_acted[cells] = True
        self._as_target[cells] &= ~facts.PRONE
        self._allies[teams] += self._field.ally_if_upright[seats] & ~self._is_ally[cells]
        self._is_ally[cells] = self._field.ally_if_upright[seats]

    def _attack(
        self,
        round_: int,
        number: int,
        fights: Numbers,
        seats: Numbers,
        foes: Numbers,
        attacks: Numbers,
        situations: Numbers,
    ) -> Numbers:
        """One attack in each of these fights. It says which of them spent a Sneak Attack."""
        field, blows = self._field, self._field.blows
        keys, call = self._keys[fights] + self._roster.keys[seats], 2 * (round_ * MAX_ATTACKS + number)
        target_dice, attack_dice, damage_dice = three_dice(keys, call)

        in_line, first_cells = self._in_line[foes], fights * self._roster.size
        head = first_cells + field.first_foe[seats]
        places = head + (in_line - 1 if field.tactics == "focus" else (target_dice * in_line) >> BITS)
        targets = self._line[places].astype(np.intp)
        cells = first_cells + targets

        situations = situations + self._as_target[cells]
        if round_ in ROUNDS:
            situations += self._openers(number, fights, seats, targets, situations)
        struck = blows.find(attacks, targets, situations)

        hits = blows.hit(struck, attack_dice).nonzero()[0]
        struck, cells = struck[hits], cells[hits]
        left = self._hit_points[cells] - blows.damage(struck, attack_dice[hits], damage_dice[hits])
        if blows.has_saves:
            save_dice, _, _ = three_dice(keys[hits], call + 1)
            left -= blows.save_damage(struck, save_dice)
        self._hit_points[cells] = left

        falls = (left <= 0).nonzero()[0]
        fatal = hits[falls]
        self._fall(cells[falls], foes[fatal], places[fatal], head[fatal])
        return hits[blows.spend_sneak_attack(struck)]

    def _openers(
        self, number: int, fights: Numbers, seats: Numbers, targets: Numbers, situations: Numbers
    ) -> Numbers:
        """The facts that can hold for only one attack of a first turn."""
        field, found = self._field, np.zeros_like(situations)
        if number == 0:
            found += field.opening.hidden(self._start, fights, seats, targets) * facts.HIDDEN
        if number == field.blows.creeping_attack:
            found += (seats == field.blows.creeper) * facts.CREEPS_UP
        return found * (situations & facts.FIRST_TURN > 0)

    def _fall(self, cells: Numbers, teams: Numbers, places: Numbers, heads: Numbers) -> None:
        """The last in line takes the place of the one who is down."""
        self._down[teams] += 1
        self._allies[teams] -= self._is_ally[cells]
        self._in_line[teams] -= 1
        self._line[places] = self._line[heads + self._in_line[teams]]
