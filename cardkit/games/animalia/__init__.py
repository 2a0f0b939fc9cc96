"""Animalia."""

from cardkit.games.animalia.rules import *  # noqa: F403
