import pytest

from tests.server.visitor import small_server


@pytest.fixture(scope="session")
def url():
    with small_server() as url:
        yield url
