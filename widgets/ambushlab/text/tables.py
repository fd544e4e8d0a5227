"""Objects that show as a table: in a notebook, and as aligned text anywhere else."""

import textwrap
from html import escape

from ambushlab.text.direction import left_to_right

Table = list[list[str]]  # the first row holds the headings


class ShownAsTable:
    """A base for any class that has a `table` method."""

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
        headings, *body = self.table()
        head = _html_row(headings, cell_tag="th")
        rows = "".join(_html_row(cells, cell_tag="td") for cells in body)
        # JupyterLab would read a name between dollar signs as a formula.
        return f'<table class="tex2jax_ignore mathjax_ignore"><thead>{head}</thead>{rows}</table>'


def _html_row(cells: list[str], cell_tag: str) -> str:
    markup = "".join(f"<{cell_tag}>{escape(left_to_right(cell))}</{cell_tag}>" for cell in cells)
    return f"<tr>{markup}</tr>"


def aligned(table: Table) -> str:
    """As text, with the first column aligned left and the rest aligned right."""
    name_width, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    lines = []
    for name, *cells in table:
        padded = [cell.rjust(width) for cell, width in zip(cells, widths, strict=True)]
        lines.append("  ".join([name.ljust(name_width), *padded]).rstrip())
    return "\n".join(lines)


def filled(lines: list[str]) -> str:
    """Wraps prose for a terminal, to go with an aligned table."""
    return "\n".join(textwrap.fill(line, 88) for line in lines)
