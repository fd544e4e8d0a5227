"""The scenario file: TOML in, TOML out."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w
from attrs import fields_dict

from ambushlab.formats import bestiary
from ambushlab.rules.creature import Creature
from ambushlab.rules.scenario import SIDES, Scenario
from ambushlab.scene.scene import CHOICES, Scene
from ambushlab.text.checks import ScenarioError, inside, shown, suggestion
from ambushlab.text.keys import build, known_keys, read_rows, table_of

MAX_BYTES = 100_000


def load(path: str | Path) -> Scenario:
    """Read a scenario file. A ScenarioError names the file, the creature, the key and the fix.

    >>> lab.load("tests/cases/goblins.toml").ambushers
    (Creature(name='Goblin', count=4, initiative=2, stealth=6),)
    """
    return load_scene(path).scenario


def load_scene(path: str | Path) -> Scene:
    with inside(str(path)):
        try:
            with Path(path).open("rb") as file:
                return loads(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise ScenarioError(f"{error.strerror}. Check the path.") from None


def loads(data: bytes, over: Scene | None = None) -> Scene:
    """Where the file does not choose a rule, a comparison or a success, those of `over` stand."""
    if len(data) > MAX_BYTES:
        raise ScenarioError(f"the file is over {MAX_BYTES // 1000} kB, the limit for a scenario.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ScenarioError("the file is not UTF-8 text. Save it again as UTF-8.") from None
    if any(line.count(".") > 500 for line in text.split("\n")):  # tomllib takes minutes over a.a.a…
        raise ScenarioError("a line has too many dots to be part of a scenario. Shorten it.")
    try:
        keys = known_keys(tomllib.loads(text), [*fields_dict(Scenario), *CHOICES])
        scenario = from_table({key: value for key, value in keys.items() if key not in CHOICES})
        return with_choices(scenario, (over.showing(scenario).choices if over else {}) | keys)
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(_syntax_help(text, str(error))) from None
    except ScenarioError:
        raise
    except (RecursionError, ValueError):
        raise ScenarioError(
            "a value is far too long or too deeply nested. Use plain numbers and text."
        ) from None


def dumps(scene: Scene) -> str:
    """Rows are written as [[sections]], which a GM can edit; left alone, the writer would inline them."""
    table: dict[str, Any] = scene.choices | table_of(scene.scenario)
    rows = [(key, row) for key in ("house_rules", *SIDES) for row in table.pop(key, [])]
    parts = [tomli_w.dumps(table), *(f"[[{key}]]\n{tomli_w.dumps(row)}" for key, row in rows)]
    return "\n".join(filter(None, parts))


def with_choices(scenario: Scenario, table: Mapping[str, object]) -> Scene:
    def chosen(value: object) -> Any:
        """A house rule goes by its exact name; the rest can be typed in any case."""
        return value if isinstance(value, str) and value in scenario.variants else str(value).strip().lower()

    return Scene(scenario, **{key: chosen(table[key]) for key in CHOICES if key in table})


def from_table(table: object) -> Scenario:
    keys = known_keys(table, list(fields_dict(Scenario)))
    for side in SIDES:
        if side not in keys:
            raise ScenarioError(f"there are no {side}. Add an [[{side}]] section with a name.")
        keys[side] = read_rows(side, keys[side], creature)
    return Scenario(**keys)


def creature(table: object) -> Creature:
    """One row. `monster` fills it from the bestiary, and any other key overrides that."""
    keys = known_keys(table, [*fields_dict(Creature), "monster"])
    if "monster" not in keys:
        return build(Creature, keys)
    title = keys.pop("monster")
    if (monster := bestiary.find(str(title))) is None:
        hint = suggestion(str(title), (monster.title.lower() for monster in bestiary.monsters()))
        problem = f"is {shown(title)}, which is not in the SRD.{hint or ' Type its figures in.'}"
        raise ScenarioError(problem, "monster")
    figures = dict(monster.figures)
    if "perception" in keys:  # the printed passive score belongs to the printed Perception
        figures.pop("passive_perception", None)
    return build(Creature, {"name": monster.name, **figures, **keys})


def _syntax_help(text: str, error: str) -> str:
    lines = text.rstrip().split("\n")
    number = re.search(r"at line (\d+)", error)
    line = lines[min(int(number[1]), len(lines)) - 1 if number else -1].strip()
    if "\xa0" in line:
        fix = "It has no-break spaces, as text copied from a web page does. Replace them with plain ones."
    elif "overwrite" in error or "twice" in error:
        fix = "Give each key once, and start each creature with [[ambushers]] or [[defenders]]."
    else:
        fix = 'Write key = value, with text and dice in straight quotes: damage = "1d6+2".'
    return f"this is not TOML: {error}, in {line[:80]!r}. {fix}"
