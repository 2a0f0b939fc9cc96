"""The puzzle of each lesson, by its module's name."""

from collections import Counter
from functools import partial
from typing import Any

from cardkit.events import Move
from cardkit.games.ane.rules import STAKE, goes_on
from cardkit.games.gabo import total
from cardkit.games.perlin.rules import number_sets
from cardkit.i18n import N_
from cardkit_widgets.lessons.puzzle import Puzzle


def score(game: Any, move: Move) -> float:
    return float(game.scores[0])


def five_medals(game: Any, move: Move) -> float:
    return score(game, move) == 5


def wins(game: Any, move: Move) -> float:
    return (0 in game.winners) / len(game.winners)


def own_total(game: Any, move: Move) -> float:
    return total(game.zones["hand 0"])


def held(kind: str, game: Any, move: Move) -> float:
    zones = game.zones
    return Counter(card.kind for card in zones["hand 0"] + zones.get("drawn", ()))[kind]


def holds(kind: str, game: Any, move: Move) -> float:
    return held(kind, game, move) > 0


def donkey_follows(game: Any, move: Move) -> float:
    card = game.zones["pile"][0]
    return card.kind == "donkey" and goes_on(card, game.zones["discard"][0])


def has_a_set(game: Any, move: Move) -> float:
    return bool(number_sets([card.points for card in game.zones["hand 0"] if card.points]))


def bet_pays(game: Any, move: Move) -> float:
    return 0 if not move.args[1:] else STAKE if move.args[1] == game.bonnet else -STAKE


