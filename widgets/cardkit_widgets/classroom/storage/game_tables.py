"""Games in the store: who sits where, and the moves."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any, NamedTuple

from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import game_class
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import deal_facts
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.storage.store import News, NotSaved, Store
from cardkit_widgets.live.tries import Stored, Tries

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


def seats(store: Store, table_id: int) -> list[Seat]:
    sql = """SELECT seat, learner_id, nickname, state, ready FROM seats
        JOIN learners ON id = learner_id WHERE table_id = ? ORDER BY seat"""
    return [Seat._make([*row, row[1] in store.presence]) for row in store.rows(sql, table_id)]


def table_of(store: Store, learner_id: int, game: str) -> Any:
    """The table where this learner sits, or None. Its seed is None until it starts."""
    sql = """SELECT id, class_id, players, seed, solo FROM seats JOIN tables ON id = table_id
        WHERE learner_id = ? AND game = ? AND state != ?"""
    return store.row(sql, learner_id, game, GONE)


def gathering(store: Store, group: Class) -> dict[int, tuple[int, list[Seat]]]:
    """The size of each table that has not started, and those who wait at it, if any do."""
    sql = "SELECT id, players FROM tables WHERE class_id = ? AND game = ? AND seed IS NULL"
    found = {
        id: (size, [seat for seat in seats(store, id) if seat.here])
        for id, size in store.rows(sql, group.id, group.activity.name)
    }
    return {id: table for id, table in found.items() if table[1]}


def open_table(store: Store, group: Class, learner_id: int, players: int) -> int:
    game = group.activity.name
    game_class(game)(players)
    with store.transaction():
        table_id = store.insert("tables", class_id=group.id, game=game, players=players)
        sit(store, group, learner_id, table_id)
    return table_id


def sit(store: Store, group: Class, learner_id: int, table_id: int) -> None:
    """Take the first free seat. The last one starts the game."""
    game = group.activity.name
    with store.transaction():
        if table_of(store, learner_id, game):
            raise BadInput(_("You already have a seat."))
        if _last_deal(store, learner_id, game) >= MAX_GAMES:
            raise BadInput(_("That is {n} games: enough for one class!", n=MAX_GAMES))
        sql = """SELECT players FROM tables
            WHERE id = ? AND class_id = ? AND game = ? AND seed IS NULL"""
        players = store.value(sql, table_id, group.id, game)
        free = players and {*range(players)} - {s.seat for s in _unseat_absent(store, table_id)}
        if not free:
            raise BadInput(_("That table has started without you. Choose another."))
        store.insert("seats", table_id=table_id, seat=min(free), learner_id=learner_id)
        if len(free) == 1:
            start(store, group, learner_id)
    store.announce(group.id)


def start(store: Store, group: Class, learner_id: int) -> None:
    """Deal at this learner's table, with robots in its empty seats."""
    game = group.activity.name
    with store.transaction():
        table = table_of(store, learner_id, game)
        if table is None or table["seed"]:
            return
        people = [seat.learner for seat in _unseat_absent(store, table["id"])]
        # With one deal for all, the seed depends on the game's rank, so nobody gets a deal twice.
        # It also depends on `solo`, or an x-ray against robots would show a shared table's cards.
        deal = 1 + max(_last_deal(store, person, game) for person in people)
        solo = len(people) == 1
        uid = store.value("SELECT uid FROM learners WHERE id = ?", learner_id)
        seed = group.seed(game, deal, solo, None if group.same_deal else uid)
        store.update("tables", table["id"], seed=str(seed), deal=deal, solo=solo)
        _record_round(store, table["id"], game_class(game)(table["players"], seed))
    store.announce(group.id)


def _unseat_absent(store: Store, table_id: int) -> list[Seat]:
    """Free the seats of learners whose pages are closed. Returns the other seats."""
    found = seats(store, table_id)
    for seat in found:
        if not seat.here:
            store.change("DELETE FROM seats WHERE table_id = ? AND seat = ?", table_id, seat.seat)
    return [seat for seat in found if seat.here]


def _last_deal(store: Store, learner_id: int, game: str) -> int:
    sql = (
        "SELECT max(deal) FROM seats JOIN tables ON id = table_id WHERE learner_id = ? AND game = ?"
    )
    return store.value(sql, learner_id, game) or 0


