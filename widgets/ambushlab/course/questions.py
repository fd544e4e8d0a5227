"""Questions to the reader: a guess before the answer, and checks that explain every choice."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ipywidgets import Widget

from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Announced
from ambushlab.panels.kit.layout import announced, box, button, flag, html, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.scene.dials import Dial
from ambushlab.text.numbers import percent, sampled_percent

Bet = int | Literal["skipped"] | None  # in percent, or None before she has guessed


class Guess(NamedTuple):
    setting: str  # the scene's figures, which the prose leaves out
    question: str
    chance: float
    comment: str
    margin: float = 0  # of a sampled chance


class Quiz(NamedTuple):
    question: str
    choices: dict[str, str]  # each with what to say to a reader who picks it
    right: str
    key: str  # browsers keep the answer under this, so the question can be reworded

    def choice(self, kept: object) -> str | None:
        return kept if isinstance(kept, str) and kept in self.choices else None


def number_slider(number: Live[int], span: range, label: str, unit: str = "", *, key: str) -> Widget:
    return controls.slider(
        number,
        lambda value: Dial(value, span, span, lambda to: to),
        lambda value: joined([f"{label} ", tag("b", f"{value}{unit}")]),
        key=key,
    )


def guess_box(guess: Guess, bet: Live[Bet], place: Callable[[Bet], None]) -> Widget:
    number, answer = Live(50), Announced()
    written = sampled_percent(guess.chance, guess.margin) if guess.margin else percent(guess.chance)
    chance, *margin = written.split()
    truth = joined([chance, *(tag("small", f"\N{NO-BREAK SPACE}{each}") for each in margin)])

    def reveal(hers: Bet) -> None:
        place(hers)
        answer.focus()  # the pressed button goes away, and would take the keyboard's place with it

    def draw(hers: Bet) -> None:
        yours = tag("li", tag("b", f"{hers}%"), " your guess") if isinstance(hers, int) else ""
        figures = tag("ul.al-figures", yours, tag("li.al-truth", tag("b", truth), " the answer"))
        answer.value = "" if hers is None else joined([figures, tag("p", guess.comment)])
        show(asking, hers is None)
        flag(widget, "al-unguessed", hers is None)

    asking = box(
        "al-stack",
        number_slider(number, range(101), "Your guess:", "%", key="guess"),
        box(
            "al-row",
            button("Show me", lambda: reveal(number.value), "al-primary"),
            button("Skip the guess", lambda: reveal("skipped")),
        ),
    )
    widget = box(
        "al-panel al-stack al-guess",
        html(tag("p.al-setting", guess.setting), tag("p.al-question", guess.question)),
        asking,
        answer,
    )
    bet.watch(draw)
    return widget


def quiz_box(quiz: Quiz, picked: Live[str]) -> Widget:
    def reply(choice: str) -> str:
        if not choice:
            return ""
        verdict = "Yes. " if choice == quiz.right else "Not quite. "
        return tag(
            "p.al-hint" if choice == quiz.right else "p.al-problem", tag("b", verdict), quiz.choices[choice]
        )

    choices = controls.picker(
        picked, quiz.question, {choice: choice for choice in quiz.choices}, key=quiz.key
    )
    return box("al-panel al-stack al-check", choices, announced(picked, reply))
