"""Perlin Pinpin: wake the queens."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Any

from cardkit.cards import Card, Deck
from cardkit.events import Move, move
from cardkit.game import Game
from cardkit.i18n import N_, Messages
from cardkit.options import Flag, check_options
from cardkit.rules import each_seat
from cardkit.table import Facing

_ = Messages(__file__)

QUEENS = Deck(
    Card(f"queen-{name}", "queen", "perlin", points=points)
    for points, names in {
        5: "rose cake rainbow starfish",
        10: "ladybug moon peacock sunflower",
        15: "cat dog pancake",
        20: "heart",
    }.items()
    for name in names.split()
)
FIGURES = {"king": 8, "jester": 5, "knight": 4, "potion": 4, "dragon": 3, "wand": 3}
DEFENCE = {"knight": "dragon", "potion": "wand"}
ENEMY = {"queen-cat": "queen-dog", "queen-dog": "queen-cat"}
HAND, COURT = each_seat("hand"), each_seat("court")


def goal(players: int) -> tuple[int, int]:
    """The queens, or the points, that win at once."""
    return (5, 50) if players <= 3 else (4, 40)


@cache
def number_sets(numbers: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The pairs and additions among some numbers, which come in rising order."""
    sets = (chosen for size in range(2, 6) for chosen in combinations(numbers, size))
    return list(dict.fromkeys(chosen for chosen in sets if sum(chosen[:-1]) == chosen[-1]))


