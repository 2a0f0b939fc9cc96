"""Bots, reading the rivals, and advice."""

from cardkit.bots import ane, animalia, gabo, perlin  # noqa: F401 (each registers its bot)
from cardkit.bots.named import BOTS, Bot, bot
from cardkit.bots.sensible import Threshold, rules_of, sensible_for, thresholds_of

__all__ = ["BOTS", "Bot", "Threshold", "bot", "rules_of", "sensible_for", "thresholds_of"]
