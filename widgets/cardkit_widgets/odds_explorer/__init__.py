"""The odds explorer: lay out cards, and ask a question from menus.

All its state is the fields of its link. Each action proposes new fields, which are checked whole.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import htpy as h

from cardkit.errors import BadInput
from cardkit.game import Game
from cardkit.games import GAMES
from cardkit.i18n import Messages
from cardkit.odds import Answer, Distribution, TooLarge
from cardkit_widgets.games.presenter import presenter_class
from cardkit_widgets.odds_explorer import panels
from cardkit_widgets.odds_explorer.layout import GIVEN, OWN, ROWS, Layout, check_name
from cardkit_widgets.odds_explorer.question import Clause, Question
from cardkit_widgets.page import Page, action, ui

_ = Messages(__file__)

FIELDS = ("deck", "cards", *ROWS, "ask", "q", "q_join", "given", "given_join")


class Explorer(Page):
    root_class = "ck-explorer"
    styles = [Path(__file__).with_name("explorer.css")]

    def __init__(self, link: Mapping[str, str], lang: str | None = None, given: Any = None) -> None:
        super().__init__(lang=lang)
        self.given = given
        self.picking: tuple[str, int] | None = None
        self.tab = "working"
        fields = {name: link[name] for name in FIELDS if name in link}
        self._accept(
            fields if set(fields) - {"deck"} else _example(fields.get("deck", "gabo")), True
        )

    def title(self) -> str:
        return _("Odds explorer")

    def stamp(self) -> str:
        return str(self.fields)

    def language_changed(self) -> None:
        self._solve()

    # State

    def _accept(self, fields: Mapping[str, str], strict: bool = False) -> None:
        fields = {"deck": "gabo", **fields}
        self.question = Question(Layout(fields, self.given), fields, strict)
        clauses = {part: ";".join(map(str, c)) for part, c in self.question.clauses.items()}
        self._asked: dict[str, str] = {}
        self.fields = {name: text for name, text in (fields | clauses).items() if text}
        self._solve()

    def _change(self, **fields: str) -> None:
        self._go(self.fields | fields)

    def _go(self, fields: Mapping[str, str]) -> None:
        self._accept(fields)
        self.set_query(**{name: self.fields.get(name) for name in FIELDS})

    def _solve(self) -> None:
        self.cancel("answer")
        self.trial: h.Node = None
        self.result = _attempt(self.question, "quick")
        if self.result is None:
            self.later("answer", partial(_attempt, self.question, "auto"), self._solved)

    def _solved(self, result: Answer | Distribution | str | None) -> None:
        self.result = result

    def _lay_out(self, fields: Mapping[str, str], moved: Mapping[str, str | None]) -> None:
        """Change the cards, and keep the question. It follows the places and sorts that `moved`."""
        layout = Layout(self.fields | dict(fields), self.given)
        self._change(**fields, **self.question.carried_to(layout, moved))
        self.picking = None

    def _set_own(self, deck: list[tuple[str, Any]], renamed: Mapping[str, str]) -> None:
        text = ",".join(f"{name}:{copies}" for name, copies in deck)
        left = Counter(Layout({"deck": OWN, "cards": text}).own)
        spare, rows, is_whole = left.total(), {}, True
        # The rows keep what the new deck can still supply.
        for row, codes in self.question.layout.rows.items():
            wanted, kept = [renamed.get(code, code) for code in codes], []
            for code in wanted[:spare]:
                kept.append(code if left[code] > 0 else "?")
                left[code] -= 1
            rows[row], spare = ",".join(kept), spare - len(kept)
            is_whole &= kept == wanted
        sorts = {f"kind:{old}": f"kind:{new}" for old, new in renamed.items()}
        self._lay_out({"cards": text, **rows}, sorts)
        if not is_whole:
            self.tell(_("This deck lacks some of the cards that were laid out. Check the rows."))

    # Actions. A value that no control of the page sends is ignored.

    @action
    def choose_deck(self, deck: Any) -> None:
        self._go(_example(str(deck)))
        self.picking = None

    @action(fresh=True)
    def edit_deck(self, form: Any) -> None:
        if (own := self.question.layout.own) and isinstance(form, dict):
            deck, renamed = [], dict[str, str]()
            for n, old in enumerate([*own, None]):
                name, copies = str(form.get(f"name{n}", "")), form.get(f"copies{n}")
                if name.strip() and copies != "0":
                    deck.append((check_name(name), copies))
                    renamed |= {old: deck[-1][0]} if old else {}
            self._set_own(deck, renamed)

    @action
    def add_unseen(self, row: Any) -> None:
        if row in list(ROWS):
            self._lay_out({row: ",".join([*self.question.layout.rows[row], "?"])}, {})

    @action
    def pick(self, place: Any) -> None:
        rows = self.question.layout.rows
        places = {f"{row} {n}": (row, n) for row in rows for n in range(len(rows[row]) + 1)}
        self.picking = places.get(str(place))

    @action
    def put(self, code: Any) -> None:
        """Put a face, or "?", in the place being picked. No code empties it."""
        if self.picking:
            row, index = self.picking
            codes = list(self.question.layout.rows[row])
            codes[index : index + 1] = [str(code)] if code else []
            moved: dict[str, str | None] = {}
            if not code:
                moved = {f"{row}.{n + 2}": f"{row}.{n + 1}" for n in range(index, len(codes))}
                moved[f"{row}.{index + 1}"] = None
            self._lay_out({row: ",".join(codes)}, moved)

    @action
    def set_ask(self, ask: Any) -> None:
        """An average has one part and no test. Going back to the chance brings them back."""
        asked = {self.question.ask: self.fields["q"], **self._asked}
        self._change(ask=str(ask), q=asked.get(str(ask), self.fields["q"]))
        self._asked = asked

    @action
    def set_field(self, choice: Any) -> None:
        """`choice` is a part, a clause's index, a field and its value, with spaces between."""
        part, index, field, value = [*str(choice).split(" ", 3), "", "", ""][:4]
        clauses = list(self.question.clauses.get(part, ()))
        if field == "join" and clauses:
            self._change(**{f"{part}_join": value})
        elif index in map(str, range(len(clauses))) and field in vars(Clause()):
            clauses[int(index)] = replace(clauses[int(index)], **{field: value})
            self._change(**{part: ";".join(map(str, clauses))})

    @action(fresh=True)
    def add_clause(self, part: Any) -> None:
        if part in ("q", "given"):
            self._change(**{part: ";".join(map(str, [*self.question.clauses[part], Clause()]))})

    @action(fresh=True)
    def drop_clause(self, which: Any) -> None:
        for part, clauses in self.question.clauses.items():
            kept = [str(clause) for n, clause in enumerate(clauses) if f"{part} {n}" != which]
            if len(kept) < len(clauses):
                self._change(**{part: ";".join(kept)})

    @action
    def show(self, tab: Any) -> None:
        self.tab = "python" if tab == "python" else "working"

    @action
    def try_it(self) -> None:
        if isinstance(answer := self.result, Answer):
            self.later("answer", answer.trials, lambda trial: setattr(self, "trial", trial))

    # Drawing

    def bar(self) -> h.Node:
        return self.fields["deck"] != GIVEN and ui.copy_link(
            _("Copy the link"), self.request.link("/odds", **self.fields), kind="compact"
        )

    def draw(self) -> h.Node:
        return [
            h.h1[_("Odds explorer")],
            h.div(".ck-columns")[
                h.div(".ck-stack")[panels.cards_panel(self), panels.question_panel(self)],
                panels.answer_panel(self),
            ],
            panels.picker(self),
        ]


def _example(deck: str) -> dict[str, str]:
    if deck == OWN:
        return {"deck": deck, "cards": _("red:3,blue:2"), "me": "?,?", "q": "me|count||eq||2"}
    return {"deck": deck, **presenter_class(GAMES.get(deck, Game)).example}


def _attempt(question: Question, method: str) -> Answer | Distribution | str | None:
    """The answer; or why there is none; or None if it needs longer."""
    try:
        return question.answer(method)
    except TooLarge:
        return None
    except BadInput as error:
        return str(error)
