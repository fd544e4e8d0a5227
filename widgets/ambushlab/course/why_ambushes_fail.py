"""Lesson 3: the lowest roll decides, and two ways round that."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.chances import giveaways
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.destination import CLOSER, Destination
from ambushlab.course.questions import Guess, Quiz
from ambushlab.course.steps import GANGS, alone, gang, outlook
from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.controls import picker
from ambushlab.panels.kit.live import Live
from ambushlab.rolled.fight import Fight
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent, sentences, signed
from ambushlab.words import sides

RULE = "5e-2014"
FIXES = ("5e-2014-group", "5e-2014-one-roll", "5e-2014")
ARMOUR = {"plate": "In plate", "unarmoured": "Armour off", "behind": "Stays behind"}

ZOMBIES = 12
ZOMBIE_STEALTH = -2
ZOMBIES_FACE = 12  # the passive Perception that they must get past
QUIZ = Quiz(
    f"{ZOMBIES} zombies with Stealth {signed(ZOMBIE_STEALTH)} lie in wait for passive Perception "
    f"{ZOMBIES_FACE}. Which rule hides them best?",
    {
        "A roll each, as written": "One bad roll gives the game away, and that is nearly certain.",
        "A group check": "That suits a crowd of decent sneaks. Far fewer than half of these will get past.",
        "One roll for all": "The crowd then hides as well as one zombie, and the other two rules do worse.",
    },
    right="One roll for all",
    key="zombies",
)


def hidden(scene: Scene, size: int = 0, variant: str = "") -> float:
    """The chance that anyone is surprised. `size` and `variant` stand in for the scene's own."""
    return outlook(gang(scene, size) if size else scene, variant).someone_surprised


def guess(scenario: Scenario) -> Guess:
    scene = Scene(scenario, RULE)
    monster = sides.monster(scenario)
    return Guess(
        f"{steps.setting(scenario)} "
        f"One {monster} alone surprises this party {percent(hidden(alone(scene)))} of the time.",
        f"How often is it surprised by {sides.gang(scenario)}?",
        chance=hidden(scene),
        comment=f"Every {monster} that you add is one more die that can come up low.",
    )


def one_fight(scenario: Scenario) -> Widget:
    def makes_the_point(fight: Fight, _: int) -> bool:
        return sum(fight.defenders[0].noticed) == 1 and not fight.head_start

    return steps.one_fight(Scene(scenario, RULE), makes_the_point)


def weakest_link(scenario: Scenario) -> Widget:
    monster = sides.monster(scenario)

    def say(scene: Scene) -> str:
        size = headcount(scene.scenario.ambushers)
        return sentences(
            f"One {monster} gets past {percent(hidden(alone(scene)))} of the time.",
            f"All {size} get past {percent(hidden(scene))} of the time." if size > 1 else "",
        )

    def why(scene: Scene) -> str:
        dial = steps.gang_dial(scene)
        chain = " → ".join(percent(hidden(scene, size)) for size in range(dial.span[0], dial.value + 1))
        return f"Each new {monster} is one more roll that must get past. Adding them one by one: {chain}."

    live = Live(Scene(scenario, RULE))
    knobs = [steps.gang_slider(live), scene_controls.stealth(live)]
    return steps.explore(live, knobs, say=say, chart=lambda scene: _curves(scene, (RULE,)), why=why)


def dressed(raid: Scenario, armour: str) -> Scene:
    """The raid, with its first ambusher in plate, out of it, or left behind."""
    armoured, *others = raid.ambushers
    if armour == "behind" and others:
        return Scene(evolve(raid, ambushers=tuple(others)), RULE)
    armoured = evolve(armoured, stealth_roll="disadvantage" if armour == "plate" else "normal")
    return Scene(evolve(raid, ambushers=(armoured, *others)), RULE)


def paladin_in_plate(raid: Scenario) -> Widget:
    def say(armour: str) -> str:
        often = percent(hidden(dressed(raid, armour)))
        return f"The party surprises the {sides.monsters(raid)} {often} of the time."

    live = Live("plate")
    knobs = [picker(live, raid.ambushers[0].name, options=ARMOUR, key="armour")]
    return steps.explore(
        live,
        knobs,
        say=say,
        chart=lambda armour: giveaways(dressed(raid, armour)),
        opens=lambda armour: Destination(dressed(raid, armour), heading=CLOSER),
    )


def two_fixes(scenario: Scenario) -> Widget:
    monsters = sides.plural(scenario)

    def say(scene: Scene) -> str:
        single = hidden(alone(scene))
        crowd = hidden(alone(scene), GANGS[-1], variant="5e-2014-group")
        if percent(single) == percent(crowd):
            verdict = "about as well as"
        elif crowd > single:
            verdict = "better than"
        else:
            verdict = "worse than"
        figures = f"{percent(crowd)} against {percent(single)}"
        return f"With a group check, {GANGS[-1]} {monsters} hide {verdict} one: {figures}."

    def why(scene: Scene) -> str:
        two, three = (percent(hidden(alone(scene), size, variant="5e-2014-group")) for size in (2, 3))
        return (
            f"Half is enough. Two {monsters} need one good roll ({two}), but three need two ({three}). "
            "That is where any zigzag comes from."
        )

    live = Live(Scene(scenario, RULE))
    return steps.explore(
        live, [scene_controls.stealth(live)], say=say, chart=lambda scene: _curves(scene, FIXES), why=why
    )


def do_it(scenario: Scenario) -> Widget:
    return steps.do_it(Scene(scenario, FIXES[0]), FIXES[:2])


def destination(readers_scene: Scene) -> Destination:
    scene = Scene(readers_scene.scenario, RULE, versus=FIXES[0])
    return Destination(
        scene, f"The party is surprised {percent(hidden(scene))} of the time.", tab="surprise", heading=CLOSER
    )


def _curves(scene: Scene, variants: tuple[str, ...]) -> Chart:
    return steps.by_gang_size(
        scene, variants, measure=lambda odds: odds.someone_surprised, event="the party is surprised"
    )
