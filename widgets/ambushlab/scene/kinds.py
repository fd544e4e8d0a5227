"""The kind that a name suggests, for a row that was given none."""

import re

from ambushlab.model.creature import KINDS

_OTHER_NAMES = {"bugbear": "goblin", "hobgoblin": "goblin", "worg": "wolf", "wolves": "wolf"}


def kind_in(name: str) -> str | None:
    """The last word that names a kind: a Giant Wolf Spider is a spider."""
    for word in reversed(re.findall("[a-z]+", name.lower())):
        for form in word, word.removesuffix("s"):
            if form in KINDS or form in _OTHER_NAMES:
                return _OTHER_NAMES.get(form, form)
    return None
