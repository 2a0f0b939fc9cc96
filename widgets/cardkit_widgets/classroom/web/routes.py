"""The class server's addresses, and who gets what at each."""

from __future__ import annotations

import asyncio
import json
import re
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import htpy as h
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    deserialize_msg_from_ws_v1,
)
from jupyter_server.services.kernels.handlers import KernelHandler
from markupsafe import Markup
from tornado import web
from tornado.httputil import url_concat
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

from cardkit.errors import BadInput
from cardkit.i18n import Messages, language
from cardkit_widgets.classroom.storage import roster, store
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.web.admission import TEACHER, Admission, same
from cardkit_widgets.page import ui
from cardkit_widgets.server import assets, pages
from cardkit_widgets.server.notebooks import NOTEBOOKS
from cardkit_widgets.server.pages import KERNEL, Refusal
from cardkit_widgets.server.websocket import KernelSocket

_ = Messages(__file__)

TEACHER_COOKIE = "cardkit-teacher"
MAX_MESSAGE = 20_000  # bytes from a learner's page


class Identified(web.RequestHandler):
    """Knows its visitor by cookies that no script can read."""

    @property
    def admission(self) -> Admission:
        admission: Admission = self.settings["voila"].admission
        return admission

    def is_teacher(self) -> bool:
        return self.admission.is_key(self.get_cookie(TEACHER_COOKIE))

    def learner(self) -> str | None:
        group = roster.current(self.admission.store)
        token = roster.digest(group and self.get_cookie(_cookie(group)) or "")
        return token if roster.learner(self.admission.store, token) else None

    def keep(self, name: str, value: str) -> None:
        options = self.settings["xsrf_cookie_kwargs"] | {"expires_days": 365, "httponly": True}
        self.set_cookie(name, value, **options)


def _cookie(group: Class) -> str:
    """One for each class, as a tablet may serve several."""
    return f"cardkit-learner-{group.code}"


# Pages


class Guarded(pages.Page, Identified):
    """A page for the teacher. A learner who follows a link to it lands on the class's page."""

    visitor = TEACHER
    _until_loaded: AsyncExitStack

    def admit(self) -> bool:
        if not self.is_teacher():
            self.redirect(self.site.base)
        return self.is_teacher()

    async def get(self, **route: str) -> None:
        with language(self.lang):
            if not self.admit():
                return
            if self.visitor != TEACHER and not self.admission.page_loads.spend(self.visitor):
                raise Refusal(429, _("That is a lot of reloading. Wait a moment, then try again."))
        async with self.admission.loading[self.visitor], AsyncExitStack() as self._until_loaded:
            await self._make_room()
            if not self._abandoned:
                await ensure_async(super().get(**route))

    async def start_kernel(self, kernel_name: str, path: str, env: dict[str, str]) -> str:
        """Learners queue here, with the loading screen already in front of them."""
        if self.visitor != TEACHER:
            await self._until_loaded.enter_async_context(self.admission.starting)
        return await super().start_kernel(kernel_name, path, env)

    async def _make_room(self) -> None:
        admission, kernels = self.admission, self.settings["kernel_manager"]
        admission.owners = {id: owner for id, owner in admission.owners.items() if id in kernels}
        members = {TEACHER, *(row[0] for row in admission.store.rows(_TOKENS))}
        strangers = [id for id, owner in admission.owners.items() if owner not in members]
        ending = [
            id for id in {*strangers, *admission.surplus(self.visitor)} if admission.owners.pop(id)
        ]
        stops = (ensure_async(kernels.shutdown_kernel(id, now=True)) for id in ending)
        await asyncio.gather(*stops, return_exceptions=True)  # a page may be ending its own

    def on_kernel(self, kernel_id: str) -> None:
        self.admission.owners[kernel_id] = self.visitor

    def kernel_env(self) -> dict[str, str]:
        teacher = self.visitor == TEACHER
        return super().kernel_env() | {
            store.DATA: str(self.admission.store.path.parent),
            store.LEARNER: "" if teacher else self.visitor,
            store.JOIN: " ".join(self.settings["voila"].addresses()) if teacher else "",
        }


_TOKENS = "SELECT token FROM learners JOIN classes c ON c.id = class_id WHERE open"


class Play(Guarded, pages.Play):
    pass


class Lesson(Guarded, pages.Lesson):
    def admit(self) -> bool:
        """A learner may open the teacher's own notebook while it is the one chosen."""
        group, learner = roster.current(self.admission.store), self.learner()
        if group and learner and group.activity == roster.OWN_LESSON + self.path_kwargs["lesson"]:
            self.visitor = learner
            return True
        return super().admit()


class Front(Guarded):
    """For a learner, whatever the teacher has chosen. For the teacher, the usual home page."""

    def admit(self) -> bool:
        if learner := self.learner():
            self.visitor = learner
        elif not self.is_teacher():
            self.redirect(f"{self.site.base}join?{self.request.query}".rstrip("?"))
            return False
        return True

    def locate(self, **route: str) -> Path:
        return NOTEBOOKS / ("home.ipynb" if self.visitor == TEACHER else "learner.ipynb")


class Dashboard(Guarded):
    def admit(self) -> bool:
        if self.admission.is_key(self.get_argument("key", None)):
            # The key leaves the address bar before anyone projects it.
            self.keep(TEACHER_COOKIE, self.admission.key)
            self.redirect(f"{self.site.base}teacher")
            return False
        if not self.is_teacher():
            text = _("This is the teacher’s page. It opens with the link that cardkit printed.")
            raise Refusal(403, text)
        return True


