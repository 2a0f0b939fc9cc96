"""Four family card games, what each seat has seen of them, and the odds from there."""
