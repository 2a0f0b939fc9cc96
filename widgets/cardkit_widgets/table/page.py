"""The table as one seat sees it: the felt, the taps that make a move, and the side panel.

It is drawn from a view alone. A subclass says where views come from and where moves go.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import htpy as h

from cardkit.cards import Card
from cardkit.errors import BadInput
from cardkit.events import Move, move
from cardkit.i18n import Messages
from cardkit.names import game_name
from cardkit.table import bit
from cardkit.view import View
from cardkit_widgets import rules, ui
from cardkit_widgets.screen import Screen, action
from cardkit_widgets.table import ledger
from cardkit_widgets.table.odds_panel import OddsPanel
from cardkit_widgets.table.presenter import Choice, Presenter, presenter_class
from cardkit_widgets.table.scene import Scene, pictures

_ = Messages(__file__)
HERE = Path(__file__).parent


class Table(Screen):
    root_class = "ck-table"
    styles = (HERE / "table.css", HERE / "panel.css", rules.STYLESHEET)
    scripts = (HERE / "table.js",)

    allowed: Collection[str] = ("odds",)
    """What the learner may use. Every action checks it: a hidden button can still be pressed."""

    def __init__(self, names: Sequence[str], *, lang: str | None = None) -> None:
        super().__init__(lang=lang)
        self.names = list(names)
        self.picked: list[str] = []
        self.inspected = self.hint = self.dialog = ""
        self.tab, self.aid, self.shows_odds = "odds", False, True
        self.pops_up = False
        """Whether the tapped card's chart lies over the felt, where no side panel is in sight."""
        self.odds = OddsPanel(self)
        self._looked: dict[int | None, int] = {}
        self._presented: tuple[Presenter, str, bool] | None = None
        self._position = 0

    # What a subclass provides

    def view(self) -> View:
        """The view to draw: the same object for as long as nothing changes."""
        raise NotImplementedError

    def submit(self, move: Move) -> None:
        """Play a move of the view's seat, or ``deal``."""
        raise NotImplementedError

    def roles(self) -> Sequence[str]:
        return [_("you") if seat == self.view().seat else "" for seat in range(len(self.names))]

    def bottom(self) -> int:
        return self.view().seat or 0

    def truth(self) -> Mapping[str, Sequence[Card]]:
        """Every card, while the x-ray is on."""
        return {}

    def interruption(self) -> tuple[str, h.Node] | None:
        """A line and its buttons that stand in for the prompt. No move can be made meanwhile."""
        return None

    def is_calm(self) -> bool:
        """Whether the position will last long enough to be worth slow questions."""
        return self.view().turn == self.view().seat

    def remembers_all(self) -> bool:
        return self.aid

    def tools(self) -> h.Node:
        """Controls under the felt."""
        return self.presenter.memory and ui.toggle(_("Memory aid"), "use_aid", self.aid)

    def afterwards(self) -> h.Node:
        """Buttons for a game that is over."""
        return None

    def draw_dialog(self) -> h.Node:
        if self.dialog == "rules":
            name = self.view().rules.name
            return ui.dialog(game_name(name), rules.page(name), close="show", wide=True)
        if "odds" not in self.allowed:
            return None
        return self.dialog == "working" and self.odds.draw_working()

    # The position

    @property
    def presenter(self) -> Presenter:
        view, aid = self.view(), self.remembers_all()
        old = self._presented[0] if self._presented else None
        if old and old.view is view and self._presented == (old, self.lang, aid):
            return old
        new = presenter_class(view.rules)(view, self.names, aid)
        self._presented = new, self.lang, aid
        if not old or old.view is not view:
            self._position += 1
            self.picked, self.hint = [], ""
            if old and (old.view.round, old.view.seat) != (view.round, view.seat):
                self.inspected = ""
            if view.state.scored:
                self.tab = "score"
            elif old and old.state.scored and self.tab == "score":
                self.tab = "odds"
        return new

    def glimpsed(self, presenter: Presenter) -> set[int]:
        """The sleeves just shown to this seat, which will turn back over."""
        view, seen = presenter.view, set()
        if presenter.forgets and not presenter.state.scored:
            unread = view.move_number - self._looked.get(view.seat, -1)
            for moment in view.this_round[::-1][: max(0, unread)]:
                shows = [step for step in moment.table.steps if step.kind == "show"]
                seen |= {step.sleeve for step in shows if step.detail & bit(view.seat)}
                if view.seat in (None, moment.seat):
                    break
        down = (row for zone, row in view.table.zones.items() if not presenter.faces_me(zone))
        return seen and seen & {sleeve for row in down for sleeve in row}

    def open_choices(self) -> list[Choice]:
        """The choices that begin with the taps so far."""
        choices, picked = self.presenter.choices, tuple(self.picked)
        return (
            [] if self.interruption() else [c for c in choices if c.taps[: len(picked)] == picked]
        )

    def offered(self) -> set[str]:
        n = len(self.picked)
        return {choice.taps[n] for choice in self.open_choices() if len(choice.taps) > n}

    def stamp(self) -> object:
        return self.presenter and (self._position, self.picked, self._looked)

    def require(self, feature: str) -> None:
        if feature not in self.allowed:
            raise BadInput(_("That is turned off at this table."))

    # Actions

    @action(fresh=True)
    def tap(self, tap: str) -> None:
        presenter, tap, self.hint = self.presenter, str(tap), ""
        self.pops_up = False
        if tap in self.picked:
            del self.picked[self.picked.index(tap) :]
            return None
        if tap not in self.offered():
            self.picked = []
        found = presenter.locate(tap)
        if tap in self.offered():
            self.picked.append(tap)
            for choice in self.open_choices():
                if len(choice.taps) == len(self.picked) and not choice.button:
                    return self.submit(choice.move)
        elif found and self.offered():
            self.hint = presenter.why_not(*found)
        if found and (found[0] == "discard" or not presenter.faces_me(found[0])):
            self.inspected = "discard" if found[0] == "discard" else tap
            self.pops_up = not self.picked
            self.tab = "odds" if self.tab == "score" or not self.picked else self.tab
        return None

    @action(fresh=True)
    def press(self, text: str) -> None:
        view, self.pops_up = self.view(), False
        if text == "deal" and view.state.scored and not view.over and not self.interruption():
            return self.submit(move("deal"))
        ready = (c.move for c in self.open_choices() if c.button and list(c.taps) == self.picked)
        chosen = next((candidate for candidate in ready if candidate == text), None)
        return self.submit(chosen) if chosen else None

    @action
    def unpick(self) -> None:
        self.picked, self.inspected = [], ""

    @action
    def pop_up(self, on: object) -> None:
        self.pops_up = bool(on)

    @action(fresh=True)
    def memorised(self) -> None:
        self._looked[self.view().seat] = self.view().move_number

    @action
    def show(self, dialog: str | None) -> None:
        self.dialog = str(dialog or "")

    @action
    def choose_tab(self, tab: str) -> None:
        self.tab = str(tab)

    @action
    def use_aid(self, on: bool) -> None:
        self.aid = bool(on)

    @action
    def show_odds(self, on: bool) -> None:
        self.shows_odds = bool(on)

    @action
    def explain(self, key: str) -> None:
        self.require("odds")
        self.dialog = "working"
        self.odds.explain(str(key))

    @action
    def try_it(self) -> None:
        self.require("odds")
        self.odds.try_it()

    @action
    def export(self, what: str) -> None:
        table = ledger.history_csv if what == "history" else ledger.score_csv
        name = f"{self.view().rules.name}-{'history' if what == 'history' else 'score'}.csv"
        self.download(name, table(self.presenter), "text/csv")

    # Drawing

    def title(self) -> str:
        return game_name(self.view().rules.name)

    def assets(self) -> dict[str, Any]:
        game: Any = self.view().rules
        return {"deck": f"{game.name}-{self.lang}", "pictures": pictures(game, self.lang)}

    def scene(self) -> dict[str, Any]:
        presenter = self.presenter
        taps = self.picked, self.offered(), self.inspected, self.glimpsed(presenter)
        return Scene(presenter, self.bottom(), self.roles(), *taps, self.truth()).json()

    def bar(self) -> h.Node:
        return ui.button(_("Rules"), "show", "rules", icon="rules", kind="worded")

    def draw(self) -> h.Node:
        presenter, view = self.presenter, self.view()
        felt = h.section(
            class_=f"ck-felt ck-game-{view.rules.name} ck-seats-{view.players}",
            style=f"--felt:{presenter.felt}",
            tabindex="-1",
            aria_label=_("The table"),
        )[
            h.div(".ck-felt-head")[
                h.h1[self.title()],
                h.span[_("Round {n}", n=view.round)],
                h.span(".ck-goal")[presenter.goal()],
            ],
            h.div(".ck-rivals", data_keep=True),
            h.div(".ck-middle")[
                h.div(".ck-centre", data_keep=True),
                h.p(".ck-news", aria_live="polite")[presenter.narrate(view.last_moment.event)],
            ],
            self._prompt(),
            h.div(".ck-mine", data_keep=True),
        ]
        look = "ck-room ck-numbered" if self._shown_tab() == "advice" else "ck-room"
        return h.div(class_=look, data_deck=self.assets()["deck"])[
            h.div(".ck-layout")[
                h.div(".ck-main")[felt, h.div(".ck-tools")[self.tools()]], self._side()
            ],
            self.draw_dialog(),
        ]

    def _prompt(self) -> h.Node:
        text, buttons = self.interruption() or self._next_step()
        return h.div(".ck-prompt")[
            h.p(role="status")[self.hint or text], h.div(".ck-moves")[buttons, self._card_chart()]
        ]

    def _card_chart(self) -> h.Node:
        """The tapped card's chart, or a button for it. Both show only on a narrow screen."""
        tapped = self.inspected == "discard" or self.odds.inspected()
        if not ("odds" in self.allowed and self.shows_odds and tapped):
            return None
        if not self.pops_up:
            return ui.button(_("Odds"), "pop_up", "on", icon="chart", kind="icon-only to-chart")
        return h.div(".ck-pop-up", role="group", aria_label=_("Odds"), data_key="pop-up")[
            ui.close_button("pop_up"),
            h.div(tabindex="0")[self.odds.draw_card()],
        ]

    def _next_step(self) -> tuple[str, h.Node]:
        presenter, view = self.presenter, self.view()
        if view.over:
            names = ", ".join(self.names[seat] for seat in view.winners)
            won = _.plural(
                "{names} wins the game!", "{names} share the win!", len(view.winners), names=names
            )
            return f"{presenter.result()} {won}", self.afterwards()
        if view.state.scored:
            return presenter.result(), move_button(_("Next round"), "press", "deal")
        ready = [c for c in self.open_choices() if c.button and list(c.taps) == self.picked]
        buttons = [move_button(c.button, "press", c.move, c.main) for c in ready]
        if self.picked:
            buttons.append(ui.button(_("Cancel"), "unpick", icon="close", kind="quiet icon-only"))
        elif view.seat is not None and self.glimpsed(presenter):
            done = move_button(_("Got it"), "memorised")
            return _("Look well and remember: it will turn back over."), done
        if view.moves():
            return presenter.prompt(self.picked), buttons
        return _("{name} is playing…", name=self.names[view.turn or 0]), None

    def _tabs(self) -> dict[str, str]:
        odds = {"odds": _("Odds"), "advice": _("Advice")} if "odds" in self.allowed else {}
        return {**odds, "log": _("Log"), "score": _("Score")}

    def _shown_tab(self) -> str:
        return self.tab if self.tab in self._tabs() else "log"

    def _side(self) -> h.Node:
        tabs, tab = self._tabs(), self._shown_tab()
        content: Callable[[], h.Node] = {
            "odds": self.odds.draw,
            "advice": self.odds.draw_advice,
            "log": lambda: ledger.draw_log(self.presenter),
            "score": lambda: ledger.draw_score(self.presenter),
        }[tab]
        return h.section(".ck-side.ck-panel", aria_label=_("Odds, log and score"))[
            ui.tabs(_("Side panel"), "choose_tab", tabs, tab),
            h.div(".ck-tab", role="tabpanel", aria_label=tabs[tab], data_key=tab, tabindex="0")[
                content()
            ],
        ]


def move_button(label: str, do: str, value: object = None, main: bool = True) -> h.Element:
    return ui.button(label, do, value, kind="primary" if main else "", class_="ck-move")
