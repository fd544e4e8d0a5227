"""Lesson 1: initiative, with no surprise at all."""

from ipywidgets import Widget

from ambushlab.charts.grid import count_cells, duel_grid
from ambushlab.charts.outcomes import outcome_bar, outcome_chart
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess
from ambushlab.course.steps import outlook, rolling
from ambushlab.formats.link import OPENING
from ambushlab.panels.fine_print import roll
from ambushlab.panels.kit.live import Live
from ambushlab.panels.scene_controls import dial_slider, reading
from ambushlab.rules import edits
from ambushlab.rules.scenario import Creature, Scenario, Side, headcount
from ambushlab.rules.scene import Scene
from ambushlab.words.numbers import counted, one_in, percent, points

SCENE = Scene(OPENING, "none")
DUEL = Scene(Scenario((Creature("Goblin", initiative=2),), (Creature("Fighter", initiative=2),)), "none")

CHECK = Check(
    "Your goblins share one initiative roll. You add four more. What happens to the chance that they all "
    "act first?",
    {
        "It falls": (
            "That is what happens on a roll each. On a shared roll, the new goblins bring no new dice."
        ),
        "It stays the same": (
            "One die still speaks for them all. But when it wins, twice as many goblins attack."
        ),
        "It rises": "More goblins do not get more tries: there is still just one die.",
    },
    "It stays the same",
)


def guess() -> Guess:
    clean = outlook(SCENE).outcomes["clean"]
    return Guess(
        "How often do all four goblins act before anyone in the party?",
        clean,
        f"That is {one_in(clean)}, from the initiative dice alone. Let’s see where it comes from.",
    )


def one_fight() -> Widget:
    return steps.one_fight(
        SCENE, lambda fight: fight.outcome == "spoiled" and any(f.roll_off for f in fight.order)
    )


def count_the_cells() -> Widget:
    def say(scene: Scene) -> str:
        won, tied, lost = count_cells(scene.scenario)
        return f"The goblin wins {won} of the 400 cells, the fighter wins {lost}, and they tie in {tied}."

    def why(scene: Scene) -> str:
        won, tied, _ = count_cells(scene.scenario)
        return (
            f"A roll-off gives the goblin half of the ties. So it has {won} cells plus half of {tied}, "
            "which is "
            f"{won + tied / 2:g} out of 400: {percent(outlook(scene).strikes_first)}."
        )

    live = Live(DUEL)
    knobs = [_modifier(live, "ambushers"), _modifier(live, "defenders")]
    return steps.explore(live, knobs, say, lambda scene: duel_grid(scene.scenario), why)


def advantage() -> Widget:
    def say(scene: Scene) -> str:
        edge = scene.scenario.ambushers[0].initiative_roll
        if edge == "normal":
            return "With one die, every column is as wide as the next. Try advantage."
        change = points(outlook(scene).strikes_first - outlook(DUEL).strikes_first)
        return (
            f"With {edge}, the {'high' if edge == 'advantage' else 'low'} columns grow wide: {change} for "
            "the goblin."
        )

    live = Live(DUEL)
    knobs = [roll(live, "The goblin’s roll", "ambushers", "initiative_roll")]
    return steps.explore(live, knobs, say, lambda scene: duel_grid(scene.scenario))


def whole_gang() -> Widget:
    def say(scene: Scene) -> str:
        if (size := headcount(scene.scenario.ambushers)) == 1:
            return "A lone goblin has one roll either way. Add some more."
        shared, each = (outlook(rolling(scene, way)).outcomes["clean"] for way in (True, False))
        return f"All {size} go first {one_in(shared)} on one roll, and {one_in(each)} on a roll each."

    def chart(scene: Scene) -> Chart:
        shared, each = (outlook(rolling(scene, way)) for way in (True, False))
        title = f"On a roll each, at least one goblin leads {percent(each.strikes_first)} of the time"
        return outcome_chart(
            title, [outcome_bar("One shared roll", shared), outcome_bar("A roll each", each)]
        )

    def why(scene: Scene) -> str:
        size, party = headcount(scene.scenario.ambushers), headcount(scene.scenario.defenders)
        return (
            "Everyone here has the same modifier, so every order is as likely as any other. A shared "
            "roll is one "
            f"of {party + 1} rolls, and any of them could be the highest. With {counted(size, 'roll')} "
            "of their "
            f"own, the goblins need all of them to beat all {party} of the party’s."
        )

    live = Live(SCENE)
    return steps.explore(live, [steps.gang_slider(live)], say, chart, why)


def _modifier(live: Live[Scene], side: Side) -> Widget:
    return dial_slider(
        live,
        lambda s: edits.skill_dial(s, side, "initiative", range(-2, 11)),
        lambda s: reading(f"{s.side(side)[0].name}’s initiative", [s.side(side)[0].initiative]),
    )
