"""The kinds of key that the model's classes have. Each takes a value as people type it, or refuses it.

So Python, files, links and forms all accept the same things, and an object that exists is valid.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Real
from typing import Any, TypeVar

from attrs import NOTHING, AttrsInstance, Converter, field, fields, fields_dict, has

from ambushlab.text.checks import (
    MAX_NAME,
    MissingKey,
    ScenarioError,
    inside,
    refusal,
    require_choice,
    shown,
    suggestion,
)
from ambushlab.text.phrases import PLAIN_SIGNS, read_number

Model = TypeVar("Model", bound=AttrsInstance)
MAX_ROWS = 50
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}
# Abbreviations are too unlike their keys for spelling to suggest them.
_SHORT = {"ac": "armor_class", "hp": "hit_points", "init": "initiative", "passive": "passive_perception"}


def key(read: Callable[[str, Any], object], default: object = NOTHING) -> Any:
    """`read` is given the key's name and what was typed. A key whose default is None can be left so."""

    def convert(value: object, attribute: Any) -> object:
        return value if value is default else read(attribute.name, value)

    return field(default=default, converter=Converter(convert, takes_field=True))


def number(default: object, low: int, high: int) -> Any:
    def read(name: str, typed: object) -> object:
        value = whole_number(typed)
        if isinstance(value, str) and (pasted := read_number(name, value)) is not None:
            value = pasted
        if type(value) is not int or not low <= value <= high:
            raise refusal(name, value, f"Use a whole number from {low} to {high}.")
        return value

    return key(read, default)


def yes_or_no(default: bool | None) -> Any:
    def read(name: str, typed: object) -> bool:
        value = _YES_OR_NO.get(typed.strip().lower()) if isinstance(typed, str) else typed
        if not isinstance(value, bool):
            raise refusal(name, typed, "Use true or false.")
        return value

    return key(read, default)


def one_of(choices: Iterable[str], default: object = NOTHING) -> Any:
    def read(name: str, typed: object) -> object:
        value = re.sub(r"[ _]", "-", typed.strip().lower()) if isinstance(typed, str) else typed
        require_choice(name, value if value in tuple(choices) else typed, tuple(choices))
        return value

    return key(read, default)


def a_name(default: object = NOTHING) -> Any:
    return a_line(MAX_NAME, default)


def a_line(longest: int, default: object = None) -> Any:
    def read(name: str, typed: object) -> str | None:
        if default is None and typed == "":
            return None
        if not isinstance(typed, str) or not 1 <= len(typed.strip()) <= longest:
            raise refusal(name, typed, f"Use text of 1 to {longest} characters.")
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in typed.strip()):
            raise refusal(name, typed, "Use one line, without control characters.")
        return typed.strip()

    return key(read, default)


def section(model: type[AttrsInstance]) -> Any:
    def read(name: str, typed: object) -> object:
        with inside(f"[{name}]"):
            return build(model, typed)

    return key(read, model())


def rows(model: type[AttrsInstance], default: object = NOTHING) -> Any:
    def read(name: str, typed: object) -> tuple[object, ...]:
        if isinstance(typed, tuple) and all(isinstance(row, model) for row in typed):
            return typed
        return read_rows(name, [typed] if isinstance(typed, model) else typed, lambda row: build(model, row))

    return key(read, default)


def read_rows(name: str, tables: object, read: Callable[[object], Model]) -> tuple[Model, ...]:
    if not isinstance(tables, list | tuple):
        raise ScenarioError(
            f"is not a list of rows. In a file, start each with [[{name}]], in double brackets.", name
        )
    if len(tables) > MAX_ROWS:
        raise ScenarioError(f"has {len(tables)} rows, past the limit of {MAX_ROWS} for any list.", name)
    found = []
    for place, table in enumerate(tables, 1):
        called = table.get("name", table.get("monster")) if isinstance(table, Mapping) else None
        with inside(f"[[{name}]] row {place}" + (f", {shown(called)}" if called else "")):
            found.append(read(table))
    return tuple(found)


def checked(model: type[Model]) -> type[Model]:
    """Makes a misspelt or missing keyword a ScenarioError that helps, in place of Python's TypeError."""
    make, known = model.__init__, fields_dict(model)
    required = [name for name, each in known.items() if each.default is NOTHING]

    @wraps(make)
    def __init__(self: Any, /, *values: object, **keys: object) -> None:
        if not keys.keys() <= known.keys():
            keys = known_keys(keys, list(known))
        for name in required[len(values) :]:
            if name not in keys:
                raise MissingKey(f'is missing. Add {name} = "…".', name)
        make(self, *values, **keys)

    # attrs would show every parameter as `object`, since each key reads whatever is typed.
    make.__annotations__.update({name: each.type for name, each in known.items()})
    model.__init__ = __init__  # type: ignore[assignment, method-assign]
    return model


def build(model: type[Model], table: object) -> Model:
    return table if isinstance(table, model) else model(**known_keys(table, list(fields_dict(model))))


def known_keys(table: object, keys: list[str]) -> dict[str, Any]:
    """The table under its keys' proper spelling. No key is ever ignored."""
    if not isinstance(table, Mapping):
        raise ScenarioError(f"found {shown(table)}. Use a table of keys, one on each line.")
    found: dict[str, Any] = {}
    for typed, value in table.items():
        name = re.sub(r"[ -]", "_", str(typed).strip().lower())
        if name not in keys:
            hint = suggestion(_SHORT.get(name, name), keys) or f" Use one of: {', '.join(sorted(keys))}."
            raise ScenarioError(f"there is no key {shown(typed)} here.{hint}")
        if name in found:
            raise ScenarioError("is given twice. Keep one.", name)
        found[name] = value
    return found


def table_of(model: AttrsInstance) -> dict[str, Any]:
    """The reverse of `build`, leaving out what is at its default."""
    own_first = sorted(fields(type(model)), key=lambda each: each.inherited)
    values = ((each, getattr(model, each.name)) for each in own_first)
    return {each.name: _as_typed(value) for each, value in values if value != each.default}


def _as_typed(value: Any) -> object:
    if type(value) is tuple:
        return [_as_typed(row) for row in value]
    if has(type(value)):
        return table_of(value)
    return value if isinstance(value, int | str) else str(value)


def whole_number(value: object) -> object:
    """Reads "+6" and 6.0 as 6. Anything else is left to be refused."""
    if isinstance(value, str):
        text = value.strip().translate(PLAIN_SIGNS)
        return int(text.replace(" ", "")) if re.fullmatch(r"[+-]? ?[0-9]{1,9}", text) else value
    whole = isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0
    return int(value) if whole else value  # type: ignore[call-overload]
