"""A visitor can move widgets, and do nothing else to a kernel."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ambushlab.server.channel import MAX_MESSAGE_BYTES
from tests.server.visitor import arrive, leave, line, message, small_server

REQUESTS = """
    execute_request complete_request inspect_request history_request is_complete_request connect_request
    debug_request interrupt_request shutdown_request usage_request input_reply apply_request abort_request
    clear_request create_subshell_request delete_subshell_request list_subshell_request
"""


@pytest.fixture(scope="module")
def kernel(url):
    kernel = arrive(url)
    yield kernel
    leave(url, kernel)


def test_a_visitor_moves_their_own_slider_and_nobody_elses(url, kernel):
    other = arrive(url)
    with line(url, kernel) as mine, line(url, other) as theirs:
        mine.set(mine.find("IntSliderModel").id, 7)
        assert mine.find("IntSliderModel").state["value"] == 7
        assert theirs.find("IntSliderModel").state["value"] == 0
    leave(url, other)


@pytest.mark.parametrize("channel", ["shell", "control", "stdin", "iopub"])
def test_no_other_request_reaches_the_kernel(url, kernel, channel, tmp_path):
    proof = tmp_path / "ran"
    content = {"code": f"open({str(proof)!r}, 'w')", "silent": False, "cursor_pos": 0, "restart": False}
    kinds = REQUESTS.split()
    if channel != "shell":
        kinds += ["kernel_info_request", "comm_msg"]
    with line(url, kernel) as visitor:
        sent = {visitor.send(kind, content, channel=channel) for kind in kinds}
        visitor.settle()
    assert not sent & {parent for _, parent, _ in visitor.heard}
    assert not proof.exists()


def test_the_older_protocol_is_no_way_round(url, kernel):
    with line(url, kernel) as listener, line(url, kernel, subprotocols=None) as visitor:
        sent = message("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {}})
        visitor.socket.send(json.dumps(sent | {"channel": "shell"}))
        visitor.socket.ping().wait()
        listener.settle()
    assert sent["header"]["msg_id"] not in {parent for _, parent, _ in listener.heard}


def test_a_visitor_cannot_build_widgets(url, kernel):
    with line(url, kernel) as visitor:
        before = visitor.widgets()
        state = visitor.find("LabelModel").state
        visitor.send(
            "comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": state}}
        )
        assert visitor.widgets().keys() == before.keys()


def test_tracebacks_go_to_the_host_and_not_the_visitor(capfd):
    with small_server() as url, line(url, arrive(url)) as visitor:
        arrive(url, "2-broken.ipynb")
        visitor.set(visitor.find("IntSliderModel").id, 13)
        visitor.settle()
    assert "ZeroDivision" not in str(visitor.heard)
    terminal = capfd.readouterr().err
    assert "ZeroDivision" in terminal
    assert "secret source" in terminal


def test_garbage_is_ignored(url, kernel):
    with line(url, kernel) as visitor:
        for garbage in ["text", b"", b"\xff" * 64, b"\x03" + bytes(63)]:
            visitor.socket.send(garbage)
        assert visitor.widgets()


def test_an_upload_fits_and_a_flood_does_not(url, kernel):
    with line(url, kernel) as visitor:
        label = visitor.find("LabelModel").id
        visitor.set(label, "é" * 100_000)
        assert len(visitor.widgets()[label]["value"]) == 100_000
        with pytest.raises(ConnectionClosed, match="too big"):
            visitor.set(label, "x" * MAX_MESSAGE_BYTES)


def test_another_site_cannot_open_the_websocket(url, kernel):
    with pytest.raises(InvalidStatus, match="403"), line(url, kernel, origin="http://elsewhere.example"):
        pass
