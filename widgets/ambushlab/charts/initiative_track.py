"""The initiative track: each token at its total, first to act at the top."""

from collections.abc import Sequence

from ambushlab.charts.lanes import LANE_HEIGHT, Lane, draw_lanes, line_ends, number_line
from ambushlab.charts.theme import Chart
from ambushlab.rolled.fight import Fight
from ambushlab.words import fights


def initiative_track(fight: Fight, beside: Sequence[Fight] = ()) -> Chart:
    """It has the same scale as any fights that it is drawn `beside`."""
    lanes = []
    table = [["Creature", "Total", "Why"]]
    for group in fights.sharing_a_roll(fight):
        first = group[0]
        name = fights.together(group)
        total = str(first.initiative.total).replace("-", "−")
        notes = fights.initiative_notes(fight, first)
        main_note = notes[0] if notes else ""
        lanes.append(
            Lane(first.side, first.row, at=first.initiative.total, name=name, figure=total, note=main_note)
        )
        table.append([name, total, ", ".join(notes)])

    ends = _shared_ends([fight, *beside])
    traces, images = draw_lanes(fight.scenario, lanes, top=0, ends=ends)
    title = "Stealth or Perception total" if fight.variant.order_by_skills else "Initiative total"
    plot = number_line(traces, images, height=LANE_HEIGHT * len(lanes) + 4, ends=ends, title=title)
    return Chart(f"{lanes[0].name} rolled highest: {lanes[0].figure}", plot, table=table)


def _shared_ends(side_by_side: list[Fight]) -> tuple[int, int]:
    everyone = [each for fight in side_by_side for each in fight.order]
    anyone_rolls_a_d20 = any(each.check.rolled_by == "creature" for each in everyone)
    usual = (0, 25) if anyone_rolls_a_d20 else (0, 10)
    return line_ends([each.initiative.total for each in everyone], usual)