class Missing(pages.Missing, Identified):
    def locate(self, **route: str) -> Path:
        if not self.is_teacher():
            raise Refusal(404, _("There is no page at this address."))
        return super().locate(**route)


class Join(pages.Page, Identified):
    """Two plain forms, the code and then the nickname, so that a stranger starts no kernel."""

    async def get(self, code: str | None = None) -> None:
        self._answer(code or self.get_argument("code", ""))

    async def post(self, code: str | None = None) -> None:
        self._answer(code or "", self.get_body_argument("nickname", ""))

    def _answer(self, code: str, nickname: str | None = None) -> None:
        self.set_header("Cache-Control", "no-store")
        with language(self.lang):
            group = None
            try:
                group = self._class_of(code) if code else None
                if group and nickname is not None:
                    self._enter(group, nickname)
                    return
                problem = ""
            except Refusal as refusal:
                self.set_status(refusal.status_code)
                problem = refusal.text
            except BadInput as error:
                self.set_status(507 if isinstance(error, store.NotSaved) else 400)
                problem = str(error)
            form = self._nickname_form(group, nickname) if group else self._code_form()
            self.finish(self._page(form, problem))

    def _class_of(self, code: str) -> Class:
        group, address = roster.current(self.admission.store), self.request.remote_ip
        # The QR code's ticket is too long to guess, so it works whatever others have tried.
        if group and same(self.get_argument("t", None), group.ticket):
            return group
        if self.admission.wrong_codes.is_spent(address):
            raise Refusal(429, _("Too many wrong codes. Wait a moment, or scan the QR code."))
        if group and same(re.sub(r"[\s-]", "", code).upper(), group.code):
            return group
        self.admission.wrong_codes.spend(address)
        raise Refusal(404, _("That is not the code. Look at the board and try again."))

    def _enter(self, group: Class, nickname: str) -> None:
        me = self._me()
        if not me or roster.folded(me["nickname"]) != roster.folded(nickname):
            self.keep(_cookie(group), roster.join(self.admission.store, group.id, nickname))
        self.redirect(self._link(""), status=303)

    def _link(self, route: str, **arguments: str) -> str:
        """A language that was asked for travels on."""
        asked = {"lang": self.lang} if self.get_argument("lang", "") else {}
        return url_concat(self.site.base + route, asked | arguments)

    def _me(self) -> Any:
        return roster.learner(self.admission.store, self.learner() or "")

    def _code_form(self) -> h.Node:
        field = {"name": "code", "autocapitalize": "characters", "spellcheck": "false"}
        return h.form(".ck-stack", action=f"{self.site.base}join")[
            ui.text(_("The code on the board"), None, required=True, autofocus=True, **field),
            self.get_argument("lang", "") and h.input(type="hidden", name="lang", value=self.lang),
            ui.button(_("Next"), kind="primary big"),
        ]

    def _nickname_form(self, group: Class, nickname: str | None) -> h.Node:
        me = self._me()
        label = _("Not you? Choose your nickname") if me else _("Choose a nickname")
        field = {"name": "nickname", "maxlength": roster.MAX_NICKNAME, "required": True}
        action = self._link(f"join/{group.code}", t=group.ticket)
        back = me and _("Go on as {name}", name=me["nickname"])
        return h.form(".ck-stack", method="post", action=action)[
            back and ui.link_button(back, self._link(""), kind="primary big"),
            Markup(self.xsrf_form_html()),
            ui.text(label, None, nickname, autofocus=not me, **field),
            h.span(".ck-muted")[_("One that your teacher will know, but not your full name.")],
            ui.button(_("Join"), kind="big" if me else "primary big"),
        ]

    def _page(self, form: h.Node, problem: str) -> str:
        title = _("Join your class")
        content = h.div(".ck-dead-end.ck-stack", style="max-width:400px;font-size:1.15em")[
            h.span(aria_hidden="true")[ui.logo()],
            h.h1[title],
            problem and ui.notice(problem, kind="warning"),
            form,
        ]
        return self.plain_page(title, content)


# Kernels


class Owned(Identified):
    """A kernel answers to the visitor whose page started it."""

    async def prepare(self, *args: Any, **kwargs: Any) -> Any:
        self.owner = self.admission.owners.get(self.path_kwargs["kernel_id"])
        if not self.owner:
            raise web.HTTPError(404)
        if not (self.is_teacher() if self.owner == TEACHER else self.owner == self.learner()):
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
        return super().max_message_size if self.owner == TEACHER else MAX_MESSAGE

    async def pre_get(self) -> None:
        if self.kernel_manager.kernel_model(self.kernel_id)["connections"] >= 3:
            raise web.HTTPError(429)
        await super().pre_get()

    def admits(self, message: str | bytes) -> bool:
        if self.owner != TEACHER and not self.admission.messages.spend(self.owner):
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
ROUTES: list[pages.Route] = [
    ("", Front, {}),
    ("join(?:/(?P<code>[^/]*))?", Join, {}),
    ("teacher", Dashboard, {"notebook": "teacher.ipynb"}),
    ("play/(?P<game>[^/]*)", Play, {}),
    ("lesson/(?P<lesson>[^/]*)", Lesson, {}),
    ("odds", Guarded, {"notebook": "odds.ipynb"}),
    ("simulate", Guarded, {"notebook": "simulate.ipynb"}),
    (assets.Asset.ROUTE, assets.Asset, {}),
    (".*", Missing, {}),
]
