"""Find an SRD monster, or a class and level, by a few letters."""

from collections.abc import Callable

from ipywidgets import Widget

from ambushlab.formats.asked_for import Offer, offers
from ambushlab.model.creature import Creature
from ambushlab.panels.kit.browser import Matches
from ambushlab.panels.kit.faults import answering, reported
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import box, html
from ambushlab.panels.kit.markup import tag
from ambushlab.text.numbers import sentences, signed

_NO_SUCH = "The free rules (SRD) have no such creature. Add a blank one below, and type in its figures."


def monster_picker(
    label: str, *, hint: str, take: Callable[[Offer], None], level: Callable[[], int], key: str
) -> Widget:
    """A search field, with a button for each match. `level` is for a class that is typed without one."""
    search = field(label, hint=hint, as_typed=True)
    matches = Matches()
    remark = html()
    offered: dict[str, Offer] = {}  # all that were ever shown, as a slow page may still show any of them

    def pick(shown: str) -> None:
        take(offered[shown])
        search.value = ""

    def pick_first() -> None:
        if matches.lines:
            label, _ = matches.lines[0]
            pick(label)

    def show_matches(_: object) -> None:
        found, more = offers(search.value, level())
        offered.update((offer.label, offer) for offer in found)
        matches.lines = [(offer.label, _summary(offer.row)) for offer in found]
        if not search.value.strip():
            remark.value = ""
        elif more:
            remark.value = tag("p.al-note", f"And {more} more: keep typing.")
        elif not found:
            remark.value = tag("p.al-note", _NO_SUCH)
        else:
            remark.value = ""

    search.observe(reported()(show_matches), "value")
    matches.on_msg(answering()(lambda _, shown, _buffers: pick(shown)))
    frame = Fields(children=[search], kept_as=[key], unsaved=[key])
    frame.on_enter(answering()(pick_first))
    return box("al-stack al-tight al-picker", frame, matches, remark)


def _summary(row: Creature) -> str:
    attacks = ", ".join(dict.fromkeys(str(attack.name) for attack in row.attacks_made))
    return sentences(f"Stealth {signed(row.stealth)}, {row.hit_points} hit points.", attacks)