PUZZLES = {
    "medals": Puzzle(
        "animalia",
        {"open 0": "cat-plain cat-thief", "open 1": "cat-fancy dog-fancy", "lot": "dog-thief"},
        N_("Two thieves let you steal a card. The cat or the dog: which wins you more medals?"),
        ["steal 1 0", "steal 1 1"],
        N_("Your medals this round, on average"),
        score,
        N_("Two pairs already make four medals. Three cats make only three."),
        before=["take"],
        until="round",
        is_share=False,
        deals=1000,
    ),
    "kings": Puzzle(
        "perlin",
        {"hand 0": "2 3 5 5 9"},
        N_("You want a king. Discard the 9, the pair of 5s, or 2 + 3 = 5?"),
        ["discard 9", "discard 5 5", "discard 2 3 5"],
        N_("How often you get a king"),
        partial(holds, "king"),
        N_("More cards give more chances. But three are not quite three times as good as one."),
    ),
    "overlap": Puzzle(
        "ane",
        {"hand 0": "blue-night cap-sky cap-blue-green-orange ."},
        N_("Lay the card on which a donkey is least likely to go. A cap goes by colour alone."),
        ["lay blue-night", "lay cap-blue-green-orange", "lay cap-sky"],
        N_("How often the next card is a donkey that goes on it"),
        donkey_follows,
        N_("Colours never overlap, so they add up. Blue and night do overlap, so they do not."),
    ),
    "waiting": Puzzle(
        "ane",
        {
            "hand 0": "swap blue-day sky-night .",
            "discard": "lime-day prout green-day sister sky-day",
        },
        N_("Five cards are out, and no cap. To get one, do you draw, or swap hands?"),
        ["draw", "lay swap 1"],
        N_("How often you get a cap"),
        partial(holds, "cap"),
        N_("No cap is due. Every unseen card has the same chance, and her hand has six of them."),
    ),
    "information": Puzzle(
        "gabo",
        {"hand 0": "? ? 3S 5H", "discard": "9D", "pile": "4C"},
        N_("You drew a 4. Swap it for your 3, your 5, or the first of your unseen cards?"),
        ["swap 2", "swap 3", "swap 0"],
        N_("Your total, on average. Lower is better"),
        own_total,
        N_("An unseen card is any of those that you have not seen. On average it is above 6."),
        before=["draw"],
        is_share=False,
    ),
    "owl": Puzzle(
        "animalia",
        {"open 0": "cat-plain cat-fancy dog-plain", "lot": "owl"},
        N_("You want five medals. Do you take the owl, or pass?"),
        ["take", "pass"],
        N_("How often you win five medals"),
        five_medals,
        N_("The owl makes five medals likelier. It does not promise them, and is not needed."),
        until="round",
        deals=1000,
    ),
    "independence": Puzzle(
        "ane",
        {
            "hand 0": "blue-day blue-night .",
            "discard": "blue-night " + "sky-night lime-night green-night " * 5,
        },
        N_("Sixteen night donkeys are out. Which card will the next one more often go on?"),
        ["lay blue-day", "lay blue-night"],
        N_("How often the next card is a donkey that goes on it"),
        donkey_follows,
        N_("In a full deck, day and night are alike. Once cards have left, you must count again."),
    ),
    "bet": Puzzle(
        "ane",
        {"hand 0": "sister"},
        N_("Lay your Sister Donkey. Bet on yourself, on the next player, or not at all?"),
        ["lay sister 0", "lay sister 1", "lay sister"],
        N_("What the bet pays, on average"),
        bet_pays,
        N_("At the start, nobody wins half the time. So every bet loses on average."),
        players=4,
        until="round",
        is_share=False,
        deals=200,
    ),
    "miaou": Puzzle(
        "gabo",
        {"hand 0": "? ? 3S 5H", "discard": "9D"},
        N_("Two rivals. Do you call Miaou at once, or draw and play on?"),
        ["miaou", "draw"],
        N_("Your points this round, on average. Lower is better"),
        score,
        N_("The call wins half the time, but costs 35 when it fails. Judge it by its average."),
        players=3,
        until="round",
        is_share=False,
        deals=1000,
    ),
    "combinations": Puzzle(
        "perlin",
        {"hand 0": "1 3 4 4 king"},
        N_("Discard the pair, or 1 + 3 = 4. Which more often leaves another pair or addition?"),
        ["discard 4 4", "discard 1 3 4"],
        N_("How often your new hand has a pair or an addition"),
        has_a_set,
        N_("More new cards are not always better. The 1 and the 3 are in many additions."),
    ),
    "bayes": Puzzle(
        "gabo",
        {"hand 0": "? ? KS 5H", "hand 1": "? ? 5D 2C", "discard": "9D", "pile": "KC 3C JD"},
        N_("She kept a card, at her top left. Trade your king for that one, or for its neighbour?"),
        ["trade 2 1 0", "trade 2 1 1"],
        N_("Your total, on average. Lower is better"),
        own_total,
        N_("You have seen neither card. But she chose to keep one, and that is evidence."),
        before=["draw", "discard", "draw", "swap 0", "draw"],
        is_share=False,
    ),
    "duels": Puzzle(
        "animalia",
        {
            "open 0": "cat-plain cat-thief dog-plain horse-plain",
            "open 1": "dog-deluxe dog-fancy parrot-plain parrot-thief rabbit-plain",
            "lot": "owl",
        },
        N_("Does your owl join your two cats, or your lone dog? Two more rounds will follow."),
        ["owl cat", "owl dog"],
        N_("How often you win the whole game"),
        wins,
        N_("The better choice still loses often. One game could not tell you which it is."),
        before=["take", "done", "done"],
        until="game",
        deals=500,
    ),
    "binomial": Puzzle(
        "perlin",
        {"hand 0": "2 3 5 5 9", "discard": "1 1 4 4 6 6 7 7 8 8 10 10"},
        N_("Seventeen cards seen, and no king. Discard the 9, the pair of 5s, or 2 + 3 = 5?"),
        ["discard 9", "discard 5 5", "discard 2 3 5"],
        N_("Kings that you draw, on average"),
        partial(held, "king"),
        N_("The mean number is the draws times the chance of each: here 8 in 50."),
        is_share=False,
    ),
}
