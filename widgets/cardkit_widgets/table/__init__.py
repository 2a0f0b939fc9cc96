"""The card table: one page for any game, drawn from a view."""
