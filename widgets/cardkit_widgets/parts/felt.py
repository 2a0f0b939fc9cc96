"""The felt: the cards as one seat sees them, and the taps that make a move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import htpy as h

from cardkit.cards import Card
from cardkit.events import Move, move
from cardkit.i18n import Messages
from cardkit.names import card_name, game_name, listed
from cardkit.view import View
from cardkit_widgets import ui
from cardkit_widgets.games.features import Cue
from cardkit_widgets.live.seating import PEOPLE
from cardkit_widgets.page import action
from cardkit_widgets.page.checks import integer
from cardkit_widgets.parts import guessing
from cardkit_widgets.parts.base import HERE, LivePage, Part
from cardkit_widgets.parts.ledger import small_cards
from cardkit_widgets.parts.scene import Scene
from cardkit_widgets.parts.tray import tray
from cardkit_widgets.table.presenter import Choice

_ = Messages(__file__)


class Felt(Part):
    scripts = (HERE / "felt.js",)

    def __init__(self, page: LivePage) -> None:
        super().__init__(page)
        self.picked: list[str] = []
        self.hint = ""
        self.shown: Card | None = None
        """The face-up card that was last tapped, which says what it does."""
        self._bottom = min(self.live.humans, default=0)

    def view_changed(self, old: View | None) -> None:
        self.picked, self.hint, self.shown = [], "", None

    def stamp(self) -> object:
        return self.picked, bool(self.glimpsed()), self.live.coach.cue, bool(self._wager())

    def glimpsed(self) -> set[int]:
        return self.live.glimpsed(self.page.seat) if self.page.own_seat is ... else set()

    def holds_robots(self) -> bool:
        return self._has_glimpse() or bool(self._wager())

    def _has_glimpse(self) -> bool:
        return self.page.seat is not None and bool(self.glimpsed())

    def _wager(self) -> tuple[str, h.Node] | None:
        """The question that waits for a guess, or the verdict on one."""
        coach, view = self.live.coach, self.page.view
        wager = coach.wager
        if not (wager and self.live.guess) or self.live.is_looking_back:
            return None
        if wager.seat != view.seat:
            return None
        if coach.is_waiting:
            return guessing.question(wager)
        return guessing.verdict(wager, view) if coach.owed_a_verdict() is not None else None

    # Making a move

    def open_choices(self) -> list[Choice]:
        """The choices that begin with the taps so far."""
        choices, picked = self.page.presenter.choices, tuple(self.picked)
        if cue := self.live.coach.cue:  # the guide points at one way to play its move
            ways = [choice for choice in choices if choice.move == cue.move]
            choices = [choice._replace(main=True) for choice in ways[:1]]
        elif (only := self.page.only_moves()) is not None:
            choices = [choice for choice in choices if choice.move in only]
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
        is_up = found and (
            presenter.faces_me(found[0]) or presenter.state.scored or not presenter.forgets
        )
        self.shown = presenter.tapped(tap) if is_up else None
        if tap in self.offered():
            self.picked.append(tap)
            for choice in self.open_choices():
                if len(choice.taps) == len(self.picked) and not choice.button:
                    return self._play(choice.move)
        elif found and self.offered() and not self.live.coach.cue:
            self.hint = presenter.why_not(*found)
        if found and (found[0] == "discard" or not presenter.faces_me(found[0])):
            self.live.tapped = "discard" if found[0] == "discard" else tap
            self.page.card_tapped(is_picked=bool(self.picked))
        return None

    @action(fresh=True)
    def press(self, text: str) -> None:
        view = self.page.view
        is_stopped = self.interruption() or self.live.coach.is_guiding
        if text == "deal" and view.state.scored and not (view.over or is_stopped):
            return self.page.submit(move("deal"))
        chosen = next((choice.move for choice in self._ready() if choice.move == text), None)
        return self._play(chosen) if chosen else None

    def _play(self, move: Move) -> None:
        self.shown = None
        if self.live.coach.holds_back(self.page.presenter, move):
            self.picked = []
        else:
            self.page.submit(move)

    @action(fresh=True)
    def guess_odds(self, form: Any) -> None:
        if self.live.coach.is_waiting and self._wager() and isinstance(form, dict):
            self.page.submit(self.live.coach.take_guess(integer(_("Your guess"), form.get("said"))))

    @action(fresh=True)
    def close_wager(self) -> None:
        if self._wager() and not self.live.coach.is_waiting:
            self.live.coach.drop_wager()

    @action(fresh=True)
    def read_on(self) -> None:
        self.live.coach.read_on()

    @action
    def unpick(self) -> None:
        self.picked, self.live.tapped = [], ""

    @action(fresh=True)
    def memorised(self) -> None:
        self.live.memorise()

    @action
    def come_back_to_game(self) -> None:
        if self.live.replay:
            self.page.dialog = "review"
        if self.live.is_looking_back:
            self.live.step = self.live.last_step
        else:
            self.live.stop_watching()

    @action(fresh=True)
    def play_on(self) -> None:
        if self.live.is_looking_back:
            self.page.require("undo")
            self.live.try_again(self.live.step)

    @action
    def open_try(self, number: str) -> None:
        self.page.require("undo")
        self.live.open_try(integer("try", number))

    @action
    def use_xray(self, on: object) -> None:
        self.page.require("xray")
        self.live.xray_for_now(bool(on))

    # Drawing

    def scene(self) -> dict[str, Any]:
        live, page = self.live, self.page
        self._bottom = self._bottom % live.game.players if page.seat is None else page.seat
        taps = self.picked, self.offered(), live.tapped, self.glimpsed()
        cue = live.coach.cue
        scene = Scene(page.presenter, self._bottom, self._roles(), *taps, live.truth())
        return scene.json() | {"pointed": cue.at if cue else None}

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
                {"ck-squares": presenter.square_hands, "ck-guided": bool(self.live.coach.cue)},
            ],
            style=f"--felt:{presenter.felt}",
            tabindex="-1",
            aria_label=f"{_('The table')} · {game_name(view.rules.name)}",
        )[
            h.div(".ck-felt-head")[
                h.h1[game_name(view.rules.name)],
                h.span[_("Round {n}", n=view.round)],
                h.span(".ck-goal")[presenter.goal()],
                self._goal_picture(),
            ],
            h.div(".ck-rivals", data_keep=True),
            h.div(".ck-middle")[
                h.div(".ck-centre", data_keep=True),
                tray(view),
                h.p(".ck-news", aria_live="polite")[self._news()],
            ],
            h.div(".ck-prompt")[
                h.p(role="status")[self.hint or text], h.div(".ck-moves")[buttons, beside_moves]
            ],
            h.div(".ck-mine", data_keep=True),
        ]

    def tries(self) -> h.Node:
        """The way back to a game that was left. A page that shows the felt must show this too."""
        tries = self.live.tries
        if len(tries.lines) < 2 or "undo" not in self.page.allowed:
            return None
        names = [_("First try"), *(_("Try {n}", n=n + 1) for n in range(1, len(tries.lines)))]
        choices = dict(enumerate(names))
        return ui.segmented(_("Your tries at this deal"), "open_try", choices, tries.current)

    def _goal_picture(self) -> h.Node:
        presenter = self.page.presenter
        if not (goal := presenter.goal_picture):
            return None
        faces = self.page.view.knowledge.deck.faces
        cards = small_cards(faces[code] for code in goal.cards.split() if code in faces)
        token = goal.token and h.span(".ck-token", data_face=f"token {goal.token}")
        return h.span(".ck-goal-picture")[_(goal.words), cards, token]

    def _news(self) -> h.Node:
        presenter = self.page.presenter
        if self.shown and (about := presenter.about(self.shown)):
            name = card_name(self.shown)
            return [h.b[name[0].upper(), name[1:], "."], " ", about]
        return self.page.own_news() or presenter.narrate(self.page.view.last_moment.event)

    def _looking_back(self) -> tuple[str, h.Node]:
        live, allowed, replay = self.live, self.page.allowed, self.live.replay
        text = _("You are looking back at move {n}.", n=live.step)
        if not replay:
            back = move_button(_("Back to the game"), "come_back_to_game")
            branch = move_button(_("Play on from here"), "play_on", main=False)
            return text, [back, "undo" in allowed and branch]
        if replay.step == live.step:
            text = replay.words()
        xray = ui.button(_("X-ray"), "use_xray", "" if live.xray else "on", pressed=live.xray)
        return text, [
            "xray" in allowed and xray,
            "undo" in allowed and move_button(_("Try again from here"), "play_on", main=False),
            move_button(_("Back"), "come_back_to_game"),
        ]

    def interruption(self) -> tuple[str, h.Node] | None:
        """Why no move can be made now, and the way out."""
        live, view = self.live, self.page.view
        back = move_button(_("Back to the game"), "come_back_to_game")
        if own := self.page.interruption():
            return own
        if live.is_looking_back:
            return self._looking_back()
        if wager := self._wager():
            return wager
        if name := self.page.behind_the_curtain():
            ready = move_button(_("I am {name}", name=name), "lift_curtain")
            text = _("Pass the screen to {name}. No peeking!", name=name)
            return text, h.span(".ck-curtain")[ready]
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
        return None

    def _next_step(self) -> tuple[str, h.Node]:
        presenter, view = self.page.presenter, self.page.view
        if cue := self.live.coach.cue:
            return self._cued(cue)
        if view.over:
            names = listed(self.live.names[seat] for seat in view.winners)
            won = _.plural(
                "{names} wins the game!", "{names} share the win!", len(view.winners), names=names
            )
            won = won if view.winners else _("Nobody wins.")
            return f"{presenter.result()} {won}", [self.page.after_round(), self.page.afterwards()]
        if view.state.scored:
            return presenter.result(), [
                self.page.after_round(),
                move_button(_("Next round"), "press", "deal"),
            ]
        buttons = [move_button(c.button, "press", c.move, c.main) for c in self._ready()]
        if self.picked:
            label = _("Let go of the card")
            buttons.append(ui.button(label, "unpick", icon="close", kind="quiet icon-only"))
        elif self._has_glimpse():
            done = move_button(_("Got it"), "memorised")
            return _("Look well and remember: it will turn back over."), done
        if view.moves():
            own = "" if self.picked else self.page.own_prompt()
            return own or presenter.prompt(self.picked), buttons
        return _("{name} is playing…", name=self.live.names[view.turn or 0]), None

    def _cued(self, cue: Cue) -> tuple[str, h.Node]:
        presenter, (mine, theirs) = self.page.presenter, self.page.view.scores
        text = _(cue.text, name=self.live.names[1], mine=mine, theirs=theirs)
        if not cue.move:
            is_last = presenter.guide and cue is presenter.guide.cues[-1]
            return text, move_button(_("Play a real game") if is_last else _("Next"), "read_on")
        buttons = [move_button(c.button, "press", c.move) for c in self._ready()]
        if self.picked and not buttons:
            text = _("Now tap where the arrow points.")
        return text, buttons


def move_button(label: str, do: str, value: object = None, main: bool = True) -> h.Element:
    return ui.button(label, do, value, kind="primary" if main else "", class_="ck-move")
