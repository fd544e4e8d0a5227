"""Validators for the model's fields. Each message names the key, the value and the fix."""

import reprlib
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, get_args

from attrs import Attribute

Check = Callable[[object, "Attribute[Any]", Any], None]
MAX_NAME = 60


class ScenarioError(ValueError):
    """Input that a GM can put right, with a message written for them."""


def shown(value: object) -> str:
    """A value as it was typed, cut short if it is long."""
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:MAX_NAME].lower(), list(known), n=1, cutoff=0.7)
    return f" Did you mean {close[0]}?" if close else ""


def whole(low: int, high: int) -> Check:
    def check(_: object, field: "Attribute[Any]", value: object) -> None:
        if type(value) is not int or not low <= value <= high:
            raise ScenarioError(f"{field.name} is {shown(value)}. Use a whole number from {low} to {high}.")

    return check


def require_choice(key: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        hint = suggestion(str(value), choices)
        raise ScenarioError(f"{key} is {shown(value)}.{hint} Use one of: {', '.join(choices)}.")


def one_of(literal: object) -> Check:
    return lambda _, field, value: require_choice(field.name, value, get_args(literal))


def yes_or_no(_: object, field: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, bool):
        raise ScenarioError(f"{field.name} is {shown(value)}. Use true or false.")


def a_name(_: object, field: "Attribute[Any]", value: object) -> None:
    if not isinstance(value, str) or not value.strip() or len(value) > MAX_NAME:
        raise ScenarioError(f"{field.name} is {shown(value)}. Use text of 1 to {MAX_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in value):
        raise ScenarioError(f"{field.name} is {shown(value)}. Use one line, without control characters.")
