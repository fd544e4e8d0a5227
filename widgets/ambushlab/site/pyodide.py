"""Python for the browser: Pyodide, and the packages that it loads, cut down to what runs."""

import json
import re
import shutil
import tarfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ambushlab.site import bytecode
from ambushlab.site.downloads import release, sha256

_PACKAGE = Path(__file__).resolve().parents[1]
_STDLIB = "python_stdlib.zip"
_RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STDLIB]
_LOCK = "pyodide-lock.json"
_NOT_FOR_PYTHON = {"pyodide", "jupyterlab-widgets", "jupyterlite-pyodide-kernel"}

UNUSED = re.compile(
    r"""
    /tests/ | /__pycache__/ | \.data/ | \.(pyi|pxd|h|c|a|map)$
    | ^anywidget/(nb|lab)extension/
    | ^numpy/(f2py|random)/
    | ^pygments/lexers/(?!__init__|_mapping|python\.py)
    | ^ambushlab/(server/|site/|cli\.py|__main__\.py)
    """,
    re.VERBOSE,
)


def build(
    files: Mapping[str, Path], kernel_wheels: Iterable[Path], app: Path, say: Callable[[str], None]
) -> list[str]:
    """Fill `app/python`, and give the names of the packages that the kernel should load."""
    folder = app / "python"
    folder.mkdir()
    with tarfile.open(files["pyodide"]) as archive:
        runtime = {
            Path(item.name).name: file.read() for item in archive if (file := archive.extractfile(item))
        }
    for name in _RUNTIME:
        (folder / name).write_bytes(runtime[name])
    shutil.copyfile(_PACKAGE / "site/template/start.mjs", folder / "start.mjs")

    wheels = [path for package, path in files.items() if package not in _NOT_FOR_PYTHON]
    packages = {release(wheel.name): _unzipped(wheel) for wheel in [*wheels, *kernel_wheels]}
    packages["ambushlab", "0"] = _own_files()
    # The kernel insists on a package of this name, 5 MB that only tab completion would import.
    packages["jedi", "0"] = {}

    def pack_all(compiled: Mapping[str, bytes]) -> None:
        entries = {
            package: _pack(package, version, bytecode.in_place_of_source(_used(contents), compiled), folder)
            for (package, version), contents in packages.items()
        }
        lock = {"info": json.loads(runtime[_LOCK])["info"], "packages": entries}
        (folder / _LOCK).write_text(json.dumps(lock))

    pack_all({})
    try:
        compiled = bytecode.compile_imported(folder)
    except OSError as error:
        say(f"      The site will work, but start more slowly: its Python was not compiled. {error}")
    else:
        pack_all(compiled)
        _zip(bytecode.in_place_of_source(_unzipped(folder / _STDLIB), compiled), folder / _STDLIB)
    return [package for package, _ in packages]


def _unzipped(wheel: Path) -> dict[str, bytes]:
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _own_files() -> dict[str, bytes]:
    paths = filter(Path.is_file, sorted(_PACKAGE.rglob("*")))
    return {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _used(contents: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in contents.items() if not UNUSED.search(name)}


def _zip(contents: Mapping[str, bytes], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            # A ZipInfo has a fixed date, so the same files always make the same archive.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _pack(package: str, version: str, contents: Mapping[str, bytes], folder: Path) -> dict[str, object]:
    """Write a package's archive, and give its entry in Pyodide's lock file."""
    path = folder / f"{package}-{version}.zip"
    _zip(contents, path)
    return {
        "name": package,
        "version": version,
        "file_name": path.name,
        "sha256": sha256(path),
        "package_type": "package",
        "install_dir": "site",
        "depends": [],
        "imports": [],
    }
