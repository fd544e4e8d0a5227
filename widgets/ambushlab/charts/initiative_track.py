"""The initiative track: each token at its total, first to act at the top."""

from collections.abc import Sequence

from ambushlab.charts import lanes
from ambushlab.charts.lanes import LANE, Lane
from ambushlab.charts.theme import Chart
from ambushlab.rolled.fight import Fight
from ambushlab.words import fights


def initiative_track(fight: Fight, beside: Sequence[Fight] = ()) -> Chart:
    """It has the same scale as any fights that it is drawn `beside`."""
    rolled, table = [], [["Creature", "Total", "Why"]]
    for group in fights.sharing_a_roll(fight):
        first, name, notes = group[0], fights.together(group), fights.initiative_notes(fight, group[0])
        total = str(first.initiative.total).replace("-", "−")
        rolled.append(
            Lane(first.side, first.row, first.initiative.total, name, total, notes[0] if notes else "")
        )
        table.append([name, total, ", ".join(notes)])
    everyone = [each for other in (fight, *beside) for each in other.order]
    usual = 25 if any(each.check.rolled_by == "creature" for each in everyone) else 10
    ends = lanes.span([each.initiative.total for each in everyone], 0, usual)
    data, images = lanes.drawn(fight.scenario, rolled, 0, ends)
    title = "Stealth or Perception total" if fight.variant.order_by_skills else "Initiative total"
    plot = lanes.number_line(data, images, LANE * len(rolled) + 4, ends, title)
    return Chart(f"{rolled[0].name} rolled highest: {rolled[0].figure}", plot, table)
