"""Bots, reading the rivals, and advice."""

from cardkit.bots import ane, animalia, gabo, perlin  # noqa: F401 (each registers its bot)
from cardkit.bots.adviser import Advice, advice
from cardkit.bots.named import BOTS, Bot, bot
from cardkit.bots.reader import Reading, reading
from cardkit.bots.sensible import Aim, Threshold, rules_of, sensible_for, thresholds_of

__all__ = [
    "BOTS",
    "Advice",
    "Aim",
    "Bot",
    "Reading",
    "Threshold",
    "advice",
    "bot",
    "reading",
    "rules_of",
    "sensible_for",
    "thresholds_of",
]
