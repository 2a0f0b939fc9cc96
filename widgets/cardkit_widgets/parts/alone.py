"""Each part as a page of its own. `cardkit_widgets.kit` makes widgets of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import htpy as h

from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.odds import Answer, Distribution, Expression, Selection
from cardkit.position import Position
from cardkit.view import View
from cardkit_widgets.live import LiveGame
from cardkit_widgets.live.seating import HUMAN
from cardkit_widgets.live.source import Snapshot, Source
from cardkit_widgets.parts import (
    cards,
    felt,
    guessing,
    guide,
    knowledge,
    ledger,
    odds,
    review,
    timeline,
)
from cardkit_widgets.parts.asking import checked, checked_title
from cardkit_widgets.parts.base import HERE, LivePage, Part
from cardkit_widgets.parts.question import OwnQuestion

Shown = LiveGame | Game | View | Position
_WORDS = {LiveGame: "a cw.LiveGame", Game: "a game", View: "a view", Position: "a position"}


class PartPage(LivePage):
    """With `seat`, it looks through that seat's eyes, or a spectator's for None, and no others."""

    root_class, top_bar = "ck-table ck-part", False
    styles = (HERE / "alone.css",)
    part: ClassVar[Any]
    takes: tuple[type, ...] = (LiveGame, Game, View)

    def __init__(self, live: Shown | Source, *, seat: Any = ..., lang: str | None = None) -> None:
        if not isinstance(live, (*self.takes, Snapshot)):
            name, wanted = type(self).__name__, " or ".join(_WORDS[kind] for kind in self.takes)
            raise BadInput(f"{name} needs {wanted}, and was given: {type(live).__name__}.")
        self._owns_source = not isinstance(live, LiveGame)
        source = _as_source(live)
        self.own_seat = seat if seat is ... else source.checked_seat(seat)
        super().__init__(source, lang=lang)

    def make_parts(self) -> Sequence[Part]:
        return [self.part(self)]

    def close(self) -> None:
        super().close()
        if self._owns_source and isinstance(self.live, LiveGame):
            self.live.close()


def _as_source(shown: Shown | Source) -> Source:
    if isinstance(shown, Game):  # a part that is given a bare game starts no robot
        shown = LiveGame(shown, seats=[HUMAN] * shown.players)
        shown.watch(0)
    return shown if isinstance(shown, Source) else Snapshot(shown)


class Table(PartPage):
    """The felt, to play on."""

    part, takes = felt.Felt, (LiveGame,)

    def layout_parts(self) -> h.Node:
        tools = h.div(".ck-tools")[self.parts[0].tries()]
        return h.div(".ck-layout")[h.div(".ck-main")[super().layout_parts(), tools]]

    def scene(self) -> Any:
        return self.parts[0].scene()


class Cards(PartPage):
    """One zone, such as "hand 0", with the art."""

    takes = tuple(_WORDS)

    def __init__(self, live: Shown, zone: str, *, seat: Any = ..., lang: str | None = None) -> None:
        self.zone = zone
        super().__init__(live, seat=seat, lang=lang)

    def make_parts(self) -> Sequence[Part]:
        return [cards.Cards(self, self.zone)]


class Odds(PartPage):
    """The chance of an event or the law of a value, with its working: ``Odds(question, title)``.

    After a game, a view or a position, the question is a function of the view. Without one, they
    are the game's own questions.
    """

    takes = tuple(_WORDS)

    def __init__(
        self,
        live: Any = None,
        question: Any = None,
        title: str | None = None,
        *,
        given: Any = None,
        seat: Any = ...,
        lang: str | None = None,
    ) -> None:
        if isinstance(live, self.takes):
            if question is None and isinstance(live, Position):
                raise BadInput("A position has no questions of its own. Give one after it.")
            if given is not None:
                raise BadInput("With a game, have your function return ck.P(event, given=...).")
        elif live is None or isinstance(live, Expression | Selection | Answer | Distribution):
            if live is not None:  # each argument came one place early
                if isinstance(title, Expression) and given is None:
                    title, given = None, title
                question, title = live, title or question
            live, question = Snapshot(None), checked(question, given)
        else:
            raise BadInput(
                "Odds needs a question such as ck.dice(2).total() == 7, or a cw.LiveGame, a game, "
                f"a view or a position. It was given: {type(live).__name__}."
            )
        self.first_question, self._title = question, checked_title(title)
        super().__init__(live, seat=seat, lang=lang)

    def make_parts(self) -> Sequence[Part]:
        if self.first_question is None:
            return [odds.Odds(self)]
        return [OwnQuestion(self, self.first_question, self._title)]


class Knowledge(PartPage):
    """Who has seen which card, and what an unseen one may be."""

    part = knowledge.Knowledge


class Score(PartPage):
    """The score sheet, with the cards and the reason of each line."""

    part = ledger.Score


class Log(PartPage):
    """The moves so far, in words, as the seat saw them."""

    part = ledger.Log


class Timeline(PartPage):
    """A slider through the moves. It sets `live.step`."""

    part, takes = timeline.Timeline, (LiveGame,)


class Guide(PartPage):
    """The offer of a guided round, which then plays on any `Table` of the game."""

    part, takes = guide.Guide, (LiveGame,)


class Guesses(PartPage):
    """The switch for "Guess the odds", and the learner's points, calibration and habits."""

    part, takes = guessing.Guessing, (LiveGame,)


class Review(PartPage):
    """Luck and skill in the last finished round. Its buttons set `live.step`."""

    part, takes = review.Review, (LiveGame, Game)