def leave(store: Store, learner_id: int, game: str) -> None:
    with store.transaction():
        table = table_of(store, learner_id, game)
        if table and table["seed"]:
            set_seat(store, table["id"], learner_id, state=GONE)
        elif table:
            sql = "DELETE FROM seats WHERE table_id = ? AND learner_id = ?"
            store.change(sql, table["id"], learner_id)
            if not seats(store, table["id"]):
                store.change("DELETE FROM tables WHERE id = ?", table["id"])
            store.announce(table["class_id"])


def set_seat(store: Store, table_id: int, learner_id: int, **field: object) -> None:
    """Set its `state`, or the round that it is `ready` to leave."""
    ((name, value),) = field.items()
    sql = f"UPDATE seats SET {name} = ? WHERE table_id = ? AND learner_id = ? AND state != ?"
    store.change(sql, value, table_id, learner_id, GONE)
    store.announce(store.value("SELECT class_id FROM tables WHERE id = ?", table_id))


def stored_game(store: Store, table_id: int) -> StoredGame:
    """The same object for every page at the table."""
    found: StoredGame = store.games.get(table_id) or StoredGame(store, table_id)
    store.games[table_id] = found
    return found


class StoredGame:
    """A started table. A move on `game` is stored before any page hears of it, or taken back."""

    def __init__(self, store: Store, table_id: int) -> None:
        self.store, self.id = store, table_id
        table = store.find("tables", table_id)
        self.game = game_class(table["game"])(table["players"], int(table["seed"]))
        for move in table["moves"].splitlines():
            self.game.play(move)
        self.assisted: set[int] = set(json.loads(table["assisted"]))
        """The rounds played with the x-ray or undo. Add to it, then call `keep_marks`."""
        self._class_id, self._marks = table["class_id"], set(self.assisted)
        self.tries = Tries(keep=self._keep_tries)
        self.spent: set[tuple[int, int]] = set()
        """The coach's spent cards, for a learner who plays alone. They are stored at each move."""
        with suppress(ValueError, TypeError):  # damage here must not keep her from the game itself
            self.tries = Tries(json.loads(table["tries"]), self._keep_tries)
            self.spent = {(number, sleeve) for number, sleeve in json.loads(table["spent"])}
        self._kept = self.game.copy()
        self.game.watch(self._keep)

    def _keep_tries(self, tries: Stored) -> None:
        self.store.update("tables", self.id, tries=json.dumps(tries))

    def keep_marks(self) -> None:
        if self.assisted == self._marks:
            return
        with self.store.transaction():
            self.store.update("tables", self.id, assisted=json.dumps(sorted(self.assisted)))
            for number in self.assisted:
                sql = "UPDATE rounds SET assisted = 1 WHERE table_id = ? AND round = ?"
                self.store.change(sql, self.id, number)
        self._marks = set(self.assisted)
        self.store.announce(self._class_id, News.RESULTS)

    def _keep(self, game: Game) -> None:
        kept = self._kept
        if game.moves_played == kept.moves_played:  # the handler below is taking a move back
            return
        try:
            self.keep_marks()
            with self.store.transaction():
                moves, spent = "\n".join(game.moves_played), json.dumps(list(self.spent))
                self.store.update("tables", self.id, moves=moves, spent=spent)
                if (game.round, game.scored) != (kept.round, kept.scored):
                    _record_round(self.store, self.id, game)
                    self.store.announce(self._class_id, News.RESULTS)
        except NotSaved:
            if game.move_number > kept.move_number:
                game.undo()
            else:
                game.play(kept.moves_played[-1])
            raise
        self._kept = game.copy()


def _record_round(store: Store, table_id: int, game: Game) -> None:
    """A deal is written once, as it is dealt, for those who play then. No undo changes it."""
    first = next(moment for moment in game.moments if moment.state["round"] == game.round)
    where = "WHERE table_id = ? AND round = ?"
    new_round = """INSERT OR IGNORE INTO rounds (table_id, round, learner_id, deal, hit)
        VALUES (?, ?, ?, ?, ?)"""
    for seat in seats(store, table_id):
        if seat.state != PLAYING:
            continue
        key = table_id, game.round, seat.learner
        if first is game.last_moment:
            store.change(new_round, *key, *deal_facts.observe(game, first, seat.seat))
        points = game.scores[seat.seat] - first.state["scores"][seat.seat] if game.scored else None
        store.change(f"UPDATE rounds SET points = ? {where} AND learner_id = ?", points, *key)
    store.change(f"UPDATE rounds SET ended = ? {where}", game.scored, table_id, game.round)
