"""The forms that put a game on the table: a new one, or a saved one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import htpy as h

from cardkit.bots import Bot
from cardkit.game import MAX_SEED, Game
from cardkit.i18n import Messages
from cardkit.names import value_name
from cardkit.options import Counts, Flag, Option, check_options
from cardkit_widgets import ui
from cardkit_widgets.games.lookup import presenter_class
from cardkit_widgets.live.seating import HUMAN, MAX_NAME, NAMES, players_for
from cardkit_widgets.page.checks import integer_between, one_of
from cardkit_widgets.parts.ledger import avatar
from cardkit_widgets.parts.opinions import sensible_rules

_ = Messages(__file__)


def option_label(rules: type[Game], option: str) -> str:
    return _(presenter_class(rules).option_words.get(option, option))


def _field(label: str) -> str:
    """How a refusal names what was filled in."""
    return _("The field “{label}”", label=label)


def _number(label: str, text: object, low: int, high: int) -> int:
    return integer_between(_field(label), text, low, high)


def option_fields(rules: type[Game], values: Mapping[str, Any], prefix: str = "") -> h.Node:
    """A form's field for each house rule."""

    def field(name: str, kind: Option) -> h.Node:
        label, value = option_label(rules, name), values[name]
        if isinstance(kind, Flag):
            return ui.toggle(label, None, value, name=prefix + name)
        if not isinstance(kind, Counts):
            return ui.number(label, None, value, name=prefix + name, min=kind.low, max=kind.high)
        counts = [
            ui.number(
                value_name(rules.name, "kind", code),
                None,
                value[code],
                name=f"{prefix}{name} {code}",
                min=0,
                max=kind.high,
            )
            for code in kind.default
        ]
        return h.details(".ck-counts")[h.summary[label], ui.row(*counts)]

    return ui.row(*(field(name, kind) for name, kind in rules.house_rules.items()))


