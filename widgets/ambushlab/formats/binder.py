"""The durable link that launches this project on Binder."""

import json
import os
import re
import shutil
import subprocess
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from ambushlab import notebooks, settings

DASHBOARD = "lessons/dashboard.ipynb"


def on_binder() -> bool:
    return "BINDER_REQUEST" in os.environ or "BINDER_REPO_URL" in os.environ


def launcher() -> str | None:
    """From Binder's own environment, else the setting, else the git remote."""
    host = os.environ.get("BINDER_LAUNCH_HOST", "https://mybinder.org").rstrip("/")
    request = os.environ.get("BINDER_REQUEST") or _request(
        os.environ.get("BINDER_REPO_URL") or settings.REPOSITORY or _remote()
    )
    return f"{host}/{request}" if request else None


def launch_link(launcher: str, query: str, notebook: str = notebooks.DASHBOARD) -> str:
    # Binder keeps the query only if all of urlpath, with its ? and &, is percent-encoded.
    path = f"voila/render/lessons/{notebook}?{query}".removesuffix("?")
    return f"{launcher}?urlpath={quote(path, safe='')}"


def _request(repository: str) -> str | None:
    # Host and path alone: a remote's address can hold a password.
    parts = re.fullmatch(
        r"(?:(?:https?|ssh|git)://)?(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+)(?::\d+)?[:/](.+)", repository
    )
    if parts is None:
        return None
    host, path = parts[1], parts[2].partition("?")[0].strip("/").removesuffix(".git")
    if host == "github.com":
        return f"v2/gh/{path}/HEAD"
    return f"v2/git/{quote(f'https://{host}/{path}', safe='')}/HEAD"


@cache
def _remote() -> str:
    """Where this copy came from: the checkout that it runs in or was installed from, or a git URL."""
    source = json.loads(distribution("ambushlab").read_text("direct_url.json") or "{}")
    folders = [Path.cwd()]
    if "dir_info" in source:
        folders.append(Path(url2pathname(urlsplit(source["url"]).path)))
    for folder in folders:
        if (folder / DASHBOARD).exists() and (folder / ".git").exists() and shutil.which("git"):
            command = ["git", "-C", str(folder), "remote", "get-url", "origin"]
            return subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return str(source["url"]) if "vcs_info" in source else ""
