"""Finding a port that no other program has."""

from __future__ import annotations

import errno
import socket
import sys

import psutil
from tornado.netutil import bind_sockets

from cardkit.errors import BadInput
from cardkit.i18n import Messages

_ = Messages(__file__)

PORTS_TRIED = 50


def listen(ip: str, first: int) -> list[socket.socket]:
    """Sockets on the first free port from `first` on. With 0, the system chooses."""
    for port in range(first, min(first + PORTS_TRIED, 2**16)):
        if port and _is_taken(port):
            continue
        try:
            sockets = bind_sockets(port, ip)
        except OSError as error:
            if _means_taken(error):
                continue
            text = _("Cannot listen on {ip}, port {port}: {why}. Try another --port.")
            raise BadInput(text.format(ip=ip, port=port, why=error.strerror)) from None
        if port != first:
            print(_("Port {busy} is busy, so cardkit uses {port}.", busy=first, port=port))
        return sockets
    raise BadInput(_("Port {port} and the next ones are busy. Try another --port.", port=first))


def _is_taken(port: int) -> bool:
    """Windows and macOS let one program have a port on 0.0.0.0 and another on 127.0.0.1.

    They refuse only the very same address, so each is tried. Without listening, no firewall asks.
    """
    own = [(a.family, a.address) for card in psutil.net_if_addrs().values() for a in card]
    for family, address in [(socket.AF_INET, "0.0.0.0"), (socket.AF_INET6, "::"), *own]:
        if family not in (socket.AF_INET, socket.AF_INET6):
            continue
        try:
            with socket.socket(family) as trial:
                if sys.platform != "win32":  # or the last run's closed connections would count
                    trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                trial.bind((address, port))
        except OSError as error:
            if _means_taken(error):
                return True
    return False


def _means_taken(error: OSError) -> bool:
    """Windows says "access denied" of a port that is reserved, or held exclusively."""
    denied = error.errno == errno.EACCES and sys.platform == "win32"
    return denied or error.errno == errno.EADDRINUSE
