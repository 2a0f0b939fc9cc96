"""One folder a game, named after it: its rules, its names and its sensible bot."""

from importlib import import_module
from pkgutil import iter_modules, walk_packages

from cardkit.registry import GAMES, game_class, game_named, new_game

__all__ = ["GAMES", "game_class", "new_game"]


def _find_games() -> None:
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    found = filter(None, [game_named(folder.name) for folder in iter_modules(__path__)])
    GAMES.update({game.name: game for game in sorted(found, key=lambda game: game.menu_order)})


_find_games()
