"""The files that an export downloads: pinned by hash, fetched by pip and npm, and kept for next time."""

import hashlib
import shutil
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ambushlab.site import tools

CACHE = user_cache_path("ambushlab", appauthor=False)

_BROWSER_PYTHON = "3.14"  # the one inside the pinned Pyodide


def pins() -> dict[str, str]:
    """Each file's name and SHA-256."""
    lines = Path(__file__).with_name("pins.sha256").read_text("utf-8").splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


def release(file_name: str) -> tuple[str, str]:
    """The package and version in a wheel's or an npm archive's name."""
    package, version, *_ = file_name.removesuffix(".tgz").split("-")
    return package.replace("_", "-"), version


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def fetch(pinned: Mapping[str, str], cache: Path, say: Callable[[str], None]) -> dict[str, Path]:
    """Each package's file in the cache, downloaded if it is missing or damaged."""
    cache.mkdir(parents=True, exist_ok=True)
    missing = [name for name, digest in pinned.items() if not _matches(cache / name, digest)]
    # npm's archive comes first: without npm, the rest would be fetched for nothing.
    missing.sort(key=lambda name: name.endswith(".whl"))
    for count, name in enumerate(missing, start=1):
        say(f"      downloading {name} ({count} of {len(missing)})")
        _download(name, digest=pinned[name], cache=cache)
    return {release(name)[0]: cache / name for name in pinned}


def _download(name: str, *, digest: str, cache: Path) -> None:
    """The file reaches the cache only once its hash has been checked."""
    command = _pip_command(name) if name.endswith(".whl") else _npm_command(name, cache)
    with TemporaryDirectory(dir=cache) as scratch:
        tools.run(command, Path(scratch), failure=f"Could not download {name}.")
        downloaded = Path(scratch, name)
        if not _matches(downloaded, digest):
            raise OSError(f"The download of {name} does not have its pinned SHA-256, so it was not used.")
        downloaded.replace(cache / name)


def _matches(path: Path, digest: str) -> bool:
    return path.is_file() and sha256(path) == digest


def _pip_command(name: str) -> list[str]:
    package, version = release(name)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    platform = Path(name).stem.split("-")[-1]
    return [*pip, f"--python-version={_BROWSER_PYTHON}", f"--platform={platform}", f"{package}=={version}"]


def _npm_command(name: str, cache: Path) -> list[str]:
    """Pyodide's makers publish the runtime on npm, but not on PyPI."""
    package, version = release(name)
    npm = shutil.which("npm")
    if not npm:
        raise OSError(
            f"The first export needs npm, to download {name}. Install Node.js, which includes it, "
            f"or run `npm pack {package}@{version}` on another machine and put the file in {cache}."
        )
    return [npm, "pack", "--ignore-scripts", "--loglevel=error", f"{package}@{version}"]
