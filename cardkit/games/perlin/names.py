"""What people call the cards of Perlin Pinpin."""

from cardkit.i18n import N_, Messages
from cardkit.names import Term, Vocabulary

_ = Messages(__file__)

QUEENS = {
    "rose": N_("Rose"),
    "cake": N_("Cake"),
    "rainbow": N_("Rainbow"),
    "starfish": N_("Starfish"),
    "ladybug": N_("Ladybird"),
    "moon": N_("Moon"),
    "peacock": N_("Peacock"),
    "sunflower": N_("Sunflower"),
    "cat": N_("Cat"),
    "dog": N_("Dog"),
    "pancake": N_("Pancake"),
    "heart": N_("Heart"),
}
KINDS = {
    "queen": N_("Queen"),
    "king": N_("king"),
    "jester": N_("jester"),
    "knight": N_("knight"),
    "potion": N_("potion"),
    "dragon": N_("dragon"),
    "wand": N_("wand"),
    "number": N_("number"),
}


class Names(Vocabulary):
    zones = {
        "queens": Term(N_("sleeping queens"), N_("the sleeping queens")),
        "court P": Term(
            N_("court of player {n}"), N_("the court of player {n}"), N_("{name}’s court")
        ),
    }
    values = {"kind": KINDS, "queen": QUEENS}
    feminine = {"queen", "potion", "wand"}

    def name(self, code: str) -> str:
        label = self.label(code)
        return _("{name} Queen", name=label) if code.startswith("queen-") else label

    def label(self, code: str) -> str:
        kind, _dash, queen = code.partition("-")
        return self.word("queen", queen) if kind == "queen" and queen else self.word("kind", code)
