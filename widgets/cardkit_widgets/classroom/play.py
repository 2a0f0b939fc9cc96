"""A class's tables. The store has each move before any screen shows it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import htpy as h

from cardkit.bots import bot
from cardkit.errors import BadInput
from cardkit.events import Move
from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.view import View
from cardkit_widgets import ui
from cardkit_widgets.classroom import tables
from cardkit_widgets.classroom.desk import ClassPage, Desk
from cardkit_widgets.classroom.store import NotSaved
from cardkit_widgets.classroom.tables import PLAYING, STAND_IN, Overtaken
from cardkit_widgets.screen import action
from cardkit_widgets.table import local, seating
from cardkit_widgets.table.page import Table, move_button

_ = Messages(__file__)


class ClassTable(ClassPage, Table):  # type: ignore[misc]
    def _take_seat(self, desk: Desk, table_id: int) -> list[str]:
        """Returns the name of each seat."""
        self.copy = tables.Copy(desk.store, table_id)
        self.people = {seat.seat: seat for seat in tables.seats(desk.store, table_id)}
        self.seat = next(n for n, seat in self.people.items() if seat.learner == desk.me["id"])
        taken = {n: seat.nickname for n, seat in self.people.items()}
        robots = (name for name in seating.NAMES if name not in taken.values())
        return [taken.get(n) or next(robots) for n in range(self.copy.game.players)]

    def _switched_on(self, *features: str) -> Collection[str]:
        return [feature for feature in features if getattr(self.desk.group, feature)]

    @action
    def leave(self) -> None:
        tables.leave(self.store, self.desk.me["id"], self.copy.game.name)

    def afterwards(self) -> h.Node:
        return move_button(_("Play again"), "leave")

    def bar(self) -> h.Node:
        return [super().bar(), ui.button(_("Leave"), "show", "leave", icon="back", kind="compact")]

    def draw_dialog(self) -> h.Node:
        if self.dialog != "leave":
            return super().draw_dialog()
        buttons = ui.button(_("Stay"), "show", kind="primary"), ui.button(_("Leave"), "leave")
        text = h.p[_("You cannot come back to this game.")]
        return ui.dialog(_("Leave the table"), text, ui.row(*buttons), close="show")


class Solo(ClassTable, local.LocalTable):  # type: ignore[misc]
    """One learner and robots. Only here can the teacher allow the x-ray and undo."""

    allowed: Any = ()

    def __init__(self, desk: Desk, table_id: int, lang: str | None) -> None:
        names = self._take_seat(desk, table_id)
        seats = [seating.HUMAN if n == self.seat else "sensible" for n in range(len(names))]
        super().__init__(desk, self.copy.game.copy(), seats, names, lang=lang)

    def catch_up(self) -> object:
        self.allowed = self._switched_on("odds", "xray", "undo")
        if "xray" not in self.allowed:
            self._stop_looking()
        if self.xray or self.watching != local.PLAYING:
            self.assisted.add(self.game.round)
        try:
            if self._differs() or not self.assisted <= self.copy.assisted:
                self.copy.push(self.game.copy(), self.assisted)
        except Overtaken:  # by this learner's other tab
            self._stop_looking()
        except NotSaved as error:
            self._stop_looking()
            self._stop_robot()
            self.tell(str(error), "warning")
        self.copy.pull()
        if self._differs():
            self.game = self.copy.game.copy()
        self.assisted = set(self.copy.assisted)
        return self.copy.version

    def _differs(self) -> bool:
        return self.game.last_moment is not self.copy.game.last_moment

    def _stop_looking(self) -> None:
        self.xray, self.watching = False, local.PLAYING

    def _robot_may_move(self) -> bool:
        return not self.paused and super()._robot_may_move()

    @action
    def save(self) -> None:
        """A saved game holds the seed, which deals the rounds to come."""
        raise BadInput(_("The class keeps this game for you."))

    def tools(self) -> h.Node:
        text = _("With the x-ray or undo, this round stays out of the class’s results.")
        marked = self.game.round in self.assisted
        return [super().tools(), marked and h.span(".ck-muted")[text]]


class Shared(ClassTable):
    """Several learners, each with a kernel that draws one seat's view."""

    def __init__(self, desk: Desk, table_id: int, lang: str | None) -> None:
        super().__init__(desk, self._take_seat(desk, table_id), lang=lang)
        self._viewed: tuple[Game, View] | None = None
        self._planned: int | None = None

    def view(self) -> View:
        if not self._viewed or self._viewed[0] is not self.copy.game:
            self._viewed = self.copy.game, self.copy.game.view(self.seat)
        return self._viewed[1]

    def submit(self, move: Move) -> None:
        game = self.copy.game
        if move == "deal":
            sql = "UPDATE seats SET ready = ? WHERE table_id = ? AND seat = ?"
            self.store.change(sql, game.round, self.copy.id, self.seat)
        elif game.turn == self.seat:
            self._play(self.presenter.resolve(game, move))

    def _play(self, move: str) -> None:
        with suppress(Overtaken):
            self.copy.play(move)

    def catch_up(self) -> object:
        self.allowed = self._switched_on("odds")
        self.people = {seat.seat: seat for seat in tables.seats(self.store, self.copy.id)}
        self.copy.pull()
        game = self.copy.game
        if game.scored and not (game.over or self.paused or self._awaited()) and self._is_ready():
            self._play("deal")
        if not self._is_robots_turn():
            self._planned = None
        elif self._planned != self.copy.version:
            # Every kernel at the table plans this move, so it is played whoever leaves.
            self._planned = self.copy.version
            self.after(local.PACES["normal"] * self.presenter.pause(), self._play_robot)
        return self.copy.version, self.people

    def _is_robot(self, seat: int | None) -> bool:
        return seat not in self.people or self.people[seat].state != PLAYING

    def _is_robots_turn(self) -> bool:
        return not (self.copy.game.scored or self.paused) and self._is_robot(self.copy.game.turn)

    def _play_robot(self) -> None:
        planned, self._planned = self._planned, None
        self.people = {seat.seat: seat for seat in tables.seats(self.store, self.copy.id)}
        if self.desk.still_shows(self) and planned == self.copy.version and self._is_robots_turn():
            game = self.copy.game
            self._play(bot("sensible")(game.view(game.turn), Random()))

    def _is_ready(self) -> bool:
        return self.people[self.seat].ready == self.copy.game.round

    def _awaited(self) -> list[str]:
        """Who is still reading the round's result."""
        here = (seat for seat in self.people.values() if seat.here and seat.state == PLAYING)
        return [seat.nickname for seat in here if seat.ready != self.copy.game.round]

    def _absent(self) -> Any:
        """The learner who should move, and whose page has gone."""
        game = self.copy.game
        if game.scored or game.turn == self.seat or self._is_robot(game.turn):
            return None
        return None if self.people[game.seat].here else self.people[game.seat]

    def roles(self) -> Sequence[str]:
        return [
            _("you") if seat == self.seat else _("robot") if self._is_robot(seat) else ""
            for seat in range(len(self.names))
        ]

    def interruption(self) -> tuple[str, h.Node] | None:
        game = self.copy.game
        if self._is_robot(self.seat) and not game.over:
            return _("A robot is playing for you."), move_button(_("I am back"), "come_back")
        if game.scored and not game.over and self._is_ready():
            return _("Waiting for {names}…", names=", ".join(self._awaited())), None
        if absent := self._absent():
            button = move_button(_("Let a robot stand in"), "stand_in")
            return _("{name} has left the table.", name=absent.nickname), button
        return None

    @action
    def stand_in(self) -> None:
        if absent := self._absent():
            tables.set_seat(self.store, self.copy.id, absent.learner, STAND_IN)

    @action
    def come_back(self) -> None:
        tables.set_seat(self.store, self.copy.id, self.desk.me["id"], PLAYING)
