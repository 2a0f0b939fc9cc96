"""What a rule page is built from."""

from __future__ import annotations

import htpy as h

from cardkit.display import art
from cardkit.games import game_class
from cardkit.i18n import Messages

_ = Messages(__file__)


def cards(game: str, codes: str, label: str = "", *, square: bool = False) -> h.Element:
    """A row of cards over a label. ``?`` is face down, and ``?ZONE`` of that zone's deck."""
    faces = {str(card): card for deck in game_class(game).decks().values() for card in deck}
    images = [
        art.image(None, game, code[1:] or "pile") if code[0] == "?" else art.image(faces[code])
        for code in codes.split()
    ]
    return h.div(".ck-rules-group")[
        h.div(class_=["ck-rules-cards", {"ck-rules-square": square}])[images],
        label and h.span[label],
    ]


def tokens(names: str, label: str) -> h.Element:
    """The label says what the tokens show, so they need no text of their own."""
    images = [h.img(src=art.uri(art.token(name)), alt="") for name in names.split()]
    return h.div(".ck-rules-group")[h.div(".ck-rules-tokens")[images], h.span[label]]


def arrow() -> h.Element:
    return h.span(".ck-rules-arrow", aria_hidden="true")["→"]


def opening(game: str, goal: str, facts: str) -> h.Element:
    return h.div(".ck-rules-opening")[
        h.img(src=art.uri(art.emblem(game)), alt=""), h.div[h.p[h.strong[goal]], h.p[facts]]
    ]


def section(title: str, *body: h.Node) -> h.Element:
    """A plain string in `body` is a paragraph."""
    return h.section[h.h3[title], [h.p[part] if isinstance(part, str) else part for part in body]]


def choices(*items: tuple[str, str]) -> h.Element:
    return h.ul(".ck-rules-choices")[[h.li[h.strong[name], text] for name, text in items]]


def power(picture: h.Node, name: str, text: str, *notes: h.Node) -> h.Element:
    return h.div(".ck-rules-power")[picture, h.div[h.strong[name], h.p[text], notes]]


def example(*pictures: h.Node, says: str = "") -> h.Element:
    return h.figure[h.div(".ck-rules-scene")[pictures], says and h.figcaption[says]]


def ruling(text: str) -> h.Element:
    return h.p(".ck-rules-note.ck-rules-ruling")[h.b[_("Our ruling")], " ", text]


def published(text: str) -> h.Element:
    return h.p(".ck-rules-note.ck-rules-published")[h.b[_("Published rules")], " ", text]


def house_rules(**options: tuple[str, str]) -> h.Element:
    """For each option of the game, its title and what it does."""
    return section(
        _("House rules"),
        _("Choose these when you start a new game."),
        h.dl[
            [
                [h.dt(data_option=option)[title], h.dd[text]]
                for option, (title, text) in options.items()
            ]
        ],
    )


def shared_win() -> h.Element:
    return ruling(_("Players who finish level in first place all win."))


def closing(credit: str) -> h.Element:
    return h.div(".ck-rules-closing")[
        ruling(
            _(
                "marks a point that the rules we had left open, so we decided. Your family "
                "may play it another way."
            )
        ),
        h.p[credit, " ", _("The words and pictures on this page are cardkit’s own.")],
    ]
