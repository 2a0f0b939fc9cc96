"""Saved games: the seed, the setup and the moves, as versioned JSON."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardkit.documents import Format
from cardkit.errors import BadInput, BadRecord
from cardkit.i18n import Messages
from cardkit.options import check_options, refusal
from cardkit.registry import game_class

if TYPE_CHECKING:
    from cardkit.game import Game

_ = Messages(__file__)

MAX_BYTES, MAX_MOVES = 4_000_000, 100_000
FORMAT = Format(
    "cardkit-game",
    version=1,
    max_bytes=MAX_BYTES,
    mismatch=lambda: _("This file is not a saved game."),
    remedy=lambda: _("Choose a file made by Save."),
    error=BadRecord,
)
SEARCHED = 10_000  # how far into an edited game to look for an illegal move to name
FIELDS = {"game": str, "players": int, "seed": int, "options": dict, "setup": dict, "moves": list}


def _checksum(record: dict[str, Any]) -> str:
    """Tells an edited file from a saved one: with another seed, the same moves may be legal."""
    content = json.dumps([record[field] for field in FIELDS], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _too_long() -> str:
    return _(
        "A saved game holds at most {moves} moves and {size} MB.",
        moves=MAX_MOVES,
        size=MAX_BYTES // 10**6,
    )


def dumps(
    game: Game,
    *,
    seats: Sequence[str | None] | None = None,
    names: Sequence[str] | None = None,
    tries: Sequence[Sequence[str] | None] | None = None,
) -> str:
    if game._imagined_from is not None:
        raise BadInput(_("An imagined game has no seed that deals it. Save the real one."))
    moves = game.moves_played
    if len(moves) > MAX_MOVES:
        raise BadInput(_too_long())
    values = game.name, game.players, game.seed, game.options, game.setup, moves
    record = FORMAT.header | dict(zip(FIELDS, values, strict=True))
    extras = {"seats": seats, "names": names, "tries": tries}
    given = {field: list(row) for field, row in extras.items() if row}
    text = json.dumps({**record, **given, "checksum": _checksum(record)}, indent=1) + "\n"
    if len(text) > MAX_BYTES:
        raise BadInput(_too_long())
    return text


def _parse(data: str | bytes) -> dict[str, Any]:
    record = FORMAT.read(data)
    for field, kind in {**FIELDS, "checksum": str}.items():
        FORMAT.need(field, type(record.get(field)) is kind)
    if len(record["moves"]) > MAX_MOVES:
        raise BadRecord(f"{_('This file is too large.')} {_too_long()}")
    return record


def loads(data: str | bytes, game: type[Game] | None = None) -> Game:
    record, game = _parse(data), None if game is None else game_class(game)
    try:
        rules = game if game and game.name == record["game"] else game_class(record["game"])
        options = check_options(rules.house_rules, record["options"])
        loaded = rules(record["players"], record["seed"], record["setup"], **options)
    except BadInput as error:
        raise BadRecord(_("This saved game cannot be dealt. {why}", why=error)) from None
    loaded._log_every_move()  # It is opened to be looked at.
    edited = record["checksum"] != _checksum(record)
    for number, move in enumerate(record["moves"][: SEARCHED if edited else None], 1):
        try:
            loaded.play(move)
        except BadInput as error:
            message = _("Move {n} of this saved game is illegal. {why}", n=number, why=error)
            raise BadRecord(message) from None
    if edited:
        raise BadRecord(_("This saved game has been edited. Open the file as it was saved."))
    return loaded


def seating(data: str | bytes) -> tuple[list[Any], list[Any]]:
    """The `seats` and `names` given to `dumps`. Each is empty if the file does not say.

    An entry is text or None: the table checks what it means.
    """
    record = _parse(data)

    def row(field: str) -> list[str | None]:
        found = record.get(field)
        if not isinstance(found, list) or len(found) != record["players"]:
            return []
        return [each if isinstance(each, str) else None for each in found]

    return row("seats"), row("names")


def other_tries(data: str | bytes) -> Any:
    """The `tries` given to `dumps`, or None. The table checks them."""
    return _parse(data).get("tries")


def _path(path: object) -> Path:
    if isinstance(path, str | os.PathLike) and "\0" not in str(path) and Path(path).name:
        return Path(path)
    raise refusal("path", path, 'Give the name of a file, such as "mine.json".')


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write beside the target and then rename, so that a failure leaves the old file whole."""
    target = _path(path).resolve()
    draft = target.with_name(f".cardkit-{os.urandom(6).hex()}.tmp")
    text = dumps(game)
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def load(path: str | os.PathLike[str], game: type[Game] | None = None) -> Game:
    """Open a saved game. For a game of your own, pass its class."""
    with _path(path).open("rb") as file:
        return loads(file.read(MAX_BYTES + 1), game)
