"""Tables of values as people type them, turned into the model's classes. Files, links and forms share it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, get_args

from attrs import NOTHING, Attribute, AttrsInstance, fields_dict

from ambushlab.rules.checks import ScenarioError, shown, suggestion
from ambushlab.rules.damage import PLAIN_SIGNS, Damage, parse_damage

Model = TypeVar("Model", bound=AttrsInstance)
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}
# Abbreviations are too unlike their keys for spelling to suggest them.
_SHORT = {"ac": "armor_class", "hp": "hit_points", "init": "initiative", "passive": "passive_perception"}


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Say where an error was found."""
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(f"{place}: {error}") from None


def whole_number(value: object) -> object:
    """ "+6" and 6.0 are 6. Anything else is left for the model to refuse."""
    if isinstance(value, str):
        text = value.strip().translate(PLAIN_SIGNS)
        return int(text.replace(" ", "")) if re.fullmatch(r"[+-]? ?[0-9]{1,9}", text) else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def known_keys(table: object, keys: list[str]) -> dict[str, Any]:
    """The table under its keys' proper spelling. No key is ever ignored."""
    if not isinstance(table, Mapping):
        raise ScenarioError(f"found {shown(table)}. Use a table of keys, one on each line.")
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = re.sub(r"[ -]", "_", typed.strip().lower())
        if key not in keys:
            hint = suggestion(_SHORT.get(key, key), keys) or f" Use one of: {', '.join(keys)}."
            raise ScenarioError(f"there is no key {shown(typed)} here.{hint}")
        if key in found:
            raise ScenarioError(f"{key} is given twice. Keep one.")
        found[key] = value
    return found


def build(model: type[Model], table: object) -> Model:
    fields = fields_dict(model)
    values = known_keys(table, list(fields))
    for key, field in fields.items():
        if field.default is NOTHING and key not in values:
            raise ScenarioError(f'{key} is missing. Add {key} = "…".')
    return model(**{key: _as_meant(fields[key], value) for key, value in values.items()})


def table_of(model: AttrsInstance) -> dict[str, Any]:
    """The reverse of `build`, leaving out what is at its default."""
    values = {key: getattr(model, key) for key in fields_dict(type(model))}
    return {
        key: str(values[key]) if isinstance(values[key], Damage) else values[key]
        for key, field in fields_dict(type(model)).items()
        if values[key] != field.default
    }


def _as_meant(field: "Attribute[Any]", value: object) -> object:
    kinds = (field.type, *get_args(field.type))
    if Damage in kinds:
        text = str(whole_number(value) if isinstance(value, float) else value)
        return None if text.strip().lower() in ("", "none") else parse_damage(text, field.name)
    if int in kinds:
        return whole_number(value)
    if not isinstance(value, str):
        return value
    if field.name == "name":
        return value.strip()
    word = re.sub(r"[ _]", "-", value.strip().lower())
    return _YES_OR_NO.get(word, value) if bool in kinds else word
