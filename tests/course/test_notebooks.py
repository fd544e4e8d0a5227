"""Every lesson keeps the course's shape, and every step works at every position of every control."""

import re

import nbformat
import pytest
from ipywidgets import Box, RadioButtons
from plotly.graph_objects import Figure

import ambushlab
from ambushlab.notebooks import FOLDER, pages
from ambushlab.panels.pages import PAGES
from tests.notebooks import cells, run
from tests.widgets import charts, choose, knobs, positions, press, words

each_lesson = pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: page.notebook)


def test_the_navigation_lists_every_notebook():
    assert sorted(path.name for path in pages()) == sorted(page.notebook for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.notebook)
def test_cells_are_short_and_stored_clean(page):
    assert "widgets" not in nbformat.read(FOLDER / page.notebook, 4).metadata
    for cell in cells(page.notebook, "code"):
        assert len(cell.source.splitlines()) <= 11 and not cell.outputs


@each_lesson
def test_the_prose_holds_no_chance_and_ends_at_the_table(page):
    prose = [cell.source for cell in cells(page.notebook, "markdown")]
    assert prose[0].startswith(f"# {PAGES.index(page)}. {page.title}\n")
    assert not re.search(r"%|percent|times? in \d", " ".join(prose))
    assert prose[-1].startswith("## At the table tonight") and prose[-1].count("\n- ") in (2, 3)


@each_lesson
def test_a_guess_then_one_fight_then_small_steps_then_a_check(settle, page):
    _, guess, *steps, _ = run(page.notebook)
    assert "the answer" not in words(guess) and not any(charts(step) or knobs(step) for step in steps)
    press(guess, "Show me")
    assert "50% your guess" in words(guess)
    assert "Round 1" in words(steps[0]) and "rolled highest" in words(steps[0])
    checks = [
        step for step in steps if "al-check" in getattr(step.children[0], "children", [step])[0]._dom_classes
    ]
    explored = [step for step in steps[1:] if charts(step)]
    assert len(explored) >= 2 and all(1 <= len(knobs(step)) <= 3 for step in explored)
    assert checks
    for question in (each for step in checks for each in step.children[0].children):
        (choices,), replies = knobs(question), set()
        assert isinstance(choices, RadioButtons) and choices.value is None
        for position in positions(choices):
            choices.value = position
            replies.add(words(question))
        assert sorted(reply.split(".")[0] for reply in replies) == ["Not quite"] * (len(replies) - 1) + [
            "Yes"
        ]
        assert len(replies) == len(choices.options)


@each_lesson
def test_every_control_moves_its_step(settle, page):
    _, guess, *steps, _ = run(page.notebook)
    press(guess, "Skip the guess")
    for step in steps:
        for chart in charts(step):
            Figure(chart["figure"])
        for knob in knobs(step):
            start, seen = knob.value, set()
            for position in positions(knob):
                knob.value = position
                seen.add(words(step))
            knob.value = start
            assert len(seen) > 1, knob.description


def test_the_last_lesson_carries_the_readers_choice_to_the_card_and_the_dashboard(settle):
    _, guess, *steps = run(PAGES[7].notebook)
    press(guess, "Show me")
    page = Box(steps)
    choose(page, "Who decides", "I do")
    choose(page, "lose a turn", "Never")
    assert "Surprise at our table: Ambush Initiative" in words(page)
    assert "variant=ambush-initiative" in steps[-1].children[0].value


EDITS = {
    "six": lambda source: re.sub(r'("Goblin"|"Bandit"), count=\d', r"\1, count=6", source),
    "one": lambda source: re.sub(r"count=\d", "count=1", source),
    "wolves": lambda source: re.sub(r'("Goblin"|"Bandit"), count=\d', '"Wolf", count=15', source),
    "mixed": lambda source: source.replace("    ambushers=[", '    ambushers=[lab.monster("Ogre"), '),
}


@each_lesson
@pytest.mark.parametrize("edit", EDITS)
def test_a_lesson_follows_the_scene_in_its_cell(settle, page, edit):
    def told(*edits):
        _, guess, *steps = run(page.notebook, *edits)
        press(guess, "Skip the guess")
        return words(guess), [charts(step) for step in steps], words(Box(steps))

    (old_guess, old_charts, _), (guess, drawn, said) = told(), told(EDITS[edit])
    assert guess != old_guess and drawn != old_charts
    assert "four goblins" not in f"{guess} {said}".lower()
    assert {"six": "six ", "one": "one ", "wolves": "15 wolves", "mixed": " monsters"}[edit] in guess.lower()


@each_lesson
def test_scenes_are_built_from_public_names_and_the_prose_holds_none_of_their_figures(page):
    code = "\n".join(cell.source for cell in cells(page.notebook, "code"))
    assert "scene = lab.Scenario(" in code
    assert set(re.findall(r"\blab\.(\w+)", code)) <= set(ambushlab.__all__)
    prose = " ".join(cell.source for cell in cells(page.notebook, "markdown")).lower()
    assert not re.search(r"(two|three|four) (goblins|bandits|adventurers)|\+6", prose)
