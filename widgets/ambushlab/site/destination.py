"""The folder that an export goes to. Only files that an export wrote are ever replaced."""

import shutil
from pathlib import Path

RECORD = ".ambushlab-site"  # the files that the export wrote, one a line
_PUBLISHING = {".git", "CNAME", ".DS_Store"}  # what a folder made ready for GitHub Pages holds


def check(folder: Path) -> None:
    """Refuse anything but a new folder, an empty one or an earlier export."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a new or empty folder.")
    is_empty = all(path.name in _PUBLISHING for path in folder.glob("*"))
    is_earlier_export = (folder / RECORD).is_file()
    if not (is_empty or is_earlier_export):
        raise ValueError(f"{folder} holds files that Ambush Lab did not write. Name a new or empty folder.")


def fill(folder: Path, site: Path) -> None:
    """Copy the site in, in place of an earlier one. What the user added (.git, CNAME) stays."""
    check(folder)
    record = folder / RECORD
    present = _files(folder)
    new = _files(site)
    recorded = record.read_text("utf-8").splitlines() if record.exists() else []
    old = present.intersection(recorded)
    users_own = present - old
    clashes = sorted(new & users_own)
    if clashes:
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
    _remove_emptied_folders(folder, old)


def _remove_emptied_folders(folder: Path, removed_files: set[str]) -> None:
    parents = {folder / parent for name in removed_files for parent in Path(name).parents}
    for parent in sorted(parents, reverse=True):  # a folder comes before the one that holds it
        if not any(parent.iterdir()):
            parent.rmdir()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
