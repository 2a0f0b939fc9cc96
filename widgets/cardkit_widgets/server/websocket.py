"""The socket between a page and its kernel, in either of Jupyter's two protocols.

A page asks for the newer one, v1. After a failed attempt it reconnects in the older one.
"""

from __future__ import annotations

from typing import Any

from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """A binary message starts with the number of its parts, which Jupyter and Voilà both trust.

    Given a wrong one, they fill the server's memory with a list of that length.
    """

    def write_message(self, message: Any, binary: bool = False) -> Any:
        if not self.ws_connection:  # closed, with messages still on their way
            return None
        if self.selected_subprotocol:
            return super().write_message(message, binary)
        return KernelWebsocketHandler.write_message(self, message, binary)  # Voilà assumes v1

    def on_message(self, message: str | bytes) -> None:
        if not self.ws_connection:
            return
        if not self._is_whole(message):
            self.close(1007, "Malformed message")
        elif self.admits(message):
            super().on_message(message)

    def admits(self, message: str | bytes) -> bool:
        """Whether to pass this on to the kernel."""
        return True

    def _is_whole(self, message: str | bytes) -> bool:
        if isinstance(message, str):
            return not self.selected_subprotocol
        if self.selected_subprotocol:
            return 0 < int.from_bytes(message[:8], "little") < len(message) // 8
        return 0 < int.from_bytes(message[:4], "big") < len(message) // 4
