"""The public names, used as someone new to Python would."""

import doctest
import inspect
import pickle

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import ambushlab as lab
from tests.widgets import NASTY, case, words

GOBLINS = case("goblins")


@pytest.mark.parametrize("name", lab.__all__)
def test_every_public_name_has_an_example_that_runs(name, settle, monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    parser, runner, names = doctest.DocTestParser(), doctest.DocTestRunner(), {}
    for text in lab.__doc__, inspect.getdoc(getattr(lab, name)):
        example = parser.get_doctest(text, names, name, None, 0)
        assert example.examples
        assert runner.run(example, clear_globs=False).failed == 0
        names = example.globs


def test_keywords_take_what_a_file_takes(settle):
    typed = lab.Scenario(
        ambushers=[
            {"name": "Goblin", "count": np.int64(4), "initiative": 2.0, "stealth": "+6", "kind": "Goblin"}
        ],
        defenders=lab.Creature("Adventurer", Count=4, shared_initiative="no", initiative=2, perception=2),
        rulings={"initiative_ties": "Roll off"},
        house_rules=[],
    )
    assert typed == GOBLINS == pickle.loads(pickle.dumps(typed))
    assert "39%" in words(lab.dashboard(typed))


@pytest.mark.parametrize(
    ("mistake", "key", "said"),
    [
        (lambda: lab.Creature("Orc", stelth=2), "", "Did you mean stealth"),
        (lambda: lab.Creature(stealth=2), "name", "missing"),
        (lambda: lab.Creature("Orc", damage="1d6x2"), "damage", "1d6x2"),
        (lambda: lab.Creature("Orc", count=float("nan")), "count", "whole number"),
        (lambda: lab.monster("Gobiln"), "monster", "Did you mean Goblin"),
        (lambda: lab.HouseRule("Mine", "5e-2014", detection="grup"), "detection", "Did you mean group"),
        (lambda: lab.HouseRule("Mine"), "based_on", "missing"),
        (lambda: lab.Scenario(["Goblin"], GOBLINS.defenders), "", "row 1: found 'Goblin'"),
        (lambda: lab.Scenario(GOBLINS.ambushers), "defenders", "missing"),
        (lambda: lab.Scenario(*GOBLINS.rows, rulings={"stealth_ties": 1}), "stealth_ties", "rulings"),
        (lambda: lab.odds(GOBLINS, "2014"), "variant", "5e-2014"),
        (lambda: lab.odds("goblins.toml", "none"), "scenario", "ambushlab.load"),
        (lambda: lab.compare(GOBLINS, []), "variants", "at least one"),
        (lambda: lab.dashboard([]), "scenario", "ambushlab.Scenario"),
        (lambda: lab.Roll(2, "adv"), "edge", "advantage"),
    ],
)
def test_a_mistake_names_its_key_and_its_fix(mistake, key, said):
    with pytest.raises(lab.ScenarioError, match=said) as caught:
        mistake()
    assert caught.value.key == key


def test_scenarios_and_results_show_as_short_tables_in_which_names_stay_text():
    rule = lab.HouseRule(NASTY, "5e-2014", delay="none")
    scenario = lab.Scenario(lab.Creature(NASTY), GOBLINS.defenders, house_rules=rule)
    for each in scenario, lab.odds(scenario, rule), lab.compare(scenario), lab.roll_fight(scenario, rule):
        shown, _ = DisplayFormatter().format(each)
        assert shown["text/html"].startswith("<table") and "<img" not in shown["text/html"]
        assert NASTY in shown["text/plain"] and len(shown["text/plain"]) < 2000
