"""Objects that show as a table: in a notebook, and as aligned text anywhere else."""

import textwrap
from html import escape

from ambushlab.text.direction import left_to_right

Table = list[list[str]]  # the first row holds the headings


class ShownAsTable:
    __slots__ = ()

    def table(self) -> Table:
        raise NotImplementedError

    def __str__(self) -> str:
        return left_to_right(aligned(self.table()))

    def __repr__(self) -> str:
        return str(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}

    def _repr_html_(self) -> str:
        def line(kind: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{kind}>{escape(left_to_right(cell))}</{kind}>' for cell in cells)}</tr>"

        head, *body = self.table()
        rows = "".join(line("td", cells) for cells in body)
        # JupyterLab would read a name between dollar signs as a formula.
        return f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", head)}</thead>{rows}</table>'


def aligned(table: Table) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table)
    return "\n".join(line.rstrip() for line in lines)


def filled(lines: list[str]) -> str:
    """Prose to stand beside an aligned table in a terminal."""
    return "\n".join(textwrap.fill(line, 88) for line in lines)
