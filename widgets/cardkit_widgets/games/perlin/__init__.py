"""Perlin Pinpin, on screen and on paper."""
