"""Keeps a name's writing direction from spreading to the figures beside it."""

import re

_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LETTER = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:[ \u200c\u200d]?{_LETTER})*")


def left_to_right(text: str) -> str:
    """Drops the codes that reverse text, and ends each Hebrew or Arabic phrase with a left-to-right mark."""
    return _RIGHT_TO_LEFT.sub("\\g<0>\u200e", _OVERRIDES.sub("", text))
