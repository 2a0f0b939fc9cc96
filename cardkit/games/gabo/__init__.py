"""Gabo."""

from cardkit.games.gabo.rules import *  # noqa: F403
