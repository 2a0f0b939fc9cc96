"""The whole table: new games, files and links, and the page that `/play/GAME` serves."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Any
from urllib.parse import urlencode

import htpy as h
from IPython.core.getipython import get_ipython

from cardkit import records
from cardkit.bots import Bot
from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import GAMES, game_class, new_game
from cardkit.i18n import Messages
from cardkit_widgets import request, ui
from cardkit_widgets.screen import File, Screen, action, opened
from cardkit_widgets.table import address
from cardkit_widgets.table.forms import NewGame, Position, SavedGame
from cardkit_widgets.table.local import PACES, LocalTable
from cardkit_widgets.table.seating import HUMAN, one_of

_ = Messages(__file__)
KEPT = 12  # how many games of one kind a browser keeps


class FullTable(LocalTable):
    upload_limit = records.MAX_BYTES
    _form: NewGame | Position | SavedGame | None = None

    def _opened(self, kind: type[NewGame | Position]) -> Any:
        if not isinstance(self._form, kind):
            self._form = kind(self.game, self.seats, self.names)
        return self._form

    @action
    def ask(self, form: str) -> None:
        self._form, self.dialog = None, one_of("form", form, ("new", "position"))

    @action
    def set_players(self, count: str) -> None:
        self._opened(NewGame).set_players(count)

    @action
    def preset(self, name: str) -> None:
        self._opened(NewGame).toggle_preset(name)

    @action(fresh=True)
    def start(self, fields: dict[str, Any]) -> None:
        self.sit(*self._opened(NewGame).read(fields if isinstance(fields, dict) else {}))

    @action(fresh=True)
    def again(self) -> None:
        self.sit(type(self.game)(self.game.players, **self.game.options), self.seats, self.names)

    @action
    def choose_place(self, number: str) -> None:
        self._opened(Position).choose_place(number)

    @action
    def put_card(self, code: str) -> None:
        self._opened(Position).put(code)

    @action(fresh=True)
    def start_position(self) -> None:
        self.sit(self._opened(Position).dealt(), self.seats, self.names)

    @action
    def load(self, files: list[File]) -> None:
        if not (isinstance(files, list) and files and isinstance(files[0], File)):
            raise BadInput(_("Choose a file made by Save."))
        game = records.loads(files[0].data, type(self.game))
        seats, names = records.seating(files[0].data)
        same = game.players == self.game.players and type(game) is type(self.game)
        if same:  # A file cannot hold a bot of the user's own, but the table may still have it.
            seats = [
                here if saved is None and callable(here) else saved
                for saved, here in zip(seats, self.seats, strict=False)
            ]
        if names and None not in names:
            with suppress(BadInput):
                return self.sit(game, seats, names)
        likely = (self.seats, self.names) if same else ([HUMAN], [])
        self._form, self.dialog = SavedGame(game, seats or likely[0], names or likely[1]), "seats"
        return None

    @action
    def take_seats(self, fields: dict[str, Any]) -> None:
        if self.dialog == "seats" and isinstance(form := self._form, SavedGame):
            self.sit(form.game, *form.read_seats(fields if isinstance(fields, dict) else {}))

    def bar(self) -> h.Node:
        return [
            ui.button(_("New game"), "ask", "new", icon="new", kind="compact"),
            super().bar(),
            ui.button(_("More"), "show", "more", icon="menu", kind="compact"),
        ]

    def afterwards(self) -> h.Node:
        return ui.button(_("Play again"), "again", icon="play", kind="primary")

    def draw_dialog(self) -> h.Node:
        if self.dialog in ("new", "position"):
            form: NewGame | Position = self._opened(NewGame if self.dialog == "new" else Position)
            return form.draw()
        if self.dialog == "seats" and isinstance(self._form, SavedGame):
            return self._form.draw()
        if self.dialog != "more":
            return super().draw_dialog()
        paces = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}
        link = request.link(f"/play/{self.game.name}", **address.write(self.game, self.seats))
        content = h.div(".ck-stack")[
            ui.group(
                _("Robots’ pace"), ui.segmented(_("Robots’ pace"), "set_pace", paces, self.pace)
            ),
            ui.row(
                ui.button(_("Save"), "save", icon="save"),
                ui.upload(_("Open a saved game"), "load", accept=".json,application/json"),
            ),
            ui.row(
                ui.button(_("Set up a position"), "ask", "position", icon="settings"),
                self.game.name in GAMES and ui.copy_link(_("Copy a link to this deal"), link),
            ),
            h.p(".ck-muted")[_("This game’s seed is {seed}.", seed=self.game.seed)],
        ]
        return ui.dialog(_("More"), content, close="show")


class NotebookTable(FullTable):
    """Repaints after every cell, which may have played a move on `game`."""

    _shell: Any = None

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if self._shell is None and (shell := get_ipython()):
            self._shell = shell
            shell.events.register("post_run_cell", self._after_cell)
        return super()._repr_mimebundle_(**kwargs)

    def _after_cell(self, _result: object) -> None:
        self.refresh()

    def close(self) -> None:
        if self._shell:
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()


class App(FullTable):
    """Each visit has a new kernel, so the browser keeps the game, under its address."""

    scripts = (Path(__file__).with_name("reload.js"),)

    def __init__(self, query: dict[str, str]) -> None:
        rules = game_class(query.get("game", "gabo"))
        self._query, self._resumed = query, False
        super().__init__(*address.read(rules, query))
        self.pace = one_of(address.argument("pace"), query.get("pace", "normal"), PACES)
        self.remembers = [f"game {rules.name} *", "table"]

    def _key(self, arguments: dict[str, str]) -> str:
        return f"game {self.game.name} {urlencode(sorted(arguments.items()))}"

    def resume(self, stored: dict[str, Any]) -> None:
        settings = stored.get("table")
        if isinstance(settings, dict):
            self.aid, self.shows_odds = (
                settings.get("aid") is True,
                settings.get("odds") is not False,
            )
            if "pace" not in self._query and settings.get("pace") in list(PACES):
                self.pace = settings["pace"]
        games = {
            key: saved
            for key, saved in stored.items()
            if key.startswith("game ") and isinstance(saved, dict) and type(saved.get("at")) is int
        }
        newest = sorted(games, key=lambda key: -games[key]["at"])
        for key in newest[KEPT:]:
            self.remember(key, None)
        wanted = [self._key(address.write(self.game, self.seats))]
        if not address.about_the_game(self._query):
            wanted = [key for key in newest[:1] if not games[key].get("over")]
        saved = next((games[key] for key in wanted if key in games), None)
        try:
            if saved:
                game = records.loads(str(saved.get("record")))
                self.sit(game, saved.get("seats"), saved.get("names"))
                self.dialog = "resume" if game.moves_played else ""
        except BadInput as error:
            self.tell(f"{_('Your last game could not be brought back.')} {error}", "warning")
        self._resumed = True
        self.moved()

    def adopt(self, key: str, value: Any) -> bool:
        if key != self._key(address.write(self.game, self.seats)) or not isinstance(value, dict):
            return False
        if value.get("record") == self.stored.get(key, {}).get("record"):
            self.remember(key, value, overwrite=True)  # the other tab only opened the game
            return False
        game = records.loads(str(value.get("record")))
        self.remember(key, value, overwrite=True)  # or sitting down could not store the game
        self.sit(game, value.get("seats"), value.get("names"))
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
            self.game.move_number,
            names=_("{some} and {last}", some=", ".join(self.names[:-1]), last=self.names[-1]),
        )
        buttons = ui.row(
            ui.button(_("Resume"), "show", icon="play", kind="primary", class_="ck-resume"),
            ui.button(afresh, "start_afresh", icon="new"),
        )
        return ui.dialog(_("A game was already started"), h.p[found], buttons, close="show")

    def moved(self) -> None:
        if not self._resumed:
            return
        arguments = address.write(self.game, self.seats)
        with suppress(BadInput):  # past the limit of a record, the last one kept stays
            saved = {"record": records.dumps(self.game), "seats": self.seats, "names": self.names}
            stamp = {"at": int(time() * 1000), "over": self.game.over}
            self.remember(self._key(arguments), {**saved, **stamp})
        if self.game.name != game_class(self._query.get("game", "gabo")).name:
            self.go(request.link(f"/play/{self.game.name}", **arguments))
        elif arguments != address.about_the_game(self.address):
            self.set_query(**{**dict.fromkeys(address.about_the_game(self.address)), **arguments})

    def refresh(self) -> None:
        with self.guard():
            settings = {"aid": self.aid, "odds": self.shows_odds, "pace": self.pace}
            if self._resumed and settings != self.stored.get("table"):
                self.remember("table", settings, overwrite=True)
            super().refresh()


def play(
    game: str | type[Game] | Game = "gabo",
    *,
    seats: Sequence[str | Bot] | None = None,
    names: Sequence[str] | None = None,
    lang: str | None = None,
    **deal: Any,
) -> NotebookTable:
    """A table for a game, or for a new one made from the arguments of `new_game`.

    `seats` gives "human", a bot's name or a bot for each seat: by default, you and sensible bots.
    The table's ``game`` is live.
    """
    if not isinstance(game, Game):
        game = new_game(game, **{"players": len(seats) if seats else 2, **deal})
    elif deal:
        raise BadInput(f"This game is already dealt. Give {', '.join(deal)} to new_game instead.")
    return NotebookTable(game, seats, names, lang=lang)


def app() -> Screen:
    """The table that the page's address asks for."""
    return opened(lambda: App(request.query()))
