"""The server behind the `cardkit` command. docs/serving.md says how to subclass it."""

from __future__ import annotations

import asyncio
import logging
import os
import signal
import tempfile
import threading
import webbrowser
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.websocket import WebSocketClosedError
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

from cardkit.i18n import Messages
from cardkit_widgets.server import pages, ports
from cardkit_widgets.server.kernels import OwnKernel
from cardkit_widgets.server.websocket import KernelSocket

_ = Messages(__file__)

TICK = 0.5  # seconds
# Kernels that start together can pick the same TCP port. A socket file's path must be short.
TRANSPORT, SOCKETS = (
    ("ipc", "/tmp") if os.access("/tmp", os.W_OK) and os.name == "posix" else ("tcp", None)
)
IDLE = 2 * 3600  # seconds after which even an open page loses its kernel; a tap brings it back


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A page that closes while a repaint is on its way is no fault."""
    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)


def _stop_signals() -> list[int]:
    numbers: list[int] = [signal.SIGINT, signal.SIGTERM]
    for name in "SIGHUP", "SIGBREAK":  # each system has one; `nohup` asks us to ignore it
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            numbers.append(number)
    return numbers


class _ForeignHost(web.RequestHandler):
    def prepare(self) -> None:
        self.send_error(403)


class _Application(web.Application):
    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> Any:
        if not self.settings["voila"].allows_host(request.host_name):
            return self.get_handler_delegate(request, _ForeignHost)
        return super().find_handler(request, **kwargs)


class Server(Voila):  # type: ignore[misc]
    """Voilà with our routes and no others: it lists no folder and serves no file by its name."""

    port: int

    def __init__(
        self, site: pages.Site, *, port: int = 8866, browser: bool = True, ip: str = "localhost"
    ) -> None:
        culling = {
            "cull_idle_timeout": IDLE,
            "cull_interval": min(60, IDLE),
            "cull_connected": True,
        }
        super().__init__(
            config=Config(MappingKernelManager=culling, KernelManager={"transport": TRANSPORT}),
            base_url=site.base,
            ip=ip,
            port=port,
            open_browser=browser,
            log_level=logging.WARNING,
        )
        self.site = site
        self.voila_configuration = VoilaConfiguration(
            parent=self, kernel_spec_manager_class=OwnKernel
        )
        self.setup_template_dirs()

    def kernel_routes(self) -> list[pages.Route]:
        """How a page reaches its kernel. These come before `routes`."""
        return [
            (f"api/kernels/{pages.KERNEL}", KernelHandler, {}),
            (f"api/kernels/{pages.KERNEL}/channels", KernelSocket, {}),
            (f"voila/api/shutdown/{pages.KERNEL}", VoilaShutdownKernelHandler, {}),
        ]

    def routes(self) -> list[pages.Route]:
        """Each is a pattern below the base address, a handler and its arguments. The first wins."""
        return list(pages.ROUTES)

    def allows_host(self, name: str) -> bool:
        """Whether to answer under this name. Any site can point a name of its own at us."""
        return name in ("localhost", "127.0.0.1", "[::1]")

    def announce(self, url: str) -> str:
        """Tell the user that the server is up. Returns the address to open in the browser."""
        print(_("cardkit is ready at {url}", url=url))
        print(_("Keep this window open. Press Ctrl+C to stop."), flush=True)
        return url

    def tick(self) -> None:
        """Called twice a second while the server runs, and once after its kernels have ended."""

    def init_handlers(self) -> list[Any]:
        themes = [rule for rule in super().init_handlers() if "/voila/api/themes/" in rule[0]]
        return [*themes, *pages.under(self.base_url, self.kernel_routes() + self.routes())]

    def start(self) -> None:
        """Serve until Ctrl+C, SIGTERM or the terminal's closing, then end every kernel."""
        self._init_asyncio_patch()
        with tempfile.TemporaryDirectory(prefix="cardkit_", dir=SOCKETS) as self.connection_dir:
            asyncio.run(self._serve())

    async def _serve(self) -> None:
        logging.getLogger("tornado").setLevel(logging.ERROR)
        # Voilà signs an anonymous cookie afresh at each start. Nothing here depends on it.
        self.log.addFilter(lambda record: "expired login cookie" not in record.getMessage())
        self.app = _Application(
            **self.init_settings(),
            cardkit_site=self.site,
            default_handler_class=pages.Missing,
            compress_response=True,
        )
        self.app.add_handlers(".*", self.init_handlers())
        server = HTTPServer(self.app, max_body_size=1_000_000)
        sockets = ports.listen(self.ip, self.port)
        self.port = sockets[0].getsockname()[1]
        server.add_sockets(sockets)

        asyncio.get_running_loop().set_exception_handler(_report)
        received: list[int] = []
        for number in _stop_signals():
            signal.signal(number, lambda number, _frame: received.append(number))
        url = self.announce(f"http://localhost:{self.port}{self.base_url}")
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        while not received:  # on Windows a signal does not wake an idle loop
            self.tick()
            await asyncio.sleep(TICK)
        server.stop()
        await ensure_async(self.kernel_manager.shutdown_all(now=True))
        self.tick()
