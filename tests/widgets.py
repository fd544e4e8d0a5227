"""Find and work widgets as a user would, without a browser."""

import html
import re
from pathlib import Path

from ipywidgets import HTML, Button, Dropdown, IntSlider, RadioButtons

from ambushlab import load
from ambushlab.panels.kit.browser import Announced, Links, Plot
from ambushlab.panels.kit.frames import Fold

CASES = Path(__file__).parent / "cases"
NASTY = '<img src=x onerror="alert(1)"> & <b>[b]$x$|*y*'


def case(name):
    return load(CASES / f"{name}.toml")


def visible(widget, kind=object):
    if "al-hidden" not in widget._dom_classes:
        if isinstance(widget, kind):
            yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child, kind)


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def labelled(root, label):
    return [each for each in visible(root) if label in plain(getattr(each, "description", ""))]


def find(root, label):
    return labelled(root, label)[0]


def press(root, label):
    button = next(each for each in labelled(root, label) if isinstance(each, Button | Fold))
    if isinstance(button, Fold):
        button.value = not button.value
    else:
        button.click()


def choose(root, label, option):
    find(root, label).label = option


def knobs(root):
    return list(visible(root, IntSlider | RadioButtons | Dropdown))


def positions(knob):
    return (
        range(knob.min, knob.max + 1) if isinstance(knob, IntSlider) else [value for _, value in knob.options]
    )


def charts(root):
    return [plot.chart for plot in visible(root, Plot) if plot.chart]


def words(root):
    written = [plain(each.value) for each in visible(root, HTML | Announced | Links)]
    return " ".join(written + [chart["title"] for chart in charts(root)])
