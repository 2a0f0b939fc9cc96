"""What people call the cards of Animalia."""

from cardkit.i18n import N_, Messages
from cardkit.names import Term, Vocabulary

_ = Messages(__file__)

SPECIES = {
    "cat": N_("cat"),
    "dog": N_("dog"),
    "horse": N_("horse"),
    "parrot": N_("parrot"),
    "rabbit": N_("rabbit"),
    "owl": N_("owl"),
}
ROLES = {
    "deluxe": N_("deluxe"),
    "fancy": N_("fancy"),
    "plain": N_("plain"),
    "scruffy": N_("scruffy"),
    "thief": N_("thief"),
    "angel": N_("angel"),
    "observer": N_("observer"),
}
STARS = {"deluxe": "3★", "fancy": "2★", "plain": "0★", "scruffy": "−1★"}


class Names(Vocabulary):
    zones = {
        "lot": Term(N_("lot"), N_("the lot")),
        "open P": Term(
            N_("open cards of player {n}"),
            N_("the open cards of player {n}"),
            N_("{name}’s open cards"),
        ),
        "closed P": Term(
            N_("closed cards of player {n}"),
            N_("the closed cards of player {n}"),
            N_("{name}’s closed cards"),
        ),
    }
    attributes = {
        "species": Term(N_("species"), N_("the species of {card}")),
        "role": Term(N_("role"), N_("the role of {card}")),
    }
    values = {"kind": SPECIES, "species": SPECIES, "role": ROLES}
    feminine = {"owl"}

    def name(self, code: str) -> str:
        species, _dash, role = code.partition("-")
        species = self.word("species", species)
        return (
            _("{role} {species}", role=self.word("role", role), species=species)
            if role
            else species
        )

    def label(self, code: str) -> str:
        species, _dash, role = code.partition("-")
        return (
            f"{self.word('species', species)} {STARS[role]}" if role in STARS else self.name(code)
        )
