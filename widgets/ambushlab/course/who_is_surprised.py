"""Lesson 2: the 2014 procedure, against a mixed party."""

from ipywidgets import Widget

from ambushlab.charts.chances import chance_chart
from ambushlab.charts.order import head_start
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess
from ambushlab.course.steps import outlook
from ambushlab.formats.ready import ready
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.live import Live
from ambushlab.rules import edits
from ambushlab.rules.detection import needed
from ambushlab.rules.dice import at_least, share
from ambushlab.rules.odds import odds
from ambushlab.rules.scene import Scene
from ambushlab.words.numbers import percent

SCENE = Scene(ready("road"), "5e-2014")

CHECK = Check(
    "Three goblins roll 20 for Stealth and the fourth rolls 12. Who is surprised? (Passive Perception: "
    "cleric 15, "
    "rogue 13, paladin 11, wizard 10.)",
    {
        "Everyone": "Three good rolls do not cover for a poor one. The cleric and the rogue notice the 12.",
        "The paladin and the wizard": "The lowest total decides, and 12 beats only their scores.",
        "Nobody": "Each defender notices for itself. The cleric has no time to warn the others.",
    },
    "The paladin and the wizard",
)


def guess() -> Guess:
    counts = outlook(SCENE).surprised_count
    return Guess(
        "How often is the whole party surprised?",
        counts[-1],
        f"Nobody at all is surprised {percent(counts[0])} of the time. In the other "
        f"{percent(_split(SCENE))}, "
        "some are and some are not.",
    )


def one_fight() -> Widget:
    return steps.one_fight(SCENE, lambda fight: sum(each.surprised for each in fight.defenders) == 2)


def one_by_one() -> Widget:
    def say(scene: Scene) -> str:
        counts = outlook(scene).surprised_count
        return (
            f"Everyone is surprised {percent(counts[-1])} of the time, and nobody {percent(counts[0])}. The "
            f"party is split in the other {percent(_split(scene))}."
        )

    def chart(scene: Scene) -> Chart:
        rows = scene.scenario.defenders
        chances = [each.surprised for each in odds(scene.scenario, scene.variant).creatures[-len(rows) :]]
        named = [
            (f"{row.name}, passive {row.passive}", chance) for row, chance in zip(rows, chances, strict=True)
        ]
        title = f"Each is surprised between {percent(min(chances))} and {percent(max(chances))} of the time"
        return chance_chart(title, "Surprised", sorted(named, key=lambda pair: pair[1]), "defenders")

    def why(scene: Scene) -> str:
        goblin, cleric = scene.scenario.ambushers[0], edits.keenest(scene.scenario)
        need = needed(scene.scenario, scene.scenario.variant(scene.variant), cleric)
        return (
            f"To get past the cleric, a goblin needs a total of {need}, which it has "
            f"{percent(at_least(need, goblin.stealth))} "
            f"of the time. All four must manage it at once: {percent(outlook(scene).surprised_count[-1])}. "
            "Whoever gets past the cleric has got past everyone."
        )

    live = Live(SCENE)
    return steps.explore(
        live, [scene_controls.stealth(live), scene_controls.perception(live)], say, chart, why
    )


def lost_turn() -> Widget:
    def say(scene: Scene) -> str:
        twice = outlook(scene).head_start[-1]
        return (
            f"All four goblins act twice before anyone in the party acts once {percent(twice)} of the time."
        )

    def chart(scene: Scene) -> Chart:
        return head_start(
            [(scene.scenario.variant(key), outlook(scene, key)) for key in (scene.variant, "none")]
        )

    live = Live(SCENE)
    return steps.explore(live, [scene_controls.stealth(live)], say, chart)


def blind_turn() -> Widget:
    def say(scene: Scene) -> str:
        return f"The fight opens on a blind turn {percent(outlook(scene).blind_turn)} of the time."

    def chart(scene: Scene) -> Chart:
        result = outlook(scene)
        rows = [("Someone is surprised", result.someone_surprised), ("A blind turn", result.blind_turn)]
        return chance_chart("Blind turns come with surprise", "Chance", rows, "defenders")

    live = Live(SCENE)
    return steps.explore(live, [scene_controls.stealth(live)], say, chart)


def _split(scene: Scene) -> float:
    nobody, *some, everyone = outlook(scene).surprised_count
    return share(sum(some), nobody + everyone)
