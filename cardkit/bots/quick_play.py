"""Playing a game on as its sensible bot would, as quickly as can be."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cardkit.bots.quick_view import QuickView
from cardkit.bots.sensible import strategy_of
from cardkit.events import Move
from cardkit.game import Game


def sensible_move(game: Game) -> Move:
    moves, strategy = game.moves(), game.sensible_bot
    assert strategy
    return strategy.choose(QuickView(game), **strategy.defaults) if moves[1:] else moves[0]


def play_sensibly(game: Game, first: Move | None = None) -> Iterator[Move]:
    """Play the legal move `first`, then sensibly for every seat. It yields each move once played.

    Our own bots choose only legal moves in our own games, so there the moves are not even listed.
    """
    strategy = game.sensible_bot or strategy_of(type(game))
    is_trusted = strategy.is_ours and not game._is_checked
    choose = partial(strategy.choose, QuickView(game), **strategy.defaults)
    while game.turn is not None:
        if is_trusted and not game.scored:
            played = first or choose()
            game._moves = (played,)  # `play` then looks no further.
        else:
            played = first or sensible_move(game)
        game.play(played)
        first = None
        yield played
