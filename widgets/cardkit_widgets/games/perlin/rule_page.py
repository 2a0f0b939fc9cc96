"""The rule page of Perlin Pinpin."""

from __future__ import annotations

from functools import partial

import htpy as h

from cardkit.i18n import Messages
from cardkit_widgets.games import rule_blocks as blocks
from cardkit_widgets.games.rule_blocks import (
    arrow,
    choices,
    example,
    power,
    published,
    ruling,
    section,
)

_ = Messages(__file__)

cards = partial(blocks.cards, "perlin")


def page() -> h.Node:
    return [
        blocks.opening(
            "perlin",
            _(
                "Twelve queens are fast asleep. Wake them up, bring them to your court, and"
                " keep them safe from knights and potions."
            ),
            _("2 to 5 players · 12 queens and 67 other cards"),
        ),
        _queens(),
        _turn(),
        _numbers(),
        _powers(),
        _end(),
        blocks.house_rules(
            wands=(
                _("Magic wands"),
                _("Turn this off to play without the three wands. Nothing can stop a potion then."),
            ),
        ),
        blocks.closing(
            _(
                "Perlin Pinpin is the name in France of Sleeping Queens, published by "
                "Gamewright. It belongs to its authors."
            )
        ),
    ]


def _queens() -> h.Node:
    return section(
        _("The queens"),
        _(
            "They sleep face down in the middle of the table, so waking one is a lucky "
            "dip. Everyone starts with five of the other cards, and the game is a "
            "single round."
        ),
        example(
            cards("queen-rose queen-cake queen-rainbow queen-starfish", _("5 points")),
            cards("queen-ladybug queen-moon queen-peacock queen-sunflower", _("10 points")),
            cards("queen-cat queen-dog queen-pancake", _("15 points")),
            cards("queen-heart", _("20 points")),
        ),
        published(
            _(
                "The other cards are 8 kings, 5 jesters, 4 knights, 4 potions, 3 dragons, 3"
                " wands, and the numbers 1 to 10, four times each."
            )
        ),
    )


def _turn() -> h.Node:
    return section(
        _("On your turn, play one of these…"),
        power(
            cards("king ?queens"),
            _("King"),
            _("Choose a sleeping queen. She wakes up and joins your court, face up."),
        ),
        power(
            cards("knight dragon"),
            _("Knight, stopped by a dragon"),
            _(
                "Carry off a queen from a rival’s court. The rival can keep her by playing "
                "a dragon right away."
            ),
        ),
        power(
            cards("potion wand"),
            _("Potion, stopped by a wand"),
            _("Send a rival’s queen back to bed with the others. Watch where she goes!"),
            published(_("The rival can keep her awake by playing a wand right away.")),
        ),
        power(
            cards("jester ?"),
            _("Jester"),
            _("Try your luck: turn over the next card of the pile for all to see."),
            published(
                _(
                    "If it is not a number, keep it and play again. If it is, throw it away and"
                    " count up to it round the players to the left, starting with yourself. The"
                    " one you land on wakes a queen."
                )
            ),
        ),
        example(
            cards("jester"),
            arrow(),
            cards("4"),
            says=_(
                "With three players, count: you (1), the next player (2), the one after "
                "(3), you again (4). You wake a queen!"
            ),
        ),
        _(
            "Playing a dragon or a wand does not use up your turn. When you are "
            "attacked, the game asks you even if you have neither, so that your hand "
            "stays a secret. You can always let the queen go."
        ),
    )


def _numbers() -> h.Node:
    return section(
        _("…or throw cards away to get new ones"),
        example(
            cards("dragon", _("Any single card")),
            cards("6 6", _("A pair of numbers")),
            cards("3 4 7", "3 + 4 = 7"),
            cards("1 2 2 5 10", "1 + 2 + 2 + 5 = 10"),
            says=_(
                "An addition uses three, four or five cards. The more you throw away, the "
                "more you draw!"
            ),
        ),
        _(
            "Then it is the turn of the player on your left. Whenever the pile runs "
            "out, all the discards are shuffled to make a new one."
        ),
        ruling(
            _(
                "Before the next turn, everyone draws back up to five cards. The player "
                "whose turn it was draws first."
            )
        ),
    )


def _powers() -> h.Node:
    return section(
        _("Three special queens"),
        power(
            cards("queen-rose ?queens"),
            _("The Rose brings a friend"),
            _(
                "Wake her, with a king or thanks to a jester, and you wake a second queen "
                "too. This does not work when a knight takes her."
            ),
        ),
        power(
            cards("queen-cat queen-dog"),
            _("The Cat and the Dog do not get on"),
            _(
                "They never share a court. If you have one and pick the other, you show "
                "her, and she goes back to sleep where she was."
            ),
            ruling(_("If you have one, you cannot send a knight after the other.")),
        ),
        published(_("These three queens have the same powers as in the boxed game.")),
    )


def _end() -> h.Node:
    return section(
        _("Who wins?"),
        choices(
            (_("2 or 3 players"), _("The first to have 5 queens or 50 points.")),
            (_("4 or 5 players"), _("The first to have 4 queens or 40 points.")),
            (_("No queen left asleep before that?"), _("The court with the most points.")),
        ),
        example(
            cards("queen-heart queen-dog queen-pancake", "20 + 15 + 15 = 50"),
            says=_("Three queens can be enough."),
        ),
        blocks.shared_win(),
    )
