"""What the presenter of a game of your own is made of. docs/add-a-game.md shows one."""

from cardkit_widgets.games.presenter import Ask, Badge, Choice, Presenter, Spot

__all__ = ["Ask", "Badge", "Choice", "Presenter", "Spot"]
