"""Fais pas l'âne."""

from cardkit.games.ane.rules import *  # noqa: F403
