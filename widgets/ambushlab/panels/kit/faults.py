"""A callback that fails says so on the page. Left to itself, Voila shows nothing at all."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from ipywidgets import HTML

from ambushlab.panels.kit.markup import tag

log = logging.getLogger("ambushlab")
_MESSAGE = "Sorry, something went wrong, and the figures on this page may be out of date. Please reload it."


@cache
def banner() -> HTML:
    """One for the kernel, which serves one page."""
    return HTML(tooltip="")


@contextmanager
def reported() -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("A callback failed")
        banner().value = tag("p.al-fault", _MESSAGE, role="alert")
