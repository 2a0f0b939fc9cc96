"""A class's tables. The store has each move before any screen shows it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import htpy as h

from cardkit.events import Move
from cardkit.i18n import Messages
from cardkit.names import listed
from cardkit_widgets import ui
from cardkit_widgets.classroom.learner.page import ClassPage, Device
from cardkit_widgets.classroom.storage import game_tables, guesses
from cardkit_widgets.classroom.storage.game_tables import PLAYING, STAND_IN
from cardkit_widgets.classroom.storage.store import NotSaved
from cardkit_widgets.live import LiveGame
from cardkit_widgets.live.guesses import Guess
from cardkit_widgets.live.seating import ELSEWHERE, HUMAN, NAMES
from cardkit_widgets.page import action
from cardkit_widgets.parts.base import Part
from cardkit_widgets.parts.felt import move_button
from cardkit_widgets.table.page import TablePage

_ = Messages(__file__)


class ClassTable(ClassPage, TablePage):  # type: ignore[misc]
    """Every page at a table follows the one stored game."""

    allowed: Collection[str] = ()

    def __init__(self, desk: Device, table_id: int, lang: str | None) -> None:
        self.stored_game = game_tables.stored_game(desk.store, table_id)
        self.people = {seat.seat: seat for seat in game_tables.seats(desk.store, table_id)}
        self.own = next(n for n, seat in self.people.items() if seat.learner == desk.me["id"])
        game = self.stored_game.game
        live = LiveGame(
            game, seats=[HUMAN if n == self.own else "sensible" for n in range(game.players)]
        )
        live.assisted = self.stored_game.assisted
        super().__init__(desk, live, lang=lang)
        self.remembers = [key for key in self.remembers if key != "guesses"]
        self.news()

    def catch_up(self) -> object:
        found = game_tables.seats(self.store, self.stored_game.id)
        self.people, taken = {s.seat: s for s in found}, {s.seat: s.nickname for s in found}
        robots = (name for name in NAMES if name not in taken.values())
        self.live.names[:] = [taken.get(n) or next(robots) for n in range(self.game.players)]
        return self.people

    def _allow(self, *features: str) -> None:
        """Allow those of these features that the teacher has turned on."""
        group = self.desk.group
        self.allowed = [name for name in features if getattr(group, name)]
        if group.guess:  # guesses are made in the odds' panel, which then hides its figures
            self.allowed.append("odds")
        self.must_guess = bool(group.guess)
        self.live.guess = group.guess or (self.live.guess and group.odds)

    def game_changed(self) -> None:
        """Repaint after another page's move on a timer, so that its player gets a reply first."""
        if not self.is_stepping:
            self.after(0, lambda: None, key="moved")

    def resume(self, stored: dict[str, Any]) -> None:
        """Guesses belong to the learner, not to the tablet."""
        own = guesses.of_learner(self.store, self.desk.me["id"])
        self.stored["guesses"] = [list(guess) for guess in own]
        super().resume(stored | {"guesses": self.stored["guesses"]})

    def adopt(self, key: str, value: Any) -> bool:
        return False

    def remember(self, key: str, value: Any, *, overwrite: bool = False) -> None:
        if key != "guesses":
            return super().remember(key, value, overwrite=overwrite)
        guesses.add(self.store, self.desk.group.id, self.desk.me["id"], Guess(*value[-1]))
        self.stored[key] = value
        return None

    def close(self) -> None:
        super().close()
        self.live.close()

    @action
    def leave(self) -> None:
        game_tables.leave(self.store, self.desk.me["id"], self.game.name)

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

    def __init__(self, desk: Device, table_id: int, lang: str | None) -> None:
        super().__init__(desk, table_id, lang)
        self.live.tries, self.live.coach.spent = self.stored_game.tries, self.stored_game.spent

    def catch_up(self) -> object:
        self._allow("odds", "xray", "undo")
        try:
            self.stored_game.keep_marks()
        except NotSaved as error:  # the x-ray shows nothing until its round is marked
            self.tell(str(error), "warning")
            self.allowed = [name for name in self.allowed if name != "xray"]
        if "xray" not in self.allowed and (self.live.xray or self.live.is_watching):
            self.live.xray = False
            self.live.stop_watching()
        return super().catch_up()

    def holds_robots(self) -> bool:
        return self.paused or super().holds_robots()

    def tools(self) -> h.Node:
        text = _("Your teacher sees that this round was played with the x-ray or undo.")
        marked = self.game.round in self.live.assisted
        return [super().tools(), marked and h.span(".ck-muted")[text]]


class Shared(ClassTable):
    """Several learners. Every page at the table plans the robots' moves, whoever leaves."""

    def make_parts(self) -> Sequence[Part]:
        return [part for part in super().make_parts() if part is not self.timeline]

    def submit(self, move: Move) -> None:
        if move == "deal":
            self._set_seat(self.desk.me["id"], ready=self.game.round)
        elif self.game.turn == self.own:
            super().submit(move)

    def catch_up(self) -> object:
        self._allow("odds")
        people, game = super().catch_up(), self.game
        self.live.seats = [
            "sensible" if self._is_robot(n) else HUMAN if n == self.own else ELSEWHERE
            for n in range(game.players)
        ]
        if game.scored and not (game.over or self.paused or self._awaited()) and self._is_ready():
            game.play("deal")
        return people

    def _set_seat(self, learner_id: int, **field: object) -> None:
        game_tables.set_seat(self.store, self.stored_game.id, learner_id, **field)

    def holds_robots(self) -> bool:
        return self.paused

    def _is_robot(self, seat: int | None) -> bool:
        return seat not in self.people or self.people[seat].state != PLAYING

    def _is_ready(self) -> bool:
        return self.people[self.own].ready == self.game.round

    def _awaited(self) -> list[str]:
        """Who is still reading the round's result."""
        here = (seat for seat in self.people.values() if seat.here and seat.state == PLAYING)
        return [seat.nickname for seat in here if seat.ready != self.game.round]

    def _absent(self) -> Any:
        """The learner who should move, and whose page has gone."""
        game = self.game
        if game.scored or game.turn == self.own or self._is_robot(game.turn):
            return None
        return None if self.people[game.seat].here else self.people[game.seat]

    def interruption(self) -> tuple[str, h.Node] | None:
        game = self.game
        if self._is_robot(self.own) and not game.over:
            return _("A robot is playing for you."), move_button(_("I am back"), "come_back")
        if game.scored and not game.over and self._is_ready():
            return _("Waiting for {names}…", names=listed(self._awaited())), None
        if absent := self._absent():
            button = move_button(_("Let a robot stand in"), "stand_in")
            return _("{name} has left the table.", name=absent.nickname), button
        return None

    @action
    def stand_in(self) -> None:
        if absent := self._absent():
            self._set_seat(absent.learner, state=STAND_IN)

    @action
    def come_back(self) -> None:
        self._set_seat(self.desk.me["id"], state=PLAYING)
