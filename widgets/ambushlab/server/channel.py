"""What may pass between a visitor's page and its kernel: widget traffic, and nothing else."""

import json
from typing import Any, ClassVar
from weakref import WeakSet

from jupyter_client.session import DELIM
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

# Room for an upload of 100 kB however it is encoded, and for a larger one to be refused politely.
MAX_MESSAGE_BYTES = 1_000_000
MAX_PARTS = 100  # of one message

PROTOCOL = "v1.kernel.websocket.jupyter.org"
ALLOWED_FROM_PAGE = {"kernel_info_request", "comm_info_request", "comm_open", "comm_msg", "comm_close"}
# These carry source code and the server's paths.
HIDDEN_FROM_PAGE = {"execute_input", "error", "stream"}


def is_widget_traffic(message: bytes) -> bool:
    """Whether a websocket message is one that a page of widgets has reason to send."""
    try:
        channel, parts = deserialize_msg_from_ws_v1(message)  # type: ignore[no-untyped-call]
        header, _parent, _metadata, content, *_buffers = parts
        kind = json.loads(header)["msg_type"]
        # The other comm target, "jupyter.widget", builds any widget that the sender names.
        if kind == "comm_open" and json.loads(content)["target_name"] != "jupyter.widget.control":
            return False
        return channel == "shell" and kind in ALLOWED_FROM_PAGE
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


class WidgetChannel(ZMQChannelsWebsocketConnection):
    """Narrows Voila's own filter, which passes shutdown requests, any channel and any comm target."""

    websockets: ClassVar[WeakSet[Any]] = WeakSet()

    @classmethod
    def close_websockets(cls) -> None:
        """Close every page's websocket. One that is still opening ignores being cancelled."""
        for websocket in list(cls.websockets):
            websocket.close()

    async def prepare(self) -> None:
        self.websockets.add(self.websocket_handler)
        await super().prepare()  # type: ignore[no-untyped-call]

    def connect(self) -> Any:
        # A step is several small messages. Held back to be sent together, they would wait 40 ms in a drag.
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        if self.subprotocol != PROTOCOL or not isinstance(incoming_msg, bytes):
            return
        # Jupyter trusts the count of parts in the first eight bytes, and would loop over any number.
        part_count = int.from_bytes(incoming_msg[:8], "little")
        if part_count < MAX_PARTS and is_widget_traffic(incoming_msg):
            super().handle_incoming_message(incoming_msg)  # type: ignore[arg-type]

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        parts = outgoing_msg[outgoing_msg.index(DELIM) + 1 :]
        _signature, header, _parent, _metadata, content, *_buffers = parts
        kind = json.loads(header)["msg_type"]
        if kind == "error":
            self.log.error("\n".join(json.loads(content)["traceback"]))
        if kind not in HIDDEN_FROM_PAGE:
            super().handle_outgoing_message(stream, outgoing_msg)
