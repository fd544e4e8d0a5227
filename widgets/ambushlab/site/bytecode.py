"""Compiles, at export, the modules that a page imports. Every visit would otherwise compile them again."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ambushlab.site import tools

_TEMPLATE = Path(__file__).resolve().with_name("template")


def compile_imported(runtime: Path) -> dict[str, bytes]:
    """Each module's bytecode, under its source's name in its archive. Raises OSError without Node.js.

    Bytecode suits one version of Python, so the site's own Pyodide makes it.
    """
    node = shutil.which("node")
    if not node:
        raise OSError("Node.js was not found.")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        command = [node, _TEMPLATE / "compile.mjs", runtime.resolve(), _TEMPLATE / "compile.ipy"]
        tools.run(list(map(str, command)), folder, "Node.js could not run Pyodide.")
        return {path.relative_to(folder).as_posix()[:-1]: path.read_bytes() for path in folder.rglob("*.pyc")}


def in_place_of_source(contents: Mapping[str, bytes], compiled: Mapping[str, bytes]) -> dict[str, bytes]:
    """Bytecode is the larger, so its source is left out, and a module that no page imports stays source."""
    return {
        f"{name}c" if name in compiled else name: compiled.get(name, old) for name, old in contents.items()
    }
