"""Fais pas l'âne at the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path

from cardkit.cards import Card
from cardkit.events import Event, Move
from cardkit.events import move as move_of
from cardkit.game import Game
from cardkit.games.ane import COLOURS, HAND, STAKE, UNDER_EIGHTS, WIN, Ane, goes_on
from cardkit.i18n import N_, Messages
from cardkit.names import value_name
from cardkit.odds import Expression
from cardkit.table import Step
from cardkit_widgets.games.ane import guide, rule_page
from cardkit_widgets.games.features import Experiment, Fact
from cardkit_widgets.games.steps import moved, shown
from cardkit_widgets.table.presenter import Ask, Badge, Choice, Presenter, Seen, Spot

_ = Messages(__file__)


def missing(hand: Iterable[Card]) -> int:
    """How many cards the hand lacks of the nearest bonnet."""
    held = Counter((card.kind, colour) for card in hand for colour in card.colours)
    return min(3 - min(held["cap", c], 1) - min(held["donkey", c], 2) for c in COLOURS)


class AnePresenter(Presenter):
    rules = Ane
    felt = "#3d6428"
    reads_people = True
    score_picture = "crottin"
    option_words = {
        "target": N_("Crottins to reach"),
        "specials": N_("Special cards"),
        "stubborn_draws": N_("Cards drawn for a stubborn donkey"),
        "sister_trades": N_("Sœur âne may trade a card"),
    }
    # A winner who had bet on someone else gains WIN less STAKE, and that too must end the game.
    presets = {
        N_("One round"): {"target": WIN - STAKE},
        N_("Under eights"): {"specials": UNDER_EIGHTS},
    }
    pitch = N_("Find a dunce’s cap and two donkeys of its colour, before the others.")
    goal_picture, guide, about = guide.GOAL, guide.GUIDE, staticmethod(guide.about)
    rule_page = staticmethod(rule_page.page)
    stylesheet = Path(__file__).with_name("felt.css")
    example = {"me": "?,?,?,?,?,?", "q": "me|count|kind:cap|eq||0"}
    experiments = {
        "stubborn": Experiment(
            N_("Do gentler donkeys make a shorter game?"),
            [{}] * 2,
            [{"target": 100}, {"target": 100, "stubborn_draws": 0}],
        )
    }
    fact = Fact(N_("The six cards dealt include a cap"), "hand {}", "kind", ("cap",))

    @cached_property
    def hand(self) -> list[Card]:
        """The viewer's own cards: a spectator has none."""
        return (
            [] if self.view.seat is None else list(filter(None, self.view.zones[HAND[self.seat]]))
        )

    @property
    def top(self) -> Card | None:
        return next(iter(self.view.zones["discard"]), None)

    def centre(self) -> Iterable[Spot]:
        yield Spot("pile", _("Pile"), "stack")
        yield Spot("drawn", _("Drawn card"))
        yield Spot("discard", _("Discard"), "stack")

    def spots(self, seat: int) -> Iterable[Spot]:
        yield Spot(HAND[seat], shape="fan")

    def order(self, zone: str) -> Iterable[int]:
        if self.view.seat is None or zone != HAND[self.seat]:
            return super().order(zone)

        def by_colour(index: int) -> tuple[object, ...]:
            card = self.hand[index]
            return min(map(COLOURS.index, card.colours), default=9), card.kind, card

        return sorted(range(len(self.hand)), key=by_colour)

    def badges(self, seat: int) -> Iterable[Badge]:
        size, bet = len(self.view.zones[HAND[seat]]), self.state.bets[seat]
        if seat == self.state.bonnet:
            yield Badge("Bonnet d’âne", "cap", loud=True)
        elif seat == self.view.seat:
            lacking = missing(self.hand)
            text = _("{lacking} to find, {extra} to lay", lacking=lacking, extra=size + lacking - 3)
            yield Badge(text, "cap", _("For a bonnet: {distance}", distance=text))
        else:
            yield Badge(_.plural("{n} card", "{n} cards", size), loud=size <= 3)
        if bet is not None:
            yield Badge(_("Bets on {name}", name=self.names[bet]), "crottin")
        if (misses := self.state.misses[seat]) and not self.state.scored:
            yield Badge(_.plural("Misses {n} turn", "Misses {n} turns", misses), loud=True)

    def goal(self) -> str:
        return _("The first to {target} crottins wins.", target=self.view.options["target"])

    def ways(self, move: Move) -> Iterable[Choice]:
        drawn, mine = self.view.zones["drawn"], HAND[self.seat]
        if move.verb != "lay":
            yield Choice(move, button=self.describe(move))
            if move == "draw":
                yield Choice(move, (self.card("pile"), "zone drawn"))
                yield Choice(move, (self.card("pile"),), self.describe(move))
            elif move == "keep":
                yield Choice(move, (self.card("drawn"),), self.describe(move), main=False)
            return
        code, *target = move.args
        zone, cards = ("drawn", drawn) if drawn else (mine, self.hand)
        discard = self.card("discard") if self.top else "zone discard"
        for index in (index for index, card in enumerate(cards) if card == code):
            laid = self.card(zone, index)
            if not target:
                yield Choice(move, (laid, discard))
                words = _("Lay it without a bet") if code == "sister" else _("Lay it")
                yield Choice(move, (laid,), words)
            elif len(target) == 1:
                yield Choice(move, (laid, f"seat {target[0]}"))
            else:
                rival, own, theirs = target
                given = self.card(mine, own + (not drawn and own >= cards.index(code)))
                if given != laid:
                    yield Choice(move, (laid, given, self.card(HAND[rival], theirs)))

    @staticmethod
    def resolve(game: Game, move: Move) -> Move:
        """A trade numbers the hand's cards after the sister has left it.

        With several sisters in the hand, chance picks the one that leaves, so it is tried first.
        """
        if len(move.args) < 4 or game.table.size("drawn"):
            return move
        _sister, rival, own, theirs = move.args
        hand = HAND[game.seat]
        sleeves = list(game.table.zones[hand])
        first = sleeves.pop(game.table.cards(hand).index("sister"))
        trial = game.copy()
        trial.play("lay sister")
        left = trial.table.zones[hand]
        given = sleeves[own] if sleeves[own] in left else first
        return move_of("lay", "sister", rival, left.index(given), theirs)

    def prompt(self, picked: Sequence[str]) -> str:
        drawn = next(iter(self.view.zones["drawn"]), None)
        if len(picked) > 1:
            return _("Now tap the rival’s card that you want for it.")
        if picked and self.locate(picked[0]) == ("pile", 0):
            return _("Tap the empty place to draw this card.")
        card = self.tapped(picked[0]) if picked else None
        if card == "sister" and self.view.options["sister_trades"]:
            return _("Tap a player to bet on them, or one of your cards to trade it.")
        if card and goes_on(card, self.top):
            return {
                "sister": _(
                    "Tap the player who you bet will win this round, yourself if you like."
                ),
                "prout": _("Tap the rival who will miss two turns."),
                "swap": _("Tap the rival whose hand you want."),
                "stubborn": _("Lay it, and every rival draws."),
                "heehaw": _("Lay it and bray. One time in two, you draw two cards."),
            }.get(card, _("Tap the discard to lay it."))
        if drawn and goes_on(drawn, self.top):
            return _("Keep the card that you drew, or tap it to lay it.")
        if drawn:
            return f"{self.why_not('drawn', 0)} {_('You keep it.')}"
        return _("Your turn: tap a card to lay it, or draw.")

    def why_not(self, zone: str, index: int) -> str:
        card, top = self.view.zones[zone][index], self.top
        if zone == HAND[self.seat] and self.view.zones["drawn"]:
            return _("You have drawn, so only that card can be laid.")
        if zone not in ("drawn", HAND[self.seat]) or not card or not top or goes_on(card, top):
            return ""
        colours = value_name("ane", "colours", top.colours)
        if top.kind == "cap":
            return _("On this cap, a donkey needs one of its colours: {colours}.", colours=colours)
        text = _("A donkey needs the same colour ({colours}) or the same time ({time}).")
        return text.format(colours=colours, time=value_name("ane", "time", top.time))

    def describe(self, move: Move) -> str:
        match move.args:
            case ():
                return {"draw": _("Draw a card"), "keep": _("Keep it"), "pass": _("Pass")}[move]
            case ("sister",):
                return _("Bet on nobody")
            case "sister", seat:
                return _("Bet on {name}", name=self.names[seat])
            case "sister", rival, own, theirs:
                text = _("Trade your card {mine} for {name}’s card {n}")
                return text.format(mine=own + 1, name=self.names[rival], n=theirs + 1)
        card = self.called(self.view.knowledge.deck.card(move.args[0]))
        if move.args[1:]:
            return _("Lay {card} for {name}", card=card, name=self.names[move.args[1]])
        return _("Lay {card}", card=card)

    def tell_move(self, event: Event) -> str:
        assert event.move
        who = self.who(event)
        match event.move.verb, event.move.args:
            case "draw", ():
                return _("{who} draws {card}.", who=who, card=self.called(shown(event)[0]))
            case "keep", ():
                return _("{who} keeps the card.", who=who)
            case "pass", ():
                return _("{who} passes.", who=who)
            case _lay, ("stubborn",):
                return _("{who} is as stubborn as a donkey: every rival draws.", who=who)
            case _lay, ("prout", rival):
                text = _("Prout prout! {who} makes {name} miss two turns.")
                return text.format(who=who, name=self.names[rival])
            case _lay, ("sister", seat):
                return _("{who} bets that {name} wins the round.", who=who, name=self.names[seat])
            case _lay, ("sister", rival, _own, _theirs):
                return _("{who} trades a card with {name}.", who=who, name=self.names[rival])
            case _lay, ("swap", rival):
                return _("{who} swaps hands with {name}!", who=who, name=self.names[rival])
        return _("{who} lays {card}.", who=who, card=self.called(moved(event, "discard")[0]))

    def tell_step(self, event: Event, step: Step) -> str:
        if step.kind == "miss":
            return _("{name} misses a turn.", name=self.names[step.detail])
        if step.kind == "coin" and step.detail:
            return _("The coin says that the bray was poor: two cards to draw.")
        return _("The coin says that the bray was fine.") if step.kind == "coin" else ""

    def result(self) -> str:
        return _("Bonnet d’âne! {name} wins the round.", name=self.names[self.state.bonnet])

    def guess(self, source: Seen, zone: str, index: int) -> Expression:
        def sort(card: Card) -> str:
            if card.kind == "donkey":
                return value_name("ane", "colours", card.colours)
            return value_name("ane", "kind", "cap") if card.kind == "cap" else _("special")

        return source[zone][index].map(str, by=sort).named(_("this card"))

    def wagers(self, move: Move) -> Iterable[Ask]:
        if move == "draw":
            drawn, lacking = partial(self.wager, "pile", 0), missing(self.hand)
            yield drawn(_("you draw a cap"), lambda card: card.kind == "cap")
            yield drawn(_("you draw a donkey"), lambda card: card.kind == "donkey")
            yield drawn(_("the card that you draw can be laid"), partial(goes_on, top=self.top))
            title = _("the card that you draw brings you nearer a bonnet")
            yield drawn(title, lambda card: missing([*self.hand, card]) < lacking)

    def questions(self) -> Iterable[Ask]:
        def next_is(cards: list[Card], words: str, view: Seen) -> Expression:
            return view["pile"][0].matches(cards).named(words)

        def has_cap(seat: int, source: Seen) -> Expression:
            return source[HAND[seat]].count("cap") >= 1

        def until_a_cap(source: Seen) -> Expression:
            return source["pile"].wait("cap", otherwise=len(source["pile"]) + 1)

        faces = self.view.knowledge.deck.faces.values()
        if self.view.zones["pile"]:
            if self.view.seat is not None and (lacking := missing(self.hand)):
                useful = [card for card in faces if missing([*self.hand, card]) < lacking]
                build = partial(next_is, useful, _("the next card helps"))
                title = _("The next card brings {name} nearer a bonnet", name=self.names[self.seat])
                yield Ask("helps", title, "chance", build, cards=useful)
            note = _("If the pile has no cap left, that counts as one draw more than it holds.")
            title = _("Draws until a cap comes, on average")
            yield Ask("wait", title, "mean", until_a_cap, note=note)
            fitting = [card for card in faces if goes_on(card, self.top)]
            build = partial(next_is, fitting, _("the next card can be laid"))
            yield Ask("lay", _("The next card can be laid on this discard"), "chance", build)
        for seat in range(self.view.players):
            if seat != self.view.seat:
                title = _("{name} has a cap", name=self.names[seat])
                yield Ask(f"cap {seat}", title, "chance", partial(has_cap, seat), read=True)
