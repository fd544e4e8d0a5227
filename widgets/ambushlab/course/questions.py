"""Questions to the reader: a guess before the answer, and checks that explain every choice."""

from typing import NamedTuple

from ipywidgets import Widget

from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Announced
from ambushlab.panels.kit.layout import announced, box, button, flag, html, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.scene.edits import Dial
from ambushlab.text.numbers import percent


class Guess(NamedTuple):
    setting: str  # the scene's figures, which the prose leaves out
    question: str
    chance: float
    comment: str


class Quiz(NamedTuple):
    question: str
    choices: dict[str, str]  # each with what to say to a reader who picks it
    right: str


def number_slider(number: Live[int], span: range, label: str, unit: str = "") -> Widget:
    return controls.slider(
        number,
        lambda value: Dial(value, span, span, lambda to: to),
        lambda value: joined([f"{label} ", tag("b", f"{value}{unit}")]),
    )


def guess_box(guess: Guess, revealed: Live[bool]) -> Widget:
    bet, answer = Live(50), Announced()

    def reveal(guessed: bool) -> None:
        yours = tag("li", tag("b", f"{bet.value}%"), " your guess") if guessed else ""
        figures = tag(
            "ul.al-figures", yours, tag("li.al-truth", tag("b", percent(guess.chance)), " the answer")
        )
        answer.value = joined([figures, tag("p", guess.comment)])
        answer.focus()  # the pressed button goes away, and would take the keyboard's place with it
        revealed.set(True)

    asking = box(
        "al-stack",
        number_slider(bet, range(101), "Your guess:", "%"),
        box(
            "al-row",
            button("Show me", lambda: reveal(True), "al-primary"),
            button("Skip the guess", lambda: reveal(False)),
        ),
    )
    widget = box(
        "al-panel al-stack al-guess",
        html(tag("p.al-setting", guess.setting), tag("p.al-question", guess.question)),
        asking,
        answer,
    )
    revealed.watch(lambda known: show(asking, not known))
    revealed.watch(lambda known: flag(widget, "al-unguessed", not known))
    return widget


def quiz_box(quiz: Quiz, picked: Live[str]) -> Widget:
    def reply(choice: str) -> str:
        if not choice:
            return ""
        verdict = "Yes. " if choice == quiz.right else "Not quite. "
        return tag(
            "p.al-hint" if choice == quiz.right else "p.al-problem", tag("b", verdict), quiz.choices[choice]
        )

    choices = controls.picker(picked, quiz.question, {choice: choice for choice in quiz.choices})
    return box("al-panel al-stack al-check", choices, announced(picked, reply))
