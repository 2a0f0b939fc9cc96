"""The pages that need a kernel: a teacher's free pages, and her own notebooks for her class."""

from __future__ import annotations

import asyncio
import json
import os
from collections import defaultdict
from collections.abc import Hashable
from contextlib import AsyncExitStack
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    deserialize_msg_from_ws_v1,
)
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

from cardkit.i18n import Messages, language
from cardkit_widgets.classroom.storage import roster, store
from cardkit_widgets.classroom.storage.roster import Teacher
from cardkit_widgets.classroom.web.admission import most_pages
from cardkit_widgets.classroom.web.sockets import MAX_MESSAGE
from cardkit_widgets.classroom.web.visitors import Identified
from cardkit_widgets.server import pages
from cardkit_widgets.server.pages import KERNEL, Refusal
from cardkit_widgets.server.websocket import KernelSocket

_ = Messages(__file__)


class Kernels:
    """Whose each kernel is."""

    def __init__(self) -> None:
        self.owners: dict[str, Hashable] = {}  # the oldest first
        self.loading: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        # Thirty kernels that start together would all be late, and slow those who are playing.
        self.starting = asyncio.Semaphore(2 * max(2, os.cpu_count() or 1))

    async def make_room(self, visitor: Hashable, manager: Any) -> None:
        self.owners = {id: owner for id, owner in self.owners.items() if id in manager}
        own = [id for id, owner in self.owners.items() if owner == visitor]
        for id in own[: max(0, len(own) + 1 - most_pages(visitor))]:
            del self.owners[id]
            stop = ensure_async(manager.shutdown_kernel(id, now=True))
            await asyncio.gather(stop, return_exceptions=True)  # a page may be ending its own


class Guarded(pages.Page, Identified):
    """A page for a teacher. A learner who follows a link to it lands on the class's page."""

    visitor: Hashable
    _until_loaded: AsyncExitStack

    def admit(self) -> Hashable:
        return self.teacher()

    async def get(self, **route: str) -> None:
        self.visitor, kernels = self.admit(), self.server.kernels
        if not self.visitor:
            return self.redirect(self.site.base)
        if not (isinstance(self.visitor, Teacher) or self.admission.page_loads.spend(self.visitor)):
            with language(self.lang):
                raise Refusal(429, _("That is a lot of reloading. Wait a moment, then try again."))
        async with kernels.loading[self.visitor], AsyncExitStack() as self._until_loaded:
            await kernels.make_room(self.visitor, self.settings["kernel_manager"])
            if not self._abandoned:
                await ensure_async(super().get(**route))
        return None

    async def start_kernel(self, kernel_name: str, path: str, env: dict[str, str]) -> str:
        """Learners queue here, with the loading screen already in front of them."""
        if not isinstance(self.visitor, Teacher):
            await self._until_loaded.enter_async_context(self.server.kernels.starting)
        return await super().start_kernel(kernel_name, path, env)

    def on_kernel(self, kernel_id: str) -> None:
        self.server.kernels.owners[kernel_id] = self.visitor

    def kernel_env(self) -> dict[str, str]:
        own = {store.DATA: str(self.admission.store.path.parent)}
        return super().kernel_env() | (own if self.visitor == Teacher() else {})


class Play(Guarded, pages.Play):
    pass


class Lesson(Guarded, pages.Lesson):
    def admit(self) -> Hashable:
        """A learner may open the teacher's own notebook while it is the one chosen."""
        if learner := self.learner():
            chosen = roster.get(self.admission.store, learner["class_id"]).activity.notebook
            if chosen and chosen == self.path_kwargs["lesson"]:
                return str(learner["token"])
        return super().admit()


class Owned(Identified):
    """A kernel answers to the visitor whose page started it."""

    async def prepare(self, *args: Any, **kwargs: Any) -> Any:
        self.owner = self.server.kernels.owners.get(self.path_kwargs["kernel_id"])
        if not self.owner:
            raise web.HTTPError(404)
        learner = self.learner()
        if self.owner not in (self.teacher(), learner and learner["token"]):
            raise web.HTTPError(403)
        return await ensure_async(super().prepare(*args, **kwargs))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """Jupyter's error page needs a user, and a refused visitor is none yet."""
        self.finish()


class Kernel(Owned, KernelHandler):
    pass


class Shutdown(Owned, VoilaShutdownKernelHandler):  # type: ignore[misc]
    pass


class Socket(Owned, KernelSocket):
    @property
    def max_message_size(self) -> int:
        return super().max_message_size if isinstance(self.owner, Teacher) else MAX_MESSAGE

    async def pre_get(self) -> None:
        if self.kernel_manager.kernel_model(self.kernel_id)["connections"] >= 3:
            raise web.HTTPError(429)
        await super().pre_get()

    def admits(self, message: str | bytes) -> bool:
        if not (isinstance(self.owner, Teacher) or self.admission.messages.spend(self.owner)):
            self.close(1008, "Too many messages")
            return False
        return self._is_a_pages(message)

    def _is_a_pages(self, message: Any) -> bool:
        """Voilà would also pass on a request to build any widget, or to restart the kernel."""
        try:
            if self.selected_subprotocol:
                _channel, parts = deserialize_msg_from_ws_v1(message)
                kind, content = json.loads(parts[0])["msg_type"], json.loads(parts[3])
            else:
                read = json.loads if isinstance(message, str) else deserialize_binary_message
                whole = read(message)
                kind, content = whole["header"]["msg_type"], whole["content"]
            if kind == "comm_open":
                return bool(content["target_name"] == "jupyter.widget.control")
        except (ValueError, LookupError, TypeError, RecursionError):
            return False
        return kind in ("comm_msg", "comm_close", "comm_info_request", "kernel_info_request")


KERNEL_ROUTES: list[pages.Route] = [
    (f"api/kernels/{KERNEL}", Kernel, {}),
    (f"api/kernels/{KERNEL}/channels", Socket, {}),
    (f"voila/api/shutdown/{KERNEL}", Shutdown, {}),
]
