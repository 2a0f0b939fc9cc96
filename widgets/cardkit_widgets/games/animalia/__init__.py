"""Animalia, on screen and on paper."""
