"""Playing a game on as its sensible bot would, as quickly as can be."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cardkit.bots.quick_view import QuickView
from cardkit.bots.sensible import strategy_of
from cardkit.events import Move, move
from cardkit.game import Game


def sensible_move(game: Game) -> Move:
    moves, strategy = game.moves(), game.sensible_bot
    assert strategy
    return strategy.choose(QuickView(game), **strategy.defaults) if moves[1:] else moves[0]


def play_sensibly(game: Game, first: Move | None = None) -> Iterator[Move]:
    """Play the legal move `first`, then sensibly for every seat. It yields each move once played.

    Give it a copy, and play on that in no other way. Our own bots choose only legal moves in our
    own games, so there the moves are neither listed, checked nor recorded.
    """
    strategy = game.sensible_bot or strategy_of(type(game))
    if game._is_checked or not strategy.is_ours:
        while not game.over:
            played, first = first or sensible_move(game), None
            game.play(played)
            yield played
        return
    choose = partial(strategy.choose, QuickView(game), **strategy.defaults)
    game._stop_recording()
    while game.turn is not None:
        played, first = first or (move("deal") if game.scored else choose()), None
        game._moves = None
        getattr(game, played._method)(*played.args)
        yield played
