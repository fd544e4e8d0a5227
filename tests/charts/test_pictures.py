"""The Stealth ruler and the initiative track."""

import json
from xml.etree.ElementTree import fromstring

import pytest
from attrs import evolve
from plotly.graph_objects import Figure

import ambushlab as lab
from ambushlab.charts import tokens
from ambushlab.charts.initiative_track import initiative_track
from ambushlab.charts.ruler import rolled_ruler, ruler
from ambushlab.formats.link import OPENING
from ambushlab.formats.ready import TITLES, ready
from ambushlab.model.variants import VARIANTS
from ambushlab.scene.edits import with_all
from ambushlab.text.numbers import percent
from tests.widgets import NASTY


@pytest.mark.parametrize("name", TITLES)
def test_each_token_stands_at_its_passive_with_the_engines_chance(name):
    scenario = ready(name)
    for key, odds in lab.compare(scenario).items():
        chart = ruler(scenario, VARIANTS[key])
        surprised = {each.name: each.surprised for each in odds.creatures}
        expected = [(scenario.passive(row), percent(surprised[row.names[0]])) for row in scenario.defenders]
        drawn = [
            (image.x, line[2])
            for image, line in zip(Figure(chart.figure).layout.images, chart.table[1:], strict=True)
        ]
        assert sorted(drawn) == sorted(expected)


@pytest.mark.parametrize("variant", ["5e-2014", "5e-2014-group", "5e-2014-one-roll", "5e-2024"])
def test_the_part_beyond_a_defenders_line_is_its_chance_of_surprise(variant):
    hill, lines, *_ = ruler(OPENING, VARIANTS[variant]).figure["data"]
    beyond = sum(y for x, y in zip(hill["x"], hill["y"], strict=True) if x > lines["x"][0]) / sum(hill["y"])
    assert beyond == pytest.approx(lab.odds(OPENING, variant).someone_surprised)


def test_the_ruler_holds_still_along_the_stealth_slider():
    figures = [
        ruler(with_all(OPENING, "ambushers", stealth=n), VARIANTS["5e-2014"]).figure for n in range(-2, 16)
    ]
    assert len({json.dumps([each["layout"]["xaxis"], each["layout"]["yaxis"]]) for each in figures}) == 1


def test_a_rolled_fights_tokens_land_on_their_totals_and_names_stay_text():
    scenario = with_all(
        evolve(ready("road"), rulings={"ambush_granted": False}), "ambushers", name=NASTY, stealth=30
    )
    fight = lab.roll_fight(scenario, "next-playtest", 1)
    sneaking, track = rolled_ruler(fight), initiative_track(fight)
    stealth = [each.stealth.total for each in fight.ambushers]
    assert [image.x for image in Figure(sneaking.figure).layout.images[:4]] == stealth
    assert {line[1] for line in sneaking.table if line[2] == "the lowest"} == {str(min(stealth))}
    assert [image.x for image in Figure(track.figure).layout.images] == [
        each.initiative.total for each in fight.order[3:]
    ]
    assert track.figure["data"][0]["text"].count("surprised: −20") == 4
    assert "<img" not in json.dumps([sneaking.figure, track.figure])


def test_tokens_suit_their_creatures():
    def figures(name):
        return [tokens.figure_of(ready(name), side, row) for side, row in ready(name).sided_rows][:3]

    assert figures("night-camp") == ["goblin", "hero", "sleeper"]
    assert [figures(name)[0] for name in ("wolves", "mimic", "bait")] == ["wolf", "chest", "hood"]
    assert fromstring(tokens.svg("wolf", "ambushers")).tag.endswith("svg")
