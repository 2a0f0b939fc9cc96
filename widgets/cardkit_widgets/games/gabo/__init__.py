"""Gabo, on screen and on paper."""
