import re

import pytest

from ambushlab.formats.bestiary import find, monsters, search

KEYS = (
    "initiative",
    "stealth",
    "perception",
    "armor_class",
    "hit_points",
    "attacks",
    "attack_bonus",
    "damage",
)

# Title, SRD, passive Perception, the figures under KEYS, and ambush traits.
SPOT_CHECKS = [
    ("Goblin", "5.1", 9, (2, 6, -1, 15, 7, 1, 4, "1d6+2"), {}),
    ("Bugbear", "5.1", 10, (2, 6, 0, 16, 27, 1, 4, "2d8+2"), {"surprise_attack": "2d6"}),
    ("Kobold", "5.1", 8, (2, 2, -2, 12, 5, 1, 4, "1d4+2"), {}),
    ("Bandit", "5.1", 10, (1, 1, 0, 12, 11, 1, 3, "1d6+1"), {}),
    ("Wolf", "5.1", 13, (2, 4, 3, 13, 11, 1, 4, "2d4+2"), {}),
    ("Scout", "5.1", 15, (2, 6, 5, 13, 16, 2, 4, "1d8+2"), {}),
    ("Guard", "5.1", 12, (1, 1, 2, 16, 11, 1, 3, "1d6+1"), {}),
    ("Ogre", "5.1", 8, (-1, -1, -2, 11, 59, 1, 6, "2d8+4"), {}),
    ("Assassin", "5.1", 13, (3, 9, 3, 15, 78, 2, 6, "1d6+3"), {"assassinate": True, "sneak_attack": "4d6"}),
    ("Goblin Warrior", "5.2.1", 9, (2, 6, -1, 15, 10, 1, 4, "1d6+2"), {}),
    ("Bugbear Warrior", "5.2.1", 10, (2, 6, 0, 14, 33, 1, 4, "2d6+2"), {}),
    ("Kobold Warrior", "5.2.1", 8, (2, 2, -2, 14, 7, 1, 4, "1d4+2"), {}),
    ("Wolf (2024)", "5.2.1", 15, (2, 4, 5, 12, 11, 1, 4, "1d6+2"), {}),
    ("Ogre (2024)", "5.2.1", 8, (-1, -1, -2, 11, 68, 1, 6, "2d8+4"), {}),
    ("Assassin (2024)", "5.2.1", 16, (10, 10, 6, 16, 97, 3, 7, "1d6+4+5d6"), {}),
]


@pytest.mark.parametrize(("title", "srd", "passive", "figures", "traits"), SPOT_CHECKS)
def test_spot_check(title, srd, passive, figures, traits):
    monster = find(title)
    found = dict(monster.figures)
    del found["investigation"]
    assert monster.srd == srd
    assert found == dict(zip(KEYS, figures, strict=True)) | traits
    assert 10 + found["perception"] == passive


@pytest.mark.parametrize(
    ("title", "key", "printed"),
    [
        ("Basilisk", "armor_class", 15),
        ("Black Bear", "perception", 3),
        ("Cult Fanatic", "hit_points", 33),
        ("Kraken", "attack_bonus", 17),
        ("Werewolf", "stealth", 3),
        ("Veteran", "attacks", 3),
        ("Lizardfolk", "armor_class", 15),
        ("Mage", "armor_class", 12),
        ("Ankheg", "armor_class", 14),
        ("Werewolf", "armor_class", 12),
        ("Werewolf (human form)", "armor_class", 11),
        ("Deep Gnome (Svirfneblin)", "investigation", 3),
        ("Doppelganger", "surprise_attack", "3d6"),
        ("Spy", "sneak_attack", "2d6"),
        ("Invisible Stalker (2024)", "initiative_roll", "advantage"),
        ("Adult Gold Dragon (2024)", "initiative", 14),
    ],
)
def test_figures_are_the_printed_ones(title, key, printed):
    assert find(title).figures[key] == printed


