"""One folder a game, named after it. Shared code knows one only through its presenter."""
