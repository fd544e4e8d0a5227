"""Find an SRD monster, or a class and level, by a few letters."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget

from ambushlab.formats.asked_for import Offer, offers
from ambushlab.panels.kit.faults import answering, reported
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import box, button, html
from ambushlab.panels.kit.markup import tag
from ambushlab.rules.creature import Creature
from ambushlab.text.numbers import sentences, signed

_NO_SUCH = "The free rules (SRD) have no such creature. Add a blank one below, and type in its figures."


def monster_picker(label: str, hint: str, take: Callable[[Offer], None]) -> Widget:
    search, remark, results = field(label, hint=hint, as_typed=True), html(), box("al-stack al-tight")
    found: list[Offer] = []
    lines: list[Widget] = []

    def pick(index: int) -> None:
        if index < len(found):
            take(found[index])
            search.value = ""

    def look(_: object) -> None:
        found[:], more = offers(search.value)
        lines.extend(
            box("al-match", button("", partial(pick, i)), html()) for i in range(len(lines), len(found))
        )
        for line, offer in zip(lines, found, strict=False):
            line.children[0].description = (
                offer.title if offer.how_many == 1 else f"{offer.title} ×{offer.how_many}"
            )
            line.children[1].value = _summary(offer.row)
        results.children = lines[: len(found)]
        said = f"And {more} more: keep typing." if more else "" if found else _NO_SUCH
        remark.value = tag("p.al-note", said) if said and search.value.strip() else ""

    search.observe(reported()(look), "value")
    frame = Fields(children=[search], unsaved=[label])
    frame.on_enter(answering()(lambda: pick(0)))
    return box("al-stack al-tight al-picker", frame, results, remark)


def _summary(row: Creature) -> str:
    attacks = ", ".join(dict.fromkeys(str(attack.name) for attack in row.attacks_made))
    return tag(
        "p.al-note", sentences(f"Stealth {signed(row.stealth)}, {row.hit_points} hit points.", attacks)
    )
