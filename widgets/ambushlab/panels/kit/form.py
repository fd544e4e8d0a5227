"""Fields and menus over one of the model's objects. A bad entry gets its message, and stays to be mended."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import AttrsInstance, evolve, fields_dict
from ipywidgets import Text, Widget

from ambushlab.panels.kit import controls
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import flag, html, problem
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.text.checks import MissingKey, ScenarioError
from ambushlab.text.keys import build, table_of

Model = TypeVar("Model", bound=AttrsInstance)
YES_OR_NO: controls.Options = {False: "No", True: "Yes"}


class Typed(NamedTuple):
    label: str
    hint: str = ""
    digits: bool = False  # a phone's number pad has no minus sign, so few can have it
    wide: bool = False


class Form(Generic[Model]):
    """`save` offers a changed object to the scene, which may refuse it. The `pair` is saved together.

    Its controls' keys start with `key`, which says whose they are.
    """

    def __init__(
        self,
        live: Live[Model],
        save: Callable[[Model], None],
        *,
        typed: Mapping[str, Typed],
        pair: tuple[str, str],
        key: str,
    ) -> None:
        self._key = key
        self._live, self._save, self._typed, self._pair = live, save, typed, pair
        self._unsaved = Live[dict[str, str]]({})
        self.trouble = html()

    def reset(self) -> None:
        self.trouble.value = ""
        self._unsaved.set({})

    def fields(self, *keys: str) -> Fields:
        fields = {key: self._field(key) for key in keys}
        frame = Fields(
            children=list(fields.values()),
            kept_as=[f"{self._key} {key}" for key in keys],
            digits=[f"{self._key} {key}" for key in keys if self._typed[key].digits],
        )

        def fill(_: object) -> None:
            frame.unsaved = [f"{self._key} {key}" for key in self._unsaved.value]
            entries = self._entries()
            for key, each in fields.items():
                each.value = str(entries.get(key, ""))

        self._live.watch(fill)
        self._unsaved.watch(fill)
        return frame

    def menu(self, key: str, label: str, options: controls.Options = YES_OR_NO) -> Widget:
        def write(now: Any, picked: object) -> Any:
            return evolve(now, **{key: picked})

        return self.choice(label, options, attrgetter(key), write, key=key)

    def choice(
        self,
        label: str,
        options: controls.Options | Callable[[Model], controls.Options],
        read: Callable[[Model], object],
        write: Callable[[Model, Any], Model],
        *,
        key: str,
    ) -> Widget:
        def pick(now: Model, picked: object) -> Model:
            self._save(write(now, picked))
            return self._live.value

        return controls.menu(self._live, label, options, read, pick, key=f"{self._key} {key}")

    def _entries(self) -> dict[str, Any]:
        return table_of(self._live.value) | self._unsaved.value

    def _field(self, key: str) -> Text:
        (label, hint, _, wide), default = self._typed[key], fields_dict(type(self._live.value))[key].default
        widget = field(
            label, str(self._entries().get(key, "")), str(default) if type(default) is int else hint
        )
        widget.observe(reported()(lambda change: self._entered(key, change.new)), "value")
        flag(widget, "al-double", wide)
        return widget

    def _entered(self, key: str, typed: str) -> None:
        """Every good entry is saved, even while another waits."""
        if typed == str(self._entries().get(key, "")):
            return
        self._unsaved.set(self._unsaved.value | {key: typed})
        together = [[key] for key in self._unsaved.value if key not in self._pair] + [list(self._pair)]
        self.trouble.value = next(filter(None, [self._try_to_save(keys) for keys in together]), "")

    def _try_to_save(self, keys: Sequence[str]) -> str:
        model, unsaved = type(self._live.value), self._unsaved.value
        table = table_of(self._live.value) | {key: unsaved[key] for key in keys if key in unsaved}
        try:
            self._save(
                build(
                    model, {key: value for key, value in table.items() if key == "name" or str(value).strip()}
                )
            )
        except ScenarioError as error:
            return self._message(error)
        self._unsaved.set({key: typed for key, typed in unsaved.items() if key not in keys})
        return ""

    def _message(self, error: ScenarioError) -> str:
        """The model's error, with the form's name for the key."""
        if isinstance(error, MissingKey) and error.key in self._pair:  # as between typing one and the other
            first, second = (self._typed[key].label for key in self._pair)
            return tag("p.al-hint", f"{first} and {second.lower()} count once both are filled in.")
        return problem(
            f"{self._typed[error.key].label} {error.problem}" if error.key in self._typed else str(error)
        )
