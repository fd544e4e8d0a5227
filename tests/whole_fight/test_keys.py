"""Each rule of a blow, in a scene built so that it decides the result, beside the plain loop."""

import pytest

from ambushlab import whole_fight
from tests.whole_fight.scenes import errors_from_the_loop, played


def row(**keys):
    """It hits half the time, for next to nothing, so that what a key adds stands out."""
    attack = {} if "turn" in keys else {"damage": "1"}
    return {"name": "Someone", "armor_class": 11, "hit_points": 2} | attack | keys


def scene(ambushers, defenders, granted=True, light="bright", ties="roll-off"):
    rulings = {"ambush_granted": granted, "initiative_ties": ties}
    return {"ambushers": ambushers, "defenders": defenders, "rulings": rulings, "setting": {"light": light}}


DEADLY = {"advantage_damage": "20"}
FIRST, LAST = {"initiative": 40}, {"initiative": -20}
TOUGH = {"hit_points": 9}
PACK = DEADLY | {"pack_tactics": True, "ranged": True}
POISON = {"save_dc": 13, "save_damage": "2d6-3"}
BOW_THEN_BLADES = [{"damage": "1", "ranged": True}, {"damage": "2d4", "attacks": 2}]
SCENES = {
    "only the very first attack is unseen": ("5e-2014", [row(attacks=2, **DEADLY)], [row(count=3, **TOUGH)]),
    "each defender notices for itself": (
        "5e-2024",
        [row(count=2, stealth=6, **DEADLY)],
        [row(perception=12, **TOUGH), row(**TOUGH)],
        False,
    ),
    "a sleeper is prone until it acts": (
        "5e-2014",
        [row(count=2, **DEADLY, **LAST)],
        [row(asleep=True, count=4)],
    ),
    "arrows at a sleeper": ("nutshell-advanced", [row(ranged=True, attacks=3)], [row(asleep=True)]),
    "one blow finds a sleeper helpless": (
        "none",
        [row(hiding="in-reserve"), row(turn=BOW_THEN_BLADES, count=2, **FIRST)],
        [row(asleep=True, count=2, hit_points=12), row(asleep=True, forewarned=True, hit_points=12)],
    ),
    "a reserve cannot be attacked": (
        "none",
        [row(), row(hiding="in-reserve", hit_points=1)],
        [row(attacks=6, **FIRST)],
    ),
    "a reserve has had no turn": (
        "none",
        [row(), row(hiding="in-reserve", **TOUGH, **LAST)],
        [row(opening_damage="9", attacks=2, **TOUGH)],
    ),
    "a reserve is no ally yet": ("none", [row(**PACK), row(hiding="in-reserve")], [row(**TOUGH)]),
    "bait": (
        "5e-2014",
        [row(**DEADLY), row(hiding="in-the-open", **DEADLY)],
        [row(**TOUGH), row(asleep=True, **TOUGH)],
    ),
    "darkness cuts both ways": (
        "none",
        [row(darkvision=True, **DEADLY, **TOUGH), row(alert=True, asleep=True, **TOUGH)],
        [row(darkvision=True, **DEADLY, **TOUGH), row(alert=True, **TOUGH)],
        True,
        "dark",
    ),
    "saves": (
        "none",
        [row(saving_throw=6, **POISON, **TOUGH)],
        [row(**POISON, save_half=False, hit_points=5)],
    ),
    "an ally must not be down": (
        "none",
        [row(**PACK, **TOUGH), row(hit_points=1)],
        [row(count=3, **TOUGH, **FIRST)],
    ),
    "defenders have allies": ("none", [row(count=3, **TOUGH)], [row(**PACK), row()]),
    "nobody is its own ally": ("none", [row(pack_tactics=True, **DEADLY)], [row(**TOUGH)]),
    "a prone ally is none": ("none", [row(**TOUGH)], [row(**PACK, **FIRST), row(asleep=True, **LAST)]),
    "a first turn in round 2": (
        "5e-2014",
        [row(**TOUGH)],
        [row(turn=[{"damage": "9", "first_turn_only": True}, {"damage": "1"}], **TOUGH)],
    ),
    "one Sneak Attack a turn, whoever the targets": (
        "none",
        [row(attacks=4, sneak_attack="20", sneak_needs="ally", **TOUGH), row(**TOUGH)],
        [row(count=4, **TOUGH)],
    ),
    "a defender's Sneak Attack": (
        "none",
        [row(count=3, **TOUGH)],
        [row(attacks=2, sneak_attack="20", sneak_needs="advantage-or-ally", **TOUGH), row()],
    ),
    "Assassinate": ("5e-2014", [row(assassinate=True, damage="2d4", attacks=2)], [row(count=2, **TOUGH)]),
    "a defender's Assassinate": ("none", [row(**TOUGH)], [row(assassinate=True, **DEADLY)]),
    "Surprise Attack": ("5e-2014", [row(surprise_attack="20", **FIRST)], [row(count=2, **TOUGH)]),
    "a free round is no turn": ("nutshell-advanced", [row(**DEADLY)], [row(count=2, **TOUGH)]),
    "the first listed of equals": ("none", [row(attacks=2)], [row(damage="9"), row(), row(armor_class=20)]),
}


@pytest.mark.parametrize("tactics", whole_fight.TACTICS)
@pytest.mark.parametrize("name", SCENES)
def test_a_key_that_decides_the_fight(name, tactics):
    rule, *keys = SCENES[name]
    errors = errors_from_the_loop(scene(*keys), rule, tactics, 700, 4000)
    assert errors == pytest.approx(dict.fromkeys(errors, 0), abs=4.5)


@pytest.mark.parametrize(("ties", "faster"), [("ambushers", 0.525), ("roll-off", 0.5), ("defenders", 0.475)])
def test_initiative_ties(ties, faster):
    """All but a natural 1 ends it, so the faster one wins 20 times in 21."""
    one_blow = [row(attack_bonus=40, hit_points=1)]
    ours = played(scene(one_blow, one_blow, ties=ties), "none", fights=50_000)
    assert ours.ambushers_win == pytest.approx((faster * 20 + (1 - faster)) / 21, abs=0.008)


def test_focus_turns_to_a_weaker_reserve_as_it_arrives():
    sure = {"attack_bonus": 40, "attacks": 5, "damage": "1"}
    ambushers = [row(damage=None, hit_points=1000), row(hiding="in-reserve", hit_points=1, **sure, **LAST)]
    ours = played(scene(ambushers, [row(**sure, **FIRST)]), "none", tactics="focus", fights=500)
    assert (ours.ambushers_down, ours.undecided, ours.rounds) == (1, 1, 20)
