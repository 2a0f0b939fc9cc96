"""Games in the store: who sits where, and the moves. Each kernel replays them."""

from __future__ import annotations

import json
from collections.abc import Collection
from os.path import commonprefix
from typing import Any, NamedTuple

from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import game_class
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import deal_facts, roster
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.storage.store import Store

_ = Messages(__file__)

MAX_GAMES = 500  # for one learner at one game
PLAYING, STAND_IN, GONE = "playing", "stand-in", "gone"


class Seat(NamedTuple):
    seat: int
    learner: int
    nickname: str
    state: str
    ready: int
    here: bool


class Overtaken(Exception):
    """Another move reached the table first."""


def seats(store: Store, table_id: int) -> list[Seat]:
    sql = """SELECT seat, learner_id, nickname, state, ready, seen FROM seats
        JOIN learners ON id = learner_id WHERE table_id = ? ORDER BY seat"""
    return [Seat._make([*row[:5], roster.is_here(row)]) for row in store.rows(sql, table_id)]


def table_of(store: Store, learner_id: int, game: str) -> Any:
    """The table where this learner sits, or None. Its seed is None until it starts."""
    sql = """SELECT id, players, seed, solo FROM seats JOIN tables ON id = table_id
        WHERE learner_id = ? AND game = ? AND state != ?"""
    return store.row(sql, learner_id, game, GONE)


def gathering(store: Store, group: Class) -> dict[int, tuple[int, list[Seat]]]:
    """The size and the seats of each table that has not started."""
    sql = "SELECT id, players FROM tables WHERE class_id = ? AND game = ? AND seed IS NULL"
    found = {id: (size, seats(store, id)) for id, size in store.rows(sql, group.id, group.activity)}
    return {id: table for id, table in found.items() if table[1]}


def open_table(store: Store, group: Class, learner_id: int, players: int) -> int:
    game_class(group.activity)(players)
    with store.transaction():
        table_id = store.insert("tables", class_id=group.id, game=group.activity, players=players)
        sit(store, group, learner_id, table_id)
    return table_id


def sit(store: Store, group: Class, learner_id: int, table_id: int) -> None:
    """Take the first free seat. The last one starts the game."""
    with store.transaction():
        if table_of(store, learner_id, group.activity):
            raise BadInput(_("You already have a seat."))
        if _last_deal(store, learner_id, group.activity) >= MAX_GAMES:
            raise BadInput(_("That is {n} games: enough for one class!", n=MAX_GAMES))
        sql = (
            "SELECT players FROM tables WHERE id = ? AND class_id = ? AND game = ? AND seed IS NULL"
        )
        players = store.value(sql, table_id, group.id, group.activity) or 0
        free = sorted({*range(players)} - {seat.seat for seat in seats(store, table_id)})
        if not free:
            raise BadInput(_("That table has started without you. Choose another."))
        store.insert("seats", table_id=table_id, seat=free[0], learner_id=learner_id)
        if len(free) == 1:
            start(store, group, learner_id)


def start(store: Store, group: Class, learner_id: int) -> None:
    """Deal at this learner's table, with robots in its empty seats."""
    with store.transaction():
        table = table_of(store, learner_id, group.activity)
        if table is None or table["seed"]:
            return
        people = [seat.learner for seat in seats(store, table["id"])]
        # With one deal for all, nobody gets a deal twice, and no x-ray shows a shared table's.
        deal = 1 + max(_last_deal(store, person, group.activity) for person in people)
        solo = len(people) == 1
        seed = group.seed(group.activity, deal, solo, None if group.same_deal else table["id"])
        store.update("tables", table["id"], seed=str(seed), deal=deal, solo=solo)
        _score(store, table["id"], game_class(group.activity)(table["players"], seed), 1, ())


def _last_deal(store: Store, learner_id: int, game: str) -> int:
    sql = (
        "SELECT max(deal) FROM seats JOIN tables ON id = table_id WHERE learner_id = ? AND game = ?"
    )
    return store.value(sql, learner_id, game) or 0


def leave(store: Store, learner_id: int, game: str) -> None:
    with store.transaction():
        table = table_of(store, learner_id, game)
        if table and table["seed"]:
            set_seat(store, table["id"], learner_id, GONE)
        elif table:
            sql = "DELETE FROM seats WHERE table_id = ? AND learner_id = ?"
            store.change(sql, table["id"], learner_id)
            if not seats(store, table["id"]):
                store.change("DELETE FROM tables WHERE id = ?", table["id"])


def set_seat(store: Store, table_id: int, learner_id: int, state: str) -> None:
    sql = "UPDATE seats SET state = ? WHERE table_id = ? AND learner_id = ? AND state != ?"
    store.change(sql, state, table_id, learner_id, GONE)


class StoredGame:
    """One process's copy of a started table. `game` holds only what the store has accepted."""

    def __init__(self, store: Store, table_id: int) -> None:
        self.store, self.id, self.version = store, table_id, -1
        table = store.row("SELECT * FROM tables WHERE id = ?", table_id)
        self.game = game_class(table["game"])(table["players"], int(table["seed"]))
        self.assisted: set[int] = set()
        self.pull()

    def pull(self) -> None:
        sql = "SELECT version, moves, assisted FROM tables WHERE id = ? AND version != ?"
        if row := self.store.row(sql, self.id, self.version):
            moves, game = row["moves"].splitlines(), self.game.copy()
            shared = len(commonprefix([moves, game.moves_played]))
            game = game.at(shared)
            for move in moves[shared:]:
                game.play(move)
            self.game, self.version = game, row["version"]
            self.assisted = set(json.loads(row["assisted"]))

    def push(self, game: Game, assisted: Collection[int] = ()) -> None:
        """Make `game` the table's, unless another process has changed it since the last `pull`."""
        marked = self.assisted | set(assisted)
        with self.store.transaction():
            if not self.store.change(
                """UPDATE tables SET moves = ?, assisted = ?, version = version + 1
                WHERE id = ? AND version = ?""",
                "\n".join(game.moves_played),
                json.dumps(sorted(marked)),
                self.id,
                self.version,
            ):
                raise Overtaken
            turned = game.scored or self.game.scored or game.round != self.game.round
            if turned or marked != self.assisted:
                _score(self.store, self.id, game, min(game.round, self.game.round), marked)
        self.game, self.version, self.assisted = game, self.version + 1, marked


def _score(store: Store, table_id: int, game: Game, since: int, assisted: Collection[int]) -> None:
    """Write each learner's line for the rounds from `since` on."""
    people = seats(store, table_id)
    for number in range(since, game.round + 1):
        moments = [moment for moment in game.moments if moment.state["round"] == number]
        first, last = moments[0], moments[-1].state
        for seat in people:
            points = last["scores"][seat.seat] - first.state["scores"][seat.seat]
            store.change(
                """INSERT INTO rounds (table_id, round, learner_id, deal, hit, points)
                VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, round, learner_id)
                DO UPDATE SET deal = excluded.deal, hit = excluded.hit, points = excluded.points""",
                *(table_id, number, seat.learner, *deal_facts.observe(game, first, seat.seat)),
                points if last["scored"] else None,
            )
    for number in assisted:
        sql = "UPDATE rounds SET assisted = 1 WHERE table_id = ? AND round = ?"
        store.change(sql, table_id, number)
