"""What a notebook gets if it asks for a learner's page. `cardkit class` serves that itself."""

from __future__ import annotations

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.hosts.widget import opened
from cardkit_widgets.page import Page

_ = Messages(__file__)


def desk() -> Page:
    def refuse() -> Page:
        raise BadInput(_("This page opens from the address that your teacher shows."))

    return opened(refuse)
