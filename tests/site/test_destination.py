import pytest

from ambushlab.site import destination, export


def folder_of(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != destination.RECORD]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_someone_elses_folder_is_refused_before_any_work(tmp_path, capsys):
    folder_of(tmp_path, {"index.html": "my blog"})
    with pytest.raises(ValueError, match="holds files that Ambush Lab did not write"):
        export(tmp_path)
    assert contents(tmp_path) == {"index.html": "my blog"}
    assert capsys.readouterr().out == ""


def test_a_file_is_refused(tmp_path):
    with pytest.raises(ValueError, match="is a file"):
        export(folder_of(tmp_path, {"notes": "keep"}) / "notes")


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("ambushlab.site.find_spec", lambda name: None)
    with pytest.raises(ValueError, match=r"pip install \"\.\[site\]\""):
        export(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_second_export_replaces_the_first_and_keeps_what_the_user_added(tmp_path):
    folder = tmp_path / "new/site"
    destination.fill(folder, folder_of(tmp_path / "first", {"index.html": "1", "python/old.zip": "1"}))
    added = {"CNAME": "mine", ".git/HEAD": "mine", "python/notes.txt": "mine"}
    folder_of(folder, added)
    second = {"index.html": "2", "python/new.zip": "2"}
    destination.fill(folder, folder_of(tmp_path / "second", second))
    assert contents(folder) == second | added


def test_a_users_file_in_the_way_stops_the_export(tmp_path):
    folder = tmp_path / "site"
    destination.fill(folder, folder_of(tmp_path / "first", {"index.html": "1"}))
    folder_of(folder, {"about.html": "mine"})
    with pytest.raises(ValueError, match="about.html is in the way"):
        destination.fill(folder, folder_of(tmp_path / "second", {"index.html": "2", "about.html": "2"}))
    assert contents(folder) == {"index.html": "1", "about.html": "mine"}


def test_the_record_cannot_name_a_file_outside_the_folder(tmp_path):
    folder_of(tmp_path, {"diary.txt": "mine", f"site/{destination.RECORD}": "../diary.txt"})
    destination.fill(tmp_path / "site", folder_of(tmp_path / "built", {"index.html": "1"}))
    assert (tmp_path / "diary.txt").read_text() == "mine"


def test_a_folder_made_ready_for_publishing_counts_as_empty(tmp_path):
    site = tmp_path / "site"
    folder = tmp_path / "pages"
    (folder / ".git").mkdir(parents=True)
    site.mkdir()
    (site / "index.html").write_text("new")
    destination.fill(folder, site)
    assert {path.name for path in folder.iterdir()} == {".git", "index.html", destination.RECORD}
