"""HTML in which every string is text unless it was built here."""

import html
from collections.abc import Iterable, Sequence

from ambushlab.text.direction import left_to_right


class Markup(str):
    """HTML that is already safe."""


def joined(parts: Iterable[str]) -> Markup:
    return Markup(
        "".join(part if isinstance(part, Markup) else html.escape(left_to_right(part)) for part in parts)
    )


def tag(name: str, *children: str, **attributes: str) -> Markup:
    """`tag("p.al-note", text)` is a paragraph of that class."""
    name, *classes = name.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    written = "".join(f' {key.replace("_", "-")}="{html.escape(value)}"' for key, value in attributes.items())
    return Markup(f"<{name}{written}>{joined(children)}</{name}>")


def items(kind: str, lines: Iterable[str]) -> Markup:
    return tag(kind, *(tag("li", line) for line in lines))


def details(summary: str, *children: str) -> Markup:
    return tag("details", tag("summary", summary), *children)


def table(rows: Sequence[Sequence[str]], chosen: int | None = None) -> Markup:
    """The first row holds the headings; `chosen` counts from the next."""
    head = tag("tr", *(tag("th", cell, scope="col") for cell in rows[0]))
    body = (
        tag(
            "tr.al-chosen" if i == chosen else "tr",
            tag("th", name, scope="row"),
            *(
                tag("td", cell, data_heading=heading)
                for heading, cell in zip(rows[0][1:], cells, strict=True)
            ),
        )
        for i, (name, *cells) in enumerate(rows[1:])
    )
    return tag("div.al-table", tag("table", tag("thead", head), tag("tbody", *body)))
