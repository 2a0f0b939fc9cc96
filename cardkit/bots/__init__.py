"""Bots, reading the rivals, and advice."""

from cardkit.analysis.advice import Advice, advice
from cardkit.bots.named import BOTS, bot
from cardkit.bots.sensible import (
    Aim,
    Bot,
    Threshold,
    has_bot,
    rules_of,
    sensible_for,
    thresholds_of,
)
from cardkit.inference.reading import Reading, reading

__all__ = [
    "BOTS",
    "Advice",
    "Aim",
    "Bot",
    "Reading",
    "Threshold",
    "advice",
    "bot",
    "has_bot",
    "reading",
    "rules_of",
    "sensible_for",
    "thresholds_of",
]
