"""Lesson 7: choosing a rule, a puzzle, and a card to take to the table."""

from attrs import evolve, frozen
from ipywidgets import Widget

from ambushlab.charts.outcomes import outcome_bar, outcome_chart
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Guess, Quiz, number_slider
from ambushlab.course.steps import outlook
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE, VARIANTS
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.controls import menu, picker
from ambushlab.panels.kit.live import Live, derived, paired
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent, sentences

GOAL = range(45, 56)  # percent clean
_NEAREST = "nearest"

QUIZ = Quiz(
    "Your players hate sitting out a turn, and want Stealth and Perception to matter. Which rule suits them?",
    {
        "2014 with a group check": "It makes surprise common, and every surprised player loses a turn.",
        "Nutshell": "Nobody loses a turn, but neither skill is ever rolled.",
        "Ambush Initiative": (
            "The two skills set the order, and everyone acts in round 1. The 2024 rules would suit them too."
        ),
    },
    "Ambush Initiative",
    key="which rule",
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
    if scene.rule.delay != "none":
        return f"{percent(clean)} clean, but this rule costs the surprised a turn"
    if percent(clean) not in [f"{goal}%" for goal in GOAL]:
        miss = "low" if clean < 0.5 else "high"
        return f"{percent(clean)} clean is too {miss}; aim for {GOAL[0]} to {GOAL[-1]}"
    return ""


def guess(scenario: Scenario) -> Guess:
    rolled = [variant for variant in VARIANTS.values() if variant.rolls_stealth]
    clean = {variant: outlook(Scene(scenario, variant.id)).outcomes["clean"] for variant in rolled}
    hardest, kindest = min(rolled, key=clean.__getitem__), max(rolled, key=clean.__getitem__)
    least = percent(clean[hardest])
    return Guess(
        f"{steps.setting(scenario)} "
        f"Of the rules that roll Stealth, the hardest gives them a clean ambush {least} of the time.",
        "What does the kindest give?",
        clean[kindest],
        f"That is {kindest.phrase}, against {hardest.phrase}. The monsters and the party never changed.",
    )


def one_fight(scenario: Scenario) -> Widget:
    rules = ("5e-2014", "5e-2014-group", "5e-2024", "ambush-initiative")
    return steps.one_fight(
        Scene(scenario),
        lambda fight, _: fight.outcome == "spoiled" and sum(fight.defenders[0].noticed) == 1,
        rules,
    )


def puzzle(scenario: Scenario) -> Widget:
    def say(scene: Scene) -> str:
        if fault := puzzle_fault(scene):
            return f"Not yet: {fault}."
        clean = percent(outlook(scene).outcomes["clean"])
        return f"Solved! {clean} clean, and nobody loses a turn. Try another rule too."

    def chart(scene: Scene) -> Chart:
        return steps.outcomes(f"The goal: clean {GOAL[0]} to {GOAL[-1]} times in 100", scene, [scene.variant])

    live, names = Live(Scene(scenario)), {key: variant.name for key, variant in VARIANTS.items()}
    rule_menu = menu(
        live,
        "Surprise rule",
        names,
        lambda s: s.variant,
        lambda s, key: evolve(s, variant=key),
        key="variant",
    )
    return steps.explore(
        live,
        [rule_menu, scene_controls.stealth(live), steps.gang_slider(live)],
        say,
        chart,
    )


class Choice:
    """Three steps that share the reader's wish and party."""

    def __init__(self, scenario: Scenario) -> None:
        self._scene = Live(Scene(scenario))
        self._dice = Live(True)
        self._lose = Live(True)
        self._clean = Live(50)
        self._wish = Live(Wish())
        self._dice.watch(lambda to: self._wish.set(evolve(self._wish.value, dice_decide=to)))
        self._lose.watch(lambda to: self._wish.set(evolve(self._wish.value, may_lose_turn=to)))
        self._clean.watch(lambda to: self._wish.set(evolve(self._wish.value, clean=to)))
        self._asked = paired(self._scene, self._wish)
        self._picked = Live(_NEAREST)  # a rule that she has picked stays, wherever the sliders go
        self._chosen = derived(paired(self._asked, self._picked), _on_the_card)
        self.opening = derived(self._chosen, steps.clean_opening)

    def wishes(self) -> Widget:
        return self._fit(
            True,
            picker(
                self._dice,
                "Who decides that there is an ambush?",
                {True: "The dice", False: "I do"},
                key="dice decide",
            ),
            picker(self._lose, "May a player lose a turn?", {True: "Yes", False: "Never"}, key="lose a turn"),
            number_slider(self._clean, range(101), "Clean ambushes wanted:", " in 100", key="wanted"),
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
        rules = {_NEAREST: "My nearest fit"} | {key: variant.name for key, variant in VARIANTS.items()}
        choice = menu(
            self._picked, "Rule on the card", rules, lambda key: key, lambda _, key: key, key="variant"
        )
        return steps.card_and_dice(self._chosen, choice)

    def _fit(self, all_that_fit: bool, *knobs: Widget) -> Widget:
        def say(asked: tuple[Scene, Wish]) -> str:
            scene = _nearest(asked)
            best, clean = VARIANTS[scene.variant], percent(outlook(scene).outcomes["clean"])
            rare = "Keep it for rare occasions, and use ordinary Nutshell otherwise."
            fit = f"Your nearest fit is {best.phrase}: clean {clean} of the time."
            return sentences(fit, rare if best.delay == "free-round" else "")

        def chart(asked: tuple[Scene, Wish]) -> Chart:
            scene, rules = _nearest(asked), fitting(*asked)
            if not all_that_fit:
                return steps.outcomes("What it changes for this party", scene, [scene.variant, BASELINE.id])
            rows = [
                outcome_bar(v.name, outlook(scene, v.id), chosen=v.id == scene.variant)
                for v in VARIANTS.values()
                if v in rules
            ]
            return outcome_chart(f"{len(rules)} rules match your answers; ▶ marks the nearest", rows)

        return steps.explore(self._asked, knobs, say, chart)


def _on_the_card(choices: tuple[tuple[Scene, Wish], str]) -> Scene:
    asked, picked = choices
    return _nearest(asked) if picked == _NEAREST else evolve(asked[0], variant=picked)


def _nearest(asked: tuple[Scene, Wish]) -> Scene:
    scene, wish = asked
    return evolve(scene, variant=fitting(scene, wish)[0].id)