class Perlin(Game):
    name = "perlin"
    seats = range(2, 6)
    deck = Deck(
        [c for kind, n in FIGURES.items() for c in [Card(kind, kind, "perlin", points=0)] * n]
        + [c for n in range(1, 11) for c in [Card(str(n), "number", "perlin", points=n)] * 4]
    )
    layout = {
        "queens": Facing.DOWN,
        "pile": Facing.DOWN,
        "discard": Facing.UP,
        "hand P": Facing.OWNER,
        "court P": Facing.UP,
    }
    house_rules = {"wands": Flag(True)}

    phase: str
    """One of play, wake, and the attack that awaits its answer: knight or potion."""
    player: int
    """Whose turn it is, while another seat may be the one to move."""
    threatened: int | None
    """The index, in her court, of the queen under attack."""

    @classmethod
    def decks(cls, **options: Any) -> dict[str, Deck]:
        wands = check_options(cls.house_rules, options)["wands"]
        playing = cls.deck if wands else Deck(card for card in cls.deck if card != "wand")
        return {"pile": playing, "queens": QUEENS}

    def start_round(self) -> None:
        self.phase, self.player, self.threatened = "play", self.first, None
        self.shuffle("queens")
        self.shuffle("pile")
        for seat in range(self.players):
            self.table.deal(HAND[seat], 5)

    def legal_moves(self) -> Iterable[Move]:
        table, asleep = self.table, len(self.table.zones["queens"])
        if self.phase == "wake":
            return _waking("wake", asleep)
        hand = table.cards(HAND[self.seat])
        if self.phase in DEFENCE:
            defence = [move(DEFENCE[self.phase])] if DEFENCE[self.phase] in hand else []
            return [*defence, move("allow")]
        different = dict.fromkeys(hand)
        moves = _waking("king", asleep).copy() if "king" in different else []
        for attack in DEFENCE:
            if attack in different:
                moves += self.targets(attack)
        if "jester" in different:
            moves.append(move("jester"))
        points = []
        for card in hand:
            points.append(card.points)
        points.sort()
        for card in different:
            moves.append(_DISCARD.get(card) or move("discard", card))
        moves += _discard_several(tuple(points))
        return moves

    def targets(self, attack: str) -> list[Move]:
        seat, zones, moves = self.seat, self.table.zones, []
        for rival in range(self.players):
            court = zones[COURT[rival]]
            if court and rival != seat:
                moves += _aims(attack, rival, len(court))
                if attack == "knight" and zones[COURT[seat]]:
                    for index, queen in enumerate(self.table.cards(COURT[rival])):
                        if queen in ENEMY and not self.may_hold(seat, queen):
                            moves.remove(move(attack, rival, index))
        return moves

    def why_not(self, move: Move) -> str | None:
        hand = self.table.cards(HAND[self.seat])
        if self.phase == "wake":
            return _("First wake a queen.")
        if move.verb in FIGURES and move.verb not in hand:
            return _("You have no such card.")
        if self.phase in DEFENCE:
            return _("First answer the attack.")
        if move.verb == "discard":
            return _(
                "Discard one card of yours, two equal numbers, or an addition in rising order."
            )
        if move.verb == "knight":
            return _(
                "A knight takes a rival’s queen, and nobody may hold both the Cat and the Dog."
            )
        return None

    def may_hold(self, seat: int, queen: Card) -> bool:
        return queen not in ENEMY or ENEMY[queen] not in self.table.cards(COURT[seat])

    # A turn

    def play_king(self, asleep: int) -> None:
        self.discard_code(HAND[self.seat], "king")
        self.play_wake(asleep)

    def play_knight(self, rival: int, index: int) -> None:
        self.attack("knight", rival, index)

    def play_potion(self, rival: int, index: int) -> None:
        self.attack("potion", rival, index)
        if not self.options["wands"]:
            self.play_allow()

    def play_jester(self) -> None:
        self.discard_code(HAND[self.seat], "jester")
        self.refill_pile(leave=0)
        card = self.table.show("pile", 0)
        if card.kind == "number":
            self.table.deal("discard")
            self.phase, self.turn = "wake", self.left_of(self.seat, card.points - 1)
        else:
            self.table.deal(HAND[self.seat])

    def play_discard(self, *codes: int | str) -> None:
        for code in codes:
            self.discard_code(HAND[self.seat], code)
        self.end_turn()

    def end_turn(self) -> None:
        table = self.table
        for seat in self.round_from(self.player):
            missing = 5 - len(table.zones[HAND[seat]])
            if missing > 0:
                self.draw_cards(HAND[seat], missing, leave=0)
        self.phase = "play"
        self.turn = self.player = self.left_of(self.player)
        self.refill_pile(leave=0)

    # An attack. The rival is always asked, or the table would learn whether she can defend.

    def attack(self, weapon: str, rival: int, index: int) -> None:
        self.discard_code(HAND[self.seat], weapon)
        self.phase, self.turn, self.threatened = weapon, rival, index

    def play_dragon(self) -> None:
        self.threatened = None
        self.play_discard(DEFENCE[self.phase])

    play_wand = play_dragon

    def play_allow(self) -> None:
        index, self.threatened = self.threatened, None
        assert index is not None
        stolen = self.phase == "knight"
        queen = self.table.move(COURT[self.seat], index, COURT[self.player] if stolen else "queens")
        reason = N_("Lost to a knight: {queen}.") if stolen else N_("Put to sleep: {queen}.")
        self.award(self.seat, -queen.points, reason, [queen], queen=queen)
        if stolen:
            self.award(self.player, queen.points, N_("Taken: {queen}."), [queen], queen=queen)
        if not self.ends_with(self.player):
            self.end_turn()

    # Queens

    def play_wake(self, asleep: int) -> None:
        queen, seat = self.table.show("queens", asleep), self.seat
        if self.may_hold(seat, queen):
            self.table.move("queens", asleep, COURT[seat])
            self.award(seat, queen.points, N_("Woken: {queen}."), [queen], queen=queen)
        if self.ends_with(seat):
            return
        if queen == "queen-rose":
            self.phase = "wake"
        else:
            self.end_turn()

    def ends_with(self, seat: int) -> bool:
        """End the game if this seat has just won it, or no queen is left asleep."""
        queens, points = goal(self.players)
        if self.table.size(COURT[seat]) >= queens or self.scores[seat] >= points:
            self.end_game([seat])
        elif not self.table.size("queens"):
            self.end_game(self.seats_with(max(self.scores)))
        return self.over


_DISCARD = {card: move("discard", card) for card in Perlin.deck}


@cache
def _discard_several(points: tuple[int, ...]) -> list[Move]:
    return [move("discard", *chosen) for chosen in number_sets(tuple(filter(None, points)))]


@cache
def _aims(attack: str, rival: int, queens: int) -> list[Move]:
    return [move(attack, rival, index) for index in range(queens)]


@cache
def _waking(verb: str, asleep: int) -> list[Move]:
    return [move(verb, index) for index in range(asleep)]
