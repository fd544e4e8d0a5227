"""What a visitor can ask for over HTTP."""

import gzip
from importlib.resources import files

import pytest

from tests.server.visitor import fetch, kernel_of, leave, post


def page(url, path):
    status, _, body = fetch(url + path)
    assert status == 200
    leave(url, kernel_of(body))
    return body.decode()


def test_a_page_has_its_title_and_prose_but_no_source(url):
    html = page(url, "1-lesson.ipynb")
    assert "<title>The &#34;1-lesson&#34; &lt;page&gt; · Ambush Lab</title>" in html
    assert '<div class="al-prose"><p><a href="dashboard.ipynb?stealth=9">' in html
    assert "secret source" not in html


@pytest.mark.parametrize(
    "query", ["template=lab&theme=dark", "template=../x", "s=" + "a" * 20_000, "a=%00%ff"]
)
def test_no_query_changes_the_page(url, query):
    html = page(url, "?" + query)
    assert 'class="al-site"' in html
    assert "A heading" in html


def test_a_failed_cell_gives_a_plain_message(url):
    html = page(url, "2-broken.ipynb")
    assert "could not be built" in html
    assert "secret source" not in html


@pytest.mark.parametrize(
    "path",
    [
        *["api/kernels", "api/sessions", "api/contents", "api/kernelspecs", "api/terminals", "metrics"],
        *["tree", "voila/tree", "voila/api/contents", "voila/files/dashboard.ipynb", "files/dashboard.ipynb"],
        *["../dashboard.ipynb", "%2e%2e/pyproject.toml", "missing.ipynb", "*.ipynb", "ambushlab/"],
        *["ambushlab/../app.py", "ambushlab/extensions/anywidget/static/../package.json"],
    ],
)
def test_there_are_no_listings_and_no_files(url, path):
    status, _, body = fetch(url + path)
    assert status == 404
    assert b"No such page" in body


def test_only_a_page_starts_a_kernel(url):
    before = set(url.kernels())
    assert post(url + "api/kernels") == 405
    assert fetch(url, "HEAD")[0] == 200
    assert set(url.kernels()) <= before


def test_plotly_is_the_installed_one_compressed_and_sent_once(url):
    address = url + "ambushlab/plotly.min.js"
    installed = (files("plotly") / "package_data/plotly.min.js").read_bytes()
    _, headers, body = fetch(address, Accept_Encoding="gzip")
    assert gzip.decompress(body) == installed == fetch(address)[2]
    status, _, body = fetch(address, If_None_Match=headers["Etag"])
    assert (status, body) == (304, b"")
