"""The odds beside the table. Quick answers come with the repaint, and slow ones after it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import htpy as h
from markupsafe import Markup

from cardkit.bots import advice, has_bot, reading
from cardkit.i18n import Messages
from cardkit.names import card_name
from cardkit.odds import Distribution, TooLarge
from cardkit_widgets import ui
from cardkit_widgets.table import figures, opinions
from cardkit_widgets.table.ledger import small_cards
from cardkit_widgets.table.presenter import Ask, Presenter

if TYPE_CHECKING:
    from cardkit_widgets.table.page import Table

_ = Messages(__file__)
LULL = 0.25  # seconds without a move before slow work starts
CHARTS = 2  # how many questions in a row come with their chart; the rest show a mean


class OddsPanel:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._presenter: Presenter | None = None
        self._asks: dict[str, Ask] = {}
        self._done: dict[object, Any] = {}
        self._awaited: object = None
        self._explained, self._tries = "", 0

    # Answers, kept until the position changes

    @property
    def presenter(self) -> Presenter:
        presenter = self.table.presenter
        if presenter is not self._presenter:
            self._presenter, self._done, self._awaited = presenter, {}, None
            self.table.cancel(self)
            asks = () if presenter.state.scored else presenter.questions()
            self._asks = {ask.key: ask for ask in asks}
        return presenter

    def once(self, key: object, work: Callable[[], Any]) -> Any:
        if key not in self._done:
            self._done[key] = work()
        return self._done[key]

    def slowly(self, key: object, work: Callable[[], Any]) -> Any:
        """The result, or None while it is on its way. One piece of work runs at a time."""
        done = self._done

        def arrived(result: Any) -> None:
            done[key], self._awaited = result, None

        if key not in done and self._awaited is None:
            self._awaited = key
            start = partial(self.table.later, self, work, arrived)
            if any(isinstance(k, tuple) and k[0] == "slow" for k in done):
                start()
            else:
                self.table.after(LULL, start, key=self)
        return done.get(key)

    def counted(self, ask: Ask) -> Any:
        def quickly() -> Any:
            try:
                return figures.solve(ask, view, method="quick")
            except TooLarge:
                return None

        view = self.presenter.view
        quick = self.once(("quick", ask.key), quickly)
        if quick is not None:
            return quick
        return self.slowly(("slow", ask.key), partial(figures.solve, ask, view))

    def reads(self, ask: Ask) -> bool:
        """Whether there is anything to read: a rival has chosen something."""
        view = self.presenter.view
        chosen = (m for m in view.this_round[1:] if m.seat != view.seat)
        return ask.read and has_bot(view.rules) and any(chosen)

    def reading(self) -> Any:
        return self.once("reading", partial(reading, self.presenter.view))

    def read(self, ask: Ask) -> Any:
        if not self.table.is_calm():
            return self._done.get(("slow", "read", ask.key))
        return self.slowly(("slow", "read", ask.key), partial(figures.solve, ask, self.reading()))

    # The panel

    def draw(self) -> h.Node:
        presenter, shown = self.presenter, self.table.shows_odds
        switch = ui.toggle(_("Show the odds"), "show_odds", shown)
        if not shown:
            return [switch, h.p(".ck-muted")[_("Make your guess first, then look.")]]
        if presenter.state.scored:
            return [switch, h.p(".ck-muted")[_("The round is over: nothing is left to chance.")]]
        card, asks = (
            self.draw_card(),
            [ask for key, ask in self._asks.items() if key[:5] != "card "],
        )
        for ask in asks:
            self.counted(ask)  # so that every count is queued before any reading
        charted = [ask for ask in asks if ask.what == "distribution"][:CHARTS]
        seat = presenter.view.seat
        whose = _("Counted from the cards that a spectator has seen.")
        if seat is not None:
            whose = _("Counted from the cards that {name} has seen.", name=presenter.names[seat])
        return [
            switch,
            card,
            [self._answer(ask, chart=ask in charted) for ask in asks],
            h.p(".ck-muted.ck-small")[
                whose,
                " ",
                any(map(self.reads, asks))
                and _("Reading their play assumes that rivals choose like the sensible robot."),
            ],
        ]

    def inspected(self) -> tuple[str, int] | None:
        """Where the tapped card is, for as long as there is something to say of it."""
        presenter = self.presenter
        found = None if presenter.state.scored else presenter.locate(self.table.inspected)
        return found if found and not presenter.faces_me(found[0]) else None

    def draw_card(self) -> h.Node:
        """What the tapped card may be."""
        presenter, tap, found = self.presenter, self.table.inspected, self.inspected()
        if tap == "discard":
            found = "discard", 0
        if not found:
            return h.p(".ck-tip")[ui.icon("hint"), _("Tap a face-down card to see what it may be.")]
        zone, index = found
        face, truth = presenter.view.zones[zone][index], self.table.truth()
        content: h.Node
        if zone == "discard":
            cards = filter(None, presenter.view.zones[zone])
            content = [h.h2[_("The discard, from the top")], small_cards(cards)]
        elif face and presenter.forgets:
            content = h.p[_("You have seen this card. Remember it, or turn on the memory aid!")]
        elif face:
            content = h.p[_("This card is known: {card}.", card=card_name(face))]
        else:
            build = partial(presenter.guess, zone=zone, index=index)
            ask = Ask(tap, _("What this card may be"), "distribution", build)
            content = self._answer(self._asks.setdefault(tap, ask), chart=True)
        pile = truth and zone == "pile" and [h.h2[_("X-ray of the pile")], small_cards(truth[zone])]
        return h.div(".ck-inspector", data_key="inspector")[content, pile or None]

    def _answer(self, ask: Ask, chart: bool) -> h.Node:
        counted = self.counted(ask)
        reads = self.reads(ask) and not figures.is_certain(counted)
        read = self.read(ask) if reads else None
        key = "drawn", ask.key, counted is None, read is None
        row: Markup = self.once(key, lambda: Markup(self._row(ask, counted, reads, read, chart)))
        return row

    def _row(self, ask: Ask, counted: Any, reads: bool, read: Any, chart: bool) -> h.Element:
        body: h.Node
        if isinstance(counted, Distribution):
            chart = chart or not figures.is_numeric(counted)
            body = [figures.mean(counted), chart and figures.chart(ask, counted, read)]
        else:
            body = [
                figures.meter(counted, _("by counting") if ask.read else ""),
                reads and figures.meter(read, _("reading their play")),
            ]
        label = _("Why? {question}", question=ask.title)
        return h.div(".ck-ask", data_key=ask.key, data_ask=ask.key)[
            h.div(".ck-ask-head")[
                h.h2[ask.title[:1].upper() + ask.title[1:]],
                ui.button(_("Why?"), "explain", ask.key, kind="quiet", aria_label=label),
            ],
            body,
            bool(ask.cards) and small_cards(ask.cards),
            ask.note and h.p(".ck-muted.ck-small")[ask.note],
        ]

    # The working

    def explain(self, key: str) -> None:
        self._explained, self._tries = key, 0

    def try_it(self) -> None:
        self._tries += 1

    def draw_working(self) -> h.Node:
        presenter, ask = self.presenter, self._asks.get(self._explained)
        if ask is None:
            return None
        counted = self.counted(ask)
        parts: list[h.Node] = []

        def section(title: str, name: object, work: Callable[[], h.Node]) -> None:
            drawn = self.slowly(("slow", name, ask.key), lambda: Markup(h.fragment[work()]))
            parts.append(
                [title and h.h3[title], ui.progress(_("Counting…")) if drawn is None else drawn]
            )

        if counted is None:
            parts.append(ui.progress(_("Counting…")))
        else:
            section("", "working", counted.explain)
            if ask.what != "distribution":
                parts.append(ui.button(_("Try it 1,000 times"), "try_it", icon="dice"))
                if self._tries:
                    section("", self._tries, counted.trials)
            if self.reads(ask) and not figures.is_certain(counted):
                work = partial(opinions.shifts, ask, presenter, self.reading())
                section(_("Reading their play"), "shifts", work)
            if not ask.key.startswith("card "):
                section(_("Over the game"), "course", partial(figures.course, ask, presenter))
        note = ask.note and h.p(".ck-muted")[ask.note]
        return ui.dialog(ask.title, note, h.div(".ck-working")[parts], close="show")

    # Advice

    def draw_advice(self) -> h.Node:
        presenter = self.presenter
        view = presenter.view
        if not has_bot(view.rules):
            return h.p(".ck-muted")[_("Advice needs a sensible robot, and this game has none.")]
        if len(view.moves()) < 2:
            return h.p(".ck-muted")[_("Advice comes when you have a choice to make.")]
        ranking = self.slowly(("slow", "advice"), partial(advice, view))
        waiting = ui.progress(_("Imagining the hidden cards…"))
        return [
            h.h2[_("What should I do?")],
            waiting if ranking is None else opinions.ranking(ranking, presenter),
            opinions.sensible_rules(view.rules),
        ]
