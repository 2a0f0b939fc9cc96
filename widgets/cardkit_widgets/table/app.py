"""The page that `/play/GAME` serves: the full table, kept by the browser and its address."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Any
from urllib.parse import urlencode

import htpy as h

from cardkit import records
from cardkit.errors import BadInput
from cardkit.games import game_class
from cardkit.i18n import Messages
from cardkit.names import listed
from cardkit_widgets import request, ui
from cardkit_widgets.live import LiveGame
from cardkit_widgets.live.robots import PACES
from cardkit_widgets.page import action
from cardkit_widgets.page.checks import one_of
from cardkit_widgets.table import address
from cardkit_widgets.table.full import FORMS, FullTable

_ = Messages(__file__)
KEPT = 12  # how many games of one kind a browser keeps


class App(FullTable):
    """Each visit starts afresh, so the browser keeps the game, under its address."""

    scripts = (Path(__file__).with_name("reload.js"),)

    def __init__(self, query: dict[str, str]) -> None:
        rules = game_class(query.get("game", "gabo"))
        game, seats = address.read(rules, query)
        self._query, self._resumed = query, False
        self._kept: object = None
        self._kept_tries: object = None
        super().__init__(LiveGame(game, seats=seats))
        self.live.pace = one_of(address.argument("pace"), query.get("pace", "normal"), PACES)
        self.remembers = [*self.remembers, f"game {rules.name} *", "table"]

    @property
    def _key(self) -> str:
        arguments = address.write(self.game, self.live.seats)
        return f"game {self.game.name} {urlencode(sorted(arguments.items()))}"

    def resume(self, stored: dict[str, Any]) -> None:
        super().resume(stored)
        settings = stored.get("table")
        if isinstance(settings, dict):
            self.live.aid = settings.get("aid") is True
            self.odds.is_on = settings.get("odds") is not False
            if "pace" not in self._query and settings.get("pace") in list(PACES):
                self.live.pace = settings["pace"]
        games = {
            key: saved
            for key, saved in stored.items()
            if key.startswith("game ") and isinstance(saved, dict) and type(saved.get("at")) is int
        }
        newest = sorted(games, key=lambda key: -games[key]["at"])
        for key in newest[KEPT:]:
            self.remember(key, None)
        wanted = [self._key]
        if not address.about_the_game(self._query):
            wanted = [key for key in newest[:1] if not games[key].get("over")]
        saved = next((games[key] for key in wanted if key in games), None)
        try:
            if saved:
                self._bring_back(saved)
                is_begun = self.game.moves_played or self.live.tries.lines[1:]
                self.dialog = "resume" if is_begun else ""
        except BadInput as error:
            self.tell(f"{_('Your last game could not be brought back.')} {error}", "warning")
        if "guide" in self._query:
            self._reopen_guide(self._query["guide"])
        self._resumed = True
        if "form" in self._query:
            self._reopen_form(self._query["form"])

    def _bring_back(self, saved: dict[str, Any]) -> None:
        game = records.loads(str(saved.get("record")))
        self.sit(game, saved.get("seats"), saved.get("names"), saved.get("tries"))
        with suppress(TypeError, ValueError):
            self.live.coach.spent = {(r, sleeve) for r, sleeve in saved.get("spent", ())}

    def _reopen_guide(self, place: str) -> None:
        try:
            self.live.coach.start_guide(int(place))
            self.dialog = ""
        except ValueError:
            self.tell(_("This address names no step of a guided round."), "warning")

    def _reopen_form(self, text: str) -> None:
        try:
            dialog, state = json.loads(text)
            self._opened(FORMS[dialog]).restore(state)
            self.dialog = dialog
        except (ValueError, LookupError, TypeError, RecursionError):
            self._form = None
            self.tell(_("The form in this address is damaged, so it is left out."), "warning")

    def _open_form_as_text(self) -> str | None:
        if self.dialog not in FORMS:
            return None
        state = self._opened(FORMS[self.dialog]).state()
        return json.dumps([self.dialog, state], separators=(",", ":"))

    def adopt(self, key: str, value: Any) -> bool:
        if key != self._key or not isinstance(value, dict):
            return super().adopt(key, value)
        own = self.stored.get(key, {})
        if all(value.get(field) == own.get(field) for field in ("record", "tries")):
            self.remember(key, value, overwrite=True)  # the other tab only opened the game
            return False
        self._bring_back(value)
        return True

    @action
    def start_afresh(self) -> None:
        """Deal what the address first asked for, as if the browser had kept nothing."""
        if self.dialog == "resume":
            self.sit(*address.read(type(self.game), self._query))

    def draw_dialog(self) -> h.Node:
        if self.dialog != "resume":
            return super().draw_dialog()
        linked = address.about_the_game(self._query)
        afresh = _("Start this deal again") if linked else _("Start a new game")
        found = _.plural(
            "{names} played {n} move on this device.",
            "{names} played {n} moves on this device.",
            max(len(self.game.moves_played), *map(len, self.live.tries.lines)),
            names=listed(self.live.names),
        )
        buttons = ui.row(
            ui.button(_("Resume"), "show", icon="play", kind="primary", class_="ck-resume"),
            ui.button(afresh, "start_afresh", icon="new"),
        )
        return ui.dialog(_("A game was already started"), h.p[found], buttons, close="show")

    def _keep_game(self) -> None:
        arguments = address.write(self.game, self.live.seats)
        with suppress(BadInput):  # a game too long to save keeps its last saved position
            saved: dict[str, Any] = {
                "record": records.dumps(self.game),
                "seats": self.live.seats,
                "names": self.live.names,
                "spent": [list(card) for card in self.live.coach.spent],
            }
            if tries := self.live.tries.json():
                saved["tries"] = tries
            stamp = {"at": int(time() * 1000), "over": self.game.over}
            self.remember(self._key, {**saved, **stamp})
        if self.game.name != game_class(self._query.get("game", "gabo")).name:
            self.go(request.link(f"/play/{self.game.name}", **arguments))
        else:
            self.set_query(**{**dict.fromkeys(address.about_the_game(self.address)), **arguments})

    def store_changes(self) -> None:
        super().store_changes()
        if not self._resumed:
            return
        settings = {"aid": self.live.aid, "odds": self.odds.is_on, "pace": self.live.pace}
        if settings != self.stored.get("table"):
            self.remember("table", settings, overwrite=True)
        # The address holds an open form and the guide's place, so that a reload brings them back.
        self.set_query(form=self._open_form_as_text(), guide=self.live.coach.place)
        moment, tries = self.game.last_moment, self.live.tries.lines
        is_kept = moment is self._kept and tries == self._kept_tries
        if not is_kept and not self.live.coach.is_guiding:
            self._kept, self._kept_tries = moment, tries
            self._keep_game()
