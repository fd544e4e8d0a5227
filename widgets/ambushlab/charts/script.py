"""plotly.js, which the plotly package ships, so nothing need be vendored."""

from importlib.resources import files
from pathlib import Path


def plotly_js() -> Path:
    """Looked up on demand: it imports plotly, which a visitor's kernel does without."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))
