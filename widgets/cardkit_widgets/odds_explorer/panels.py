"""The explorer's three panels, and the dialog that picks a card."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

import htpy as h

from cardkit import names
from cardkit.display import art, numbers
from cardkit.games import GAMES
from cardkit.i18n import Messages
from cardkit.odds import Answer, Distribution
from cardkit_widgets.odds_explorer.layout import GIVEN, MAX_COPIES, OWN, ROWS, Layout
from cardkit_widgets.odds_explorer.question import ASKS, JOINS, MAX_CLAUSES, Clause
from cardkit_widgets.page import ui

if TYPE_CHECKING:
    from cardkit_widgets.odds_explorer import Explorer

_ = Messages(__file__)


def cards_panel(page: Explorer) -> h.Node:
    layout = page.question.layout
    decks = {game: names.game_name(game) for game in GAMES} | {OWN: _("My own deck")}
    decks |= {GIVEN: _("The notebook’s deck")} if page.given else {}
    left = len(layout.spot.zones["pile"])
    return ui.panel(
        _("1. The cards"),
        ui.select(_("Deck"), "choose_deck", decks, layout.game),
        _own_deck(page) if layout.own else None,
        [_row(page, row) for row in ROWS],
        h.p(".ck-muted")[
            _.plural("The pile has the other card.", "The pile has the other {n} cards.", left)
            if left
            else _("No card is left for the pile."),
            " ",
            _("Tap a card to change it."),
        ],
    )


def _own_deck(page: Explorer) -> h.Node:
    own = page.question.layout.own
    lines = [
        h.div(".ck-sort", data_key=f"{n} {name}")[
            ui.text(_("Name") if name else _("Another name"), None, name, name=f"name{n}"),
            ui.number(_("How many"), None, copies, name=f"copies{n}", min=0, max=MAX_COPIES),
        ]
        for n, (name, copies) in enumerate([*own.items(), ("", 1)])
    ]
    return h.form(".ck-own", data_do="edit_deck", data_key="own")[
        lines,
        h.p(".ck-muted")[_("If every name is a number, it is also the card’s points.")],
        ui.button(_("Use this deck"), icon="check", kind="primary"),
    ]


def _row(page: Explorer, row: str) -> h.Node:
    layout, words = page.question.layout, _(ROWS[row])
    cards = layout.spot.zones[row]
    buttons = [
        h.button(".ck-card", type="button", data_do="pick", value=f"{row} {n}")[
            art.image(card, layout.cards[0].deck)
        ]
        for n, card in enumerate(cards)
    ]
    return h.div(".ck-hand", role="group", aria_label=words, data_key=row)[
        h.h3[words[0].upper() + words[1:]],
        h.div(".ck-cards")[buttons],
        h.div(".ck-add")[
            ui.button(_("Face up"), "pick", f"{row} {len(cards)}", icon="new"),
            row != "discard" and ui.button(_("Face down"), "add_unseen", row, icon="new"),
        ],
    ]


def picker(page: Explorer) -> h.Node:
    if not page.picking:
        return None
    (row, index), layout = page.picking, page.question.layout
    held = layout.spot.zones[row][index : index + 1]
    free = {*held, *(card for pool in layout.spot.knowledge.pools for card in pool.candidates)}
    faces = [
        h.button(".ck-card", type="button", data_do="put", value=code, disabled=card not in free)[
            art.image(card)
        ]
        for code, card in layout.cards.faces.items()
    ]
    return ui.dialog(
        _("Choose a card"),
        ui.row(
            any(held) and ui.button(_("Turn it face down"), "put", "?"),
            bool(held) and ui.button(_("Take it away"), "put", "", icon="trash"),
        ),
        h.div(".ck-cards.ck-faces")[faces],
        close="pick",
        wide=True,
    )


def question_panel(page: Explorer) -> h.Node:
    asks = {key: _(words) for key, words in ASKS.items()}
    return ui.panel(
        _("2. The question"),
        ui.segmented(_("What to work out"), "set_ask", asks, page.question.ask),
        _clauses(page, "q", _("Add a part")),
        h.h3[_("Given that…")] if page.question.clauses["given"] else None,
        _clauses(page, "given", _("Add a condition")),
    )


def _clauses(page: Explorer, part: str, more: str) -> h.Node:
    question = page.question
    clauses, event = question.clauses[part], question.asked_of(part) == "chance"
    joins = {f"{part} 0 join {key}": _(words) for key, words in JOINS.items()}
    chosen = f"{part} 0 join {question.joins[part]}"
    rows = [
        [
            n > 0 and ui.segmented(_("Join with"), "set_field", joins, chosen),
            _clause(page, part, n, clause),
        ]
        for n, clause in enumerate(clauses)
    ]
    add = event and len(clauses) < MAX_CLAUSES
    button = ui.button(more, "add_clause", part, icon="new", kind="quiet")
    return h.div(".ck-clauses", data_key=part)[rows, add and button]


def _clause(page: Explorer, part: str, n: int, clause: Clause) -> h.Node:
    layout, ask = page.question.layout, page.question.asked_of(part)
    labels = {
        "place": _("Cards"),
        "measure": _("Look at"),
        "what": _("Which"),
        "test": _("Test"),
        "against": _("Compared with"),
    }
    controls = []
    for field, label in labels.items():
        prefix = f"{part} {n} {field} "
        if menu := clause.menu(field, layout, ask):
            choices = {prefix + key: words for key, words in menu.items()}
            select = ui.select(label, "set_field", choices, prefix + getattr(clause, field))
            if field == "what" and clause.what in layout.matches:
                select = ui.field(label, _by_attribute(layout, menu, prefix, clause.what))
            controls.append(h.div(data_key=field)[select])
    if ask == "chance" and clause.measure != "is" and not clause.against:
        prefix, now = f"{part} {n} number ", int(clause.number)
        values = sorted({now, *clause.numbers(layout)})
        choices = {f"{prefix}{value}": numbers.decimal(value) for value in values}
        select = ui.select(_("Number"), "set_field", choices, f"{prefix}{now}")
        controls.append(h.div(data_key="number")[select])
    drop = ui.button(
        _("Remove this part"), "drop_clause", f"{part} {n}", icon="close", kind="quiet icon-only"
    )
    several = part == "given" or len(page.question.clauses[part]) > 1
    return h.div(".ck-clause", data_key=f"clause {n}")[h.div[controls], several and drop]


def _by_attribute(layout: Layout, menu: dict[str, str], prefix: str, chosen: str) -> h.Node:
    return h.select(data_do="set_field")[
        [
            h.optgroup(label=names.attribute_name(attribute))[
                [h.option(value=prefix + key, selected=key == chosen)[menu[key]] for key in keys]
            ]
            for attribute, keys in groupby(menu, lambda key: layout.matches[key][0])
        ]
    ]


def answer_panel(page: Explorer) -> h.Node:
    result = page.result
    headline: h.Node
    if result is None:
        headline = ui.progress(_("Counting…"))
    elif isinstance(result, str):
        headline = ui.notice(result, kind="warning")
    elif isinstance(result, Distribution):
        headline = h.p[_.plural("{n} possible value", "{n} possible values", len(result))]
        headline = _("The values that came up in a sample") if result.estimated else headline
    else:
        headline = [
            h.p(".ck-figure")[numbers.brief(result)],
            result.exact is not None and h.p(".ck-muted")[numbers.in_full(result)],
        ]
    if page.tab == "python":
        body: h.Node = h.pre(tabindex="0")[h.code[page.question.python()]]
    else:
        body = result.explain() if isinstance(result, Answer | Distribution) else None
    return ui.panel(
        _("3. The answer"),
        h.div(".ck-headline", aria_live="polite", data_key="headline")[headline],
        isinstance(result, Answer) and ui.button(_("Try it 1,000 times"), "try_it", icon="dice"),
        h.div(".ck-trial", aria_live="polite", data_key="trial")[page.trial],
        ui.tabs(_("Details"), "show", {"working": _("Working"), "python": "Python"}, page.tab),
        h.div(role="tabpanel", aria_label=_("Details"), data_key=page.tab)[body],
        class_="ck-answer",
    )
