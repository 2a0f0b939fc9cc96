"""The four games: one module each, with its rules and scoring."""

from __future__ import annotations

from typing import Any

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.game import Game, Setup
from cardkit.games.ane import Ane
from cardkit.games.animalia import Animalia
from cardkit.games.gabo import Gabo
from cardkit.games.perlin import Perlin
from cardkit.i18n import Messages

_ = Messages(__file__)

GAMES: dict[str, type[Game]] = {game.name: game for game in (Gabo, Animalia, Ane, Perlin)}


def game_class(game: str | type[Game]) -> type[Game]:
    if isinstance(game, type) and issubclass(game, Game) and game is not Game:
        return game
    if isinstance(game, str) and game.casefold() in GAMES:
        return GAMES[game.casefold()]
    raise BadInput(f"{_('There is no game {name}.', name=quoted(game))} {choose_from(GAMES)}")


def new_game(
    game: str | type[Game],
    players: int = 2,
    seed: int | None = None,
    setup: Setup | None = None,
    **options: Any,
) -> Game:
    """Deal a game. `setup` fixes the leading cards of some zones; options are house rules."""
    return game_class(game)(players, seed, setup, **options)
