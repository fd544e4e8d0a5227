"""The manual's examples run, its links lead somewhere, and its tables are complete."""

import re
import shlex
from pathlib import Path

import pytest
from attrs import fields_dict

from ambushlab import cli
from ambushlab.formats import link, scenario_file
from ambushlab.model.creature import Creature
from ambushlab.model.games import GAMES
from ambushlab.model.house_rule import HouseRule
from ambushlab.model.scenario import Rulings
from ambushlab.model.variants import VARIANTS
from ambushlab.panels.kit.browser import asset

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
}


def examples(language):
    return [code for text in PAGES.values() for code in re.findall(f"```{language}\n(.*?)```", text, re.S)]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("code", examples("python"), ids=lambda code: code[:30])
def test_python(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("text", examples("toml"), ids=lambda text: text[:15])
def test_scenario_files(text):
    assert scenario_file.loads(text.encode()).scenario.ambushers


@pytest.mark.parametrize("typed", examples("link"))
def test_scene_links(typed):
    assert f"/?{link.to_query(link.from_link(typed))}" == typed.strip()


@pytest.mark.parametrize("line", re.findall("^ambushlab (.*)", "".join(examples("sh")), re.M))
def test_commands(line, capsys, monkeypatch):
    # Serving and exporting have tests of their own; here their arguments must be understood.
    monkeypatch.setattr("ambushlab.server.serve", lambda **options: print(options))
    monkeypatch.setattr("ambushlab.site.export", print)
    cli.main(shlex.split(line, comments=True))
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_between_pages(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or page.relative_to(ROOT).as_posix() in PAGES[ROOT / "README.md"]


def test_every_key_and_variant_is_in_the_manual():
    keys = [*fields_dict(Creature), *fields_dict(Rulings), *fields_dict(HouseRule)]
    assert [key for key in keys if key not in PAGES[ROOT / "docs/formats.md"]] == []
    assert re.findall(r"^\| `([a-z0-9-]*)`", PAGES[ROOT / "docs/rules.md"], re.M) == [*VARIANTS, *GAMES]


def test_the_pages_credits_hold_the_notice_word_for_word():
    assert (ROOT / "NOTICE").read_text(encoding="utf-8") in asset("credits.txt")
