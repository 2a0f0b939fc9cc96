"""The words behind `cardkit.names`: from a code to its English, which the catalogue translates."""

from cardkit.i18n import N_

GAMES = {"gabo": "Gabo", "animalia": "Animalia", "ane": "Fais pas l’âne", "perlin": "Perlin Pinpin"}
ATTRIBUTES = {
    "code": N_("card"),
    "kind": N_("kind"),
    "points": N_("points"),
    "rank": N_("rank"),
    "suit": N_("suit"),
    "species": N_("species"),
    "role": N_("role"),
    "colours": N_("colours"),
    "time": N_("day or night"),
}
ZONES = {
    "pile": N_("pile"),
    "discard": N_("discard pile"),
    "drawn": N_("drawn card"),
    "lot": N_("lot"),
    "queens": N_("sleeping queens"),
}
SEAT_ZONES = {
    "hand": N_("hand of player {n}"),
    "open": N_("open cards of player {n}"),
    "closed": N_("closed cards of player {n}"),
    "court": N_("court of player {n}"),
}
RANKS = {"A": N_("ace"), "J": N_("jack"), "Q": N_("queen"), "K": N_("king")}
INITIALS = {"J": N_("J"), "Q": N_("Q"), "K": N_("K")}
SUITS = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}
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
PERLIN_KINDS = {
    "queen": N_("Queen"),
    "king": N_("king"),
    "jester": N_("jester"),
    "knight": N_("knight"),
    "potion": N_("potion"),
    "dragon": N_("dragon"),
    "wand": N_("wand"),
    "number": N_("number"),
}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
STARS = {"deluxe": "3★", "fancy": "2★", "plain": "0★", "scruffy": "−1★"}
# The kinds whose French name is feminine.
FEMININE = {"Q", "owl", "queen", "potion", "wand"}

VALUES = {
    ("gabo", "kind"): RANKS,
    ("gabo", "rank"): RANKS,
    ("gabo", "suit"): SUITS,
    ("animalia", "kind"): SPECIES,
    ("animalia", "species"): SPECIES,
    ("animalia", "role"): ROLES,
    ("ane", "kind"): {"donkey": N_("donkey"), "cap": N_("cap"), **SPECIALS},
    ("ane", "colours"): COLOURS,
    ("ane", "time"): TIMES,
    ("perlin", "kind"): PERLIN_KINDS,
}
