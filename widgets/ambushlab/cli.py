"""The command line: serve the dashboard, print odds or a link, or export a static site."""

import argparse
import re
import sys
from importlib.metadata import version
from pathlib import Path

from ambushlab.formats import binder, figures, link, posts, scenario_file
from ambushlab.rules.checks import ScenarioError, suggestion
from ambushlab.rules.scene import Scene

_LINK = r"https?:|[^?]*\?.*="
_SCENE_HELP = "a scenario file, or a link to a scene (which is read, never fetched)"


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    commands = {"odds": _odds, "link": _link, "export": _export}
    try:
        if arguments and arguments[0] in commands:
            commands[arguments[0]](arguments[1:])
        elif arguments and not Path(arguments[0]).exists() and (hint := suggestion(arguments[0], commands)):
            raise ScenarioError(f"{arguments[0]} is neither a command nor a file.{hint}")
        else:
            _serve(arguments)
    except (ValueError, OSError) as error:
        sys.exit(f"ambushlab: {error}")


def _serve(arguments: list[str]) -> None:
    from ambushlab import server  # Voila takes a second to import

    parser = argparse.ArgumentParser(
        "ambushlab",
        description="Serve the Ambush Lab dashboard and course.",
        epilog="Other commands, each with its own --help: ambushlab odds, ambushlab link, ambushlab export.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="a scenario file to open on")
    parser.add_argument("--port", type=int, help="default: the first free one from 8866")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--host",
        nargs="?",
        const="0.0.0.0",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="let other machines visit, on this address or on all of them (default: this machine only)",
    )
    parser.add_argument(
        "--max-visitors", type=int, default=server.MAX_VISITORS, metavar="N", help="default: %(default)s"
    )
    parser.add_argument("--version", action="version", version=version("ambushlab"))
    options = parser.parse_args(arguments)
    if options.max_visitors < 1:
        parser.error("--max-visitors must be 1 or more")
    if options.port is not None and not 1 <= options.port <= 65535:
        parser.error("--port must be from 1 to 65535")
    if options.file and re.match(_LINK, str(options.file)):
        raise ScenarioError("That is a link. Open it in a browser, or give it to `ambushlab odds`.")
    if options.file:
        scenario_file.load(options.file)
    server.serve(
        host=options.host,
        port=options.port,
        open_browser=not options.no_browser,
        scenario_file=options.file,
        max_visitors=options.max_visitors,
    )


def _odds(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("ambushlab odds", description="Print every variant's exact odds.")
    parser.add_argument("scene", metavar="FILE|LINK", help=_SCENE_HELP)
    parser.add_argument("--format", choices=["table", "json", "csv", "markdown", "bbcode"], default="table")
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="as --format json")
    options = parser.parse_args(arguments)
    scene = _scene(options.scene)
    writers = {
        "table": lambda: posts.as_text(scene),
        "json": lambda: figures.as_json(scene.scenario),
        "csv": lambda: figures.as_csv(scene.scenario),
        "markdown": lambda: posts.as_markdown(scene, _address(scene)),
        "bbcode": lambda: posts.as_bbcode(scene, _address(scene)),
    }
    sys.stdout.buffer.write(writers[options.format]().encode())  # UTF-8, even piped on Windows


def _link(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("ambushlab link", description="Print a link that opens a scene.")
    parser.add_argument("scene", metavar="FILE|LINK", help=_SCENE_HELP)
    print(_address(_scene(parser.parse_args(arguments).scene)))


def _export(arguments: list[str]) -> None:
    from ambushlab import site

    parser = argparse.ArgumentParser("ambushlab export", description="Write a site that needs no server.")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier export")
    site.export(parser.parse_args(arguments).folder)


def _scene(given: str) -> Scene:
    return link.from_link(given) if re.match(_LINK, given) else Scene(scenario_file.load(given))


def _address(scene: Scene) -> str:
    query = link.to_query(scene)
    if launcher := binder.launcher():
        return binder.launch_link(launcher, query)
    print(f"This link works only where ambushlab is running. {binder.HOW_TO_SET}", file=sys.stderr)
    return f"{link.LOCAL}?{query}"
