"""A sensible Animalia player."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

from cardkit.bots.sensible import Aim, Aside, Forecast, Threshold, sensible_for
from cardkit.cards import Card, once_per_hand
from cardkit.events import Move, move
from cardkit.games.animalia.rules import CLOSED, OPEN, SPECIES, Animalia, medals, most_medals
from cardkit.i18n import N_, Messages
from cardkit.names import value_name
from cardkit.view import View

_ = Messages(__file__)

RULES = (
    N_("I count 3 points for each medal that a card adds, and 1 for each star."),
    N_("I take a lot if it is worth {take} points or more for each of its cards."),
    N_("I steal the card that is worth most to me, if it is worth as much."),
    N_("I give away my least useful card if it is worth nothing. I leave the pile as it is."),
    N_("I cover a card when that adds {cover} or more to my medals."),
    N_("My owl joins the species that earns most medals, then the one that I have most of."),
)
THRESHOLDS = (
    Threshold("take", N_("Fewest points a card to take a lot"), 2, -1, 9),
    Threshold("cover", N_("Fewest extra medals to cover a card"), 1, 0, 4),
)
MEDAL = 3
_most_medals = lru_cache(maxsize=1 << 14)(once_per_hand(most_medals))  # Sorting takes time too.


def earned(cards: Iterable[Card]) -> int:
    kinds = []
    for card in cards:  # For so few cards, a comprehension is slower.
        kinds.append(card.kind)
    return _most_medals(tuple(kinds))


def gain(mine: tuple[Card, ...], more: tuple[Card, ...]) -> int:
    """The points that some more cards add to mine."""
    stars: int = sum([card.points for card in more])
    return MEDAL * (earned(mine + more) - earned(mine)) + stars


def without(cards: tuple[Card, ...], index: int) -> tuple[Card, ...]:
    return cards[:index] + cards[index + 1 :]


def final_medals(seat: int, end: Forecast) -> float:
    return end.scores[seat]


def aim(view: View) -> Aim:
    """A closed card can be kept and the owl bears on the bonus, so those look to the game's end."""
    if view.state.phase not in ("cover", "owl"):
        return Aim(N_("medals ahead of the rivals this round"), N_("medals"))

    def named(owl: Move) -> Aside:
        words = _("Owl as {species}", species=value_name("animalia", "species", owl.args[0]))
        return Aside(owl, words, owl, partial(final_medals, view.seat or 0))

    owls = [named(owl) for owl in view.moves() if owl.verb == "owl"]
    lead = N_("medals ahead of the rivals at the end")
    return Aim(lead, N_("medals at the end"), whole_game=True, asides=owls)


@sensible_for(Animalia, RULES, THRESHOLDS, aim)
def choose(view: View, take: int, cover: int) -> Move:
    seat, phase = view.seat, view.state.phase
    assert seat is not None
    zones: Mapping[str, tuple[Any, ...]] = view.zones  # It reads only cards that it sees.
    mine = zones[OPEN[seat]]

    if phase == "offer":
        lot = zones["lot"]
        return move("take" if gain(mine, lot) >= take * len(lot) else "pass")
    moves = view.moves()
    match phase:
        case "steal":
            gains = {m: gain(mine, (zones[OPEN[m.args[0]]][m.args[1]],)) for m in moves[:-1]}
            best = max(gains, key=gains.__getitem__)
            return best if gains[best] >= take else move("skip")
        case "give":
            losses = [gain(without(mine, index), (card,)) for index, card in enumerate(mine)]
            best = min(moves[:-1], key=lambda gift: losses[gift.args[0]])
            return best if losses[best.args[0]] <= 0 else move("skip")
        case "cover":
            closed = zones[CLOSED[seat]]
            after = {m: earned((closed[m.args[0]], *without(mine, m.args[1]))) for m in moves[:-1]}
            best = max(after, key=after.__getitem__)
            return best if after[best] - earned(mine) >= cover else move("done")
        case "owl":
            kinds = [card.kind for card in mine]
            held = dict(zip(SPECIES, view.state.medals[seat], strict=True))

            def with_owl(species: str) -> tuple[int, int]:
                return sum(medals(kinds, species).values()), held[species] + kinds.count(species)

            return move("owl", max(SPECIES, key=with_owl))
    return moves[0]
