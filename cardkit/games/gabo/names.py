"""What people call the cards of Gabo."""

from cardkit.i18n import N_, Messages
from cardkit.names import Term, Vocabulary

_ = Messages(__file__)

RANKS = {"A": N_("ace"), "J": N_("jack"), "Q": N_("queen"), "K": N_("king")}
INITIALS = {"J": N_("J"), "Q": N_("Q"), "K": N_("K")}
SUITS = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Names(Vocabulary):
    attributes = {
        "rank": Term(N_("rank"), N_("the rank of {card}")),
        "suit": Term(N_("suit"), N_("the suit of {card}")),
    }
    values = {"kind": RANKS, "rank": RANKS, "suit": SUITS, "initial": INITIALS}
    feminine = {"Q"}

    def name(self, code: str) -> str:
        if code[-1:] not in SUITS:
            return super().name(code)
        return _("{rank} of {suit}", rank=self.word("rank", code[:-1]), suit=_(SUITS[code[-1]]))

    def label(self, code: str) -> str:
        if code[-1:] not in SUITS:
            return self.name(code)
        return self.word("initial", code[:-1]) + SUIT_SIGNS[code[-1]]
