"""Lesson 4: rules in which surprise only tilts initiative."""

from ipywidgets import Widget

from ambushlab.charts.bars import Bar, bars
from ambushlab.charts.theme import SIDE, Chart, Key
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess
from ambushlab.course.steps import outlook
from ambushlab.formats.link import OPENING
from ambushlab.panels import scene_controls
from ambushlab.panels.fine_print import initiative
from ambushlab.panels.kit.live import Live
from ambushlab.rules.detection import HIDE_DC
from ambushlab.rules.edits import with_rulings
from ambushlab.rules.scene import Scene
from ambushlab.words.numbers import percent

SCENE = Scene(with_rulings(OPENING, ambush_granted=True), "5e-2024", "5e-2014")
RULES = ("5e-2014", "next-playtest", "5e-2024", "nutshell")
EDITIONS = ("5e-2014", "5e-2024")

CHECK = Check(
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
SCENES = (
    Check(
        "Under Nutshell: two patrols see each other across a square, trade insults, and draw.",
        {
            "No surprise": "Both sides saw it coming. Roll plain initiative.",
            "Surprise": "Neither side is a heartbeat ahead: both had time to get ready.",
        },
        "No surprise",
    ),
    Check(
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


def guess() -> Guess:
    return Guess(
        "The goblins stayed hidden. Under the 2024 rules, how often do they all act before anyone in "
        "the party?",
        outlook(SCENE).outcomes["clean"],
        "Under the 2014 rules, the same hidden goblins manage it "
        f"{percent(outlook(SCENE, '5e-2014').outcomes['clean'])} of the time.",
    )


def one_fight() -> Widget:
    return steps.one_fight(SCENE, lambda fight: fight.outcome == "spoiled", RULES)


def what_it_earns() -> Widget:
    def say(scene: Scene) -> str:
        def beaten(variant: str) -> str:
            return percent(outlook(scene, variant).head_start[0])

        return (
            f"Someone in the party still acts first {beaten('5e-2024')} of the time in 2024, "
            f"{beaten('nutshell')} "
            f"in Nutshell and {beaten('next-playtest')} in the playtest."
        )

    def chart(scene: Scene) -> Chart:
        clean = [outlook(scene, key).outcomes["clean"] for key in RULES]
        title = (
            f"Once hidden, the goblins are clean {percent(min(clean))} to {percent(max(clean))} of the time"
        )
        return steps.outcomes(title, scene, (*RULES, "none"))

    live = Live(SCENE)
    return steps.explore(
        live, [initiative(live, "defenders"), scene_controls.monster_rolls(live)], say, chart
    )


def two_questions() -> Widget:
    def say(scene: Scene) -> str:
        old, new = (percent(outlook(scene, key).outcomes["clean"]) for key in EDITIONS)
        return (
            f"Counting every fight, hidden or not, the ambush is clean {old} of the time in 2014 and {new} "
            "in 2024."
        )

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
        need = scene.scenario.defenders[0].passive + 1
        return (
            f"In 2014 each goblin needs a total of {need} to beat this party’s passive Perception. In 2024 "
            "it also "
            f"needs {HIDE_DC} to hide at all, so it needs {max(need, HIDE_DC)}."
        )

    live = Live(Scene(OPENING))
    return steps.explore(
        live, [scene_controls.stealth(live), scene_controls.perception(live)], say, chart, why
    )
