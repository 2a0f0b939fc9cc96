"""A presenter for each of the four games."""

from cardkit_widgets.table.games import ane, animalia, gabo, perlin

__all__ = ["ane", "animalia", "gabo", "perlin"]
