"""The folder that an export goes to. Only files that an export wrote are ever replaced."""

import shutil
from pathlib import Path

RECORD = ".ambushlab-site"  # the files that the export wrote, one a line
_PUBLISHING = {".git", "CNAME", ".DS_Store"}  # what a folder made ready for GitHub Pages holds


def check(folder: Path) -> None:
    """Refuse anything but a new folder, an empty one or an earlier export."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a new or empty folder.")
    if {path.name for path in folder.glob("*")} - _PUBLISHING and not (folder / RECORD).is_file():
        raise ValueError(f"{folder} holds files that Ambush Lab did not write. Name a new or empty folder.")


def fill(folder: Path, site: Path) -> None:
    """Copy the site in, in place of an earlier one. What the user added (.git, CNAME) stays."""
    check(folder)
    record = folder / RECORD
    present, new = _files(folder), _files(site)
    old = present & set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    if clashes := sorted(new & present - old):
        raise ValueError(f"{folder / clashes[0]} is in the way, and Ambush Lab did not write it. Move it.")

    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that an export that is cut short can be run again.
    record.write_text("\n".join(sorted(old | new)), "utf-8")
    for name in old:
        (folder / name).unlink()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    record.write_text("\n".join(sorted(new)), "utf-8")
    for emptied in sorted({parent for name in old for parent in Path(name).parents}, reverse=True):
        if not any((folder / emptied).iterdir()):
            (folder / emptied).rmdir()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
