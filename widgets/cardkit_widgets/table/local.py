"""A table that holds its own game: one screen, with robots or with several people round it."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import htpy as h

from cardkit import records
from cardkit.bots import Bot, bot
from cardkit.cards import Card
from cardkit.events import Moment, Move
from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.view import View
from cardkit_widgets import ui
from cardkit_widgets.screen import action
from cardkit_widgets.table import seating
from cardkit_widgets.table.page import Table, move_button
from cardkit_widgets.table.presenter import presenter_class
from cardkit_widgets.table.seating import HUMAN, integer

_ = Messages(__file__)
PACES = {"slow": 2.2, "normal": 1.2, "fast": 0.1}  # seconds before a robot's move
PLAYING, SPECTATOR = "playing", "spectator"


class LocalTable(Table):
    allowed = ("odds", "xray", "undo")

    def __init__(
        self,
        game: Game,
        seats: Sequence[str | Bot] | None = None,
        names: Sequence[str] | None = None,
        *,
        lang: str | None = None,
    ) -> None:
        super().__init__((), lang=lang)
        self.pace, self._rng = "normal", Random()
        self.sit(game, seats, names)

    def sit(
        self, game: Game, seats: Sequence[str | Bot] | None, names: Sequence[str] | None = None
    ) -> None:
        """Put a game on the table. If anything is wrong, the old one stays."""
        seats, names = seating.check_seats(game, seats), seating.check_names(game, names)
        self.game, self.seats, self.names = game, seats, names
        self.xray, self.watching, self.cursor = False, PLAYING, -1
        self.assisted: set[int] = set()
        """The rounds in which a hidden card was looked at, or a move taken back."""
        self._holder: int | None = None
        """Who lifted the curtain, until it falls again. Nothing else gives them the screen."""
        self._bottom = min(self.humans, default=0)
        self._looked, self.inspected, self.dialog = {}, "", ""
        self._noticed: Moment | None = None
        self._first_deal = game.moments[0]
        self._views: dict[tuple[int | None, int], View] = {}
        self._thinking = False

    def moved(self) -> None:
        """Called whenever the game has changed."""

    # Whose eyes

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player == HUMAN]

    def _view_of(self, seat: int | None) -> View:
        if (seat, self.cursor) not in self._views:
            game = self.game if self.cursor < 0 else self.game.at(self.cursor)
            self._views[seat, self.cursor] = game.view(seat)
        return self._views[seat, self.cursor]

    def view(self) -> View:
        if self.game.last_moment is not self._noticed:
            self._notice()
        self._drop_the_curtain()
        return self._view_of(self._eyes())

    def _eyes(self) -> int | None:
        """The seat whose view is drawn, or None for a spectator's."""
        if self.watching != PLAYING:
            return None if self.watching == SPECTATOR else int(self.watching)
        if len(self.humans) < 2:
            return min(self.humans, default=None)
        turn = self.game.turn
        if self._holder is not None or self.cursor >= 0 or self.game.scored:
            return self._holder
        return turn if turn in self.humans and (self.xray or not self._has_secret(turn)) else None

    def _has_secret(self, seat: int | None) -> bool:
        """The past counts too: the log tells it, and the odds are counted from it."""
        own, public = self._view_of(seat), self._view_of(None)
        return own.zones != public.zones or own.events != public.events

    def _notice(self) -> None:
        if self.game.players != len(self.seats):  # a notebook has put another game on the table
            self.sit(self.game, None)
        if self.game.moments[0] is not self._first_deal:
            self._first_deal, self._holder = self.game.moments[0], None
        self._noticed, self._views, self.cursor = self.game.last_moment, {}, -1
        self._looked = {s: n for s, n in self._looked.items() if n <= self.game.move_number}
        self._stop_robot()
        self.moved()

    def _drop_the_curtain(self) -> None:
        """It falls once the screen's holder has played and memorised."""
        if self._holder is None or (self._holder == self.game.turn and not self.game.scored):
            return
        just_played = self.game.last_moment.seat == self._holder
        if self.remembers_all() or not (just_played and self._memorising(self._holder)):
            self._holder = None

    def _memorising(self, seat: int | None) -> bool:
        presenter = presenter_class(type(self.game))(self._view_of(seat), self.names, self.aid)
        return seat is not None and bool(self.glimpsed(presenter))

    def bottom(self) -> int:
        seat = self.view().seat
        self._bottom = self._bottom if seat is None else seat
        return self._bottom

    def roles(self) -> Sequence[str]:
        you = _("you") if len(self.humans) == 1 else ""
        return [you if player == HUMAN else _("robot") for player in self.seats]

    def truth(self) -> Mapping[str, Sequence[Card]]:
        table = self.game.moments[self.cursor].table
        return {zone: table.cards(zone) for zone in table.zones} if self.xray else {}

    def remembers_all(self) -> bool:
        return self.aid or self.xray or self.watching != PLAYING or self.cursor >= 0

    def interruption(self) -> tuple[str, h.Node] | None:
        view, turn = self.view(), self.game.turn
        if self.cursor >= 0:
            back = move_button(_("Back to the game"), "go_to", self.game.move_number)
            branch = move_button(_("Play on from here"), "play_on", main=False)
            text = _("You are looking back at move {n}.", n=self.cursor)
            return text, [back, "undo" in self.allowed and branch]
        if turn is None or self.game.scored:
            return None
        if turn not in self.humans:
            waiting = view.moves() and not (
                self.watching == PLAYING and self._memorising(view.seat)
            )
            return (_("{name} is playing…", name=self.names[turn]), None) if waiting else None
        if self.watching != PLAYING and view.seat != turn:
            text = _(
                "It is {name}’s turn, and you are looking through other eyes.",
                name=self.names[turn],
            )
            return text, move_button(_("Back to the game"), "watch", PLAYING)
        if view.seat is None:
            text = _("Pass the screen to {name}. No peeking!", name=self.names[turn])
            ready = _("I am {name}", name=self.names[turn])
            return text, h.span(".ck-curtain")[move_button(ready, "lift_curtain")]
        return None

    # Moves

    def submit(self, move: Move) -> None:
        self.game.play(self.presenter.resolve(self.game, move))

    def refresh(self) -> None:
        with self.guard():
            if not self._robot_may_move():
                self._stop_robot()
            elif not self._thinking:
                self._thinking = True
                self.after(PACES[self.pace] * self.presenter.pause(), self._think, key="robot")
            if self.xray or self.watching != PLAYING:
                self.assisted.add(self.game.round)
            super().refresh()

    def _robot_may_move(self) -> bool:
        seat, game = self.view().seat, self.game
        if game.scored or game.turn in self.humans or self.cursor >= 0 or self.dialog:
            return False
        return self.remembers_all() or not self._memorising(seat)

    def is_calm(self) -> bool:
        return not self._thinking

    def _stop_robot(self) -> None:
        self._thinking = False
        self.cancel("robot")

    def _think(self) -> None:
        view, position = self.game.view(self.game.turn), self.game.last_moment
        player = bot(self.seats[self.game.seat])

        def choose() -> Any:
            try:
                return player(view, self._rng)
            except Exception as error:
                return error

        def play(chosen: Any) -> None:
            if self.game.last_moment is not position:
                return
            if isinstance(chosen, Exception) or chosen not in view.moves():
                logging.getLogger("cardkit").error("cardkit: the bot %s gave %r", player, chosen)
                self.tell(_("The robot got stuck, so it played at random."), "warning")
                chosen = self._rng.choice(view.moves())
            self.game.play(chosen)

        self.later("robot", choose, play)

    def _last_decision(self) -> int | None:
        """The number of moves before the latest that a person chose."""
        log = self.game.moments
        mine = (n for n in range(len(log) - 1, 0, -1) if log[n].seat in self.humans)
        return next((n - 1 for n in mine if log[n].move != "deal"), None)

    def _rewind(self, moves: int) -> None:
        self.require("undo")
        while self.game.move_number > moves:
            self.assisted.add(self.game.round)
            self.game.undo()
        self.assisted.add(self.game.round)

    # Actions

    @action(fresh=True)
    def undo(self) -> None:
        if (moves := self._last_decision()) is not None:
            self._rewind(moves)

    @action(fresh=True)
    def play_on(self) -> None:
        if self.cursor >= 0:
            self._rewind(self.cursor)

    @action
    def go_to(self, moves: str) -> None:
        last = self.game.move_number
        number = max(0, min(last, integer("move", moves)))
        self.cursor, self._views = (-1 if number == last else number), {}

    @action(fresh=True)
    def lift_curtain(self) -> None:
        if self.game.turn in self.humans and self.view().seat is None and self.cursor < 0:
            self._holder = self.game.turn

    @action
    def watch(self, whom: str) -> None:
        self.require("xray")
        self.watching = seating.one_of("seat", str(whom), self._viewpoints())

    @action
    def use_xray(self, on: bool) -> None:
        self.require("xray")
        self.xray = bool(on)

    @action
    def set_pace(self, pace: str) -> None:
        self.pace = seating.one_of("pace", pace, PACES)

    @action
    def save(self) -> None:
        self.require("xray")
        name = f"{self.game.name}-{self.game.seed}.json"
        seats = [player if isinstance(player, str) else None for player in self.seats]
        text = records.dumps(self.game, seats=seats, names=self.names)
        self.download(name, text, "application/json")

    # Drawing

    def _viewpoints(self) -> dict[str, str]:
        seats = {str(seat): name for seat, name in enumerate(self.names)}
        return {PLAYING: _("My seat"), **seats, SPECTATOR: _("A spectator")}

    def bar(self) -> h.Node:
        stuck = self._last_decision() is None
        undo = ui.button(_("Undo"), "undo", icon="undo", kind="compact", disabled=stuck)
        return ["undo" in self.allowed and undo, super().bar()]

    def tools(self) -> h.Node:
        last = self.game.move_number
        now = last if self.cursor < 0 else self.cursor

        def step(label: str, symbol: str, to: int) -> h.Node:
            return ui.button(
                label,
                "go_to",
                to,
                icon=symbol,
                kind="quiet icon-only",
                disabled=not 0 <= to <= last,
            )

        return [
            "xray" in self.allowed
            and [
                ui.select(_("See as"), "watch", self._viewpoints(), self.watching),
                ui.toggle(_("X-ray"), "use_xray", self.xray),
            ],
            super().tools(),
            h.div(".ck-timeline")[
                step(_("One move back"), "back", now - 1),
                ui.slider(_("Move"), "go_to", now, min=0, max=last),
                step(_("One move on"), "next", now + 1),
            ],
        ]
