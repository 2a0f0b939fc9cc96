"""Who sits where, and the checks on what a form or an address says of them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence

from cardkit.bots import BOTS, Bot, has_bot
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.game import Game
from cardkit.i18n import Messages

_ = Messages(__file__)
HUMAN = "human"
NAMES = ("Kiwi", "Bao", "Lulu", "Pipo", "Tembo", "Coco", "Zaza")
MAX_NAME = 20


def integer(name: str, text: object) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", str(text).strip()):
        raise BadInput(
            _("{name} cannot be {value}. Write a whole number.", name=name, value=quoted(text))
        )
    return int(str(text))


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        message = _("{name} cannot be {value}.", name=name, value=quoted(value))
        raise BadInput(f"{message} {choose_from(choices)}")
    return value


def players_for(rules: type[Game]) -> list[str]:
    """Who can take a seat at this game, the usual rival first."""
    if not has_bot(rules):
        return ["random", HUMAN]
    return [*dict.fromkeys(["sensible", *BOTS]), HUMAN]


def check_seats(
    game: Game, seats: Sequence[str | Bot] | None, label: str = "seats"
) -> list[str | Bot]:
    known = players_for(type(game))
    if seats is None:
        return [HUMAN, *known[:1] * (game.players - 1)]
    _check_length(label, seats, game)
    return [seat if callable(seat) else one_of(label, seat, known) for seat in seats]


def check_names(game: Game, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return list(NAMES[: game.players])
    _check_length("names", names, game)
    tidy = []
    for name, default in zip(names, NAMES, strict=False):
        letters = (c if unicodedata.category(c) not in ("Cc", "Cs") else " " for c in str(name))
        tidy.append(" ".join("".join(letters).split()) or default)
        if len(tidy[-1]) > MAX_NAME:
            text = _("The name {name} is too long. Use at most {n} letters.")
            raise BadInput(text.format(name=quoted(name), n=MAX_NAME))
        if tidy[-1] in tidy[:-1]:
            raise BadInput(_("Two players are called {name}. Change one.", name=quoted(tidy[-1])))
    return tidy


def _check_length(name: str, values: object, game: Game) -> None:
    if not isinstance(values, list | tuple) or len(values) != game.players:
        raise BadInput(
            _("{name} needs one entry for each of the {n} players.", name=name, n=game.players)
        )
