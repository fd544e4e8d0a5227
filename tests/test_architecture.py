"""Imports point one way, and the rules stand alone."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import ambushlab
from ambushlab.rules.variants import VARIANTS

PACKAGE = Path(ambushlab.__file__).parent
# Each may import only from those on earlier lines.
LAYERS = [
    {"rules", "settings", "notebooks"},
    {"words"},
    {"charts", "formats"},
    {"panels"},
    {"course", "server"},
    {"site"},
    {"cli", "__init__"},
    {"__main__"},
]
RULES_MAY_USE = {"attrs", "numpy", "collections", "difflib", "functools", "math", "random", "re"}
RULES_MAY_USE |= {"reprlib", "typing", "unicodedata", "ambushlab"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize(
    "part",
    sorted(
        path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()
    ),
)
def test_imports_point_one_way(part):
    level = next(number for number, layer in enumerate(LAYERS) if part in layer)
    files = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    used = {name[1] for path in files for name in imports(path) if name[0] == "ambushlab"}
    assert used <= {part}.union(*LAYERS[:level])


def test_the_rules_use_no_io_widgets_or_plotly():
    assert {name[0] for path in PACKAGE.glob("rules/*.py") for name in imports(path)} <= RULES_MAY_USE


def test_no_rule_branches_on_a_variants_id():
    ids = set(VARIANTS) - {"none"}  # which is also a kind of delay
    naming = {
        path.name
        for path in PACKAGE.glob("rules/*.py")
        if any(f'"{key}"' in path.read_text(encoding="utf-8") for key in ids)
    }
    assert naming == {"variants.py", "scene.py"}  # the list, and the one that the dashboard opens on


def test_a_page_loads_neither_plotly_nor_voila():
    """They would cost every visitor memory, and the static site does not have them."""
    script = "import sys, ambushlab.panels.dashboard, ambushlab.course.which_rule; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "ipywidgets" in loaded.split()
    assert not {"plotly", "voila"} & set(loaded.split())
