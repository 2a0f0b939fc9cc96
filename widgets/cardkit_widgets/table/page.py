"""The table: the felt, its tools, and a side panel of odds, advice, log and score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import htpy as h

from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.names import game_name
from cardkit.view import View
from cardkit_widgets import rules, ui
from cardkit_widgets.page import action
from cardkit_widgets.page.checks import one_of
from cardkit_widgets.parts.base import LivePage, Part
from cardkit_widgets.parts.felt import Felt
from cardkit_widgets.parts.guessing import Guessing
from cardkit_widgets.parts.ledger import Log, Score
from cardkit_widgets.parts.odds import Odds
from cardkit_widgets.parts.opinions import Advice
from cardkit_widgets.parts.review import Review
from cardkit_widgets.parts.timeline import Timeline

_ = Messages(__file__)
PLAYING, SPECTATOR = "playing", "spectator"


class TablePage(LivePage):
    styles = (rules.STYLESHEET,)
    tab = "odds"
    pops_up = False
    """Whether the tapped card's chart lies over the felt, where no side panel is in sight."""

    def make_parts(self) -> Sequence[Part]:
        self.felt, self.odds, self.timeline = Felt(self), Odds(self), Timeline(self)
        self.panels = {
            "odds": self.odds,
            "advice": Advice(self),
            "log": Log(self),
            "score": Score(self),
        }
        self.guessing, self.review = Guessing(self), Review(self)
        return [self.felt, self.timeline, self.guessing, self.review, *self.panels.values()]

    @property
    def game(self) -> Game:
        return self.live.game

    @game.setter
    def game(self, game: Game) -> None:
        self.live.game = game

    def view_changed(self, old: View | None) -> None:
        super().view_changed(old)
        self.pops_up = False
        if self.view.state.scored:
            self.tab = "score"
        elif old and old.state.scored and self.tab == "score":
            self.tab = "odds"

    def card_tapped(self, is_picked: bool) -> None:
        self.pops_up = not is_picked
        if self.tab == "score" or not is_picked:
            self.tab = "odds"

    def after_round(self) -> h.Node:
        is_offered = "odds" in self.allowed and self.review.is_offered
        return is_offered and ui.button(_("Review"), "show", "review", icon="chart")

    # Actions

    @action
    def choose_tab(self, tab: str) -> None:
        self.tab = str(tab)

    @action
    def pop_up(self, on: object) -> None:
        self.pops_up = bool(on)

    @action
    def use_aid(self, on: bool) -> None:
        self.live.aid = bool(on)

    @action
    def watch(self, whom: str) -> None:
        self.require("xray")
        if one_of("seat", str(whom), self._viewpoints()) == PLAYING:
            self.live.stop_watching()
        else:
            self.live.watch_for_now(None if whom == SPECTATOR else int(whom))

    @action(fresh=True)
    def undo(self) -> None:
        if (step := self.live.last_decision()) is not None:
            self.require("undo")
            self.live.rewind(step)

    # Drawing

    def title(self) -> str:
        return game_name(self.game.name)

    def scene(self) -> dict[str, Any]:
        return self.felt.scene()

    def bar(self) -> h.Node:
        is_stuck = self.live.last_decision() is None
        undo = ui.button(_("Undo"), "undo", icon="undo", kind="compact", disabled=is_stuck)
        return [
            "undo" in self.allowed and undo,
            ui.button(_("Rules"), "show", "rules", icon="rules", kind="worded"),
        ]

    def layout_parts(self) -> h.Node:
        return h.div(class_=["ck-layout", {"ck-numbered": self._shown_tab() == "advice"}])[
            h.div(".ck-main")[self.felt.draw(self._card_chart()), h.div(".ck-tools")[self.tools()]],
            self._side(),
        ]

    def draw_dialog(self) -> h.Node:
        if self.dialog == "rules":
            return ui.dialog(
                self.title(),
                self.above_rules(),
                rules.page(self.game.name),
                close="show",
                wide=True,
            )
        return super().draw_dialog()

    def above_rules(self) -> h.Node:
        return None

    def tools(self) -> h.Node:
        live = self.live
        eyes = SPECTATOR if live.seat is None else live.seat
        return [
            self.felt.tries(),
            "xray" in self.allowed
            and [
                ui.select(
                    _("See as"), "watch", self._viewpoints(), eyes if live.is_watching else PLAYING
                ),
                ui.toggle(_("X-ray"), "use_xray", live.xray),
            ],
            self.presenter.memory and ui.toggle(_("Memory aid"), "use_aid", live.aid),
            self.timeline in self.parts and self.timeline.draw(),
        ]

    def _viewpoints(self) -> dict[str, str]:
        seats = {str(seat): name for seat, name in enumerate(self.live.names)}
        return {PLAYING: _("My seat"), **seats, SPECTATOR: _("A spectator")}

    def _card_chart(self) -> h.Node:
        """The tapped card's chart, or a button for it. Both show only on a narrow screen."""
        if self.live.guess or self.live.coach.is_guiding:
            return None
        if not ("odds" in self.allowed and self.odds.is_on and self.odds.tapped()):
            return None
        if not self.pops_up:
            return ui.button(_("Odds"), "pop_up", "on", icon="chart", kind="icon-only to-chart")
        return h.div(".ck-pop-up", role="group", aria_label=_("Odds"), data_key="pop-up")[
            ui.close_button("pop_up"),
            h.div(tabindex="0")[self.odds.draw_card()],
        ]

    def _tabs(self) -> dict[str, str]:
        odds = (
            {"odds": _("Odds"), "advice": _("Advice")}
            if "odds" in self.allowed and not self.live.coach.is_guiding
            else {}
        )
        return {**odds, "log": _("Log"), "score": _("Score")}

    def _shown_tab(self) -> str:
        return self.tab if self.tab in self._tabs() else "log"

    def _panel(self, tab: str) -> h.Node:
        if tab != "odds":
            return self.panels[tab].draw()
        return (
            self.guessing.draw() if self.live.guess else [self.guessing.switch(), self.odds.draw()]
        )

    def _side(self) -> h.Node:
        tabs, tab = self._tabs(), self._shown_tab()
        return h.section(".ck-side.ck-panel", aria_label=_("Odds, log and score"))[
            ui.tabs(_("Side panel"), "choose_tab", tabs, tab),
            h.div(".ck-tab", role="tabpanel", aria_label=tabs[tab], data_key=tab, tabindex="0")[
                self._panel(tab)
            ],
        ]
