"""The explorer's deck and rows of cards, and the menus that they allow."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import cardkit as ck
from cardkit import names
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.games import GAMES
from cardkit.i18n import N_, Messages
from cardkit.odds import OneCard, Selection

_ = Messages(__file__)

OWN, GIVEN = "own", "given"  # typed in the page; given by a notebook
ROWS = {
    "me": N_("your hand"),
    "rival": N_("your rival’s hand"),
    "discard": N_("the cards set aside"),
}
ORDER = {"rank": 0, "kind": 1, "points": 3, "code": 4}
MAX_ROW, MAX_NAMES, MAX_COPIES = 20, 12, 80


def own_deck(text: str) -> dict[str, int]:
    """Read ``red:3,blue:2``."""
    parts = text.split(",")
    if len(parts) > MAX_NAMES:
        raise BadInput(_("A deck has at most {n} sorts of card. Take some away.", n=MAX_NAMES))
    deck: dict[str, int] = {}
    for part in parts:
        name, _colon, copies = part.rpartition(":")
        name = check_name(name)
        if not re.fullmatch("[0-9]{1,3}", copies) or not 1 <= int(copies) <= MAX_COPIES:
            raise BadInput(_("Give {name} from 1 to {n} cards.", name=quoted(name), n=MAX_COPIES))
        if name in deck:
            raise BadInput(_("{name} is there twice. Choose another name.", name=quoted(name)))
        deck[name] = int(copies)
    return deck


def check_name(name: str) -> str:
    name = name.strip()
    if not re.fullmatch(r"[^,:;|?]{1,16}", name) or not name.isprintable():
        raise BadInput(_("A card’s name has 1 to 16 characters, and none of , : ; | ?"))
    return name


class Layout:
    def __init__(self, fields: Mapping[str, str], given: Any = None) -> None:
        self.game = fields["deck"]
        if self.game not in (*GAMES, OWN, given and GIVEN):
            message = _("There is no deck {name}.", name=quoted(self.game))
            raise BadInput(f"{message} {choose_from([*GAMES, OWN])}")
        self.own = own_deck(fields.get("cards", "")) if self.game == OWN else {}
        self.deck: Any = given if self.game == GIVEN else self.own or self.game
        if self.own and all(re.fullmatch("0|-?[1-9][0-9]{0,3}", name) for name in self.own):
            self.deck = {int(name): copies for name, copies in self.own.items()}
        self.rows = {row: fields[row].split(",") if fields.get(row) else [] for row in ROWS}
        if any(len(codes) > MAX_ROW for codes in self.rows.values()):
            raise BadInput(_("A row holds at most {n} cards.", n=MAX_ROW))
        zones: dict[str, Any] = self.rows
        self.spot = ck.position(self.deck, **zones)
        self.cards = self.spot.knowledge.deck

    @cached_property
    def places(self) -> dict[str, tuple[str, int | slice | None]]:
        """What a question can look at: a zone, and a part of it."""
        zones = self.spot.zones
        places: dict[str, tuple[str, int | slice | None]] = {}
        places |= {row: (row, None) for row in ("me", "rival") if zones[row]}
        places |= {f"pile.{n + 1}": ("pile", n) for n in range(min(3, len(zones["pile"])))}
        tops = [n for n in (2, 3, 4, 5, 10) if n < len(zones["pile"])]
        places |= {f"top.{n}": ("pile", slice(n)) for n in tops} | {"pile": ("pile", None)}
        decks = (zone for zone in zones if zone not in (*ROWS, "pile") and zones[zone])
        places |= {f"{zone}.1": (zone, 0) for zone in decks}
        for row in ("me", "rival"):
            places |= {f"{row}.{n + 1}": (row, n) for n in range(len(zones[row]))}
        return places

    def is_single(self, place: str) -> bool:
        return isinstance(self.places[place][1], int)

    def words(self, place: str) -> str:
        zone, part = self.places[place]
        if isinstance(part, slice):
            return _("the top {n} cards of the pile", n=part.stop)
        row = _(ROWS[zone]) if zone in ROWS else names.zone_phrase(zone, 2, self.cards[0].deck)
        if part is None:
            return row
        if (zone, part) == ("pile", 0):
            return _("the top card of the pile")
        return _("card {n} of {row}", n=part + 1, row=row)

    def select(self, place: str) -> Selection | OneCard:
        zone, part = self.places[place]
        cards = self.spot[zone] if part is None else self.spot[zone][part]
        return cards.named(self.words(place))

    def code(self, place: str) -> str:
        zone, part = self.places[place]
        index = (
            "" if part is None else f"[:{part.stop}]" if isinstance(part, slice) else f"[{part}]"
        )
        return f"spot[{zone!r}]{index}"

    def python(self) -> str:
        spaced = any(" " in name for name in self.own)
        rows = [f"{r}={c if spaced else ' '.join(c)!r}" for r, c in self.rows.items() if c]
        deck = getattr(self.deck, "__name__", "cards") if self.game == GIVEN else repr(self.deck)
        return f"spot = ck.position({', '.join([deck, *rows])})"

    @cached_property
    def attributes(self) -> dict[str, list[Any]]:
        """Each attribute's values. Of two that sort the cards alike, only one is kept."""
        faces = list(self.cards.faces.values())
        found: dict[tuple[int, ...], tuple[str, list[Any]]] = {}
        for attribute in sorted(faces[0].attributes, key=lambda name: ORDER.get(name, 2)):
            values = [card.attributes.get(attribute) for card in faces]
            members = (m for v in values for m in (sorted(v) if isinstance(v, frozenset) else [v]))
            shown = [member for member in dict.fromkeys(members) if member is not None]
            found.setdefault(tuple(map(values.index, values)), (attribute, shown))
        return dict(found.values())

    @cached_property
    def matches(self) -> dict[str, tuple[str, Any]]:
        pairs = ((a, value) for a, values in self.attributes.items() for value in values)
        return {f"{attribute}:{value}": (attribute, value) for attribute, value in pairs}

    def match_words(self, attribute: str, value: Any) -> str:
        if attribute == "points":
            return _.plural("{n} point", "{n} points", value)
        return names.value_name(self.cards[0].deck, attribute, value)
