"""A hero or a group of monsters: who they are, apart from what they are doing tonight."""

from collections.abc import Iterable
from itertools import groupby
from secrets import token_hex
from typing import Any

from attrs import asdict, evolve, fields_dict, frozen

from ambushlab.model.creature import Creature, Hiding, Rows
from ambushlab.model.scenario import Side
from ambushlab.scene.edits import singled_out


@frozen(cache_hash=True)
class Part:
    """What one creature is doing tonight. These are keys of the scenario file too."""

    hiding: Hiding = "rolls"
    camouflaged: bool = False
    asleep: bool = False
    looking_out: bool = False
    warned: bool = False

    @classmethod
    def of(cls, row: Creature) -> "Part":
        return cls(**{key: getattr(row, key) for key in fields_dict(cls)})

    def put_on(self, row: Creature) -> Creature:
        """The row, with this part in place of its own."""
        return row if Part.of(row) == self else evolve(row, **asdict(self))

    def counting_on(self, side: Side) -> "Part":
        """Only the keys that have an effect on that side."""
        if side == "ambushers":
            return Part(hiding=self.hiding, camouflaged=self.camouflaged)
        return Part(asleep=self.asleep, looking_out=self.looking_out, warned=self.warned)

    def role_on(self, side: Side) -> str:
        """A word to tell these creatures from the rest of their group. It is only for show."""
        if side == "defenders":
            return "Sleeping" if self.asleep else "Watchful"
        if self.hiding == "in-the-open":
            return "Bait"
        if self.hiding == "in-reserve":
            return "Reserve"
        return "Hidden"


@frozen(cache_hash=True)
class Member:
    """One line of a team: a hero, or a group of identical monsters."""

    id: str  # stays the same through a rename, or any other edit
    sheet: Creature  # its name, number and figures
    parts: tuple[Part, ...]  # one for each creature

    @classmethod
    def of(cls, row: Creature, id: str = "") -> "Member":
        return cls(id or token_hex(4), Part().put_on(row), (Part.of(row),) * row.count)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def row(self) -> Creature:
        """The row that a form shows. It has the last creature's part, since switches change the first."""
        return self.parts[-1].put_on(self.sheet)

    def edited(self, row: Creature) -> "Member":
        """With a form's changes to `row`. A change to its part goes to every creature."""
        before = asdict(self.parts[-1])
        after = asdict(Part.of(row))
        changes = {key: value for key, value in after.items() if value != before[key]}
        parts = self.playing(**changes).parts
        if row.count > len(parts):  # the added creatures do as the last one does
            parts += (parts[-1],) * (row.count - len(parts))
        return Member(self.id, sheet=Part().put_on(row), parts=parts[-row.count :])

    def playing(self, **keys: Any) -> "Member":
        """With these keys changed in every creature's part."""
        return evolve(self, parts=tuple(evolve(part, **keys) for part in self.parts))

    def playing_as(self, part: Part) -> "Member":
        """With this part for every creature."""
        return evolve(self, parts=(part,) * self.sheet.count)

    def rows(self, side: Side) -> Rows:
        """The rows that the rules see. Creatures that are doing different things get different rows."""
        runs = groupby(self.parts, lambda part: part.counting_on(side))
        *others, last = [list(alike) for _, alike in runs]
        if not others:
            return (self.row,)
        rows = []
        for alike in others:
            part = alike[-1]
            rows.append(singled_out(part.put_on(self.sheet), part.role_on(side), count=len(alike)))
        return (*rows, evolve(self.row, count=len(last)))


Members = tuple[Member, ...]


def members_of(rows: Rows, side: Side) -> Members:
    """The reverse of `Member.rows`, for a side that comes from a link or a file."""
    members: list[Member] = []
    for row in reversed(rows):
        member = Member.of(row)
        if row.singled_out and members:
            together = joined(member.parts, members[0])
            if together.rows(side) == (row, *members[0].rows(side)):
                members[0] = together
                continue
        members.insert(0, member)
    return tuple(members)


def joined(parts: tuple[Part, ...], member: Member) -> Member:
    """With more creatures at its front, who have these parts."""
    sheet = evolve(member.sheet, count=member.sheet.count + len(parts))
    return Member(member.id, sheet, parts=parts + member.parts)


def recognised(members: Members, known: Iterable[Member]) -> Members:
    """Gives each member the id of a known one with an identical sheet, since a link holds no ids."""
    unmatched = list(known)
    with_ids = []
    for member in members:
        twin = next((each for each in unmatched if each.sheet == member.sheet), None)
        if twin:
            unmatched.remove(twin)
            member = evolve(member, id=twin.id)
        with_ids.append(member)
    return tuple(with_ids)


def off_duty(members: Members) -> Members:
    """The members without their parts in tonight's encounter."""
    return tuple(member.playing_as(Part()) for member in members)
