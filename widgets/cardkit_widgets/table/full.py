"""The table with its menus: a new game, a position, saving and opening, and links."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import htpy as h

from cardkit import records
from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import GAMES
from cardkit.i18n import Messages
from cardkit_widgets import request, ui
from cardkit_widgets.live.seating import HUMAN
from cardkit_widgets.page import File, action
from cardkit_widgets.page.checks import one_of
from cardkit_widgets.parts.base import Part
from cardkit_widgets.parts.guide import Guide
from cardkit_widgets.table import address
from cardkit_widgets.table.forms import NewGame, SavedGame
from cardkit_widgets.table.page import TablePage
from cardkit_widgets.table.position import Position

_ = Messages(__file__)
FORMS: dict[str, type[NewGame | Position]] = {"new": NewGame, "position": Position}


class FullTable(TablePage):
    upload_limit = records.MAX_BYTES
    _form: NewGame | Position | SavedGame | None = None

    def make_parts(self) -> Sequence[Part]:
        self.guide = Guide(self)
        return [*super().make_parts(), self.guide]

    def own_news(self) -> h.Node:
        return self.guide.offer()

    def above_rules(self) -> h.Node:
        return self.guide.exists and h.div(".ck-above-rules")[self.guide.button("primary")]

    def sit(self, game: Game, seats: Any, names: Any = None, tries: object = None) -> None:
        self.live.sit(game, seats, names, tries)
        self.dialog = ""

    def _opened(self, kind: type[NewGame | Position]) -> Any:
        if not isinstance(self._form, kind):
            self._form = kind(self.game, self.live.seats, self.live.names)
        return self._form

    @action
    def ask(self, form: str) -> None:
        self._form, self.dialog = None, one_of("form", form, FORMS)

    @action
    def set_players(self, count: str) -> None:
        self._opened(NewGame).set_players(count)

    @action
    def preset(self, name: str) -> None:
        self._opened(NewGame).toggle_preset(name)

    @action
    def edit_new_game(self, fields: Any) -> None:
        self._opened(NewGame).take(fields if isinstance(fields, dict) else {})

    @action(fresh=True)
    def start(self, fields: dict[str, Any]) -> None:
        self.edit_new_game(fields)
        self.sit(*self._opened(NewGame).dealt())

    @action(fresh=True)
    def again(self) -> None:
        self.sit(
            type(self.game)(self.game.players, **self.game.options),
            self.live.seats,
            self.live.names,
        )

    @action
    def choose_place(self, number: str) -> None:
        self._opened(Position).choose_place(number)

    @action
    def put_card(self, code: str) -> None:
        self._opened(Position).put(code)

    @action
    def resize_zone(self, change: str) -> None:
        self._opened(Position).resize(str(change))

    @action
    def set_scores(self, fields: Any) -> None:
        if isinstance(fields, dict):
            self._opened(Position).set_scores(fields)

    @action(fresh=True)
    def start_position(self, fields: Any) -> None:
        self.set_scores(fields)
        self.sit(self._opened(Position).dealt(), self.live.seats, self.live.names)

    @action
    def set_pace(self, pace: str) -> None:
        self.live.pace = pace

    @action(carries_data=True)
    def save(self) -> None:
        self.require("xray")
        seats = [player if isinstance(player, str) else None for player in self.live.seats]
        text = records.dumps(
            self.game, seats=seats, names=self.live.names, tries=self.live.tries.json()
        )
        self.download(f"{self.game.name}-{self.game.seed}.json", text, "application/json")

    @action
    def load(self, files: list[File]) -> None:
        if not (isinstance(files, list) and files and isinstance(files[0], File)):
            raise BadInput(_("Choose a file made by Save."))
        game = records.loads(files[0].data, type(self.game))
        seats, names = records.seating(files[0].data)
        tries = records.other_tries(files[0].data)
        same = game.players == self.game.players and type(game) is type(self.game)
        if same:  # A file cannot hold a bot of the user's own, but the table may still have it.
            seats = [
                here if saved is None and callable(here) else saved
                for saved, here in zip(seats, self.live.seats, strict=False)
            ]
        if names and None not in names:
            with suppress(BadInput):
                return self.sit(game, seats, names, tries)
        likely = (self.live.seats, self.live.names) if same else ([HUMAN], [])
        self._form = SavedGame(game, seats or likely[0], names or likely[1], tries)
        self.dialog = "seats"
        return None

    @action
    def take_seats(self, fields: dict[str, Any]) -> None:
        if self.dialog == "seats" and isinstance(form := self._form, SavedGame):
            seats, names = form.read_seats(fields if isinstance(fields, dict) else {})
            self.sit(form.game, seats, names, form.tries)

    def bar(self) -> h.Node:
        if self.live.coach.is_guiding:
            return self.guide.skip_button()
        return [
            ui.button(_("New game"), "ask", "new", icon="new", kind="compact"),
            super().bar(),
            ui.button(_("More"), "show", "more", icon="menu", kind="compact"),
        ]

    def afterwards(self) -> h.Node:
        return ui.button(_("Play again"), "again", icon="play", kind="primary")

    def draw_dialog(self) -> h.Node:
        if self.dialog in FORMS:
            form: NewGame | Position = self._opened(FORMS[self.dialog])
            return form.draw()
        if self.dialog == "seats" and isinstance(self._form, SavedGame):
            return self._form.draw()
        if self.dialog != "more":
            return super().draw_dialog()
        paces = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}
        link = request.link(f"/play/{self.game.name}", **address.write(self.game, self.live.seats))
        content = h.div(".ck-stack")[
            ui.group(
                _("Robots’ pace"),
                ui.segmented(_("Robots’ pace"), "set_pace", paces, self.live.pace),
            ),
            ui.row(
                ui.button(_("Save"), "save", icon="save"),
                ui.upload(_("Open a saved game"), "load", accept=".json,application/json"),
            ),
            ui.row(
                bool(self.game.table.decks)
                and ui.button(_("Set up a position"), "ask", "position", icon="settings"),
                self.game.name in GAMES and ui.copy_link(_("Copy a link to this deal"), link),
            ),
            h.p(".ck-muted")[_("This game’s seed is {seed}.", seed=self.game.seed)],
        ]
        return ui.dialog(_("More"), content, close="show")
