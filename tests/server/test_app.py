import socket

import pytest

from ambushlab.server import serve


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
