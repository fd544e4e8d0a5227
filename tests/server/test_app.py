import socket
from types import SimpleNamespace

import pytest

from ambushlab.server import machine, serve
from tests.server.visitor import fetch, small_server


def test_it_listens_on_loopback_alone(url):
    listening = [c.laddr.ip for c in url.process.net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(OSError, match=f"Port {port} is already in use"):
            serve(port=port)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"host": "two..dots"}, "Cannot listen on 'two..dots'"),
        ({"host": ""}, "The host is empty"),
        ({"port": 70_000}, "70000 is not a port"),
    ],
)
def test_a_bad_address_is_explained(options, message):
    with pytest.raises(OSError, match=message):
        serve(**options)


def test_the_printed_address_is_one_that_a_phone_can_find(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.5", "unplugged": "10.0.0.2"}
    assigned = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: assigned)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    assert machine.addresses("0.0.0.0", 8866) == ["http://192.168.1.5:8866/", "http://172.17.0.1:8866/"]


def test_it_runs_on_a_selector_loop_whatever_the_platforms_default():
    no_default = "import asyncio; asyncio.DefaultEventLoopPolicy._loop_factory = asyncio.BaseEventLoop;"
    with small_server(run_first=no_default) as url:
        assert fetch(url + "missing")[0] == 404
