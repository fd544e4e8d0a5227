"""Where the shipped notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; an editable checkout keeps them at its top.
FOLDER = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parents[1] / "lessons"
DASHBOARD = "dashboard.ipynb"
WORKSHOP = "workshop.ipynb"  # its code is the point, so it is for JupyterLab and is never a page


def pages() -> list[Path]:
    return [path for path in sorted(FOLDER.glob("*.ipynb")) if path.name != WORKSHOP]
