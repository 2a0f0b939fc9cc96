"""Perlin Pinpin: wake the queens."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, combinations
from operator import attrgetter
from typing import Any

from cardkit.cards import Card, Deck, once_per_hand
from cardkit.errors import BadInput
from cardkit.events import Worth
from cardkit.game import Game
from cardkit.games.perlin import art
from cardkit.games.perlin.names import Names
from cardkit.i18n import N_, Messages
from cardkit.options import Flag, check_options
from cardkit.rules import Ruling, allow, allow_each, each_seat, refuse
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
POINTS = attrgetter("points")

WOKEN, TAKEN = N_("Woken: {queen}."), N_("Taken: {queen}.")
STOLEN, ASLEEP = N_("Lost to a knight: {queen}."), N_("Put to sleep: {queen}.")
WAKE_FIRST = N_("First wake a queen.")
ANSWER_FIRST = N_("First answer the attack.")
NOT_HELD = N_("You have no such card.")
KNIGHT_RULE = N_("A knight takes a rival’s queen, and nobody may hold both the Cat and the Dog.")
DISCARD_RULE = N_("Discard one card of yours, two equal numbers, or an addition in rising order.")
OTHER_FIGURES = refuse(NOT_HELD, "king", "knight", "potion", "jester")


def goal(players: int) -> tuple[int, int]:
    """The queens, or the points, that win at once."""
    return (5, 50) if players <= 3 else (4, 40)


@once_per_hand
def number_sets(numbers: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The pairs and additions among some numbers, each in rising order."""
    sets = chain(*[combinations(numbers, size) for size in range(2, 6)])
    return tuple(dict.fromkeys([chosen for chosen in sets if sum(chosen[:-1]) == chosen[-1]]))


@cache
def discard_sets(*points: int) -> Ruling:
    """Allow the pairs and additions of a hand, given its points in rising order."""
    return allow("discard", number_sets(filter(None, points)))


class Perlin(Game):
    name = "perlin"
    title = "Perlin Pinpin"
    menu_order = 4
    on_show = ()
    _is_vetted = True
    vocabulary = Names()
    art = art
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
    zone_decks = {"court": "queens", "queen": "queens", "": "pile"}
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

    def take_position(self) -> None:
        given, self.scores = self.scores, (0,) * self.players
        for seat in range(self.players):
            court = self.table.cards(COURT[seat])
            self.require(1 <= self.table.size(HAND[seat]) <= 5, N_("A hand has one to five cards."))
            is_at_peace = all(self.may_hold(seat, queen) for queen in court)
            self.require(is_at_peace, N_("Nobody may hold both the Cat and the Dog."))
            for queen in court:
                self.award(seat, queen.points, WOKEN, [queen], queen=queen)
            self.require(not self.ends_with(seat), N_("That court has already won the game."))
        self.require(
            not any(given) or given == self.scores, N_("A score is the points of its court.")
        )

    def rulings(self) -> Iterable[Ruling]:
        table, seat = self.table, self.seat
        if self.phase == "wake":
            yield allow("wake", range(table.size("queens")))
            yield refuse(WAKE_FIRST)
            return
        hand = table.cards(HAND[seat])
        if self.phase in DEFENCE:
            defence = DEFENCE[self.phase]
            yield allow(defence) if defence in hand else refuse(NOT_HELD, defence)
            yield allow("allow")
            yield refuse(ANSWER_FIRST)
            return
        held = {*hand}
        if "king" in held:
            yield allow("king", range(table.size("queens")))
        if "knight" in held:
            yield allow("knight", self.knight_targets(), otherwise=KNIGHT_RULE)
        if "potion" in held:
            yield allow("potion", self.rivals_cards(COURT))
        if "jester" in held:
            yield allow("jester")
        yield allow_each("discard", hand, otherwise=DISCARD_RULE)
        yield discard_sets(*sorted(map(POINTS, hand)))
        yield OTHER_FIGURES

    def knight_targets(self) -> tuple[tuple[int, int], ...]:
        targets: tuple[tuple[int, int], ...] = ()
        for rival, index in self.rivals_cards(COURT):
            if self.may_hold(self.seat, self.table.card(COURT[rival], index)):
                targets += ((rival, index),)
        return targets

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
        self.fill_hands(HAND, 5, self.player, leave=0)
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
        self.award(self.seat, -queen.points, STOLEN if stolen else ASLEEP, [queen], queen=queen)
        if stolen:
            self.award(self.player, queen.points, TAKEN, [queen], queen=queen)
        if not self.ends_with(self.player):
            self.end_turn()

    # Queens

    def play_wake(self, asleep: int) -> None:
        queen, seat = self.table.show("queens", asleep), self.seat
        if self.may_hold(seat, queen):
            self.table.move("queens", asleep, COURT[seat])
            self.award(seat, queen.points, WOKEN, [queen], queen=queen)
        if self.ends_with(seat):
            return
        if queen == "queen-rose":
            self.phase = "wake"
        else:
            self.end_turn()

    @classmethod
    def worth(cls, cards: Sequence[Card]) -> Iterable[Worth]:
        if all(queen in cards for queen in ENEMY):
            raise BadInput(_("Nobody may hold both the Cat and the Dog. Take one away."))
        for queen in (card for card in cards if card.kind == "queen"):
            yield Worth(queen.points, WOKEN, [queen], {"queen": queen})
        if others := [card for card in cards if card.kind != "queen"]:
            yield Worth(0, N_("Only queens score."), others)

    def ends_with(self, seat: int) -> bool:
        """End the game if this seat has just won it, or no queen is left asleep."""
        queens, points = goal(self.players)
        if self.table.size(COURT[seat]) >= queens or self.scores[seat] >= points:
            self.end_game([seat])
        elif not self.table.size("queens"):
            self.end_game(self.seats_with(max(self.scores)))
        return self.over
