"""A class's tables. The store has each move before any screen shows it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

import htpy as h

from cardkit.events import Move
from cardkit.i18n import Messages
from cardkit_widgets.classroom.learner.page import ClassPage
from cardkit_widgets.classroom.storage import game_tables
from cardkit_widgets.classroom.storage.game_tables import PLAYING, STAND_IN, Overtaken
from cardkit_widgets.classroom.storage.store import NotSaved
from cardkit_widgets.live import LiveGame
from cardkit_widgets.live.seating import ELSEWHERE, HUMAN, NAMES, PEOPLE
from cardkit_widgets.page import action, ui
from cardkit_widgets.parts.base import Part
from cardkit_widgets.parts.felt import move_button
from cardkit_widgets.table.page import TablePage

if TYPE_CHECKING:
    from cardkit_widgets.classroom.desk import Desk

_ = Messages(__file__)


class ClassTable(ClassPage, TablePage):  # type: ignore[misc]
    """Its live game is a draft: `catch_up` stores each move, or else takes it back."""

    allowed: Collection[str] = ()

    def __init__(self, desk: Desk, table_id: int, lang: str | None) -> None:
        self.stored_game = game_tables.StoredGame(desk.store, table_id)
        self.people = {seat.seat: seat for seat in game_tables.seats(desk.store, table_id)}
        self.own = next(n for n, seat in self.people.items() if seat.learner == desk.me["id"])
        taken = {n: seat.nickname for n, seat in self.people.items()}
        robots = (name for name in NAMES if name not in taken.values())
        names = [taken.get(n) or next(robots) for n in range(self.stored_game.game.players)]
        seats = [HUMAN if n == self.own else "sensible" for n in range(len(names))]
        super().__init__(
            desk, LiveGame(self.stored_game.game.copy(), seats=seats, names=names), lang=lang
        )

    def game_changed(self) -> None:
        """The desk repaints when `catch_up` has news."""

    def _store_draft(self) -> bool:
        """Whether the store now has all that the live game has."""
        try:
            if self._differs() or not self.live.assisted <= self.stored_game.assisted:
                self.stored_game.push(self.game.copy(), self.live.assisted)
        except Overtaken:
            return False
        except NotSaved as error:
            self.tell(str(error), "warning")
            return False
        return True

    def _show_stored(self) -> None:
        self.stored_game.pull()
        self.live.assisted = set(self.stored_game.assisted)
        if self._differs():
            self.game = self.stored_game.game.copy()

    def _differs(self) -> bool:
        return self.game.last_moment is not self.stored_game.game.last_moment

    def _switched_on(self, *features: str) -> Collection[str]:
        return [feature for feature in features if getattr(self.desk.group, feature)]

    @action
    def leave(self) -> None:
        game_tables.leave(self.store, self.desk.me["id"], self.stored_game.game.name)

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


class Solo(ClassTable):
    """One learner and robots. Only here can the teacher allow the x-ray and undo."""

    def catch_up(self) -> object:
        self.allowed = self._switched_on("odds", "xray", "undo")
        self.live.guess &= "odds" in self.allowed
        is_stored = self._store_draft()
        self._show_stored()
        # Another tab may have dealt a round, which this tab's x-ray must mark before it shows it.
        if not (is_stored and self._store_draft() and "xray" in self.allowed):
            self.live.xray = False
            self.live.stop_watching()
            self._show_stored()
        return self.stored_game.version

    def holds_robots(self) -> bool:
        return self.paused or super().holds_robots()

    def tools(self) -> h.Node:
        text = _("With the x-ray or undo, this round stays out of the class’s results.")
        marked = self.game.round in self.live.assisted
        return [super().tools(), marked and h.span(".ck-muted")[text]]


class Shared(ClassTable):
    """Several learners. Every page at the table plans the robots' moves, whoever leaves."""

    def make_parts(self) -> Sequence[Part]:
        return [part for part in super().make_parts() if part is not self.timeline]

    def submit(self, move: Move) -> None:
        if move == "deal":
            sql = "UPDATE seats SET ready = ? WHERE table_id = ? AND seat = ?"
            self.store.change(sql, self.game.round, self.stored_game.id, self.own)
        elif self.game.turn == self.own:
            super().submit(move)

    def catch_up(self) -> object:
        self.allowed = self._switched_on("odds")
        self.live.guess &= "odds" in self.allowed
        self.people = {
            seat.seat: seat for seat in game_tables.seats(self.store, self.stored_game.id)
        }
        was_robot = [player not in PEOPLE for player in self.live.seats]
        self.live.seats = [
            "sensible" if self._is_robot(n) else HUMAN if n == self.own else ELSEWHERE
            for n in range(self.game.players)
        ]
        mover = self.game.last_moment.seat or 0
        if not self.paused and was_robot[mover] == self._is_robot(mover):
            self._store_draft()
        self._show_stored()
        game = self.stored_game.game
        if game.scored and not (game.over or self.paused or self._awaited()) and self._is_ready():
            self.game.play("deal")
            self._store_draft()
            self._show_stored()
        return self.stored_game.version, self.people

    def holds_robots(self) -> bool:
        return self.paused

    def _is_robot(self, seat: int | None) -> bool:
        return seat not in self.people or self.people[seat].state != PLAYING

    def _is_ready(self) -> bool:
        return self.people[self.own].ready == self.stored_game.game.round

    def _awaited(self) -> list[str]:
        """Who is still reading the round's result."""
        here = (seat for seat in self.people.values() if seat.here and seat.state == PLAYING)
        return [seat.nickname for seat in here if seat.ready != self.stored_game.game.round]

    def _absent(self) -> Any:
        """The learner who should move, and whose page has gone."""
        game = self.stored_game.game
        if game.scored or game.turn == self.own or self._is_robot(game.turn):
            return None
        return None if self.people[game.seat].here else self.people[game.seat]

    def interruption(self) -> tuple[str, h.Node] | None:
        game = self.stored_game.game
        if self._is_robot(self.own) and not game.over:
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
            game_tables.set_seat(self.store, self.stored_game.id, absent.learner, STAND_IN)

    @action
    def come_back(self) -> None:
        game_tables.set_seat(self.store, self.stored_game.id, self.desk.me["id"], PLAYING)
