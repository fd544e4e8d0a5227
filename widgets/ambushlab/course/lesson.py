"""The frame of a lesson: its masthead, the guess that unlocks the rest, and the way onward."""

from collections.abc import Callable

from ipywidgets import Widget

from ambushlab.course.questions import Guess, Quiz, guess_box, quiz_box
from ambushlab.panels import pages
from ambushlab.panels.kit.browser import Copy, Links
from ambushlab.panels.kit.layout import box, html
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.learn import Progress
from ambushlab.rules.scenario import Scenario
from ambushlab.scene.scene import OPENING_VARIANT, Scene

_COLUMN = "al al-stack al-lesson"
_DURABLE = "To keep or post this lesson, use this link: the one in the address bar expires"


class Lesson:
    def __init__(self, number: int) -> None:
        self._number, self._revealed, self._progress = number, Live(False), Progress()
        self._answers: list[Live[str]] = []
        self._revealed.watch(lambda known: self._progress.record(number, guessed=True) if known else None)

    def masthead(self) -> Widget:
        return box("al al-stack al-wide-page", pages.masthead(self._number), self._progress.storage)

    def ask(self, guess: Callable[[Scenario], Guess], scenario: Scenario) -> Widget:
        return box(_COLUMN, guess_box(guess(scenario), self._revealed))

    def step(self, build: Callable[..., Widget], *scenarios: Scenario) -> Widget:
        """Built only after the guess, since any step could give the answer away."""
        holder = box(_COLUMN, html(tag("p.al-hint", "This step opens once you have made your guess, above.")))
        self._revealed.watch(
            lambda known: setattr(holder, "children", [build(*scenarios)]) if known else None
        )
        return holder

    def check(self, *quizzes: Quiz) -> Widget:
        """The lesson is done once every question in it has an answer."""
        answers = [Live("") for _ in quizzes]
        self._answers += answers
        for answer in answers:
            answer.watch(self._mark_done)
        return self.step(lambda: box("al-stack", *map(quiz_box, quizzes, answers)))

    def _mark_done(self, _: str) -> None:
        if all(answer.value for answer in self._answers):
            self._progress.record(self._number, done=True)

    def onward(
        self, scene: Scenario | Live[Scene], variant: str = OPENING_VARIANT, versus: str = "none"
    ) -> Widget:
        following = [
            tag("a.al-button.al-primary", f"Next: {page.title}", href=page.notebook)
            for page in pages.PAGES[self._number + 1 :][:1]
        ]
        links = Links()

        def point(now: Scene) -> None:
            links.value = tag(
                "p.al-row", *following, pages.dashboard_link(now, "Open this scene in Compare rules")
            )

        (scene if isinstance(scene, Live) else Live(Scene(scene, variant, versus))).watch(point)
        durable = Copy(label=_DURABLE, text=pages.launch_link(self._number))
        return box(_COLUMN, links, *([durable] if durable.text else []), pages.credits())
