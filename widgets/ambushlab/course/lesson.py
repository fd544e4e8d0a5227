"""The frame of a lesson: its masthead, the guess that unlocks the rest, and the way onward."""

from collections.abc import Callable

from ipywidgets import Widget

from ambushlab.course import glossary
from ambushlab.course.memory import Memory
from ambushlab.course.opening import Opening, carried
from ambushlab.course.questions import Bet, Guess, Quiz, guess_box, quiz_box
from ambushlab.course.steps import Step
from ambushlab.model.scenario import Scenario
from ambushlab.panels import pages
from ambushlab.panels.kit.browser import Copy, Links
from ambushlab.panels.kit.layout import box, button, html, show, text
from ambushlab.panels.kit.live import Live, derived
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.prep.picks import Attempt
from ambushlab.scene.scene import Scene

_COLUMN = "al al-stack al-lesson"
_DURABLE = "To keep or post this lesson, use this link: the one in the address bar expires"
_UNFINISHED = "To finish this lesson, answer each question under “Check yourself”."


class Lesson:
    def __init__(self, number: int) -> None:
        self._number, self._memory = number, Memory(number)
        self._bet, self._done = Live[Bet](None), Live(False)
        self._revealed = derived(self._bet, lambda bet: bet is not None)
        self._can_undo = Live(False)  # starting afresh
        self._answers: list[Live[str]] = []
        self._revealed.watch(lambda known: setattr(self._memory.bookmark, "unlocked", known))
        self._memory.on_arrival(self._carry_on)

    def masthead(self) -> Widget:
        memory = self._memory
        return box(
            "al al-stack al-wide-page",
            pages.masthead(self._number),
            memory.storage,
            memory.bookmark,
            memory.unsent,
        )

    def ask(self, guess: Callable[[Scenario], Guess], scenario: Scenario) -> Widget:
        """This is the lesson's scene. The sliders of each step built on it go along to the dashboard."""
        self._scenario, self._hers = scenario, Live(Scene(scenario))
        asking = guess_box(guess(scenario), self._bet, self._guessed)
        self._memory.keep_controls("ask", asking)
        forgotten = html(tag("p", "Your guess and answers are forgotten.", role="status"))
        undo = box("al-row al-hint", forgotten, button("Undo", self._undo_afresh))
        self._can_undo.watch(lambda can: show(undo, can))
        return box(_COLUMN, undo, asking)

    def step(self, build: Callable[..., Widget], *scenarios: Scenario) -> Widget:
        def remembered() -> Widget:
            widget = build(*scenarios)
            if isinstance(widget, Step) and widget.scene and any(s is self._scenario for s in scenarios):
                self._carry(widget.scene)
            self._memory.keep_controls(build.__name__, widget)
            if isinstance(widget, Step) and widget.attempt:
                self._memory.keep(
                    widget.attempt,
                    part="practice",
                    key=build.__name__,
                    read=Attempt.read,
                    write=Attempt._asdict,
                )
            return widget

        return self._locked(remembered)

    def check(self, *quizzes: Quiz) -> Widget:
        """The lesson is done once every question in it has an answer."""
        answers = [Live("") for _ in quizzes]
        self._answers += answers
        self._memory.unsent.questions = [*self._memory.unsent.questions, *(quiz.key for quiz in quizzes)]

        def remembered(quiz: Quiz, answer: Live[str]) -> Widget:
            self._memory.keep(answer, part="controls", key=quiz.key, read=quiz.choice)
            answer.on_change(self._answered)
            return quiz_box(quiz, answer)

        return self._locked(lambda: box("al-stack", *map(remembered, quizzes, answers)))

    def onward(self, opening: Callable[[Scene], Opening] | Live[Opening]) -> Widget:
        following = [
            tag("a.al-button.al-primary", f"Next: {page.title}", href=page.notebook)
            for page in pages.PAGES[self._number + 1 :][:1]
        ] or [tag("a.al-button.al-primary", "All the lessons", href=f"{pages.PAGES[0].notebook}?door=learn")]
        links = Links()

        def point(now: Opening) -> None:
            said = tag("p.al-note", f"Your scene, as you left the sliders. {now.figure}")
            links.value = joined([tag("p.al-row", *following, now.link()), said])

        (opening if isinstance(opening, Live) else derived(self._hers, opening)).watch(point)
        status = text(self._done, lambda done: tag("p.al-hint", "✓ Lesson done." if done else _UNFINISHED))
        afresh = button("Start this lesson afresh", self._start_afresh, "al-quiet")
        self._revealed.watch(lambda known: show(afresh, known))
        durable = Copy(label=_DURABLE, text=pages.launch_link(self._number))
        more = box("al-stack al-tight", box("al-row", afresh), html(glossary.every_word()), pages.credits())
        return box(f"{_COLUMN} al-onward", status, links, *([durable] if durable.text else []), more)

    def _locked(self, build: Callable[[], Widget]) -> Widget:
        """Built only after the guess, since any step could give the answer away."""
        holder, built = box(_COLUMN), list[Widget]()
        hint = html(tag("p.al-hint", "This step opens once you have made your guess, above."))

        def turn(known: bool) -> None:
            if known and not built:
                built.append(build())
            holder.children = built if known else [hint]

        self._revealed.watch(turn)
        return holder

    def _carry(self, live: Live[Scene]) -> None:
        before = live.value

        def moved(scene: Scene) -> None:
            nonlocal before
            self._hers.set(carried(self._hers.value, before, scene))
            before = scene

        live.watch(moved)

    def _carry_on(self) -> None:
        kept = self._memory.kept
        self._can_undo.set(isinstance(kept.get("forgotten"), dict))
        if kept.get("guessed") is True and self._bet.value is None:
            guess = kept.get("guess")
            self._done.set(kept.get("done") is True)
            # Before the steps unfold, or the page's growing would be taken for the reader's scrolling.
            self._memory.bookmark.left = "done" if self._done.value else "started"
            self._bet.set(guess if type(guess) is int and 0 <= guess <= 100 else "skipped")

    def _guessed(self, bet: Bet) -> None:
        self._memory.record(guessed=True, guess=None if bet == "skipped" else bet, forgotten=None)
        self._can_undo.set(False)
        self._bet.set(bet)

    def _answered(self, _: str) -> None:
        if all(answer.value for answer in self._answers):
            self._done.set(True)
            self._memory.record(done=True)

    def _start_afresh(self) -> None:
        """What is forgotten stays to hand until her next guess, so Undo outlasts a reload."""
        if self._bet.value is not None:
            self._memory.replace({"forgotten": self._memory.kept})
            self._done.set(False)
            self._bet.set(None)
            self._can_undo.set(True)

    def _undo_afresh(self) -> None:
        if self._can_undo.value:
            self._memory.replace(self._memory.kept["forgotten"])
            self._carry_on()
