"""Lesson 7: choosing a rule, a puzzle, and a card to take to the table."""

from attrs import evolve, frozen
from ipywidgets import Widget

from ambushlab.charts.outcomes import outcome_bar, outcome_chart
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess, number_slider
from ambushlab.course.rule_card import rule_card
from ambushlab.course.steps import outlook
from ambushlab.formats.link import OPENING
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.browser import Print
from ambushlab.panels.kit.controls import picker
from ambushlab.panels.kit.layout import box, text
from ambushlab.panels.kit.live import Live, paired
from ambushlab.rules.edits import with_all
from ambushlab.rules.scene import Scene
from ambushlab.rules.variants import BASELINE, VARIANTS, Variant
from ambushlab.words.numbers import percent

SCENE = Scene(OPENING)
PUZZLE = Scene(with_all(OPENING, "defenders", perception=5))
GOAL = range(45, 56)  # percent clean

CHECK = Check(
    "Your players hate sitting out a turn, and want Stealth and Perception to matter. Which rule suits them?",
    {
        "2014 with a group check": "It makes surprise common, and every surprised player loses a turn.",
        "Nutshell": "Nobody loses a turn, but neither skill is ever rolled.",
        "Ambush Initiative": (
            "The two skills set the order, and everyone acts in round 1. The 2024 rules would suit them too."
        ),
    },
    "Ambush Initiative",
)


@frozen
class Wish:
    dice_decide: bool = True
    may_lose_turn: bool = True
    clean: int = 50  # percent


def fitting(scene: Scene, wish: Wish) -> list[Variant]:
    """The rules that grant the wish, nearest to its chance first."""
    allowed = [
        variant
        for variant in VARIANTS.values()
        if variant is not BASELINE
        and variant.rolls_stealth == wish.dice_decide
        and (wish.may_lose_turn or variant.delay == "none")
    ]
    return sorted(
        allowed, key=lambda v: round(abs(outlook(scene, v.id).outcomes["clean"] - wish.clean / 100), 9)
    )


def puzzle_fault(scene: Scene) -> str:
    """Why this is no solution, or nothing if it is one."""
    clean = outlook(scene).outcomes["clean"]
    if scene.scenario.variant(scene.variant).delay != "none":
        return f"{percent(clean)} clean, but this rule costs the surprised a turn"
    if percent(clean) not in [f"{goal}%" for goal in GOAL]:
        return (
            f"{percent(clean)} clean is too {'low' if clean < 0.5 else 'high'}; aim for {GOAL[0]} to "
            f"{GOAL[-1]}"
        )
    return ""


def guess() -> Guess:
    rolled = sorted(
        (v for v in VARIANTS.values() if v.rolls_stealth),
        key=lambda v: outlook(SCENE, v.id).outcomes["clean"],
    )
    least, most = (outlook(SCENE, variant.id).outcomes["clean"] for variant in (rolled[0], rolled[-1]))
    return Guess(
        "Of the rules that roll Stealth, the hardest on these goblins gives a clean ambush "
        f"{percent(least)} of the "
        "time. What does the kindest give?",
        most,
        f"That is {rolled[-1].phrase}, against {rolled[0].phrase}. The goblins and the party never changed.",
    )


def one_fight() -> Widget:
    rules = ("5e-2014", "5e-2014-group", "5e-2024", "ambush-initiative")
    return steps.one_fight(
        SCENE, lambda f: f.outcome == "spoiled" and sum(f.defenders[0].noticed) == 1, rules
    )


def puzzle() -> Widget:
    def say(scene: Scene) -> str:
        if fault := puzzle_fault(scene):
            return f"Not yet: {fault}."
        return (
            f"Solved! {percent(outlook(scene).outcomes['clean'])} clean, and nobody loses a turn. Can you "
            "do it with another rule?"
        )

    def chart(scene: Scene) -> Chart:
        return steps.outcomes(f"The goal: clean {GOAL[0]} to {GOAL[-1]} times in 100", scene, [scene.variant])

    live = Live(PUZZLE)
    return steps.explore(
        live,
        [scene_controls.variant_menu(live), scene_controls.stealth(live), steps.gang_slider(live)],
        say,
        chart,
    )


class Choice:
    """Three steps that share the reader's wish and party."""

    def __init__(self) -> None:
        self._scene, self._dice, self._lose, self._clean = Live(SCENE), Live(True), Live(True), Live(50)
        self._wish = Live(Wish())
        self._dice.watch(lambda to: self._wish.set(evolve(self._wish.value, dice_decide=to)))
        self._lose.watch(lambda to: self._wish.set(evolve(self._wish.value, may_lose_turn=to)))
        self._clean.watch(lambda to: self._wish.set(evolve(self._wish.value, clean=to)))
        self._both = paired(self._scene, self._wish)
        self.chosen = Live(SCENE)  # the reader's party, under the rule on the card
        self._both.watch(lambda both: self.chosen.set(evolve(both[0], variant=fitting(*both)[0].id)))

    def wishes(self) -> Widget:
        return self._fit(
            True,
            picker(self._dice, "Who decides that there is an ambush?", {True: "The dice", False: "I do"}),
            picker(self._lose, "May a player lose a turn?", {True: "Yes", False: "Never"}),
            number_slider(self._clean, range(101), "Clean ambushes wanted:", " in 100"),
        )

    def party(self) -> Widget:
        live = self._scene
        return self._fit(
            False,
            scene_controls.perception(live),
            scene_controls.party_size(live),
            scene_controls.stealth(live),
        )

    def card(self) -> Widget:
        chosen = self.chosen
        printer = Print(label="Print this card")
        return box(
            "al-stack",
            scene_controls.variant_menu(chosen, "Rule on the card"),
            text(chosen, rule_card),
            box("al-row", printer),
        )

    def _fit(self, all_that_fit: bool, *knobs: Widget) -> Widget:
        def say(both: tuple[Scene, Wish]) -> str:
            best = fitting(*both)[0]
            rare = " Keep it for rare occasions, and use ordinary Nutshell otherwise." * (
                best.delay == "free-round"
            )
            return (
                f"Your nearest fit is {best.phrase}: clean "
                f"{percent(outlook(both[0], best.id).outcomes['clean'])} of the time.{rare}"
            )

        def chart(both: tuple[Scene, Wish]) -> Chart:
            rules = fitting(*both)
            if not all_that_fit:
                return steps.outcomes("What it changes for this party", both[0], [rules[0].id, BASELINE.id])
            rows = [
                outcome_bar(v.name, outlook(both[0], v.id), chosen=v is rules[0])
                for v in VARIANTS.values()
                if v in rules
            ]
            return outcome_chart(f"{len(rules)} rules match your answers; ▶ marks the nearest", rows)

        return steps.explore(self._both, knobs, say, chart)
