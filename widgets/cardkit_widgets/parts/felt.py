"""The felt: the cards as one seat sees them, and the taps that make a move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import htpy as h

from cardkit.events import move
from cardkit.i18n import Messages
from cardkit.names import game_name
from cardkit.view import View
from cardkit_widgets.games.presenter import Choice
from cardkit_widgets.live.seating import PEOPLE
from cardkit_widgets.page import action, ui
from cardkit_widgets.parts.base import HERE, LivePage, Part
from cardkit_widgets.parts.scene import Scene

_ = Messages(__file__)


class Felt(Part):
    scripts = (HERE / "felt.js",)

    def __init__(self, page: LivePage) -> None:
        super().__init__(page)
        self.picked: list[str] = []
        self.hint = ""
        self._bottom = min(self.live.humans, default=0)

    def view_changed(self, old: View | None) -> None:
        self.picked, self.hint = [], ""

    def stamp(self) -> object:
        return self.picked, bool(self.glimpsed())

    def glimpsed(self) -> set[int]:
        return self.live.glimpsed(self.page.seat) if self.page.own_seat is ... else set()

    def holds_robots(self) -> bool:
        return self.page.seat is not None and bool(self.glimpsed())

    # Making a move

    def open_choices(self) -> list[Choice]:
        """The choices that begin with the taps so far."""
        choices, picked = self.page.presenter.choices, tuple(self.picked)
        return (
            [] if self.interruption() else [c for c in choices if c.taps[: len(picked)] == picked]
        )

    def offered(self) -> set[str]:
        choices, n = self.open_choices(), len(self.picked)
        return {choice.taps[n] for choice in choices if len(choice.taps) > n}

    def _ready(self) -> list[Choice]:
        return [c for c in self.open_choices() if c.button and list(c.taps) == self.picked]

    @action(fresh=True)
    def tap(self, tap: str) -> None:
        presenter, tap, self.hint = self.page.presenter, str(tap), ""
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
                    return self.page.submit(choice.move)
        elif found and self.offered():
            self.hint = presenter.why_not(*found)
        if found and (found[0] == "discard" or not presenter.faces_me(found[0])):
            self.live.tapped = "discard" if found[0] == "discard" else tap
            self.page.card_tapped(is_picked=bool(self.picked))
        return None

    @action(fresh=True)
    def press(self, text: str) -> None:
        view = self.page.view
        if text == "deal" and view.state.scored and not view.over and not self.interruption():
            return self.page.submit(move("deal"))
        chosen = next((choice.move for choice in self._ready() if choice.move == text), None)
        return self.page.submit(chosen) if chosen else None

    @action
    def unpick(self) -> None:
        self.picked, self.live.tapped = [], ""

    @action(fresh=True)
    def memorised(self) -> None:
        self.live.memorise()

    @action(fresh=True)
    def lift_curtain(self) -> None:
        self.live.lift_curtain()

    @action
    def come_back_to_game(self) -> None:
        if self.live.is_looking_back:
            self.live.step = self.live.last_step
        else:
            self.live.stop_watching()

    @action(fresh=True)
    def play_on(self) -> None:
        if self.live.is_looking_back:
            self.page.require("undo")
            self.live.rewind(self.live.step)

    # Drawing

    def scene(self) -> dict[str, Any]:
        live, page = self.live, self.page
        self._bottom = self._bottom % live.game.players if page.seat is None else page.seat
        taps = self.picked, self.offered(), live.tapped, self.glimpsed()
        return Scene(page.presenter, self._bottom, self._roles(), *taps, live.truth()).json()

    def _roles(self) -> Sequence[str]:
        live = self.live
        return [
            _("you") if [seat] == live.humans else "" if player in PEOPLE else _("robot")
            for seat, player in enumerate(live.seats)
        ]

    def draw(self, *beside_moves: h.Node) -> h.Node:
        presenter, view = self.page.presenter, self.page.view
        text, buttons = self.interruption() or self._next_step()
        return h.section(
            class_=[
                f"ck-felt ck-game-{getattr(presenter, 'rules', view.rules).name}",
                f"ck-seats-{view.players}",
                {"ck-squares": presenter.square_hands},
            ],
            style=f"--felt:{presenter.felt}",
            tabindex="-1",
            aria_label=_("The table"),
        )[
            h.div(".ck-felt-head")[
                h.h1[game_name(view.rules.name)],
                h.span[_("Round {n}", n=view.round)],
                h.span(".ck-goal")[presenter.goal()],
            ],
            h.div(".ck-rivals", data_keep=True),
            h.div(".ck-middle")[
                h.div(".ck-centre", data_keep=True),
                h.p(".ck-news", aria_live="polite")[presenter.narrate(view.last_moment.event)],
            ],
            h.div(".ck-prompt")[
                h.p(role="status")[self.hint or text], h.div(".ck-moves")[buttons, beside_moves]
            ],
            h.div(".ck-mine", data_keep=True),
        ]

    def interruption(self) -> tuple[str, h.Node] | None:
        """Why no move can be made now, and the way out."""
        live, view = self.live, self.page.view
        back = move_button(_("Back to the game"), "come_back_to_game")
        if own := self.page.interruption():
            return own
        if live.is_looking_back:
            branch = move_button(_("Play on from here"), "play_on", main=False)
            text = _("You are looking back at move {n}.", n=live.step)
            return text, [back, "undo" in self.page.allowed and branch]
        if view.turn is None or view.state.scored:
            return None
        name = live.names[view.turn]
        if view.turn not in live.humans:
            return (_("{name} is playing…", name=name), None) if view.moves() else None
        if self.page.own_seat is not ... and view.seat != view.turn:
            return _("{name} is playing…", name=name), None
        if live.is_watching and view.seat != view.turn:
            return _(
                "It is {name}’s turn, and you are looking through other eyes.", name=name
            ), back
        if view.seat is None:
            ready = move_button(_("I am {name}", name=name), "lift_curtain")
            text = _("Pass the screen to {name}. No peeking!", name=name)
            return text, h.span(".ck-curtain")[ready]
        return None

    def _next_step(self) -> tuple[str, h.Node]:
        presenter, view = self.page.presenter, self.page.view
        if view.over:
            names = ", ".join(self.live.names[seat] for seat in view.winners)
            won = _.plural(
                "{names} wins the game!", "{names} share the win!", len(view.winners), names=names
            )
            return f"{presenter.result()} {won}", self.page.afterwards()
        if view.state.scored:
            return presenter.result(), move_button(_("Next round"), "press", "deal")
        buttons = [move_button(c.button, "press", c.move, c.main) for c in self._ready()]
        if self.picked:
            label = _("Let go of the card")
            buttons.append(ui.button(label, "unpick", icon="close", kind="quiet icon-only"))
        elif self.holds_robots():
            done = move_button(_("Got it"), "memorised")
            return _("Look well and remember: it will turn back over."), done
        if view.moves():
            return presenter.prompt(self.picked), buttons
        return _("{name} is playing…", name=self.live.names[view.turn or 0]), None


def move_button(label: str, do: str, value: object = None, main: bool = True) -> h.Element:
    return ui.button(label, do, value, kind="primary" if main else "", class_="ck-move")
