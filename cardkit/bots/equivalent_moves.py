"""Moves that differ only by which of two cards they pick, when nobody has seen either.

Such moves have the same chances: to wake one sleeping queen is as good as to wake another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial

from cardkit.events import Move
from cardkit.game import Game
from cardkit.rules import changed

SLEEVE = 3
"""Its place in an item of `Table.happened`."""


def first_equivalent(deal: Game, moves: Iterable[Move]) -> dict[Move, Move]:
    """For each move, the first one that is like it: often itself."""
    firsts: dict[Move, Move] = {}
    after = cache(partial(_after, deal))
    siblings: dict[tuple[object, ...], list[Move]] = {}
    for move in moves:
        groups = [
            siblings.setdefault((move.verb, *changed(move.args, place, None)), [])
            for place, arg in enumerate(move.args)
            if isinstance(arg, int)
        ]
        earlier = (other for group in groups for other in group)
        alike = (firsts[other] for other in earlier if _alike(deal, after, other, move))
        firsts[move] = next(alike, move)
        for group in groups:
            group.append(move)
    return firsts


def _alike(deal: Game, after: Callable[[Move], Game], one: Move, other: Move) -> bool:
    """Whether `other` does just what `one` does, once their two cards have changed places."""
    table, first = deal.table, after(one)
    pairs = zip(first.table.happened, after(other).table.happened, strict=False)
    sleeves = ((x[SLEEVE], y[SLEEVE]) for x, y in pairs if x[SLEEVE] != y[SLEEVE])
    a, b = next(sleeves, (-1, -1))
    if min(a, b) < 0 or table.knowers[a] or table.knowers[b] or table.pools[a] != table.pools[b]:
        return False
    faces = changed(changed(table.faces, a, table.faces[b]), b, table.faces[a])
    second = _after(deal._suppose(deal._log[-1], faces, deal.options, deal.seed), other)
    mirror = {a: b, b: a}
    mirrored = [s._replace(sleeve=mirror.get(s.sleeve, s.sleeve)) for s in first.table.steps]
    return second.table.steps == mirrored and vars(second) == vars(first)


def _after(deal: Game, move: Move) -> Game:
    game = deal.copy()
    game.play(move)
    return game
