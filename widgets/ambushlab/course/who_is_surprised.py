"""Lesson 2: the 2014 procedure, against a mixed party."""

from operator import itemgetter

from ipywidgets import Widget

from ambushlab.charts.chances import chance_chart
from ambushlab.charts.order import head_start
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Guess, Quiz
from ambushlab.course.steps import outlook
from ambushlab.exact.chances import share
from ambushlab.exact.odds import odds
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.live import Live
from ambushlab.rules.creature import each_row, headcount
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import hiding_roll, needed
from ambushlab.scene import edits
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import listed, percent
from ambushlab.words import sides

RULE = "5e-2014"

QUIZ = Quiz(
    "Three goblins roll 20 for Stealth and the fourth rolls 12. Who is surprised? "
    "(Passive Perception: cleric 15, rogue 13, paladin 11, wizard 10.)",
    {
        "Everyone": "Three good rolls do not cover for a poor one. The cleric and the rogue notice the 12.",
        "The paladin and the wizard": "The lowest total decides, and 12 beats only their scores.",
        "Nobody": "Each defender notices for itself. The cleric has no time to warn the others.",
    },
    "The paladin and the wizard",
)


def guess(scenario: Scenario) -> Guess:
    scene = Scene(scenario, RULE)
    nobody, *_, everyone = outlook(scene).surprised_count
    scores = listed([f"{row.name} {scenario.passive(row)}" for row in scenario.defenders])
    return Guess(
        f"{steps.setting(scenario)} Their scores are {scores}.",
        "How often is the whole party surprised?",
        everyone,
        f"Nobody at all is surprised {percent(nobody)} of the time. "
        f"In the other {percent(_split(scene))}, some are and some are not.",
    )


def one_fight(scenario: Scenario) -> Widget:
    half = headcount(scenario.defenders) // 2
    return steps.one_fight(
        Scene(scenario, RULE), lambda fight, _: sum(d.surprised for d in fight.defenders) == half
    )


def one_by_one(scenario: Scenario) -> Widget:
    def say(scene: Scene) -> str:
        nobody, *_, everyone = outlook(scene).surprised_count
        return (
            f"Everyone is surprised {percent(everyone)} of the time, and nobody {percent(nobody)}. "
            f"The party is split in the other {percent(_split(scene))}."
        )

    def chart(scene: Scene) -> Chart:
        rows = each_row(scene.scenario.defenders)
        defenders = odds(scene.scenario, scene.variant).creatures[-len(rows) :]
        named = [
            (f"{each.name}, passive {scene.scenario.passive(row)}", each.surprised)
            for row, each in zip(rows, defenders, strict=True)
        ]
        low, high = (percent(pick(each.surprised for each in defenders)) for pick in (min, max))
        title = f"Each is surprised {low if low == high else f'between {low} and {high}'} of the time"
        return chance_chart(title, "Surprised", sorted(named, key=itemgetter(1)), "defenders")

    def why(scene: Scene) -> str:
        sneak, keenest = scene.scenario.ambushers[0], edits.keenest(scene.scenario)
        need = needed(scene.scenario, scene.scenario.variant(scene.variant), keenest)
        has_it = hiding_roll(scenario.setting, sneak).at_least(need)
        return (
            f"Getting past {keenest.name} takes a total of {need}. "
            f"{sneak.name} has that {percent(has_it)} of the time. "
            f"Every ambusher must manage it at once: {percent(outlook(scene).surprised_count[-1])}. "
            f"Whoever gets past {keenest.name} has got past everyone."
        )

    live = Live(Scene(scenario, RULE))
    return steps.explore(
        live, [scene_controls.stealth(live), scene_controls.perception(live)], say, chart, why
    )


def lost_turn(scenario: Scenario) -> Widget:
    def say(scene: Scene) -> str:
        twice = outlook(scene).head_start[-1]
        gang = sides.everyone_acts(scene.scenario)
        return f"{percent(twice)} of the time, {gang} twice before anyone in the party acts once."

    def chart(scene: Scene) -> Chart:
        return head_start(
            [(scene.scenario.variant(key), outlook(scene, key)) for key in (scene.variant, "none")]
        )

    live = Live(Scene(scenario, RULE))
    return steps.explore(live, [scene_controls.stealth(live)], say, chart)


def blind_turn(scenario: Scenario) -> Widget:
    def say(scene: Scene) -> str:
        return f"The fight opens on a blind turn {percent(outlook(scene).blind_turn)} of the time."

    def chart(scene: Scene) -> Chart:
        result = outlook(scene)
        rows = [("Someone is surprised", result.someone_surprised), ("A blind turn", result.blind_turn)]
        return chance_chart("Blind turns come with surprise", "Chance", rows, "defenders")

    live = Live(Scene(scenario, RULE))
    return steps.explore(live, [scene_controls.stealth(live)], say, chart)


def _split(scene: Scene) -> float:
    nobody, *some, everyone = outlook(scene).surprised_count
    return share(sum(some), nobody + everyone)
