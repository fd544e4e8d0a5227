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

# Packages' files by name, for each package's name and version.
Packages = Mapping[tuple[str, str], Mapping[str, bytes]]

# The files that no page needs.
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
    files: Mapping[str, Path], app: Path, *, kernel_wheels: Iterable[Path], say: Callable[[str], None]
) -> list[str]:
    """Fill `app/python`, and give the names of the packages that the kernel should load."""
    folder = app / "python"
    folder.mkdir()
    runtime = _untarred(files["pyodide"])
    for name in _RUNTIME:
        (folder / name).write_bytes(runtime[name])
    shutil.copyfile(_PACKAGE / "site/template/start.mjs", folder / "start.mjs")

    wheels = [path for package, path in files.items() if package not in _NOT_FOR_PYTHON]
    packages = {release(wheel.name): _unzipped(wheel) for wheel in [*wheels, *kernel_wheels]}
    packages["ambushlab", "0"] = _own_files()
    # The kernel insists on a package of this name, 5 MB that only tab completion would import.
    packages["jedi", "0"] = {}

    lock_info = json.loads(runtime[_LOCK])["info"]
    # The packages go in as source first, because Pyodide must import them to compile them.
    _write_packages(packages, folder, compiled={}, lock_info=lock_info)
    try:
        compiled = bytecode.compile_imported(folder)
    except OSError as error:
        say(f"      The site will work, but start more slowly: its Python was not compiled. {error}")
    else:
        _write_packages(packages, folder, compiled=compiled, lock_info=lock_info)
        stdlib = folder / _STDLIB
        _zip(bytecode.in_place_of_source(_unzipped(stdlib), compiled), stdlib)
    return [package for package, _version in packages]


def _write_packages(
    packages: Packages, folder: Path, *, compiled: Mapping[str, bytes], lock_info: object
) -> None:
    """Write each package's archive, and the lock file that lists them for Pyodide."""
    entries = {}
    for (package, version), contents in packages.items():
        archive = folder / f"{package}-{version}.zip"
        _zip(bytecode.in_place_of_source(_used(contents), compiled), archive)
        entries[package] = {
            "name": package,
            "version": version,
            "file_name": archive.name,
            "sha256": sha256(archive),
            "package_type": "package",
            "install_dir": "site",
            "depends": [],
            "imports": [],
        }
    (folder / _LOCK).write_text(json.dumps({"info": lock_info, "packages": entries}))


def _untarred(path: Path) -> dict[str, bytes]:
    """The archive's files, by their names without any folder."""
    contents = {}
    with tarfile.open(path) as archive:
        for member in archive:
            file = archive.extractfile(member)
            if file:
                contents[Path(member.name).name] = file.read()
    return contents


def _unzipped(wheel: Path) -> dict[str, bytes]:
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _own_files() -> dict[str, bytes]:
    paths = [path for path in sorted(_PACKAGE.rglob("*")) if path.is_file()]
    return {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _used(contents: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in contents.items() if not UNUSED.search(name)}


def _zip(contents: Mapping[str, bytes], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            # A ZipInfo has a fixed date, so the same files always make the same archive.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
