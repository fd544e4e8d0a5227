"""Boxes, text, and panels that are built only when first opened. All looks come from assets/*.css."""

from collections.abc import Callable, Iterator, Mapping

from ipywidgets import HTML, Box, Button, Widget

from ambushlab.panels.kit.browser import Announced
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Fold
from ambushlab.panels.kit.live import Live, Value, derived, while_open
from ambushlab.panels.kit.markup import joined, tag

Panel = Callable[[Live[Value]], Widget]


def box(classes: str, *children: Widget) -> Box:
    return Box(children, _dom_classes=classes.split())


def html(*parts: str, classes: str = "") -> HTML:
    return HTML(joined(parts), tooltip="", _dom_classes=classes.split())


def text(live: Live[Value], write: Callable[[Value], str], classes: str = "") -> HTML:
    widget = html(classes=classes)
    live.watch(lambda value: setattr(widget, "value", joined([write(value)])))
    return widget


def announced(live: Live[Value], write: Callable[[Value], str], classes: str = "") -> Announced:
    """Text that answers the user, so a screen reader speaks it."""
    widget = Announced(_dom_classes=classes.split())
    live.watch(lambda value: setattr(widget, "value", joined([write(value)])))
    return widget


def problem(message: str) -> str:
    return tag("p.al-problem", message, role="alert") if message else ""


def flag(widget: Widget, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def show(widget: Widget, visible: bool) -> None:
    flag(widget, "al-hidden", not visible)


def button(label: str, act: Callable[[], object], classes: str = "") -> Button:
    """A double click presses it once, unless it has the class al-repeat."""
    widget = Button(description=label, _dom_classes=classes.split())
    widget.on_click(reported()(lambda _: act()))
    return widget


def one_at_a_time(live: Live[Value], opened: Live[str], panels: Mapping[str, Panel[Value]]) -> Box:
    """Shows the panel that `opened` names, if any. The others are not computed."""
    holder, built = box("al-stack"), dict[str, Widget]()

    def switch(name: str) -> None:
        if name in panels and name not in built:
            built[name] = panels[name](while_open(live, derived(opened, lambda now: now == name)))
        holder.children = [built[name]] if name in built else []

    opened.watch(switch)
    return holder


def fold(label: str, live: Live[Value], panel: Panel[Value]) -> Box:
    opened, toggle = Live(""), Fold(description=label)
    toggle.observe(lambda change: opened.set(label if change.new else ""), "value")
    return box("al-stack al-tight", toggle, one_at_a_time(live, opened, {label: panel}))


def descendants(widget: Widget) -> Iterator[Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)
