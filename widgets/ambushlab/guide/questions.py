"""The questions, their search, and an answer as markup."""

from collections.abc import Callable, Sequence

from ambushlab.guide.answers import QUESTIONS
from ambushlab.guide.question import EDITIONS, Answer, Question, Trial
from ambushlab.guide.search import search
from ambushlab.scene.curves import remembered_outlooks
from ambushlab.scene.scene import Scene
from ambushlab.text.markup import Markup, joined, tag
from ambushlab.text.numbers import percent
from ambushlab.words.detection import OURS

__all__ = ["EDITIONS", "QUESTIONS", "Question", "answer_markup", "search"]

LinkTo = Callable[[Scene], str]


def answer_markup(question: Question, editions: Sequence[int], link_to: LinkTo) -> Markup:
    """The answer without its question, for editions such as (2014, 2024). `link_to` gives a scene's address.

    What the editions have in common is said once. `data-edition` marks what belongs to only one.
    """
    answers = {edition: question.answers[edition] for edition in editions}
    if len({answer.book for answer in answers.values()}) == 1:
        label = "Both books:" if len(answers) > 1 else f"The {editions[0]} book:"
        parts = [_labelled("b", label, answers[editions[0]].book)]
        if not _share_a_ruling(answers):
            parts += [_ruling_of_one_edition(each, answer) for each, answer in answers.items()]
    else:
        parts = [_of_one_edition(each, answers) for each in answers]
    if _share_a_ruling(answers):
        parts.append(_ruling(answers[editions[0]]))
    parts += [_trials(answer.trials, edition, link_to=link_to) for edition, answer in answers.items()]
    return tag("div.al-reply", *parts)


def _share_a_ruling(answers: dict[int, Answer]) -> bool:
    return len({answer.ruling for answer in answers.values()}) == 1


def _of_one_edition(edition: int, answers: dict[int, Answer]) -> Markup:
    answer = answers[edition]
    ruling = "" if _share_a_ruling(answers) else _ruling(answer)
    return tag("div", _labelled("b", f"The {edition} book:", answer.book), ruling, data_edition=str(edition))


def _ruling_of_one_edition(edition: int, answer: Answer) -> Markup:
    label = f"{OURS.removesuffix(':')} for {edition}:"
    return tag("div", _ruling(answer, label), data_edition=str(edition))


def _ruling(answer: Answer, label: str = OURS) -> Markup:
    return _labelled("b.al-ours", label, answer.ruling) if answer.ruling else Markup()


def _labelled(kind: str, label: str, text: str) -> Markup:
    return tag("p", tag(kind, label), f" {text}")


def _trials(trials: Sequence[Trial], edition: int, *, link_to: LinkTo) -> Markup:
    def line(trial: Trial) -> Markup:
        house_rules = trial.scenario.house_rules
        scene = Scene(trial.scenario, house_rules[0].name if house_rules else EDITIONS[edition])
        chance = remembered_outlooks(scene.scenario, scene.variant)[scene.variant].outcomes["clean"]
        return tag("a", tag("span", trial.label), " ", tag("b", percent(chance)), href=link_to(scene))

    if not trials:
        return Markup()
    heading = tag("p.al-note", f"Try it in {edition}. How often all the attackers go first:")
    return tag("div.al-trials", heading, joined(map(line, trials)), data_edition=str(edition))
