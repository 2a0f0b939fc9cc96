"""The rule page of Animalia."""

from __future__ import annotations

from functools import partial

import htpy as h

from cardkit.i18n import Messages
from cardkit_widgets.games import rule_blocks as blocks
from cardkit_widgets.games.rule_blocks import (
    arrow,
    example,
    power,
    ruling,
    section,
    tokens,
)

_ = Messages(__file__)

cards = partial(blocks.cards, "animalia")


def page() -> h.Node:
    return [
        blocks.opening(
            "animalia",
            _(
                "Gather five animals, as alike as you can. Families win medals, and you "
                "have three rounds to win the most."
            ),
            _("2 to 6 players · 36 cards"),
        ),
        _animals(),
        _offers(),
        _powers(),
        _stars(),
        _medals(),
        _end(),
        blocks.house_rules(
            bonus_per_species=(
                _("A bonus for each species"),
                _(
                    "When this is on, every species in which you have 5 medals or more brings "
                    "its own bonus."
                ),
            ),
        ),
        blocks.closing(_("Animalia came out in 2006, from GameWorks, and belongs to its authors.")),
    ]


def _animals() -> h.Node:
    return section(
        _("Meet the animals"),
        _("There are five species, with seven cards each, and a single owl."),
        example(
            cards("cat-deluxe", _("3 stars")),
            cards("dog-fancy", _("2 stars")),
            cards("horse-plain", _("No star")),
            cards("parrot-scruffy", _("−1 star")),
            cards("rabbit-thief cat-angel dog-observer", _("No star, but a power")),
            cards("owl", _("The joker")),
        ),
    )


def _offers() -> h.Node:
    return section(
        _("1. Take it or pass"),
        _(
            "The dealer turns one card face up: this is the lot. Starting with the "
            "dealer and going left, each player takes it or passes. If nobody wants it,"
            " it grows by one card and is offered again."
        ),
        example(
            cards("dog-scruffy", _("All pass")),
            arrow(),
            cards("dog-scruffy cat-plain", _("All pass again")),
            arrow(),
            cards("dog-scruffy cat-plain cat-fancy", _("Last chance!")),
            says=_(
                "A lot stops growing at three cards. If everyone still passes, the dealer "
                "has to take it."
            ),
        ),
        _(
            "You take the whole lot and lay it face up in front of you: these are your "
            "open cards. You have five places, so a lot that would not fit is not "
            "offered to you. The next player on the dealer’s left who has a free place "
            "becomes dealer, and so on until all places are full."
        ),
        ruling(
            _(
                "The lot also stops growing when it would exactly fill the dealer’s free "
                "places. If everyone passes, the dealer takes it."
            )
        ),
    )


def _powers() -> h.Node:
    return section(
        _("2. Two of a costume make a power"),
        _(
            "When a lot brings you your second thief, angel or observer, you get a "
            "power, as soon as the whole lot is in front of you. Several powers come in"
            " the order of their cards."
        ),
        power(
            cards("cat-thief dog-thief"),
            _("Thieves"),
            _(
                "You may steal one open card from a rival. A card that you steal never sets"
                " off a power."
            ),
        ),
        power(
            cards("horse-angel rabbit-angel"),
            _("Angels"),
            _("You may hand one of your open cards to a rival, even one who has no cards so far."),
        ),
        power(
            cards("parrot-observer cat-observer"),
            _("Observers"),
            _(
                "Look at the next five cards of the pile, or all that are left, and choose "
                "their order."
            ),
            ruling(
                _(
                    "Only you know the new order. For the others, and for their odds, it is as "
                    "if they had never seen those cards."
                )
            ),
        ),
        ruling(
            _(
                "Your fourth card of a costume gives the power again. A gift or a covering "
                "card gives none, and the owl wears no costume."
            )
        ),
        ruling(
            _(
                "A power can never take anyone above five open cards. If there is no way to"
                " use it, it is lost."
            )
        ),
    )


def _stars() -> h.Node:
    return [
        section(
            _("3. Count your stars"),
            _(
                "Once all places are full, the player with the most stars draws two closed "
                "cards, and the runner-up draws one, if the pile has enough. Only their "
                "owner can look at them."
            ),
            example(
                cards(
                    "cat-deluxe cat-fancy dog-scruffy horse-plain rabbit-angel",
                    _("3 + 2 − 1 + 0 + 0 = 4 stars"),
                ),
                arrow(),
                cards("? ?", _("If that is the most")),
            ),
            ruling(
                _(
                    "Level on stars? Go left from the player who began the round, that player "
                    "included: the first one you meet comes ahead."
                )
            ),
        ),
        section(
            _("4. Cover a card"),
            _(
                "In turn, from the player who began the round, you may play your closed "
                "cards. Each one replaces an open card of yours, which is thrown away. You "
                "can also save them for another round."
            ),
            example(
                cards("cat-deluxe cat-fancy dog-scruffy", _("Two cats")),
                arrow(),
                cards("cat-deluxe cat-fancy cat-plain", _("Cover the dog: three cats!")),
            ),
            ruling(_("If you have saved some, you may play more than two at once.")),
        ),
    ]


def _medals() -> h.Node:
    return section(
        _("5. Win medals"),
        _(
            "If the owl is among your five cards, say which species it joins. Then "
            "every animal in a family of two or more wins a medal of its species. An "
            "animal on its own wins nothing."
        ),
        example(
            cards("cat-plain cat-thief rabbit-fancy parrot-angel owl"),
            h.div(".ck-rules-group")[
                tokens("cat cat rabbit rabbit", _("Owl as a rabbit: 4 medals")),
                tokens("cat cat cat", _("Owl as a cat: 3 medals")),
            ],
            says=_("Four beats three… unless a third cat medal earns you the bonus."),
        ),
    )


def _end() -> h.Node:
    return section(
        _("Who wins?"),
        _(
            "For each new round, everything but the closed cards is shuffled, and the "
            "next player on the left begins. After the third, each medal is worth 1 "
            "point. Do you have at least 5 of the same species? Add a bonus of 5, once "
            "only. The best total wins."
        ),
        example(tokens("cat cat cat cat cat horse horse", _("7 medals + bonus of 5 = 12 points"))),
        blocks.shared_win(),
    )
