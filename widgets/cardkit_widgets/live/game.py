"""`LiveGame`: the one holder of a game that pages and parts draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import traitlets

from cardkit import records
from cardkit.bots import Bot
from cardkit.cards import Card
from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import new_game
from cardkit.options import whole_number
from cardkit.view import View
from cardkit_widgets.live import seating
from cardkit_widgets.live.coach import Coach
from cardkit_widgets.live.robots import PACES, Robots
from cardkit_widgets.live.seating import HUMAN
from cardkit_widgets.live.source import Source
from cardkit_widgets.live.tries import Tries
from cardkit_widgets.page.checks import one_of


class Replay(NamedTuple):
    """A moment of a finished round that a review has put on the table."""

    seat: int
    step: int
    end: int
    """The step at which that round was scored. The replay is over from there on."""
    words: Callable[[], str]


class LiveGame(Source):
    """A game, a saved one, or a new one as from `new_game`. Any move on it reaches every part.

    `seats` gives "human", a bot's name or a bot for each seat: by default, you and sensible bots.
    """

    game = traitlets.Instance(Game)
    seat = traitlets.Any(help="Whose eyes the parts look through. None is a spectator.")
    xray = traitlets.Bool(False, help="Whether the parts show every card.")
    step = traitlets.Any(0, help="The move on show. A new move brings it back to `last_step`.")
    last_step = traitlets.Int(0, read_only=True, help="How many moves have been played.")
    view = traitlets.Instance(View, read_only=True, help="What `seat` had seen at `step`.")
    aid = traitlets.Bool(False, help="Whether a card that was seen stays face up.")
    guess = traitlets.Bool(False, help="Whether figures are hidden, and the player guesses them.")
    pace = traitlets.Any("normal", help="How long the robots wait: slow, normal or fast.")

    def __init__(
        self,
        game: str | PathLike[str] | type[Game] | Game = "gabo",
        *,
        seats: Sequence[str | Bot] | None = None,
        names: Sequence[str] | None = None,
        xray: bool = False,
        pace: str = "normal",
        **deal: Any,
    ) -> None:
        tries = None
        if isinstance(game, PathLike) or (isinstance(game, str) and game.endswith(".json")):
            path, game = Path(game), records.load(game)
            data = path.read_bytes()
            saved: tuple[Any, Any] = records.seating(data)
            tries = records.other_tries(data)
            seats = seats or (saved[0] if saved[0] and all(saved[0]) else None)
            names = names or (saved[1] if saved[1] and all(saved[1]) else None)
        if not isinstance(game, Game):
            game = new_game(game, **{"players": len(seats) if seats else None, **deal})
        elif deal:
            given = ", ".join(deal)
            raise BadInput(f"This game is already dealt. Give {given} to new_game instead.")
        super().__init__()
        self.robots, self.coach = Robots(self), Coach(self)
        self._unwatch: Callable[[], object] = lambda: None
        self._holder: int | None = None
        """Who lifted the curtain, until it falls again. Nothing else gives them the screen."""
        self._changes, self._shown = 0, object()
        self.deals = 0
        """How many games have been on this table."""
        self.tries = Tries()
        self._memorised: dict[int | None, int] = {}
        self.replay: Replay | None = None
        self.sit(game, seats, names, tries)
        self.xray, self.pace = xray, pace

    def sit(
        self,
        game: Game,
        seats: Sequence[str | Bot] | None,
        names: Sequence[str] | None = None,
        tries: object = None,
    ) -> None:
        """Put another game on the table, with its stored `tries`.

        If anything is wrong, the old one stays.
        """
        self.seats, self.names = seating.check_seats(game, seats), seating.check_names(game, names)
        self.humans = [seat for seat, player in enumerate(self.seats) if player == HUMAN]
        """The people round this screen."""
        self.assisted: set[int] = set()
        """The rounds in which a hidden card was looked at, or a move taken back."""
        self.is_watching = False
        """Whether `seat` was chosen, rather than following the people who play."""
        self._watched: int | None = None
        self._asked_on: dict[str, object] = {}
        """For "xray" and "watch", if a tap turned them on: the `_occasion` of that tap."""
        self._first_deal: object = None
        self.coach.game_replaced()
        with self.hold_trait_notifications():
            self.game, self.xray = game, False
            self._follow_game()
        if tries:
            self.tries = Tries(tries)
            self.repaint()

    def close(self) -> None:
        """Close every part, and stop following the game."""
        for page in list(self.pages):
            page.close()
        self._unwatch()

    # What there is to draw

    def plan_robots(self) -> bool:
        self.robots.plan()
        return self.robots.are_thinking

    def view_of(self, seat: int | None) -> View:
        return self.once((View, seat), partial(self._game_shown.view, seat))

    def truth(self) -> Mapping[str, Sequence[Card]]:
        table = self.game.moments[self.step].table if self.xray else None
        return {zone: table.cards(zone) for zone in table.zones} if table else {}

    @property
    def is_looking_back(self) -> bool:
        return bool(self.step < self.last_step)

    @property
    def remembers_all(self) -> bool:
        is_helped = self.aid or self.xray or self.coach.is_guiding
        return is_helped or self.is_watching or self.is_looking_back

    # Cards that turn back over, and the curtain between people who share the screen

    def glimpsed(self, seat: int | None) -> set[int]:
        """The cards just shown to this seat, until it has memorised them."""
        presenter = self.presenter(seat, self.remembers_all)
        return presenter.glimpsed(self._memorised.get(seat, -1))

    def memorise(self) -> None:
        self._memorised[self.seat] = self.step
        self._update()

    @property
    def is_shared(self) -> bool:
        """Whether several people take turns at this screen."""
        return len(self.humans) > 1

    @property
    def awaited(self) -> int | None:
        """Who must have the screen now: a person who is owed a verdict, or the one to move."""
        if self.is_looking_back:
            return None
        if (guesser := self.coach.owed_a_verdict()) is not None:
            return guesser
        game = self.game
        return game.turn if game.turn in self.humans and not game.scored else None

    def lift_curtain(self) -> None:
        if self.seat is None and self.awaited is not None:
            self._holder = self.awaited
            self._update()

    def watch(self, seat: int | None) -> None:
        """Look through a seat's eyes, whoever plays."""
        self.is_watching, self._watched = True, self.checked_seat(seat)
        self._asked_on.pop("watch", None)
        self._update()

    def stop_watching(self) -> None:
        self.is_watching = False
        self._update()

    def watch_for_now(self, seat: int | None) -> None:
        """`watch`, asked for by a tap. It ends with its `_occasion`."""
        self.watch(seat)
        self._asked_on["watch"] = self._occasion("watch")

    def xray_for_now(self, on: bool) -> None:
        """Set `xray`, as asked by a tap. It ends with its `_occasion`."""
        self.xray = on
        if on:
            self._asked_on["xray"] = self._occasion("xray")

    def _occasion(self, tool: str) -> object:
        """What a look at hidden cards is good for: one replay and, if people share, one round.

        The x-ray shows as much to each of them. One seat's eyes do not, so they last one turn.
        """
        turn = tool == "watch" and self.game.turn
        return self.replay, self.is_shared and (self.deals, self.game.round, turn)

    def open_replay(self, replay: Replay) -> None:
        self.replay = replay
        self._update(step=replay.step)

    def _end_what_is_over(self) -> None:
        if self.replay and self.step >= min(self.replay.end, self.last_step):
            self.replay = None
        for tool, occasion in list(self._asked_on.items()):
            if occasion != self._occasion(tool):
                del self._asked_on[tool]
                if tool == "xray":
                    self.xray = False
                else:
                    self.is_watching = False

    def _playing_seat(self) -> int | None:
        """The person who has the screen, or None while the curtain is down."""
        if not self.is_shared:
            return min(self.humans, default=None)
        if self.is_looking_back:
            return self._holder
        awaited = self.awaited
        if self._holder is not None and self._holder != awaited:
            just_played = self.game.last_moment.seat == self._holder
            if not (just_played and self.glimpsed(self._holder)):
                self._holder = None
        if self._holder is not None or awaited is None:
            return self._holder
        return awaited if self.xray or not self._has_secret(awaited) else None

    def _has_secret(self, seat: int | None) -> bool:
        """The past counts too: the log tells it, and the odds are counted from it."""
        own, public = self.view_of(seat), self.view_of(None)
        return own.zones != public.zones or own.events != public.events

    def changed_by_coach(self) -> None:
        self._shown = object()
        self._update()

    # Taking moves back

    def last_decision(self) -> int | None:
        """The number of moves before the latest that a person chose."""
        moments = self.game.moments
        mine = (n for n in range(len(moments) - 1, 0, -1) if moments[n].seat in self.humans)
        return next((n - 1 for n in mine if moments[n].move != "deal"), None)

    def rewind(self, step: int, then: Sequence[str] = ()) -> None:
        """Take back every move after this one, and `then` play these."""
        self.coach.taking_back(step)
        self._unwatch()  # the positions on the way are not for showing
        try:
            while self.game.move_number > step:
                self.assisted.add(self.game.round)
                self.game.undo()
            self.assisted.add(self.game.round)
            for move in then:
                self.game.play(move)
        finally:
            self._follow_game()

    def try_again(self, step: int) -> None:
        """Play on from an earlier move. The game as it stands is kept among the `tries`."""
        self.tries.branch(self.game.moves_played)
        self.rewind(step)

    def open_try(self, number: int) -> None:
        """Put another of the `tries` on the table, where it was left."""
        if whole_number("try", number, 0, len(self.tries.lines) - 1) == self.tries.current:
            return
        played, wanted = self.game.moves_played, self.tries.lines[number]
        pairs = list(zip(played, wanted, strict=False))
        fork = next((n for n, (one, other) in enumerate(pairs) if one != other), len(pairs))
        rehearsal = self.game.at(fork)  # A damaged line is refused before anything changes.
        for move in wanted[fork:]:
            rehearsal.play(move)
        with self.tries.switching(played, number):
            self._holder = None
            self._memorised = {seat: n for seat, n in self._memorised.items() if n <= fork}
            self.rewind(fork, wanted[fork:])
        self.repaint()

    # Keeping the traits in step

    def checked_seat(self, seat: object) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, self.game.players - 1)

    @traitlets.validate("seat", "step", "pace")
    def _check(self, proposal: Any) -> object:
        name, value = proposal.trait.name, proposal.value
        if name == "pace":
            return one_of(name, value, PACES)
        if name == "step":
            return whole_number(name, value, 0, self.last_step)
        return self.checked_seat(value)

    @traitlets.observe("game", "seat", "xray", "step", "aid", "guess", "pace", "tapped")
    def _changed(self, change: Any) -> None:
        if change.name == "game" and self.game is not self._followed:
            if self.game.players != len(self.seats):
                return self.sit(self.game, None)
            return self._follow_game()
        if change.name == "seat" and self.seat != self._seat_worked_out:  # a program has set it
            self.is_watching, self._watched = [self.seat] != self.humans, self.seat
            self.replay = None
            self._asked_on.pop("watch", None)
        if change.name == "xray" and not self.xray:
            self._asked_on.pop("xray", None)
        return self._update()

    def _follow_game(self) -> None:
        self._unwatch()
        self._followed, self._unwatch = self.game, self.game.watch(self._moved)
        self._moved(self.game)

    def _moved(self, game: Game) -> None:
        if game.moments[0] is not self._first_deal:
            self._first_deal = game.moments[0]
            self.deals += 1
            self.tries = Tries()
            self._holder = self.replay = self.coach.wager = None
            self._memorised = {}
            self._round: object = None
        self._memorised = {s: n for s, n in self._memorised.items() if n <= game.move_number}
        self._views_step = -1
        self._update(step=game.move_number)

    def _update(self, step: int | None = None) -> None:
        """Work out the traits that follow from the others, then tell the pages once."""
        with self.runner.lock if self.pages else nullcontext():
            try:
                with self.hold_trait_notifications():
                    if step is not None:
                        self.set_trait("last_step", self.game.move_number)
                        self.step = step
                    self._look()
            finally:  # even if somebody's observer raises
                settings = self.xray, self.aid, self.guess, self.pace, self.tapped, self.is_watching
                shown = self._changes, self.seat, self.replay, settings, dict(self._memorised)
                if shown != self._shown:
                    self._shown = shown
                    self.repaint()

    def _look(self) -> None:
        if self._views_step != self.step:
            self._views_step, self._changes = self.step, self._changes + 1
            self._game_shown = self.game.at(self.step) if self.is_looking_back else self.game
            self._kept = {}
            self.slow_work.drop()
        self._end_what_is_over()
        seat = self._playing_seat()
        if self.replay:
            seat = self.replay.seat
        elif self.is_watching:
            seat = self._watched
        self.seat = self._seat_worked_out = seat
        self.set_trait("view", self.view_of(self.seat))
        if (self.view.round, self.seat) != self._round:
            self._round, self.tapped = (self.view.round, self.seat), ""
        if self.xray or self.is_watching:
            self.assisted.add(self.game.round)
