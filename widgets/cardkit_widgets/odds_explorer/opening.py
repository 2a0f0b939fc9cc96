"""The explorer's first fields, from what a notebook gives it."""

from __future__ import annotations

from collections import Counter
from typing import Any

from cardkit.cards import Card
from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.position import Position
from cardkit.registry import GAMES, game_class, game_named
from cardkit.table import all_cards
from cardkit_widgets.menus.cards import GIVEN, OWN, ROWS, Cards


def opening(source: str | type[Game] | Position) -> tuple[dict[str, str], Any]:
    """The fields, and what `ck.position` takes for the deck `GIVEN`, which no link can name."""
    if isinstance(source, str):
        return {"deck": source}, None
    if not isinstance(source, Position):
        rules = game_class(source)
        return ({"deck": rules.name}, None) if rules in GAMES.values() else ({"deck": GIVEN}, rules)
    fields, given = _deck(source)
    homes = Cards(fields, given).spot.zones.keys() - ROWS.keys()
    laid = {zone: row for zone, row in source.zones.items() if zone not in homes and row}
    free = iter([row for row in ROWS if row not in laid])
    rows = {zone: zone if zone in ROWS else next(free, "") for zone in laid}
    fields |= {rows[zone]: ",".join(card or "?" for card in laid[zone]) for zone in laid}
    ours, theirs = Cards(fields, given).spot.knowledge, source.knowledge
    if any(
        ours.zones.get(rows.get(zone, zone)) != row for zone, row in theirs.zones.items() if row
    ):
        raise BadInput(
            "The explorer lays out three rows, whose face-down cards come from a face-down pile. "
            "For this position, ask with ck.P or cw.Odds instead."
        )
    return fields | {"ask": "chance"}, given


def _deck(position: Position) -> tuple[dict[str, str], Any]:
    deck = position.knowledge.deck
    rules = game_named(deck[0].deck)
    if rules and all_cards(rules.decks()) == deck:
        return opening(rules)
    copies = Counter(deck)
    if all(card.attributes == Card(card).attributes for card in copies):
        return {"deck": OWN, "cards": ",".join(f"{card}:{n}" for card, n in copies.items())}, None
    return {"deck": GIVEN}, list(deck)
