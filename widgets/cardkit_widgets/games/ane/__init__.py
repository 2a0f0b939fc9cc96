"""Fais pas l’âne, on screen and on paper."""
