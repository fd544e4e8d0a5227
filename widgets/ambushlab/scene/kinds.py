"""The kind that a name suggests, for a row that was given none."""

import re

from ambushlab.model.creature import KINDS

_OTHER_NAMES = {"bugbear": "goblin", "hobgoblin": "goblin", "worg": "wolf", "wolves": "wolf"}


def kind_in(name: str) -> str | None:
    """The last word that names a kind: a Giant Wolf Spider is a spider."""
    words: list[str] = re.findall("[a-z]+", name.lower())
    for word in reversed(words):
        for form in word, word.removesuffix("s"):
            if form in _OTHER_NAMES:
                return _OTHER_NAMES[form]
            if form in KINDS:
                return form
    return None
