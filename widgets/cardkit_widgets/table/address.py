"""A game as the arguments of an address, and back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from cardkit.bots import Bot
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.options import Counts, Flag, Option, check_options
from cardkit_widgets.table.seating import check_seats, integer, one_of

_ = Messages(__file__)

YES, NO = ("true", "1", "yes", "on", "oui"), ("false", "0", "no", "off", "non")
COMMON = ("players", "seed", "seats", "setup")
# The page's own, Voilà's, and what mail and chat programs add to a link.
OTHERS = ("game", "lang", "pace", "theme", "template", "token", "fbclid", "gclid", "authuser")


def about_the_game(query: Mapping[str, str]) -> dict[str, str]:
    return {k: v for k, v in query.items() if k not in OTHERS and not k.startswith("utm_")}


def read(rules: type[Game], query: Mapping[str, str]) -> tuple[Game, list[str] | None]:
    """The game that an address deals, and who sits at it."""
    asked = about_the_game(query)
    for name in asked:
        if name not in COMMON and name not in rules.house_rules:
            message = _("This game has no option {name}.", name=quoted(name))
            raise BadInput(f"{message} {choose_from([*COMMON, *rules.house_rules])}")
    seats = asked["seats"].split(",") if "seats" in asked else None
    players = asked.get("players", str(len(seats) if seats else rules.seats[0]))
    game = rules(
        int(one_of("players", players.strip(), [str(count) for count in rules.seats])),
        integer("seed", asked["seed"]) if "seed" in asked else None,
        _pairs("setup", asked["setup"], ";") if "setup" in asked else None,
        **{k: _option(k, kind, asked[k]) for k, kind in rules.house_rules.items() if k in asked},
    )
    return game, seats


def write(game: Game, seats: Sequence[str | Bot] | None = None) -> dict[str, str]:
    """The arguments that deal this game again, with the defaults left out."""
    query = {"players": str(game.players), "seed": str(game.seed)}
    defaults = check_options(game.house_rules, {})
    for name, value in game.options.items():
        if value != defaults[name]:
            counts = isinstance(value, dict) and ",".join(f"{k}:{n}" for k, n in value.items())
            query[name] = counts or str(value).lower()
    if game.setup:
        query["setup"] = ";".join(f"{zone}:{cards}" for zone, cards in game.setup.items())
    if seats and seats != check_seats(game, None) and all(isinstance(s, str) for s in seats):
        query["seats"] = ",".join(map(str, seats))
    return query


def _option(name: str, kind: Option, text: str) -> Any:
    if isinstance(kind, Counts):
        return {code: integer(code, count) for code, count in _pairs(name, text, ",").items()}
    if isinstance(kind, Flag):
        return text.lower() in YES if text.lower() in YES + NO else text
    return integer(name, text)


def _pairs(name: str, text: str, between: str) -> dict[str, str]:
    pairs = [part.partition(":") for part in text.split(between) if part.strip()]
    found = {key.strip(): value for key, colon, value in pairs if colon}
    if len(found) < len(pairs):
        raise BadInput(
            _(
                "{name} cannot be {value}. Give each part once, as in {example}",
                name=name,
                value=quoted(text),
                example="hand 0:KD KS;pile:7C" if name == "setup" else "stubborn:6,heehaw:4",
            )
        )
    return found