@pytest.mark.parametrize(
    ("title", "attacks", "damage", "in_note"),
    [
        ("Owlbear", 2, "1d10+5", "standing in for beak + claws"),
        ("Giant Spider", 1, "1d8+3", "2d8 more damage that depends on a saving throw"),
        ("Giant Spider (2024)", 1, "1d8+3+2d6", "bite"),
        ("Goblin Warrior", 1, "1d6+2", "an extra 1d4 on a hit with advantage"),
        ("Hobgoblin", 1, "1d8+1", "Martial Advantage"),
        ("Azer", 1, "1d8+3+1d6", "warhammer"),
        ("Druid", 1, "1d6", "shillelagh"),
        ("Swarm of Rats", 1, "2d6", "bites"),
        ("Swarm of Venomous Snakes", 1, "1d8+4+3d6", "bites"),
        ("Flying Snake", 1, "1+3d4", "bite"),
        ("Jackal (2024)", 1, "1d4-1", "bite"),
        ("Giant Elk", 1, "2d6+4", "prone"),
        ("Roper", 1, "4d8+4", "False Appearance"),
        ("Hydra", 5, "1d10+5", "five heads"),
        ("Tyrannosaurus Rex", 1, "4d12+7", "another target"),
        ("Clay Golem (2024)", 2, "1d10+5+1d12", "slam"),
    ],
)
def test_an_awkward_turn_is_fitted_and_explained(title, attacks, damage, in_note):
    monster = find(title)
    assert (monster.figures["attacks"], monster.figures["damage"]) == (attacks, damage)
    assert in_note in monster.note


def test_only_the_harmless_have_no_attack():
    assert {m.title for m in monsters() if "damage" not in m.figures} == {
        *("Frog", "Rug of Smothering", "Sea Horse", "Seahorse (2024)", "Shrieker", "Shrieker Fungus"),
        *("Vampire (bat form)", "Vampire (mist form)"),
    }


def test_keen_senses_are_offered_and_never_applied():
    assert [find(title).keen_senses for title in ("Wolf", "Ettin", "Goblin")] == [
        "hearing or smell",
        "any sense",
        "",
    ]
    assert not any("perception_roll" in m.figures for m in monsters())


def test_both_editions_are_whole():
    editions = [m.srd for m in monsters()]
    assert (editions.count("5.1"), editions.count("5.2.1")) == (334, 330)


def test_every_monster_is_within_the_limits():
    for monster in monsters():
        figures = monster.figures
        assert all(
            -20 <= figures[key] <= 40 for key in ("initiative", "stealth", "perception", "investigation")
        )
        assert 1 <= figures["hit_points"] <= 1000
        assert 5 <= figures["armor_class"] <= 25
        # Every printed passive score agrees with its Perception, so none needs a key of its own.
        assert "passive_perception" not in figures
        assert monster.note.endswith(".")
        if "damage" in figures:
            assert re.fullmatch(r"\d+(d\d+)?(\+\d+(d\d+)?|-\d+)*", figures["damage"])
            assert 1 <= figures["attacks"] <= 10
            assert 0 <= figures["attack_bonus"] <= 40


def test_every_title_finds_its_own_monster():
    assert all(find(m.title) is m for m in monsters())


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("  dire   WOLF ", "Dire Wolf"),
        ("wolf(2024)", "Wolf (2024)"),
        ("Wolf (2014)", "Wolf"),
        ("Goblin Warrior (2024)", "Goblin Warrior"),
        ("will o’ wisp", "Will-o'-Wisp"),
    ],
)
def test_find_takes_titles_as_people_type_them(typed, title):
    assert find(typed).title == title


@pytest.mark.parametrize("typed", ["", "gob", "Goblin (2024)", "Beholder", ".*"])
def test_find_never_guesses(typed):
    assert find(typed) is None


def test_a_namesake_keeps_its_bare_name():
    assert find("Wolf (2024)").name == find("Wolf").name == "Wolf"


def test_search_puts_the_likeliest_first():
    assert search("gob")[0].title == "Goblin"
    assert search("Goblin Warrior (2024)") == [find("Goblin Warrior")]
    assert search("beholder") == []
    wolves = [m.title for m in search("WOLF") if m.srd == "5.1"]
    assert wolves[:4] == ["Wolf", "Dire Wolf", "Giant Wolf Spider", "Werewolf (wolf form)"]
    assert wolves.index("Winter Wolf") < wolves.index("Werewolf")


def test_the_shared_figures_cannot_be_changed():
    with pytest.raises(TypeError):
        find("Goblin").figures["stealth"] = 0
