"""The address of the page that this kernel serves, for a page of your own."""

from __future__ import annotations

from cardkit_widgets.hosts.environment import read_request


def query() -> dict[str, str]:
    """The arguments of the page's address, with its route's, such as `game`."""
    return read_request().query


def link(route: str, /, **arguments: object) -> str:
    """The address of a short route such as ``/play/gabo``, wherever the pages are served."""
    return read_request().link(route, **arguments)
