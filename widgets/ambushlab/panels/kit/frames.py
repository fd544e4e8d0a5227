"""Frames that give ipywidgets' controls what they lack for touch, screen readers and reloads."""

from collections.abc import Callable

from ipywidgets import Text, Widget, widget_serialization
from traitlets import Bool, List, Unicode

from ambushlab.panels.kit.browser import Scripted, asset
from ambushlab.panels.kit.faults import reported


class Frame(Scripted):
    children: "List[Widget]" = List().tag(sync=True, **widget_serialization)
    # A key for each child. Browsers keep entries under these, so changing one needs a migration.
    kept_as: "List[str]" = List().tag(sync=True)


class Slider(Frame):
    """Wraps a slider."""

    _esm = asset("frame.js") + asset("slider.js")


class Choice(Frame):
    """Wraps radio buttons or a dropdown."""

    _esm = asset("frame.js") + asset("choice.js")
    values: "List[str]" = List().tag(
        sync=True
    )  # its options' values, which are stored rather than their labels

    def scroll_into_view(self) -> None:
        self.send("scroll")


class Fields(Frame):
    """Wraps one text field or more. The lists hold their keys."""

    _esm = asset("frame.js") + asset("fields.js")
    in_a_run = Bool().tag(sync=True)  # Enter moves on to the next such field that is empty
    digits: "List[str]" = List().tag(sync=True)  # these get a phone's number pad
    unsaved: "List[str]" = List().tag(sync=True)  # the scene has not accepted what is in these

    def on_enter(self, act: Callable[[], object]) -> None:
        self.on_msg(reported()(lambda *_: act()))


def field(label: str, value: str = "", *, hint: str = "", as_typed: bool = False) -> Text:
    # Without a tooltip, ipywidgets gives the label the title "null".
    return Text(value, description=label, placeholder=hint, continuous_update=as_typed, tooltip="")


class Fold(Scripted):
    """The button that opens and shuts a panel."""

    _esm = asset("fold.js")
    key = Unicode().tag(sync=True)  # a reload opens it again by this
    description = Unicode().tag(sync=True)
    detail = Unicode().tag(sync=True)  # in small print beneath
    value = Bool().tag(sync=True)
