"""Matches monsters' names as GMs type them: in the plural, in any order, with an edition's year."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Generic, TypeVar

T = TypeVar("T")

YEARS = (2014, 2024)  # a name with no year means the first that has it

# What SRD 5.2.1 calls a creature of SRD 5.1. With a year, either name finds that edition's.
RENAMED = {
    "Acolyte": "Priest Acolyte",
    "Androsphinx": "Sphinx of Valor",
    "Azer": "Azer Sentinel",
    "Bugbear": "Bugbear Warrior",
    "Centaur": "Centaur Trooper",
    "Cult Fanatic": "Cultist Fanatic",
    "Flying Sword": "Animated Flying Sword",
    "Giant Poisonous Snake": "Giant Venomous Snake",
    "Gnoll": "Gnoll Warrior",
    "Goblin": "Goblin Warrior",
    "Gynosphinx": "Sphinx of Lore",
    "Half-Red Dragon Veteran": "Half-Dragon",
    "Hobgoblin": "Hobgoblin Warrior",
    "Kobold": "Kobold Warrior",
    "Merfolk": "Merfolk Skirmisher",
    "Minotaur": "Minotaur of Baphomet",
    "Poisonous Snake": "Venomous Snake",
    "Quipper": "Piranha",
    "Rug of Smothering": "Animated Rug of Smothering",
    "Sahuagin": "Sahuagin Warrior",
    "Shrieker": "Shrieker Fungus",
    "Swarm of Poisonous Snakes": "Swarm of Venomous Snakes",
    "Swarm of Quippers": "Swarm of Piranhas",
    "Thug": "Tough",
    "Tribal Warrior": "Warrior Infantry",
    "Veteran": "Warrior Veteran",
}
# Other names for creatures of SRD 5.1.
ALSO_CALLED = {
    "Deep Gnome": "Deep Gnome (Svirfneblin)",
    "Svirfneblin": "Deep Gnome (Svirfneblin)",
    "Incubus": "Succubus/Incubus",
    "Succubus": "Succubus/Incubus",
    **{f"Were{beast} (hybrid form)": f"Were{beast}" for beast in ("bear", "boar", "rat", "tiger", "wolf")},
}
PLURAL_ENDINGS = {"f": "ves", "y": "ies", "us": "i", "s": "ses", "x": "xes", "ch": "ches", "o": "oes"}
CLOSE = 0.8  # at 0.75 a bear is taken for a boar
MOST_READ = 100  # characters read of what is typed: far more than any name has


class Names(Generic[T]):
    """An index of things that each have a name and a year."""

    def __init__(self, named: Mapping[tuple[str, int], T]) -> None:
        vocabulary = sorted({word for name, _ in named for word in _words(name)})
        self._singular = {plural: word for word in vocabulary for plural in _plurals(word)}
        self._listed = [
            (_spellings(name), self._endings(name), year, thing) for (name, year), thing in named.items()
        ]
        aliases = {(other, 2014): named[name, 2014] for other, name in ALSO_CALLED.items()}
        for old, new in RENAMED.items():
            aliases |= {(old, 2024): named[new, 2024], (new, 2014): named[old, 2014]}
        # A creature's own name comes before another's alias.
        self._indexes = [self._index(named), self._index(aliases)]

    def find(self, text: str) -> T | None:
        words, years = _words_and_years(text)
        return self._look_up("".join(words), years) or self._look_up(self._unordered(words), years)

    def search(self, text: str) -> list[T]:
        """The one that `find` gives, and then the others that match, the best kind of match first."""
        # A year that is half typed should not empty the list.
        words, years = _words_and_years(re.sub(r"\b2(0[12]?)?$", "", text[:MOST_READ]))
        has_no_word_or_year = not words and years == YEARS
        if text.strip() and has_no_word_or_year:
            return []
        words = [self._singular.get(word, word) for word in words]
        wanted = "".join(words)
        meant = self.find(text)
        at_name_start, at_word_start, inside_a_word, in_another_order = [], [], [], []
        for spellings, endings, year, thing in self._listed:
            if year not in years or thing is meant:
                continue
            if any(spelling.startswith(wanted) for spelling in spellings):
                at_name_start.append(thing)
            elif f" {wanted}" in endings:
                at_word_start.append(thing)
            elif wanted in endings:
                inside_a_word.append(thing)
            elif all(f" {word}" in endings for word in words):
                in_another_order.append(thing)
        others = at_name_start + at_word_start + inside_a_word + in_another_order
        return [meant, *others] if meant else others

    def closest(self, text: str) -> T | None:
        """The likeliest match for a name with a typing slip, a count or the wrong year in it."""
        words, years = _words_and_years(text)
        words = [word for word in words if not word.isdigit()]
        typed = "".join(words)
        swaps = [typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] for i in range(len(typed) - 1)]
        # A slip is seldom in the first letter, and a wizard is no lizard.
        spellings = {key for index in self._indexes for key, _ in index if key[0] == typed[:1]}
        close = get_close_matches(typed, spellings, n=1, cutoff=CLOSE)
        for key in (typed, self._unordered(words), *swaps, *close):
            if thing := self._look_up(key, years) or self._look_up(key, YEARS):
                return thing
        return None

    def _look_up(self, key: str, years: tuple[int, ...]) -> T | None:
        for index in self._indexes:
            for year in years:
                if (key, year) in index:
                    return index[key, year]
        return None

    def _index(self, named: Mapping[tuple[str, int], T]) -> dict[tuple[str, int], T]:
        index = {}
        for (name, year), thing in named.items():
            for key in (*_spellings(name), self._unordered(_words(name))):
                index[key, year] = thing
        return index

    def _unordered(self, words: list[str]) -> str:
        """The same for "Swarm of Rats" and "rat swarms", or for "Dire Wolf" and "Wolf, Dire"."""
        return " ".join(
            sorted(self._singular.get(word, word) for word in words if word not in ("of", "form"))
        )

    def _endings(self, name: str) -> str:
        """The name from each word on, as one text that is quick to search: " direwolf wolf direwolves"."""
        words = _words(name)
        singular = [self._singular.get(word, word) for word in words]
        endings = ["".join(form[start:]) for form in (words, singular) for start in range(len(words))]
        # Only a plural that changes the name's ending needs listing, to match while it is half typed.
        plurals = [plural for ending in endings for plural in _plurals(ending) if ending not in plural]
        return "".join(f" {ending}" for ending in dict.fromkeys(endings + plurals))


def _words_and_years(text: str) -> tuple[list[str], tuple[int, ...]]:
    """The words of a name, and the years that it may belong to: none, if it gives both."""
    text = text.strip()[:MOST_READ]
    given = tuple(year for year in YEARS if str(year) in text)
    words = _words(re.sub("2014|2024", " ", text))
    if len(given) > 1:
        return words, ()
    return words, given or YEARS


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _spellings(name: str) -> list[str]:
    joined = "".join(_words(name))
    return [joined, *_plurals(joined)]


def _plurals(word: str) -> list[str]:
    """With a plain "s" too, since GMs also type "wolfs"."""
    irregular = [
        word.removesuffix(end) + plural for end, plural in PLURAL_ENDINGS.items() if word.endswith(end)
    ]
    return [f"{word}s", *irregular]
