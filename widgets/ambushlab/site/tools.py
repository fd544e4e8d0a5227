"""Running the other programs that an export needs."""

import subprocess
from collections.abc import Sequence
from pathlib import Path


def run(command: Sequence[str], folder: Path, *, failure: str) -> None:
    """Run quietly in the folder. On an error, raise OSError with `failure` and the end of the output."""
    result = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if result.returncode:
        last_lines = result.stdout.strip().splitlines()[-6:]
        raise OSError("\n  ".join([failure, *last_lines]))
