"""One side of the scenario, as a line for each row."""

from collections.abc import Callable
from itertools import count

from attrs import evolve

from ambushlab.formats.asked_for import Offer
from ambushlab.formats.link import BARE, OPENING
from ambushlab.panels.kit.layout import box
from ambushlab.panels.kit.live import Live
from ambushlab.panels.tonight.creature_card import CreatureCard
from ambushlab.panels.undo import Undo
from ambushlab.rules.creature import MAX_SIDE, Creature, Rows, headcount
from ambushlab.rules.scenario import Side
from ambushlab.scene import edits
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import MAX_NAME, ScenarioError

EXAMPLES = (OPENING.ambushers, OPENING.defenders, BARE.ambushers, BARE.defenders)
_LIKENESSES: tuple[Callable[[Creature], object], ...] = (lambda row: row, lambda row: row.name)
_THE_GMS_CHOICE = ("count", "shared_initiative", "perception_roll", "turn")  # the rest is in the stat block


class SideEditor:
    """`edited` is told of each change that is made here, with the scene before it."""

    def __init__(
        self,
        live: Live[Scene],
        undo: Undo,
        is_party: bool,
        edited: Callable[[Scene], object] = lambda _: None,
    ) -> None:
        self._live, self._undo, self._is_party, self._edited = live, undo, is_party, edited
        self._cards: list[CreatureCard] = []  # one for each row, then any spares
        self.widget = box("al-stack al-tight")
        live.watch(self._follow)
        undo.scenes_opened.watch(self._forget)

    @property
    def side(self) -> Side:
        return self._live.value.scenario.party if self._is_party else self._live.value.scenario.monsters

    @property
    def rows(self) -> Rows:
        return self._live.value.scenario.side(self.side)

    def add(self, offer: Offer, in_place_of_all: bool = False) -> None:
        """A monster that is there already grows in number. A bare row of its name is filled in."""
        rows, new = [] if in_place_of_all else list(self.rows), offer.row
        for card, row in zip(self._cards, rows, strict=False):
            if row.name == new.name and new.stat_block and not (row.attacks_made or row.hit_points):
                return card.become(offer)
        if headcount(tuple(rows)) + offer.how_many > MAX_SIDE:
            raise ScenarioError(f"A side holds at most {MAX_SIDE} creatures.")
        twin = next((place for place, row in enumerate(rows) if _same_monster(row, new)), None)
        if twin is not None:
            rows[twin] = evolve(rows[twin], count=rows[twin].count + offer.how_many)
        else:
            shared = not self._is_party and any(row.shared_initiative for row in self.rows)
            name = new.name if new.stat_block else _unused(new.name, rows)
            rows.append(evolve(new, name=name, count=offer.how_many, shared_initiative=shared))
        changed = in_place_of_all and self.rows not in EXAMPLES
        return self._set(tuple(rows), f"Put {new.name} in place of the example" if changed else "")

    def add_blank(self) -> None:
        name = _unused("Character" if self._is_party else "Creature", list(self.rows))
        self._set((*self.rows, Creature(name, shared_initiative=not self._is_party)))
        self._cards[len(self.rows) - 1].open(True)

    def split(self) -> None:
        names = [(row, name[-MAX_NAME:]) for row in self.rows for name in row.names]
        self._set(tuple(evolve(row, name=name, count=1) for row, name in names))

    def _with(self, rows: Rows) -> Scene:
        return self._live.value.showing(edits.with_rows(self._live.value.scenario, self.side, rows))

    def _set(self, rows: Rows, said: str = "") -> None:
        """A change that has something to be `said` of it can be undone."""
        before, scene = self._live.value, self._with(rows)
        if said:
            self._undo.change(scene, said)
        self._live.set(scene)
        self._edited(before)

    def _save(self, card: CreatureCard, row: Creature | None, said: str) -> None:
        """No row removes the card."""
        if card not in self._cards[: len(self.rows)]:  # a press that comes after its card has gone
            return
        if row is None and len(self.rows) == 1:
            raise ScenarioError("A side needs someone on it. Add another creature first.")
        index = self._cards.index(card)
        rows = (*self.rows[:index], *filter(None, [row]), *self.rows[index + 1 :])
        self._with(rows)  # it may be refused, and then the card must not have changed
        if row is None:
            self._cards.append(self._cards.pop(index))
        else:
            card.row.set(row)  # so that a renamed row still finds its card
        self._set(rows, said)

    def _follow(self, scene: Scene) -> None:
        """Each row keeps its card, with whatever is half typed in it, when other rows come and go."""
        rows, free, cards = self.rows, list(self._cards), dict[int, CreatureCard]()
        for likeness in _LIKENESSES:
            for place, row in enumerate(rows):
                card = next((card for card in free if likeness(card.row.value) == likeness(row)), None)
                if card and place not in cards:
                    cards[place] = free.pop(free.index(card))
        for card in free:
            card.reset()
            card.open(False)
        for place, row in enumerate(rows):
            if place not in cards:
                cards[place] = free.pop(0) if free else CreatureCard(row, self._save)
            cards[place].owner.set(f"{'party' if self._is_party else 'monsters'} {place}")
            cards[place].stand(scene.scenario, self.side, row)
        self._cards = [cards[place] for place in range(len(rows))] + free
        self.widget.children = [card.widget for card in self._cards[: len(rows)]]

    def _forget(self, _: int) -> None:
        for card in self._cards:
            card.reset()


def _unused(name: str, rows: list[Creature]) -> str:
    names = (f"{name} {number}".removesuffix(" 1") for number in count(1))
    return next(each for each in names if each not in {row.name for row in rows})


def _same_monster(row: Creature, printed: Creature) -> bool:
    chosen = {key: getattr(row, key) for key in _THE_GMS_CHOICE}
    return bool(printed.stat_block) and row == evolve(printed, **chosen)
