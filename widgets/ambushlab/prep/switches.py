"""Circumstances that can be switched on and off again. None rewrites a figure on a sheet."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from attrs import evolve

from ambushlab.model.creature import Creature
from ambushlab.model.scenario import Side
from ambushlab.prep.encounter import Change, Encounter, WayBack
from ambushlab.prep.member import Member, Part
from ambushlab.rules.stealth import hiding_roll
from ambushlab.text.checks import ScenarioError

_HANG_BACK, _FEWER, _SPELL = "The loudest hangs back", "Fewer at first", "Pass without Trace"


class Switch(NamedTuple):
    title: str
    detail: str
    helps: Side
    on: bool
    changes: tuple[Change, ...]  # what flipping it does

    def flip(self, encounter: Encounter) -> Encounter:
        """It notes what it replaces, so that flipping it again leaves what was there."""
        back = tuple(
            change._replace(value=before)
            for change in self.changes
            if (before := encounter.value_at(change)) is not None and before != change.value
        )
        others = tuple(way for way in encounter.ways_back if way.title != self.title)
        way_back = WayBack(self.title, left_on=not self.on, changes=back)
        return evolve(encounter.changed(self.changes), ways_back=(*others, way_back))


class _One(NamedTuple):
    """One creature of a member."""

    member: Member
    number: int

    @property
    def part(self) -> Part:
        return self.member.parts[self.number]

    @property
    def row(self) -> Creature:
        return self.part.put_on(self.member.sheet)

    @property
    def name(self) -> str:
        return self.member.name if len(self.member.parts) == 1 else f"One {self.member.name}"


def switches(encounter: Encounter) -> list[Switch]:
    """Every one that is on, or that could be."""
    return [_by_its_way_back(encounter, switch) for switch in _afresh(encounter).values()]


def _afresh(encounter: Encounter) -> dict[str, Switch]:
    makers: tuple[Callable[[Encounter], Switch | None], ...] = (
        *(_dim_light, _darkness, _pass_without_trace, _camouflage, _asleep, _loudest_hangs_back),
        *(_torchlight, _watch, _lookout, _warning, _fewer, _bait),
    )
    return {switch.title: switch for make in makers if (switch := make(encounter))}


def _by_its_way_back(encounter: Encounter, switch: Switch) -> Switch:
    """Putting back what it replaced comes first, unless later edits mean that this would not flip it."""
    for way in encounter.ways_back:
        if (way.title, way.left_on) == (switch.title, switch.on):
            try:
                restored = _afresh(encounter.changed(way.changes)).get(switch.title)
            except ScenarioError:
                break
            if bool(restored and restored.on) != switch.on:
                return switch._replace(changes=way.changes, detail=_detail(switch, restored))
    return switch


def _detail(switch: Switch, restored: Switch | None) -> str:
    """Only the switch that is on can name who is involved."""
    return restored.detail if restored and restored.on else switch.detail


def _dim_light(encounter: Encounter) -> Switch | None:
    if encounter.setting.light == "dark":
        return None
    on, detail = encounter.setting.light == "dim", "Passive Perception is 5 lower without darkvision."
    return Switch("Dim light", detail, "ambushers", on, (Change("light", "bright" if on else "dim"),))


def _darkness(encounter: Encounter) -> Switch:
    on = encounter.setting.light == "dark"
    detail = "Everyone’s passive Perception is 5 lower, and those without darkvision fight blind."
    return Switch("Darkness", detail, "ambushers", on, (Change("light", "bright" if on else "dark"),))


def _torchlight(encounter: Encounter) -> Switch | None:
    on, detail = encounter.setting.torchlight, "Torches or a fire make the place bright."
    if encounter.setting.light == "bright" and not on:
        return None
    return Switch("A light", detail, "defenders", on, (Change("torchlight", not on),))


def _pass_without_trace(encounter: Encounter) -> Switch | None:
    on, detail = encounter.setting.pass_without_trace, "The spell adds 10 to each Stealth roll."
    had_it = any(way.title == _SPELL for way in encounter.ways_back)
    if not (on or had_it or encounter.party_side == "ambushers"):  # the party may have it; goblins do not
        return None
    return Switch(_SPELL, detail, "ambushers", on, (Change("pass_without_trace", not on),))


def _camouflage(encounter: Encounter) -> Switch:
    ambushers = _each(encounter, "ambushers")
    on = any(one.part.camouflaged for one in ambushers)
    detail = "A prepared hiding place gives advantage on Stealth."
    return Switch("Camouflage", detail, "ambushers", on, _set(ambushers, camouflaged=not on))


def _asleep(encounter: Encounter) -> Switch:
    defenders = _each(encounter, "defenders")
    on, detail = any(one.part.asleep for one in defenders), "Sleepers notice nobody, and lie prone."
    return Switch("Catch them asleep", detail, "ambushers", on, _set(defenders, asleep=not on))


def _watch(encounter: Encounter) -> Switch | None:
    defenders = _each(encounter, "defenders")
    awake = [one for one in defenders if not one.part.asleep]
    if len(awake) == len(defenders) or len(defenders) == 1:
        return None
    if awake:
        return Switch("A watch", f"Awake: {_named(awake)}.", "defenders", True, _set(awake, asleep=True))
    keenest = max(defenders, key=lambda one: encounter.scene.scenario.passive(one.member.sheet))
    return Switch(
        "A watch", f"{keenest.name} stays awake.", "defenders", False, _set([keenest], asleep=False)
    )


def _lookout(encounter: Encounter) -> Switch:
    title, detail = "A lookout", "Where skills set the order, a lookout may roll Investigation."
    defenders = _each(encounter, "defenders")
    if any(one.part.looking_out for one in defenders):
        return Switch(title, detail, "defenders", True, _set(defenders, looking_out=False))
    sleuth = max(
        encounter.side("defenders"), key=lambda each: each.sheet.investigation - each.sheet.perception
    )
    # Those who share a roll watch together: to split one off would hand their side an extra roll.
    watchers = [_One(sleuth, number) for number in range(sleuth.sheet.per_roll)]
    detail = f"{sleuth.name} looks out. {detail}"
    return Switch(title, detail, "defenders", False, _set(watchers, looking_out=True))


def _warning(encounter: Encounter) -> Switch:
    defenders = _each(encounter, "defenders")
    on, detail = any(one.part.warned for one in defenders), "A tripwire or a tip-off: nobody is surprised."
    return Switch("A warning", detail, "defenders", on, _set(defenders, warned=not on))


def _loudest_hangs_back(encounter: Encounter) -> Switch | None:
    groups = _groups_that_roll(encounter)
    if len(groups) < 2 or _hiding(encounter, "in-reserve"):
        return None
    loudest = min(groups, key=lambda group: hiding_roll(encounter.setting, group[0].row).average)
    detail = f"{loudest[0].member.name} rolls no Stealth, and joins in round 2."
    return Switch(_HANG_BACK, detail, "ambushers", False, _set(loudest, hiding="in-reserve"))


def _fewer(encounter: Encounter) -> Switch | None:
    groups = _groups_that_roll(encounter)
    if back := _hiding(encounter, "in-reserve"):
        detail, changes = f"Joining in round 2: {_named(back)}.", _set(back, hiding="rolls")
        if {one.member for one in back} & {group[0].member for group in groups}:  # only some of a group
            return Switch(_FEWER, detail, "defenders", True, changes)
        return Switch(_HANG_BACK, detail, "ambushers", True, changes)
    largest = max(groups, key=len, default=[])
    if len(largest) < 2:
        return None
    name, held = largest[0].member.name, largest[: len(largest) // 2]
    detail = f"{name} ×{len(largest)} becomes ×{len(largest) - len(held)}, and the rest join in round 2."
    return Switch(_FEWER, detail, "defenders", False, _set(held, hiding="in-reserve"))


def _bait(encounter: Encounter) -> Switch | None:
    title, detail = "One in the open", "Everyone awake sees it, so Stealth surprises none of them."
    if in_the_open := _hiding(encounter, "in-the-open"):
        return Switch(title, detail, "defenders", True, _set(in_the_open, hiding="rolls"))
    groups = _groups_that_roll(encounter)
    if not groups or len(_hiding(encounter, "rolls", "disguised")) < 2:
        return None
    bait = groups[-1][0]
    detail = f"{bait.name} stands in plain sight. {detail}"
    return Switch(title, detail, "defenders", False, _set([bait], hiding="in-the-open"))


def _each(encounter: Encounter, side: Side) -> list[_One]:
    return [_One(member, number) for member in encounter.side(side) for number in range(len(member.parts))]


def _hiding(encounter: Encounter, *ways: str) -> list[_One]:
    return [one for one in _each(encounter, "ambushers") if one.part.hiding in ways]


def _groups_that_roll(encounter: Encounter) -> list[list[_One]]:
    return _by_member(_hiding(encounter, "rolls"))


def _by_member(creatures: list[_One]) -> list[list[_One]]:
    groups: dict[str, list[_One]] = {}
    for one in creatures:
        groups.setdefault(one.member.id, []).append(one)
    return list(groups.values())


def _named(creatures: list[_One]) -> str:
    """Such as "Paladin, Guard ×2"."""
    groups = _by_member(creatures)
    return ", ".join(f"{group[0].member.name} ×{len(group)}".removesuffix(" ×1") for group in groups)


def _set(creatures: Iterable[_One], **keys: str | bool) -> tuple[Change, ...]:
    return tuple(
        Change(key, value, member=one.member.id, creature=one.number)
        for one in creatures
        for key, value in keys.items()
    )
