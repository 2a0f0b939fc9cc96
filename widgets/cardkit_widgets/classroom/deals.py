"""What a class pools from each game: one fact about the deal, which no way of playing can sway."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from cardkit.events import Moment
from cardkit.game import Game
from cardkit.games import game_class
from cardkit.i18n import N_


class Fact(NamedTuple):
    """Whether a zone, as dealt, holds a card whose `attribute` is one of `values`."""

    title: str
    zone: str
    attribute: str
    values: tuple[str, ...]
    every_round: bool = True


FACTS = {
    "gabo": Fact(N_("The four cards dealt include a king"), "hand {}", "rank", ("K",)),
    "ane": Fact(N_("The six cards dealt include a cap"), "hand {}", "kind", ("cap",)),
    "perlin": Fact(N_("The five cards dealt include a king"), "hand {}", "kind", ("king",)),
    # Later rounds lack the cards that the players chose to keep.
    "animalia": Fact(
        N_("The game’s first card has a power"),
        "lot",
        "role",
        ("thief", "angel", "observer"),
        every_round=False,
    ),
}


def observe(game: Game, opening: Moment, seat: int) -> tuple[str | None, bool | None]:
    """A name for these cards, the same wherever they are dealt, and whether the fact holds."""
    fact, number = FACTS[game.name], opening.state["round"]
    if number > 1 and not fact.every_round:
        return None, None
    zone = fact.zone.format(seat)
    hit = any(getattr(card, fact.attribute) in fact.values for card in opening.table.cards(zone))
    return f"{game.seed}/{number}/{zone}", hit


@cache
def exact(name: str) -> Fraction:
    import cardkit as ck

    fact = FACTS[name]
    size = len(game_class(name)(seed=0).zones[fact.zone.format(0)])
    dealt = ck.position(name, dealt="? " * size)["dealt"]
    chance = ck.P(dealt.count(lambda card: getattr(card, fact.attribute) in fact.values) >= 1)
    assert chance.exact is not None
    return chance.exact
