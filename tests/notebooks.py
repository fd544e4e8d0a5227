"""Run a notebook's cells without a kernel."""

import ast

import nbformat

from ambushlab.notebooks import FOLDER


def cells(notebook, kind):
    return [cell for cell in nbformat.read(FOLDER / notebook, 4).cells if cell.cell_type == kind]


def run(notebook, edit=lambda source: source, names=None):
    """What its cells show. `names` is filled with what they define."""
    names, shown = {} if names is None else names, []
    for cell in cells(notebook, "code"):
        *first, last = ast.parse(edit(cell.source)).body
        exec(ast.unparse(ast.Module(first, [])), names)
        if isinstance(last, ast.Expr):
            shown.append(eval(ast.unparse(last), names))
        else:
            exec(ast.unparse(last), names)
    return shown


def defined(notebook):
    run(notebook, names=(names := {}))
    return names
