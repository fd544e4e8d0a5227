"""The published site's place among the links that Share can give."""

import pytest

from ambushlab import settings
from ambushlab.formats.link import from_link, from_query
from ambushlab.formats.sharing import PageAddress, shared

SITE = "https://example.org/lab/"
SCENE = from_query("stealth=9&variant=nutshell")


@pytest.fixture(autouse=True)
def published(monkeypatch):
    for name in "AMBUSHLAB_SITE", "AMBUSHLAB_ADDRESS", "BINDER_REQUEST", "BINDER_REPO_URL":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(settings, "SITE", SITE)
    monkeypatch.setattr(settings, "REPOSITORY", "https://github.com/owner/name")


def address(*place):
    link = shared(SCENE, PageAddress(*place)).link
    assert from_link(link) == SCENE
    return link.partition("?")[0]


def test_the_site_comes_before_binder_at_home_on_the_command_line_and_on_binder(monkeypatch):
    assert address("http://localhost:8866/") == address() == SITE
    assert shared(SCENE, PageAddress()).public
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/name/HEAD")
    assert address("https://hub.example.org/user/x/") == SITE


def test_a_club_and_another_copy_of_the_site_share_their_own_address(monkeypatch):
    assert address("https://copy.example.org/", True) == "https://copy.example.org/"
    monkeypatch.setenv("AMBUSHLAB_ADDRESS", "http://192.168.1.5:8866/")
    assert address("http://localhost:8866/") == "http://192.168.1.5:8866/"


@pytest.mark.parametrize("typed", [SITE[:-1], f" {SITE}\n", f"{SITE}?link=2&stealth=1&end", f"{SITE}#top"])
def test_the_address_may_be_pasted_as_it_comes(monkeypatch, typed):
    monkeypatch.setattr(settings, "SITE", typed)
    assert address() == SITE


@pytest.mark.parametrize("typed", ["", "example.org/lab", "https://", "https://me:secret@example.org/"])
def test_without_a_usable_address_none_is_guessed_from_the_repository(monkeypatch, typed):
    monkeypatch.setattr(settings, "SITE", typed)
    assert address().endswith("/v2/gh/owner/name/HEAD")


def test_the_environment_replaces_the_setting_or_turns_it_off(monkeypatch):
    monkeypatch.setenv("AMBUSHLAB_SITE", "https://example.org/other/dashboard.html")
    assert address() == "https://example.org/other/dashboard.html"
    monkeypatch.setenv("AMBUSHLAB_SITE", "")
    assert address().endswith("/v2/gh/owner/name/HEAD")
