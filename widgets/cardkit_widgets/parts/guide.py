"""The offer of a guided round. The felt shows the round itself."""

from __future__ import annotations

from typing import Any

import htpy as h

from cardkit.i18n import Messages
from cardkit_widgets.page import action, ui
from cardkit_widgets.parts.base import HERE, Part

_ = Messages(__file__)


class Guide(Part):
    styles = (HERE / "coach.css",)
    remembers = ("guided",)
    _met: list[Any] | None = None
    """The games whose offer this browser has taken or declined, once it has said."""

    def resume(self, stored: dict[str, Any]) -> None:
        met = stored.get("guided")
        self._met = met if isinstance(met, list) else []

    @property
    def exists(self) -> bool:
        return self.page.presenter.guide_for(type(self.live.game)) is not None

    def _note(self) -> None:
        if self._met is not None and self.live.game.name not in self._met:
            self._met = [*self._met, self.live.game.name]
            self.page.remember("guided", self._met, overwrite=True)

    @action
    def start_guide(self) -> None:
        self._note()
        self.page.dialog = ""
        self.live.coach.start_guide()

    @action
    def skip_guide(self) -> None:
        self._note()
        self.live.coach.stop_guide()

    def button(self, kind: str = "") -> h.Node:
        return self.exists and ui.button(
            _("Learn by playing"), "start_guide", icon="hint", kind=kind
        )

    def banner(self) -> h.Node:
        """For a newcomer, until the game is under way, and while the guided round lasts."""
        game = self.live.game
        if self.live.coach.is_guiding:
            words, button = _("A guided round"), None
        elif (
            self.exists
            and self._met is not None
            and game.name not in self._met
            and self.live.last_decision() is None
        ):
            words, button = _("New here?"), self.button("primary")
        else:
            return None
        skip = (
            ui.close_button("skip_guide")
            if button
            else ui.button(_("Skip it"), "skip_guide", kind="quiet")
        )
        return h.div(".ck-offer", data_key="offer")[h.b[words], button, skip]

    def draw(self) -> h.Node:
        if not self.exists:
            return h.p(".ck-muted")[_("This game has no guided round.")]
        return self.banner() or self.button()
