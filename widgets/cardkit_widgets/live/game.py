"""`LiveGame`: the one holder of a game that pages and parts draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, Protocol

import traitlets

from cardkit.bots import Bot
from cardkit.cards import Card
from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import new_game
from cardkit.i18n import current_language
from cardkit.options import whole_number
from cardkit.view import View
from cardkit_widgets.live import seating
from cardkit_widgets.live.answers import Answers, SlowWork
from cardkit_widgets.live.robots import PACES, Robots
from cardkit_widgets.live.seating import HUMAN
from cardkit_widgets.page.checks import one_of
from cardkit_widgets.table.presenter import Presenter, presenter_class


class Follower(Protocol):
    """A page that draws a live game."""

    def game_changed(self) -> None: ...
    def holds_robots(self) -> bool: ...


class LiveGame(traitlets.HasTraits):
    """A game, or a new one from the arguments of `new_game`. Any move on it reaches every part.

    `seats` gives "human", a bot's name or a bot for each seat: by default, you and sensible bots.
    """

    game = traitlets.Instance(Game)
    seat = traitlets.Any(help="Whose eyes the parts look through. None is a spectator.")
    xray = traitlets.Bool(False, help="Whether the parts show every card.")
    step = traitlets.Any(0, help="The move on show. A new move brings it back to `last_step`.")
    last_step = traitlets.Int(0, read_only=True, help="How many moves have been played.")
    view = traitlets.Instance(View, read_only=True, help="What `seat` had seen at `step`.")
    aid = traitlets.Bool(False, help="Whether a card that was seen stays face up.")
    pace = traitlets.Any("normal", help="How long the robots wait: slow, normal or fast.")
    tapped = traitlets.Unicode(help="The card last tapped, whose odds are shown.")

    def __init__(
        self,
        game: str | type[Game] | Game = "gabo",
        *,
        seats: Sequence[str | Bot] | None = None,
        names: Sequence[str] | None = None,
        xray: bool = False,
        pace: str = "normal",
        **deal: Any,
    ) -> None:
        if not isinstance(game, Game):
            game = new_game(game, **{"players": len(seats) if seats else 2, **deal})
        elif deal:
            given = ", ".join(deal)
            raise BadInput(f"This game is already dealt. Give {given} to new_game instead.")
        super().__init__()
        self.pages: list[Any] = []
        self.robots, self.slow_work = Robots(self), SlowWork(self)
        self._unwatch: Callable[[], object] = lambda: None
        self._holder: int | None = None
        """Who lifted the curtain, until it falls again. Nothing else gives them the screen."""
        self._changes, self._shown = 0, object()
        self.sit(game, seats, names)
        self.xray, self.pace = xray, pace

    def sit(
        self, game: Game, seats: Sequence[str | Bot] | None, names: Sequence[str] | None = None
    ) -> None:
        """Put another game on the table. If anything is wrong, the old one stays."""
        self.seats, self.names = seating.check_seats(game, seats), seating.check_names(game, names)
        self.humans = [seat for seat, player in enumerate(self.seats) if player == HUMAN]
        """The people round this screen."""
        self.assisted: set[int] = set()
        """The rounds in which a hidden card was looked at, or a move taken back."""
        self.is_watching = False
        """Whether `seat` was chosen, rather than following the people who play."""
        self._first_deal: object = None
        with self.hold_trait_notifications():
            self.game, self.xray = game, False
            self._follow_game()

    def close(self) -> None:
        """Close every part, and stop following the game."""
        for page in list(self.pages):
            page.close()
        self._unwatch()

    # The pages that follow it

    def add_page(self, page: Follower) -> None:
        self.pages.append(page)

    def remove_page(self, page: Follower) -> None:
        if page in self.pages:
            self.pages.remove(page)
            self.slow_work.drop()
            self._repaint()

    @property
    def runner(self) -> Any:
        """The page whose host lends its timers and slow work: one on screen, if any is."""
        return max(self.pages, key=lambda page: page.host.is_shown, default=None)

    def _repaint(self) -> None:
        self.robots.plan()
        for page in list(self.pages):
            page.game_changed()

    # What there is to draw

    def view_of(self, seat: int | None) -> View:
        """A seat's view at `step`: the same object for as long as nothing changes."""
        if seat not in self._views:
            self._views[seat] = self._game_shown.view(seat)
        return self._views[seat]

    def presenter(self, seat: int | None, remembers: bool = True) -> Presenter:
        key = seat, remembers, current_language()
        if key not in self._presenters:
            kind = presenter_class(type(self.game))
            self._presenters[key] = kind(self.view_of(seat), self.names, remembers)
        return self._presenters[key]

    def answers(self, seat: int | None) -> Answers:
        presenter = self.presenter(seat)
        if presenter not in self._answers:
            self._answers[presenter] = Answers(presenter)
        return self._answers[presenter]

    def truth(self) -> Mapping[str, Sequence[Card]]:
        """Every card, while the x-ray is on."""
        table = self.game.moments[self.step].table if self.xray else None
        return {zone: table.cards(zone) for zone in table.zones} if table else {}

    @property
    def is_looking_back(self) -> bool:
        return bool(self.step < self.last_step)

    @property
    def remembers_all(self) -> bool:
        return self.aid or self.xray or self.is_watching or self.is_looking_back

    # Cards that turn back over, and the curtain between people who share the screen

    def glimpsed(self, seat: int | None) -> set[int]:
        """The cards just shown to this seat, until it has memorised them."""
        presenter = self.presenter(seat, self.remembers_all)
        return presenter.glimpsed(self._memorised.get(seat, -1))

    def memorise(self) -> None:
        self._memorised[self.seat] = self.step
        self._update()

    def lift_curtain(self) -> None:
        if self.game.turn in self.humans and self.seat is None and not self.is_looking_back:
            self._holder = self.game.turn
            self._update()

    def watch(self, seat: int | None) -> None:
        """Look through a seat's eyes, whoever plays."""
        self.is_watching, self._own_choice = True, self._checked_seat(seat)
        self._update()

    def stop_watching(self) -> None:
        self.is_watching = False
        self._update()

    def _playing_seat(self) -> int | None:
        """The person who has the screen, or None while the curtain is down."""
        game = self.game
        if len(self.humans) < 2:
            return min(self.humans, default=None)
        if self._holder is not None and (self._holder != game.turn or game.scored):
            just_played = game.last_moment.seat == self._holder
            if not (just_played and self.glimpsed(self._holder)):
                self._holder = None
        if self._holder is not None or self.is_looking_back or game.scored:
            return self._holder
        is_open = game.turn in self.humans and (self.xray or not self._has_secret(game.turn))
        return game.turn if is_open else None

    def _has_secret(self, seat: int | None) -> bool:
        """The past counts too: the log tells it, and the odds are counted from it."""
        own, public = self.view_of(seat), self.view_of(None)
        return own.zones != public.zones or own.events != public.events

    # Taking moves back

    def last_decision(self) -> int | None:
        """The number of moves before the latest that a person chose."""
        moments = self.game.moments
        mine = (n for n in range(len(moments) - 1, 0, -1) if moments[n].seat in self.humans)
        return next((n - 1 for n in mine if moments[n].move != "deal"), None)

    def rewind(self, step: int) -> None:
        """Take back every move after this one."""
        self._unwatch()  # the positions on the way are not for showing
        while self.game.move_number > step:
            self.assisted.add(self.game.round)
            self.game.undo()
        self.assisted.add(self.game.round)
        self._follow_game()

    # Keeping the traits in step

    def _checked_seat(self, seat: object) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, self.game.players - 1)

    @traitlets.validate("seat", "step", "pace")
    def _check(self, proposal: Any) -> object:
        name, value = proposal.trait.name, proposal.value
        if name == "pace":
            return one_of(name, value, PACES)
        if name == "step":
            return whole_number(name, value, 0, self.last_step)
        return self._checked_seat(value)

    @traitlets.observe("game", "seat", "xray", "step", "aid", "pace", "tapped")
    def _changed(self, change: Any) -> None:
        if change.name == "game" and self.game is not self._followed:
            if self.game.players != len(self.seats):
                return self.sit(self.game, None)
            return self._follow_game()
        if change.name == "seat" and self.seat != self._own_choice:
            self.is_watching, self._own_choice = [self.seat] != self.humans, self.seat
        return self._update()

    def _follow_game(self) -> None:
        self._unwatch()
        self._followed, self._unwatch = self.game, self.game.watch(self._moved)
        self._moved(self.game)

    def _moved(self, game: Game) -> None:
        if game.moments[0] is not self._first_deal:
            self._first_deal = game.moments[0]
            self._holder = None
            self._memorised: dict[int | None, int] = {}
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
                        self.set_trait("last_step", step)
                        self.step = step
                    self._look()
            finally:  # even if somebody's observer raises
                settings = self.xray, self.aid, self.pace, self.tapped, self.is_watching
                shown = self._changes, self.seat, settings, dict(self._memorised)
                if shown != self._shown:
                    self._shown = shown
                    self._repaint()

    def _look(self) -> None:
        if self._views_step != self.step:
            self._views_step, self._changes = self.step, self._changes + 1
            self._game_shown = self.game.at(self.step) if self.is_looking_back else self.game
            self._views: dict[int | None, View] = {}
            self._presenters: dict[object, Presenter] = {}
            self._answers: dict[Presenter, Answers] = {}
            self.slow_work.drop()
        playing = self._playing_seat()
        self.seat = self._own_choice = self._own_choice if self.is_watching else playing
        self.set_trait("view", self.view_of(self.seat))
        if (self.view.round, self.seat) != self._round:
            self._round, self.tapped = (self.view.round, self.seat), ""
        if self.xray or self.is_watching:
            self.assisted.add(self.game.round)
