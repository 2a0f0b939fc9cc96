"""What people call the cards of Fais pas l'âne."""

from cardkit.i18n import N_, Messages
from cardkit.names import Term, Vocabulary, listed

_ = Messages(__file__)

COLOURS = {
    "blue": N_("blue"),
    "sky": N_("sky-blue"),
    "green": N_("green"),
    "lime": N_("lime"),
    "orange": N_("orange"),
    "violet": N_("violet"),
}
TIMES = {"day": N_("day"), "night": N_("night")}
SPECIALS = {
    "stubborn": N_("Stubborn as a Donkey"),
    "prout": N_("Prout Prout"),
    "sister": N_("Sister Donkey"),
    "swap": N_("Swap"),
    "heehaw": N_("Hee-haw"),
}


class Names(Vocabulary):
    attributes = {
        "colours": Term(N_("colours"), N_("the colouring of {card}")),
        "time": Term(N_("day or night"), N_("the time of day on {card}")),
    }
    values = {
        "kind": {"donkey": N_("donkey"), "cap": N_("cap"), **SPECIALS},
        "colours": COLOURS,
        "time": TIMES,
    }
    feminine = SPECIALS

    def name(self, code: str) -> str:
        match code.split("-"):
            case ["cap", *colours]:
                return _("{colours} cap", colours=listed(self.word("colours", c) for c in colours))
            case [colour, time]:
                colour, time = self.word("colours", colour), self.word("time", time)
                return _("{colour} {time} donkey", colour=colour, time=time)
        return super().name(code)

    def label(self, code: str) -> str:
        match code.split("-"):
            case ["cap", first, *others]:
                return f"{_('cap')} {self.word('colours', first)}{'+' if others else ''}"
            case [colour, "day" | "night" as time]:
                return f"{self.word('colours', colour)} {'☀' if time == 'day' else '☾'}"
        return _("Stubborn") if code == "stubborn" else self.name(code)

    def noun(self, code: str) -> str:
        return _("{name} card", name=self.name(code)) if code in SPECIALS else self.name(code)
