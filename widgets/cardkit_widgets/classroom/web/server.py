"""The server behind `cardkit class`."""

from __future__ import annotations

import ipaddress
import os
import re
import socket
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil

from cardkit.errors import BadInput, quoted
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import roster
from cardkit_widgets.classroom.storage.store import NotSaved, Store
from cardkit_widgets.classroom.web import routes
from cardkit_widgets.classroom.web.admission import Admission
from cardkit_widgets.server import pages
from cardkit_widgets.server.app import Server

_ = Messages(__file__)

KEY = "CARDKIT_TEACHER_KEY"
EVERYWHERE = "0.0.0.0"
VIRTUAL = re.compile("br-|bridge|docker|tailscale|tap|u?tun|vbox|veth|vir|vm", re.IGNORECASE)


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the school's network first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(VIRTUAL.match(name)), ipaddress.ip_address(address.address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    return [str(ip) for _virtual, ip in found if not ip.is_loopback]


def _is_ip(name: str) -> bool:
    try:
        return bool(ipaddress.ip_address(name.strip("[]")))
    except ValueError:
        return False


def _allow_open_files() -> None:
    """A page takes 13 of them, and macOS allows 256 unless asked."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class ClassServer(Server):
    def __init__(
        self, site: pages.Site, *, data: Path | None, url: str | None, **options: Any
    ) -> None:
        self.public = urlsplit(url or "")
        if url and not (self.public.scheme in ("http", "https") and self.public.hostname):
            text = _("{url} is not an address. Write it in full: https://hub.example/class/")
            raise BadInput(text.format(url=quoted(url)))
        key = os.environ.pop(KEY, None)  # the kernels must not inherit it
        if key is not None and not (len(key) >= 16 and key.isascii() and key.isalnum()):
            raise BadInput(_("{name} needs 16 or more letters and digits.", name=KEY))
        super().__init__(replace(site, base=self.public.path.rstrip("/") + "/"), **options)
        self.admission, self._key_is_known = Admission(Store(data), key), bool(key)
        roster.create_first(self.admission.store)

    def addresses(self) -> list[str]:
        """Where learners may find this server, the likeliest first."""
        if self.public.hostname:
            return [f"{self.public.scheme}://{self.public.netloc}{self.base_url}"]
        hosts = own_addresses() or ["localhost"] if self.ip == EVERYWHERE else [self.ip]
        return [f"http://{f'[{host}]' if ':' in host else host}:{self.port}/" for host in hosts]

    def allows_host(self, name: str) -> bool:
        return name in ("localhost", self.ip, self.public.hostname) or _is_ip(name)

    def announce(self, url: str) -> str:
        address, group = self.addresses()[0], roster.current(self.admission.store)
        home = url if self.ip == EVERYWHERE and not self.public.hostname else address
        link = f"{home}teacher?key={self.admission.key}"
        shown = f"{home}teacher?key=…" if self._key_is_known else link
        print(_("Your private link, not to be shown: {url}", url=shown))
        if group:
            print(_("Learners join at {url}", url=f"{address}join/{group.code}"))
        print(_("Classes are kept in {path}", path=self.admission.store.path))
        print(_("Keep this window open. Press Ctrl+C to stop."), flush=True)
        return link

    def tick(self) -> None:
        """Closing a window on Windows, or a flat battery, leaves no time to do this at the end."""
        with suppress(NotSaved):  # the pages report a full disk, and the log keeps the work
            self.admission.store.checkpoint()

    def init_settings(self) -> dict[str, Any]:
        cookies = {"path": self.base_url, "samesite": "Lax"}
        secure = {"secure": True} if self.public.scheme == "https" else {}
        return {**super().init_settings(), "xsrf_cookie_kwargs": cookies | secure}

    def kernel_routes(self) -> list[pages.Route]:
        return list(routes.KERNEL_ROUTES)

    def routes(self) -> list[pages.Route]:
        return list(routes.ROUTES)

    def start(self) -> None:
        _allow_open_files()
        with closing(self.admission.store):
            super().start()
