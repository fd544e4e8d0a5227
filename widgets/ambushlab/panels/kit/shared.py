"""Widgets that a whole page has only one of."""

from collections.abc import Callable

from ipywidgets import ButtonStyle, Layout, Widget
from ipywidgets.widgets.widget_string import HTMLStyle


def one_a_page(make: Callable[[], Widget]) -> Callable[[], Widget]:
    """Makes the widget when it is first needed, and again if the static site has closed its page."""
    kept: Widget | None = None

    def widget() -> Widget:
        nonlocal kept
        if kept is None or kept.comm is None:
            kept = make()
        return kept

    return widget


# All looks come from assets/*.css. An empty one of these for each widget would double what a page is sent.
no_layout = one_a_page(Layout)
no_text_style = one_a_page(HTMLStyle)
no_button_style = one_a_page(ButtonStyle)
