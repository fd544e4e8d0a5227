import csv
import io
import json
import signal
import subprocess
import sys

import pytest

import ambushlab as lab
from ambushlab import cli, settings
from tests.rules.scenes import flat
from tests.widgets import CASES


def run(capsys, *arguments):
    cli.main([str(each) for each in arguments])
    return capsys.readouterr().out


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_json_is_the_reference_answer(capsys, path):
    expected = json.loads(path.with_suffix(".json").read_text())
    printed = json.loads(run(capsys, "odds", path, "--json"))
    figures, wanted = flat(printed["variants"]), flat(expected["variants"])
    assert {path: figures.get(path) for path in wanted} == pytest.approx(wanted, abs=1e-9)


def test_the_table_has_the_answer_every_variant_and_the_stakes(capsys):
    assert "all four goblins act before anyone in the party 39%" in run(
        capsys, "odds", CASES / "goblins.toml"
    )
    table = run(capsys, "odds", CASES / "stakes-house-rules.toml")
    assert table.count("Earned ambush  ") == 2
    assert "Who falls before acting" in table


def test_past_twenty_ambushers_the_rest_comes_with_a_message(capsys, tmp_path):
    path = tmp_path / "horde.toml"
    path.write_text('[[ambushers]]\nmonster = "Goblin"\ncount = 21\n[[defenders]]\nmonster = "Guard"')
    report = json.loads(run(capsys, "odds", path, "--json"))
    assert "dropped" not in report["variants"]["none"]["creatures"][-1]
    for text in report["note"], run(capsys, "odds", path), run(capsys, "odds", path, "--format", "csv"):
        assert "up to 20 ambushers" in text


@pytest.mark.parametrize("repository", ["", "https://example.org/gm/lab"])
def test_a_printed_link_gives_the_files_odds(capsys, monkeypatch, repository):
    monkeypatch.setattr(settings, "REPOSITORY", repository)
    monkeypatch.setattr("ambushlab.formats.binder._remote", lambda: "")
    path = CASES / "stakes-house-rules.toml"
    cli.main(["link", str(path)])
    link, advice = capsys.readouterr()
    assert link.startswith("https://mybinder.org/" if repository else "http://localhost:8866/?scene=1")
    assert ("works only on a computer" in advice) == (not repository)
    assert run(capsys, "odds", link, "--json") == run(capsys, "odds", path, "--json")


def test_each_format(capsys):
    link = "/?stealth=9&variant=nutshell"
    assert "| D&D 2014 |" in run(capsys, "odds", link, "--format", "markdown")
    assert "[td]D&D 2014[/td]" in run(capsys, "odds", link, "--format", "bbcode")
    assert "• D&D 2014: " in run(capsys, "odds", link, "--format", "short")
    sheet = run(capsys, "odds", link, "--format", "csv")
    assert sheet[0] == "\ufeff"
    assert next(csv.DictReader(io.StringIO(sheet[1:])))["variant"] == "none"


def test_what_a_link_cannot_set_is_named(capsys):
    cli.main(["odds", "/?stealth=9&initiative=9"])
    assert "ignored: 'initiative'" in capsys.readouterr().err


@pytest.mark.slow
def test_ctrl_c_ends_a_command_without_a_traceback(capsys, monkeypatch, tmp_path):
    pytest.importorskip("jupyterlite_core", reason="needs the `site` extra")
    monkeypatch.setattr("ambushlab.site.downloads.fetch", lambda *_, **__: signal.raise_signal(signal.SIGINT))
    with pytest.raises(SystemExit, match="130"):
        cli.main(["export", str(tmp_path / "site")])
    assert (capsys.readouterr().err, list(tmp_path.iterdir())) == ("ambushlab: stopped.\n", [])


@pytest.mark.parametrize("command", [["odds"], ["link"], ["--no-browser"]])
def test_a_bad_file_is_one_message_and_no_traceback(tmp_path, command):
    path = tmp_path / "bad.toml"
    path.write_text('[[ambushers]]\nname = "Goblin"\nstelth = 6\n[[defenders]]\nname = "Guard"')
    done = subprocess.run([sys.executable, "-m", "ambushlab", *command, path], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    for part in str(path), "Goblin", "stelth", "Did you mean stealth?":
        assert part in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["odds", "nowhere.toml"], "nowhere.toml: No such file"),
        (["ods", "x"], "Did you mean odds"),
        (["odds", "/?party=0"], "party is 0"),
    ],
)
def test_other_mistakes_name_their_cause(arguments, said):
    with pytest.raises(SystemExit, match=said):
        cli.main(arguments)


def test_damage_that_is_missing_is_named_and_never_shown_as_nothing(capsys, tmp_path):
    path, guard = tmp_path / "scene.toml", '\n[[defenders]]\nmonster = "Guard"'
    path.write_text('[[ambushers]]\nname = "Ogre"' + guard)
    table = run(capsys, "odds", path)
    assert "No damage is given for Ogre" in table and "Who falls" not in table
    path.write_text('[[ambushers]]\nmonster = "Red Dragon Wyrmling"' + guard)
    for form in "table", "json", "csv", "short", "markdown", "bbcode":
        printed = run(capsys, "odds", path, "--format", form)
        assert "at least" in printed and "Fire Breath" in " ".join(printed.split())


def test_fight_prints_the_same_figures_as_python_with_their_margins(capsysbinary):
    path = CASES / "fights" / "fight-camp.toml"
    cli.main(["fight", str(path), "--json", "--tactics", "focus", "--fights", "700", "--seed", "5"])
    report = json.loads(capsysbinary.readouterr().out)
    expected = lab.fight(lab.load(path), "5e-2024", "focus", 700, 5)
    assert report["fights"] == 700 and list(report["variants"]) == list(lab.load(path).variants)
    assert report["variants"]["5e-2024"]["rounds"] == expected.rounds
    assert report["variants"]["5e-2024"]["margins"]["ambushers_win"] == expected.margin("ambushers_win")


def test_fight_shows_progress_beside_its_table(capsysbinary, monkeypatch):
    monkeypatch.setattr("ambushlab.cli._PATIENCE", -1)
    cli.main(["fight", str(CASES / "fights" / "fight-mirror.toml"), "--fights", "600"])
    out, err = (stream.decode() for stream in capsysbinary.readouterr())
    assert "no spells or healing" in out and "600 fights under each rule" in out and "Playing" not in out
    assert "Playing: 100%" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["fights/fight-mirror.toml", "--fights", "1000001"], "from 1 to 1,000,000"),
        (["fights/fight-mirror.toml", "--fights", "0"], "from 1 to 1,000,000"),
        (["goblins.toml"], "an attack for Goblin and Adventurer"),
        (["goblins.toml", "--json"], "hit_points. Give them for: Goblin, Adventurer"),
    ],
)
def test_fight_says_why_it_cannot_be_played(arguments, said):
    with pytest.raises(SystemExit, match=said):
        cli.main(["fight", str(CASES / arguments[0]), *arguments[1:]])
