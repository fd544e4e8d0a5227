"""Find an SRD monster by a few letters."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget

from ambushlab.formats import bestiary
from ambushlab.formats.bestiary import Monster
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.markup import tag
from ambushlab.text.numbers import signed

_OFFERED = 5


def monster_picker(label: str, take: Callable[[Monster], None]) -> Widget:
    search, remark = field(label, hint="Search the free D&D rules: try gob", as_typed=True), html()
    found: list[Monster] = []

    def pick(index: int) -> None:
        if index < len(found):
            take(found[index])
            search.value = ""

    lines: list[Widget] = []
    results = box("al-stack al-tight")

    def look(_: object) -> None:
        matches = bestiary.search(search.value) if search.value.strip() else []
        found[:] = matches[:_OFFERED]
        lines.extend(
            box("al-match", button("", partial(pick, i)), html()) for i in range(len(lines), len(found))
        )
        for line, monster in zip(lines, found, strict=False):
            line.children[0].description, line.children[1].value = monster.title, _summary(monster)
        results.children = lines[: len(found)]
        more = (
            f"And {len(matches) - _OFFERED} more: keep typing."
            if matches
            else "No SRD monster has that name."
        )
        remark.value = tag("p.al-note", more)
        show(remark, bool(search.value.strip()) and not 0 < len(matches) <= _OFFERED)

    search.observe(reported()(look), "value")
    frame = Fields(children=[search], unsaved=[label])
    frame.on_enter(lambda: pick(0))
    return box("al-stack al-tight al-picker", frame, results, remark)


def _summary(monster: Monster) -> str:
    figures = monster.figures
    figures_line = f"Stealth {signed(int(figures.get('stealth', 0)))}, {figures['hit_points']} hit points."
    return tag("p.al-note", f"SRD {monster.srd}. {figures_line} {monster.note}")
