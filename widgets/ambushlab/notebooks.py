"""Where the shipped notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; an editable checkout keeps them at its top.
FOLDER = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parents[1] / "lessons"
DASHBOARD = "dashboard.ipynb"