def options_as_fields(options: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """House rules under the names that `option_fields` gives them."""
    fields: dict[str, Any] = {}
    for name, value in options.items():
        if isinstance(value, Mapping):
            fields |= options_as_fields(value, f"{prefix}{name} ")
        else:
            fields[prefix + name] = value
    return fields


def _is_on(rules: type[Game], options: Mapping[str, Any], name: str) -> bool:
    preset = presenter_class(rules).presets[name]
    return check_options(rules.house_rules, {**options, **preset}) == options


def preset_buttons(rules: type[Game], options: Mapping[str, Any], prefix: str = "") -> list[h.Node]:
    return [
        ui.button(_(name), "preset", prefix + name, pressed=_is_on(rules, options, name))
        for name in presenter_class(rules).presets
    ]


def with_preset_toggled(rules: type[Game], options: Mapping[str, Any], name: str) -> dict[str, Any]:
    presets = presenter_class(rules).presets
    preset = presets[one_of("preset", name, presets)]
    chosen = {key: value for key, value in options.items() if key not in preset}
    if not _is_on(rules, options, name):
        chosen |= preset
    return check_options(rules.house_rules, chosen)


def read_options(rules: type[Game], fields: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    def read(name: str, kind: Option) -> Any:
        if isinstance(kind, Counts):
            typed = {code: fields.get(f"{prefix}{name} {code}") or 0 for code in kind.default}
            return {
                code: _number(value_name(rules.name, "kind", code), count, 0, kind.high)
                for code, count in typed.items()
            }
        label, value = option_label(rules, name), fields.get(prefix + name, kind.default)
        if isinstance(kind, Flag):
            return kind.check(_field(label), value)
        return _number(label, value, kind.low, kind.high)

    return {name: read(name, kind) for name, kind in rules.house_rules.items()}


class Seats:
    """A name and a player for each seat. What is not given gets the usual one."""

    def __init__(self, game: Game, seats: Sequence[object], names: Sequence[str | None]) -> None:
        self.rules, self.players = type(game), game.players
        known = players_for(self.rules)
        self.seats: list[Any] = [
            given if given in known else known[0] for given, _name in zip_longest(seats, NAMES)
        ]
        self.names = [name or usual for name, usual in zip_longest(names, NAMES)]

    def read_seats(self, fields: Mapping[str, Any]) -> tuple[list[Any], list[str]]:
        seats = range(self.players)
        return (
            [fields.get(f"seat {seat}", self.seats[seat]) for seat in seats],
            [str(fields.get(f"name {seat}", "")) for seat in seats],
        )

    def draw_seats(self) -> h.Node:
        words = {
            HUMAN: _("A person"),
            "random": _("Robot: random"),
            "sensible": _("Robot: sensible"),
            "search": _("Robot: thinks ahead"),
        }
        kinds = {kind: label for kind, label in words.items() if kind in players_for(self.rules)}
        seats = [
            h.div(".ck-seat-form", data_key=f"seat {seat}")[
                avatar(seat),
                ui.text(
                    _("Player {n}", n=seat + 1),
                    None,
                    self.names[seat],
                    name=f"name {seat}",
                    maxlength=MAX_NAME,
                ),
                ui.select(_("Played by"), None, kinds, self.seats[seat], name=f"seat {seat}"),
            ]
            for seat in range(self.players)
        ]
        return h.div(".ck-stack")[seats]


class SavedGame(Seats):
    """For a file that does not say who sat where. Its game stays off the table until then."""

    def __init__(
        self, game: Game, seats: Sequence[object], names: Sequence[str | None], tries: object
    ) -> None:
        super().__init__(game, seats, names)
        self.game, self.tries = game, tries

    def draw(self) -> h.Node:
        form = h.form(".ck-stack", data_do="take_seats")[
            h.p[_("This saved game does not say who was playing.")],
            self.draw_seats(),
            ui.button(_("Open the game"), icon="play", kind="primary big"),
        ]
        return ui.dialog(_("Who sits where?"), form, close="show")


class NewGame(Seats):
    def __init__(self, game: Game, seats: Sequence[str | Bot], names: Sequence[str]) -> None:
        super().__init__(game, seats, names)
        self.options = game.options
        self.seed: int | None = None

    def set_players(self, count: str) -> None:
        self.players = int(one_of(_field(_("Players")), count, [str(n) for n in self.rules.seats]))

    def toggle_preset(self, name: str) -> None:
        self.options = with_preset_toggled(self.rules, self.options, name)

    def take(self, fields: Mapping[str, Any]) -> None:
        """Take the form's fields. If one is refused, nothing changes."""
        fields = {**self._fields(), **fields}
        options, typed = read_options(self.rules, fields), str(fields["seed"]).strip()
        seed = _number(_("Seed"), typed, 0, MAX_SEED) if typed else None
        seats, names = self.read_seats(fields)
        seats = [one_of(_field(_("Played by")), seat, players_for(self.rules)) for seat in seats]
        self.options, self.seed = options, seed
        self.seats[: self.players], self.names[: self.players] = seats, names

    def _fields(self) -> dict[str, Any]:
        fields = options_as_fields(self.options) | {"seed": "" if self.seed is None else self.seed}
        for seat in range(self.players):
            fields |= {f"seat {seat}": self.seats[seat], f"name {seat}": self.names[seat]}
        return fields

    def state(self) -> dict[str, Any]:
        """What has been filled in, as JSON for `restore`."""
        return {"players": self.players, "fields": self._fields()}

    def restore(self, state: Any) -> None:
        self.set_players(str(state["players"]))
        self.take(dict(state["fields"]))

    def dealt(self) -> tuple[Game, list[Any], list[str]]:
        game = self.rules(self.players, self.seed, **self.options)
        return game, self.seats[: self.players], self.names[: self.players]

    def draw(self) -> h.Node:
        known, presets = players_for(self.rules), preset_buttons(self.rules, self.options)
        count = ui.segmented(_("Players"), "set_players", self.rules.seats, self.players)
        form = ui.form(
            "edit_new_game",
            ui.row(ui.group(_("Players"), count), *presets),
            self.draw_seats(),
            h.div[h.h3[_("House rules")], option_fields(self.rules, self.options)],
            ui.text(
                _("Seed (the same number gives the same deals)"),
                None,
                self.seed,
                name="seed",
                inputmode="numeric",
                placeholder=_("at random"),
            ),
            ui.button(_("Deal"), icon="play", kind="primary big"),
            do="start",
            class_="ck-stack",
        )
        robot = "sensible" in known and sensible_rules(self.rules)
        return ui.dialog(_("New game"), form, robot, close="show")
