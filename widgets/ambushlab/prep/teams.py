"""Adding to a team, and taking from it."""

from itertools import count

from attrs import evolve

from ambushlab.model.creature import MAX_SIDE, Creature
from ambushlab.prep.member import Member, Members, Part
from ambushlab.text.checks import MAX_NAME, ScenarioError

_HER_CHOICE = ("count", "shared_initiative", "perception_roll", "turn")  # the rest is in the stat block


def added(team: Members, row: Creature, how_many: int) -> Members:
    """A monster that is there already grows in number. A bare row of its name is filled in."""
    for member in team:
        bare = not (member.sheet.attacks_made or member.sheet.hit_points)
        if row.stat_block and bare and member.name == row.name:
            return replaced(team, become(member, row))
    if sum(member.sheet.count for member in team) + how_many > MAX_SIDE:
        raise ScenarioError(f"A side holds at most {MAX_SIDE} creatures.")
    for member in team:
        if _is_that_monster(member, row):
            return replaced(team, member.edited(evolve(member.row, count=member.sheet.count + how_many)))
    name = row.name if row.stat_block else _unused(row.name, team)
    new = Member.of(evolve(row, name=name, count=how_many))
    # A warning, or camouflage, is for the whole team.
    everyone = team[-1].parts[-1] if team else Part()
    return (*team, new.playing(warned=everyone.warned, camouflaged=everyone.camouflaged))


def replaced(team: Members, member: Member) -> Members:
    return tuple(member if each.id == member.id else each for each in team)


def without(team: Members, gone: Member) -> Members:
    if len(team) == 1:
        raise ScenarioError("A side needs someone on it. Add another creature first.")
    place = [member.id for member in team].index(gone.id)
    # Anyone singled out from it now has nobody to rejoin.
    earlier = tuple(evolve(each, sheet=evolve(each.sheet, singled_out=False)) for each in team[:place][-1:])
    return team[:place][:-1] + earlier + team[place + 1 :]


def become(member: Member, row: Creature) -> Member:
    """With another creature's figures. It keeps its number, its part, and a name that she gave it."""
    old = member.sheet
    stock_names = (
        str(old.kind).capitalize(),
        str(old.stat_block).rpartition(" (")[0],
        "Character",
        "Creature",
    )
    name = row.name if old.name in stock_names else old.name
    sheet = evolve(row, name=name, count=old.count, shared_initiative=old.shared_initiative)
    new = evolve(member, sheet=Part().put_on(sheet))
    # A disguise comes and goes with the stat block.
    return new.playing(hiding=row.hiding) if "disguised" in (row.hiding, member.row.hiding) else new


def one_by_one(team: Members) -> Members:
    """Each creature as a member of its own, to be named and edited."""
    return tuple(
        member
        if member.sheet.count == 1
        else Member.of(part.put_on(evolve(member.sheet, name=name[-MAX_NAME:], count=1)))
        for member in team
        for name, part in zip(member.sheet.names, member.parts, strict=True)
    )


def _unused(name: str, team: Members) -> str:
    taken = {member.name for member in team}
    names = (f"{name} {number}".removesuffix(" 1") for number in count(1))
    return next(each for each in names if each not in taken)


def _is_that_monster(member: Member, printed: Creature) -> bool:
    chosen = {key: getattr(member.sheet, key) for key in _HER_CHOICE}
    same_sheet = member.sheet == Part().put_on(evolve(printed, **chosen))
    return bool(printed.stat_block) and same_sheet and member.row.hiding == printed.hiding
