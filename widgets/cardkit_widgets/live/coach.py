"""What coaches a live game's player: the guided round, and questions before a card turns."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from cardkit.bots import bot
from cardkit.errors import BadInput
from cardkit.events import Move
from cardkit.i18n import Messages
from cardkit.options import whole_number
from cardkit_widgets.games.features import Cue
from cardkit_widgets.games.lookup import presenter_class
from cardkit_widgets.live.guesses import KEPT, Guess, Wager, wager_for
from cardkit_widgets.live.seating import HUMAN
from cardkit_widgets.table.presenter import Presenter

if TYPE_CHECKING:
    from cardkit_widgets.live.game import LiveGame

_ = Messages(__file__)


class Coach:
    def __init__(self, live: LiveGame) -> None:
        self._live = live
        self.guesses: list[Guess] = []
        self.wager: Wager | None = None
        self._answered: list[Wager] = []
        self.spent: set[tuple[int, int]] = set()
        """The round and sleeve of each card that was guessed on, or seen in a move taken back."""
        self._set_aside: Any = None
        """The game that the guided round took the place of, and what goes with it."""
        self._read = 0

    def game_replaced(self) -> None:
        self.wager, self._answered, self._set_aside = None, [], None
        self.spent = set()

    def taking_back(self, step: int) -> None:
        """The moves after this step are about to be undone, but their cards have been seen."""
        self.wager, game = None, self._live.game
        for seat in self._live.humans:
            for moment in game.view(seat).moments[step + 1 :]:
                turned = [each.sleeve for each in moment.table.steps if each.card]
                self.spent |= {(moment.state["round"], sleeve) for sleeve in turned}

    # The guided round

    @property
    def is_guiding(self) -> bool:
        return self._set_aside is not None

    def start_guide(self, place: int = 0) -> None:
        """Put the guided round on the table, played up to the cue at this `place`.

        The game that was there comes back after it.
        """
        live, rules = self._live, type(self._live.game)
        guide = presenter_class(rules).guide_for(rules)
        if guide is None:
            raise BadInput(_("This game has no guided round."))
        whole_number("guide", place, 0, len(guide.cues) - 1)
        game = rules(2, 0, guide.setup)
        for move in [cue.move for cue in guide.cues[:place] if cue.move]:
            game.play(move)
            while game.turn != 0 and not game.scored:
                game.play(bot("sensible")(game.view(1), Random(0)))
        own = live.game, live.seats, live.names, live.tries.json(), self.spent
        set_aside = self._set_aside or own
        live.sit(game, [HUMAN, "sensible"])
        self._set_aside, self._read = set_aside, place
        live.changed_by_coach()

    def stop_guide(self) -> None:
        if self.is_guiding:
            game, seats, names, tries, spent = self._set_aside
            self._live.sit(game, seats, names, tries)
            self.spent = spent
            self._live.changed_by_coach()

    @property
    def _cues(self) -> Sequence[Cue]:
        guide = presenter_class(type(self._live.game)).guide
        return guide.cues if guide and self.is_guiding else ()

    @property
    def place(self) -> int | None:
        """The index of the cue that the learner is at, or will be at once the robot has played.

        It follows from her moves, so an undo takes it back too.
        """
        if not self._cues:
            return None
        game = self._live.game
        played = [moment.move for moment in game.moments[1:] if moment.seat == 0]
        for index, cue in enumerate(self._cues):
            if not played and (cue.move or index >= self._read):
                return index
            if cue.move and played.pop(0) != cue.move:
                break  # a cell has played something else
        return len(self._cues) - 1 if game.scored else None

    @property
    def cue(self) -> Cue | None:
        """What the guide says now, if it is the learner's turn to read or to play."""
        game, place = self._live.game, self.place
        return self._cues[place] if place is not None and (game.turn == 0 or game.scored) else None

    def read_on(self) -> None:
        place = self.place
        if place is None or not self.cue:
            return
        if place == len(self._cues) - 1:
            self.stop_guide()
        else:
            self._read = place + 1
            self._live.changed_by_coach()

    # Guess the odds

    def holds_back(self, presenter: Presenter, move: Move) -> bool:
        """Whether the move must wait for a guess."""
        live = self._live
        if not live.guess or self.is_guiding or live.xray or self.is_waiting:
            return False
        last = self.wager
        if last and last.guess and last.presenter.view.round == live.game.round:
            return False  # Another question would take the place of that guess's verdict.
        if wager := wager_for(presenter, move, self._answered, self.spent):
            self.wager = wager
            live.changed_by_coach()
        return bool(wager)

    @property
    def is_waiting(self) -> bool:
        """Whether the question on show has no guess yet, and its move can still be played."""
        wager, game = self.wager, self._live.game
        return bool(wager and not wager.guess and wager.step == game.move_number)

    def owed_a_verdict(self) -> int | None:
        """The seat that guessed, once the card has turned for it or never will."""
        live, wager = self._live, self.wager
        if not (live.guess and wager and wager.guess):
            return None
        now = live.view_of(wager.seat)
        return wager.seat if now.state.scored or wager.outcome(now) is not None else None

    def take_guess(self, said: int) -> Move:
        """Returns the move that was waiting."""
        assert self.wager
        guess = Guess(
            whole_number(_("Your guess"), said, 0, 100), round(100 * float(self.wager.answer), 1)
        )
        self.wager.guess, self.guesses = guess, [*self.guesses, guess][-KEPT:]
        self._answered.append(self.wager)
        self.spent |= self.wager.cards
        return self.wager.move

    def drop_wager(self) -> None:
        self.wager = None
        self._live.changed_by_coach()
