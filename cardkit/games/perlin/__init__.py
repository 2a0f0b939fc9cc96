"""Perlin Pinpin."""

from cardkit.games.perlin.rules import *  # noqa: F403
