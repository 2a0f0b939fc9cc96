"""What people call games, cards and zones, in the language in force.

Anything unknown, such as a user's own deck, keeps its own text.
"""

from __future__ import annotations

from cardkit.cards import Card
from cardkit.i18n import Messages, current_language
from cardkit.names import words

__all__ = [
    "a_card",
    "attribute_name",
    "card_label",
    "card_name",
    "game_name",
    "value_name",
    "zone_name",
]

_ = Messages(__file__)


def game_name(name: str) -> str:
    return words.GAMES.get(name, name)


def attribute_name(attribute: str) -> str:
    return _word(words.ATTRIBUTES, attribute)


def zone_name(zone: str) -> str:
    """``"hand 0"`` is the hand of player 1: people count seats from 1."""
    name, _space, seat = zone.partition(" ")
    if name in words.SEAT_ZONES and seat.isdecimal():
        return _(words.SEAT_ZONES[name], n=int(seat) + 1)
    return _word(words.ZONES, zone)


def value_name(deck_name: str, attribute: str, value: object) -> str:
    """One value of an attribute: Gabo's suit ``"H"`` is hearts."""
    if value is None:
        return _("none")
    table = words.VALUES.get((deck_name, attribute), {})
    if isinstance(value, frozenset | set):
        known = [each for each in table if each in value]
        others = sorted(str(each) for each in value if each not in table)
        return _and([_word(table, each) for each in known + others]) or _("none")
    if attribute == "code":
        return _name(deck_name, str(value))
    return _word(table, str(value))


def card_name(card: Card) -> str:
    """With no article: "3 of spades", "reine Coccinelle"."""
    return _name(card.deck, str(card))


def a_card(card: Card) -> str:
    """For a sentence: "the 3 of spades" if the deck has only one, "a king" if it has several."""
    name = card_name(card)
    if card.deck not in words.GAMES:
        return name
    special = card.deck == "ane" and card in words.SPECIALS
    if special:
        name = _("{name} card", name=name)
    unique = card.deck in ("gabo", "animalia") or card.kind in ("queen", "cap")
    if current_language() == "fr":
        feminine = special or card.kind in words.FEMININE
        if not unique:
            return f"{'une' if feminine else 'un'} {name}"
        return f"l’{name}" if name[0] == "a" else f"{'la' if feminine else 'le'} {name}"
    return f"{'the' if unique else 'an' if name[0] in 'aeiou8' else 'a'} {name}"


def card_label(card: Card) -> str:
    """As short as can be while no two faces of a deck share it, for the axis of a chart."""
    match card.deck, card.split("-"):
        case "gabo", [code] if code[-1:] in words.SUIT_SIGNS:
            return _word(words.INITIALS, code[:-1]) + words.SUIT_SIGNS[code[-1]]
        case "animalia", [species, role] if role in words.STARS:
            return f"{_word(words.SPECIES, species)} {words.STARS[role]}"
        case "ane", ["cap", first, _second, _third]:
            return f"{_('cap')} {_word(words.COLOURS, first)}+"
        case "ane", ["cap", colour]:
            return f"{_('cap')} {_word(words.COLOURS, colour)}"
        case "ane", [colour, "day" | "night" as time]:
            return f"{_word(words.COLOURS, colour)} {'☀' if time == 'day' else '☾'}"
        case "ane", ["stubborn"]:
            return _("Stubborn")
        case "perlin", ["queen", queen]:
            return _word(words.QUEENS, queen)
    return card_name(card)


def _name(deck_name: str, code: str) -> str:
    match deck_name, code.split("-"):
        case "gabo", [code] if code[-1:] in words.SUITS:
            rank, suit = _word(words.RANKS, code[:-1]), _(words.SUITS[code[-1]])
            return _("{rank} of {suit}", rank=rank, suit=suit)
        case "animalia", [species, role]:
            species, role = _word(words.SPECIES, species), _word(words.ROLES, role)
            return _("{role} {species}", role=role, species=species)
        case "ane", ["cap", *colours]:
            return _("{colours} cap", colours=_and([_word(words.COLOURS, c) for c in colours]))
        case "ane", [colour, time]:
            colour, time = _word(words.COLOURS, colour), _word(words.TIMES, time)
            return _("{colour} {time} donkey", colour=colour, time=time)
        case "perlin", ["queen", queen]:
            return _("{name} Queen", name=_word(words.QUEENS, queen))
    return _word(words.VALUES.get((deck_name, "kind"), {}), code)


def _word(table: dict[str, str], key: str) -> str:
    return _(table[key]) if key in table else key


def _and(names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])
