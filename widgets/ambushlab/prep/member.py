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
        return row if Part.of(row) == self else evolve(row, **asdict(self))

    def counting_on(self, side: Side) -> "Part":
        """Without what belongs to the other side, which is kept but has no effect."""
        if side == "ambushers":
            return Part(hiding=self.hiding, camouflaged=self.camouflaged)
        return Part(asleep=self.asleep, looking_out=self.looking_out, warned=self.warned)

    def role_on(self, side: Side) -> str:
        """A word to tell these creatures from the rest of their group. It is only for show."""
        if side == "defenders":
            return "Sleeping" if self.asleep else "Watchful"
        return {"in-the-open": "Bait", "in-reserve": "Reserve"}.get(self.hiding, "Hidden")


@frozen(cache_hash=True)
class Member:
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
        """As a form shows it: with the part of its last creature, since a switch picks from the front."""
        return self.parts[-1].put_on(self.sheet)

    def edited(self, row: Creature) -> "Member":
        """With a form's changes to `row`. A change to its part goes to every creature."""
        before, after = asdict(self.parts[-1]), asdict(Part.of(row))
        parts = self.playing(**{key: value for key, value in after.items() if value != before[key]}).parts
        parts += parts[-1:] * (row.count - len(parts))
        return Member(self.id, Part().put_on(row), parts[-row.count :])

    def playing(self, **keys: Any) -> "Member":
        return evolve(self, parts=tuple(evolve(part, **keys) for part in self.parts))

    def playing_as(self, part: Part) -> "Member":
        return evolve(self, parts=(part,) * self.sheet.count)

    def rows(self, side: Side) -> Rows:
        """For the rules, to which creatures that are doing different things are different rows."""
        *others, last = (list(alike) for _, alike in groupby(self.parts, lambda part: part.counting_on(side)))
        if not others:
            return (self.row,)
        apart = (
            singled_out(alike[-1].put_on(self.sheet), alike[-1].role_on(side), count=len(alike))
            for alike in others
        )
        return (*apart, evolve(self.row, count=len(last)))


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
    return Member(member.id, sheet, parts + member.parts)


def recognised(members: Members, known: Iterable[Member]) -> Members:
    """A link holds no ids, so a member that has a known one's very sheet is given its id."""
    unmatched, found = list(known), []
    for member in members:
        twin = next((each for each in unmatched if each.sheet == member.sheet), None)
        if twin:
            unmatched.remove(twin)
        found.append(evolve(member, id=twin.id) if twin else member)
    return tuple(found)


def off_duty(members: Members) -> Members:
    """Who they are, with nothing of tonight."""
    return tuple(member.playing_as(Part()) for member in members)
