"""Questions can be found, and their answers are short and true."""

import html
import re

import pytest

import ambushlab as lab
from ambushlab.formats import link
from ambushlab.guide import trials
from ambushlab.guide.questions import EDITIONS, QUESTIONS, answer_markup, search
from ambushlab.scene.edits import with_all
from ambushlab.text.numbers import percent
from tests.guide.phrasings import PHRASINGS

BY_ID = {each.id: each for each in QUESTIONS}


@pytest.mark.parametrize(("typed", "wanted"), PHRASINGS.items())
def test_a_newcomers_words_find_her_question_first(typed, wanted):
    assert search(typed)[0].id == wanted


def test_nothing_typed_gives_every_question_and_nonsense_gives_none():
    assert search(" ") == list(QUESTIONS)
    assert search("xyzzy <b>") == []


def test_each_question_has_its_own_id_and_at_most_three_sentences_an_edition():
    assert len(BY_ID) == len(QUESTIONS)
    for question in QUESTIONS:
        for edition in EDITIONS:
            book, ruling, _ = question.answers[edition]
            unquoted = re.sub("“.*”", "", f"{book} {ruling}")
            assert 1 <= unquoted.count(".") <= 3, question.id


def test_an_answer_is_for_the_editions_asked_for():
    only_2024 = answer_markup(BY_ID["reactions"], [2024], link.to_query)
    both = answer_markup(BY_ID["reactions"], [2014, 2024], link.to_query)
    assert "Not until" in both and "Not until" not in only_2024 and "Yes." in only_2024


def test_each_link_opens_a_scene_with_the_chance_beside_it():
    shown = "".join(answer_markup(each, list(EDITIONS), link.to_query) for each in QUESTIONS)
    links = re.findall(r'<a href="(.*?)">.*?<b>(.*?)</b>', shown)
    assert len(links) > 20
    for query, chance in links:
        scene = link.from_query(html.unescape(query))
        assert percent(lab.odds(scene.scenario, scene.variant).outcomes["clean"]) == html.unescape(chance)


@pytest.mark.parametrize(("passive", "helps"), [(14, False), (15, True), (16, True)])
def test_in_2024_darkness_helps_against_the_passive_scores_that_its_answer_names(passive, helps):
    by_day, in_the_dark = (
        lab.odds(with_all(trial.scenario, "defenders", passive_perception=passive), "5e-2024")
        for trial in (trials.BY_DAY, trials.IN_THE_DARK)
    )
    assert (in_the_dark.someone_surprised > by_day.someone_surprised + 1e-9) == helps
    assert "under 15 it adds no surprise" in answer_markup(BY_ID["darkness"], [2024], link.to_query)


@pytest.mark.parametrize("editions", [[2014], [2024], [2014, 2024]])
def test_an_answer_leaves_out_no_book_and_no_ruling(editions):
    for question in QUESTIONS:
        shown = html.unescape(answer_markup(question, editions, link.to_query))
        for edition in editions:
            book, ruling, _ = question.answers[edition]
            assert book in shown and ruling in shown, question.id
