"""Lesson 4: rules in which surprise only tilts initiative."""

from ipywidgets import Widget

from ambushlab.charts.bars import Bar, bars
from ambushlab.charts.theme import SIDE, Chart, Key
from ambushlab.course import steps
from ambushlab.course.questions import Guess, Quiz
from ambushlab.course.steps import outlook
from ambushlab.panels import scene_controls
from ambushlab.panels.fine_print import initiative
from ambushlab.panels.kit.live import Live
from ambushlab.rules.detection import HIDE_DC
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import needed
from ambushlab.scene.edits import keenest, with_rulings
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent, sentences
from ambushlab.words import sides

RULES = ("5e-2014", "next-playtest", "5e-2024", "nutshell")
EDITIONS = ("5e-2014", "5e-2024")

QUIZ = Quiz(
    "Under the 2024 rules a surprised rogue rolls the highest initiative anyway. What happens?",
    {
        "She loses her turn": (
            "That is the 2014 rule. In 2024, surprise was spent when she rolled with disadvantage."
        ),
        "She acts first, as usual": (
            "Surprise only tilted her roll. She beat the odds, and takes a full turn."
        ),
        "She acts after the ambushers": "Nothing reorders the turns once the dice are down. She goes first.",
    },
    "She acts first, as usual",
)
TO_JUDGE = (
    Quiz(
        "Under Nutshell: two patrols see each other across a square, trade insults, and draw.",
        {
            "No surprise": "Both sides saw it coming. Roll plain initiative.",
            "Surprise": "Neither side is a heartbeat ahead: both had time to get ready.",
        },
        "No surprise",
    ),
    Quiz(
        "Under Nutshell: the party hears boots, waits at the corner, and the guards walk into them.",
        {
            "No surprise": (
                "The party knew and the guards did not. That heartbeat is just what surprise is for."
            ),
            "Surprise": "The party has the edge, though a quick guard may still beat them to it.",
        },
        "Surprise",
    ),
)


def guess(scenario: Scenario) -> Guess:
    scene = Scene(scenario, "5e-2024")
    old = percent(outlook(scene, "5e-2014").outcomes["clean"])
    return Guess(
        sentences(
            steps.setting(scenario), "They have stayed hidden." if scenario.rulings.ambush_granted else ""
        ),
        f"Under the 2024 rules, how often is it that {sides.everyone_acts(scenario)} first?",
        outlook(scene).outcomes["clean"],
        f"Under the 2014 rules, the same ambush manages it {old} of the time.",
    )


def one_fight(scenario: Scenario) -> Widget:
    return steps.one_fight(Scene(scenario, "5e-2024"), lambda fight, _: fight.outcome == "spoiled", RULES)


def what_it_earns(scenario: Scenario) -> Widget:
    def say(scene: Scene) -> str:
        playtest, new, nutshell = (percent(outlook(scene, key).head_start[0]) for key in RULES[1:])
        often = f"{new} of the time in 2024, {nutshell} in Nutshell and {playtest} in the playtest"
        return f"Someone in the party still acts first {often}."

    def chart(scene: Scene) -> Chart:
        clean = [outlook(scene, key).outcomes["clean"] for key in RULES]
        low, high = percent(min(clean)), percent(max(clean))
        title = f"Once they are hidden, the ambush is clean {low} to {high} of the time"
        return steps.outcomes(title, scene, (*RULES, "none"))

    live = Live(Scene(with_rulings(scenario, ambush_granted=True), "5e-2024"))
    return steps.explore(
        live, [initiative(live, "defenders"), scene_controls.monster_rolls(live)], say, chart
    )


def two_questions(scenario: Scenario) -> Widget:
    def say(scene: Scene) -> str:
        old, new = (percent(outlook(scene, key).outcomes["clean"]) for key in EDITIONS)
        return f"Hidden or not, the ambush is clean {old} of the time in 2014 and {new} in 2024."

    def chart(scene: Scene) -> Chart:
        granted = scene.showing(with_rulings(scene.scenario, ambush_granted=True))
        hide = [outlook(scene, key).someone_surprised for key in EDITIONS]
        earn = [outlook(granted, key).outcomes["clean"] for key in EDITIONS]
        names = [scene.scenario.variant(key).name for key in EDITIONS]
        rows: list[Bar | str] = []
        table = [["Question", *names]]
        for question, chances in (("Do they stay hidden?", hide), ("If so, is the ambush clean?", earn)):
            rows += [question, *(Bar(name, percent(c), [c]) for name, c in zip(names, chances, strict=True))]
            table.append([question, *map(percent, chances)])
        title = (
            "Hiding is harder in 2024"
            if hide[1] < hide[0] - 1e-12
            else "Here, hiding is just as hard in both"
        )
        return Chart(title, bars(rows, [Key(SIDE["ambushers"], "Chance")]), table)

    def why(scene: Scene) -> str:
        old, new = (
            needed(scene.scenario, scene.scenario.variant(key), keenest(scene.scenario)) for key in EDITIONS
        )
        return (
            f"In 2014 each {sides.monster(scenario)} needs a total of {old} to get past the whole party. "
            f"In 2024 it also needs {HIDE_DC} to hide at all, so it needs {new}."
        )

    live = Live(Scene(with_rulings(scenario, ambush_granted=False)))
    return steps.explore(
        live, [scene_controls.stealth(live), scene_controls.perception(live)], say, chart, why
    )
