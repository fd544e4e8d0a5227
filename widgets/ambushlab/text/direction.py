"""Keeps a name's writing direction from spreading to the figures beside it."""

import re

_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RIGHT_TO_LEFT_PHRASE = re.compile(f"{_RIGHT_TO_LEFT_LETTER}(?:[ \u200c\u200d]?{_RIGHT_TO_LEFT_LETTER})*")


def left_to_right(text: str) -> str:
    """Drops the codes that reverse text, and ends each Hebrew or Arabic phrase with a left-to-right mark."""
    without_overrides = _OVERRIDES.sub("", text)
    return _RIGHT_TO_LEFT_PHRASE.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", without_overrides)
