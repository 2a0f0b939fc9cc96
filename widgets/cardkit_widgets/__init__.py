"""The pages of cardkit, as widgets for a notebook or for Voilà."""
