"""A game in progress, with all that its pages share: whose eyes, which move, and the robots."""

from cardkit_widgets.live.game import LiveGame

__all__ = ["LiveGame"]
