"""What a creature is drawn as: recorded, or else taken once from its stat block or its name."""

import pytest

import ambushlab as lab
from ambushlab.formats import bestiary, scenario_file
from ambushlab.formats.link import from_query, to_query
from ambushlab.formats.ready import ready
from ambushlab.model.creature import MONSTER_TYPES


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ({"monster": "Bugbear"}, "goblin"),
        ({"monster": "Giant Rat"}, "beast"),
        ({"monster": "Giant Wolf Spider"}, "spider"),
        ({"monster": "Swarm of Bats (2024)"}, "beast"),
        ({"monster": "Druid"}, "humanoid"),
        ({"name": "Grik", "stat_block": "Skeleton (2014)"}, "undead"),
        ({"name": "Cleric 2"}, "cleric"),
        ({"name": "Druid"}, "druid"),
        ({"name": "Ogre"}, "giant"),
        ({"name": "Goblin Archers"}, "goblin"),
        ({"name": "Wolfgang"}, None),
        ({"name": "Wolf", "kind": "Ranger"}, "ranger"),
    ],
)
def test_a_row_takes_its_kind(row, kind):
    assert scenario_file.creature(row).kind == kind


def test_every_monster_has_one_of_the_types():
    assert {monster.type for monster in bestiary.monsters()} == set(MONSTER_TYPES)


def test_kind_level_and_place_survive_a_file_and_a_link_and_change_no_odds():
    text = b"""[setting]\nplace = "room"
    [[ambushers]]\nname = "Wolf"\nkind = "fiend"
    [[defenders]]\nname = "Lidda"\nkind = "rogue"\nlevel = 4"""
    scene = scenario_file.loads(text)
    assert scenario_file.loads(scenario_file.dumps(scene).encode()) == from_query(to_query(scene)) == scene
    assert (scene.scenario.defenders[0].level, scene.scenario.setting.place) == (4, "room")
    plain = lab.Scenario([lab.Creature("Wolf")], [lab.Creature("Lidda")])
    assert lab.compare(scene.scenario) == lab.compare(plain)


def test_a_ready_scene_brings_its_place():
    assert [ready(name).setting.place for name in ("road", "night-camp", "mimic")] == ["road", "camp", "room"]


def test_an_unknown_kind_is_refused_with_the_nearest():
    with pytest.raises(lab.ScenarioError, match="Did you mean rogue"):
        lab.Creature("Lidda", kind="rouge")
