"""Fais pas l'âne: end up holding exactly a dunce's cap and two donkeys of its colour."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import attrgetter
from typing import Any

from cardkit.cards import Card, Deck
from cardkit.events import Worth
from cardkit.game import Game
from cardkit.games.ane import art
from cardkit.games.ane.names import Names
from cardkit.i18n import N_
from cardkit.options import Counts, Flag, Number, check_options
from cardkit.rules import Ruling, allow, changed, each_seat, refuse
from cardkit.table import Facing

COLOURS = ("blue", "sky", "green", "lime", "orange", "violet")
SPECIALS = {"stubborn": 6, "prout": 6, "sister": 8, "swap": 4, "heehaw": 4}
UNDER_EIGHTS = {"stubborn": 6, "heehaw": 4}
HAND, KIND = each_seat("hand"), attrgetter("kind")
WIN, STAKE = 200, 100

BONNET = N_("Bonnet d’âne: a cap and two donkeys of its colour.")
NOT_HELD = N_("You have no such card.")
DRAWN = N_("After drawing, keep that card or lay it.")
NO_MATCH = N_("A donkey must share its colour or its time with the top of the discard.")


@lru_cache(maxsize=16)
def deck_with(**specials: int) -> Deck:
    def card(code: str, kind: str, colours: Iterable[str] = (), time: str | None = None) -> Card:
        return Card(code, kind, "ane", colours=frozenset(colours), time=time)

    donkeys = [
        card(f"{c}-{time}", "donkey", [c], time) for c in COLOURS for time in ("day", "night")
    ]
    caps = [(colour,) for colour in COLOURS] + [COLOURS[0::2], COLOURS[1::2]]
    return Deck(
        [donkey for donkey in donkeys for _copy in range(5)]
        + [card("-".join(["cap", *colours]), "cap", colours) for colours in caps]
        + [copy for code, count in specials.items() for copy in [card(code, code)] * count]
    )


def goes_on(card: Card, top: Card | None) -> bool:
    """Whether a card may be laid on the top of the discard."""
    if card.kind != "donkey" or top is None or not top.colours:
        return True
    return bool(card.time == top.time or not card.colours.isdisjoint(top.colours))


def is_bonnet(hand: Sequence[Card]) -> bool:
    match sorted(hand, key=KIND):
        case [cap, one, other] if cap.kind == "cap" and one.kind == other.kind == "donkey":
            return bool(one.colours == other.colours <= cap.colours)
    return False


class Ane(Game):
    name = "ane"
    title = "Fais pas l’âne"
    menu_order = 3
    on_show = ()
    _is_vetted = True
    vocabulary = Names()
    art = art
    deck = deck_with(**SPECIALS)
    layout = {
        "pile": Facing.DOWN,
        "discard": Facing.UP,
        "drawn": Facing.DOWN,
        "hand P": Facing.OWNER,
    }
    house_rules = {
        "target": Number(1000, 1, 1_000_000),
        "specials": Counts(SPECIALS, 30),
        "stubborn_draws": Number(2, 0, 20),
        "sister_trades": Flag(False),
    }

    bets: tuple[int | None, ...]
    misses: tuple[int, ...]
    """The turns that each seat has still to miss."""
    last: int
    """The seat that played the last turn."""
    bonnet: int | None

    @classmethod
    def decks(cls, **options: Any) -> dict[str, Deck]:
        return {"pile": deck_with(**check_options(cls.house_rules, options)["specials"])}

    def start_round(self) -> None:
        self.bets, self.misses = (None,) * self.players, (0,) * self.players
        self.last, self.bonnet = self.first, None
        self.shuffle()
        for seat in range(self.players):
            self.table.deal(HAND[seat], 6)

    def take_position(self) -> None:
        self.require(self.table.size("drawn") <= 1, N_("A player draws one card at a time."))
        self.require(
            self.first_bonnet() is None, N_("A hand that is a bonnet has ended the round.")
        )
        self.require(
            max(self.scores) < self.options["target"], N_("That score has ended the game.")
        )
        if self.table.size("drawn"):
            self.table.show("drawn", 0, self.seat)

    def rulings(self) -> Iterable[Ruling]:
        table, hand = self.table, HAND[self.seat]
        drawn = table.cards("drawn")
        cards = drawn or table.cards(hand)
        top = table.card("discard") if table.size("discard") else None
        for card in dict.fromkeys(cards):
            if not goes_on(card, top):
                yield refuse(NO_MATCH, "lay " + card)
            elif card in ("prout", "swap"):
                yield allow("lay", card, tuple(sorted(self.rivals())))
            elif card == "sister":
                yield allow("lay", card)
                yield allow("lay", card, range(self.players))
            else:
                yield allow("lay", card)
        if self.options["sister_trades"] and "sister" in cards:
            kept = range(table.size(hand) + len(drawn) - 1)
            for rival in sorted(self.rivals()):
                yield allow("lay", "sister", rival, kept, range(table.size(HAND[rival])))
        if drawn:
            yield allow("keep")
            yield refuse(DRAWN)
        elif table.size("pile"):
            yield allow("draw")
        elif not any(goes_on(card, top) for card in cards):
            yield allow("pass")
        yield refuse(NOT_HELD, "lay")

    # A turn

    def play_draw(self) -> None:
        self.table.deal("drawn")
        self.table.show("drawn", 0, self.seat)

    def play_keep(self) -> None:
        self.table.move("drawn", 0, HAND[self.seat])
        self.end_turn()

    def play_pass(self) -> None:
        self.end_turn()

    def play_lay(self, code: str, *target: int) -> None:
        table, seat = self.table, self.seat
        self.discard_code("drawn" if table.zones["drawn"] else HAND[seat], code)
        match code, target:
            case "stubborn", ():
                for rival in self.rivals():
                    self.draw_cards(HAND[rival], self.options["stubborn_draws"], leave=1)
            case "prout", (rival,):
                self.misses = changed(self.misses, rival, self.misses[rival] + 2)
            case "sister", (favourite,):
                self.bets = changed(self.bets, seat, favourite)
            case "sister", (rival, mine, theirs):
                table.trade(HAND[seat], mine, HAND[rival], theirs)
            case "swap", (rival,):
                given, taken = table.size(HAND[seat]), table.size(HAND[rival])
                table.deal(HAND[rival], given, source=HAND[seat])
                table.deal(HAND[seat], taken, source=HAND[rival])
            case "heehaw", () if self.toss():
                self.draw_cards(HAND[seat], 2, leave=1)
        self.end_turn()

    def end_turn(self) -> None:
        self.last = self.seat
        self.bonnet = self.first_bonnet()
        if self.bonnet is not None:
            self.score(self.bonnet)
            return
        seat = self.left_of(self.last)
        while self.misses[seat]:
            self.misses = changed(self.misses, seat, self.misses[seat] - 1)
            self.table.note("miss", seat)
            seat = self.left_of(seat)
        self.turn = seat
        self.refill_pile(leave=1)

    # Bonnet d'âne

    def first_bonnet(self) -> int | None:
        table = self.table
        for seat in self.round_from(self.last):
            if len(table.zones[HAND[seat]]) == 3 and is_bonnet(table.cards(HAND[seat])):
                return seat
        return None

    def is_possible(self) -> bool:
        return self.first_bonnet() == self.bonnet

    # Score

    @classmethod
    def worth(cls, cards: Sequence[Card]) -> Iterable[Worth]:
        if is_bonnet(cards):
            yield Worth(WIN, BONNET, cards)
        elif any(map(is_bonnet, combinations(cards, 3))):
            yield Worth(0, N_("The bonnet is there, but the other cards must go first."), cards)
        else:
            yield Worth(0, N_("No bonnet: it takes a cap and two donkeys of its colour."), cards)

    def score(self, winner: int) -> None:
        self.table.show_all(HAND[winner])
        self.award(winner, WIN, BONNET, self.table.cards(HAND[winner]))
        for seat, favourite in enumerate(self.bets):
            if favourite == winner:
                self.award(seat, STAKE, N_("Bet on the winner."))
                if seat != winner:
                    self.award(winner, STAKE, N_("A rival bet on this win."))
            elif favourite is not None:
                self.award(seat, -STAKE, N_("Lost a bet."))
        if max(self.scores) >= self.options["target"]:
            self.end_game(self.seats_with(max(self.scores)))
        else:
            self.end_round()
