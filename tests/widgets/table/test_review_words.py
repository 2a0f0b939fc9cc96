"""What a review says. Its estimates are given here, so that each sentence has a known cause."""

import re

import pytest

import cardkit as ck
from cardkit.analysis.review import Decision
from cardkit.bots.playouts import NO_MOVE
from cardkit.events import move as move_of
from cardkit.games.perlin.reasons import reason
from tests.widgets.table.helpers import press, table, text


def reviewed(page, start, decisions, error=0.0):
    page.act("show", "review")
    found = page.review._review()
    found.todo, found._usual = [], []
    found._judged = [Decision(0, NO_MOVE, NO_MOVE, start, error), *decisions]
    page.refresh()
    return text(page)


def a_lost_game_of_thrown_cards():
    """With her decisions, each of which is said to have cost 30 %."""
    page = table("perlin", seed=3, setup={"hand 0": "king king king 1 9"}, seats=["human"] * 2)
    game, decisions = page.game, []
    for move in "discard king", "discard king", "discard king", "discard 1", "discard 9":
        king = (
            next(each for each in game.moves() if each.verb == "king")
            if len(decisions) < 3
            else game.moves()[0]
        )
        played = next(each for each in game.moves() if each == move)
        decisions.append(
            Decision(game.move_number, played, king, 0.5, 0, -0.3, (-0.4, -0.2), 0.01, king, -0.3)
        )
        game.play(move)
        game.play(next(each for each in game.moves() if each.verb == "discard"))
    while not game.scored:
        own = [each for each in game.moves() if each.verb == "discard" and game.turn == 0]
        game.play(own[0] if own else ck.bot("sensible")(game.view(game.turn)))
    assert list(game.winners) == [1]
    return page, decisions


def test_a_repeated_mistake_is_listed_once_and_leaves_room_for_the_others():
    page, decisions = a_lost_game_of_thrown_cards()
    said = reviewed(page, 0.5, decisions)
    assert said.count("You chose: Discard a king.") == 1 and "this mistake 3 times" in said
    assert "You chose: Discard a 1." in said and "You chose: Discard a 9." in said
    assert "Your other mistakes (2)" in said and "Mistake at" not in said
    page.act("open_step", "1")
    assert page.live.step == decisions[3].step


def looks(page):
    """The title of each moment on show, and the step that its button opens."""
    found = {}
    for number, title in re.findall(r'"open_step" value="(\d+)"[^>]*"Look: ([^"]*)', page.html):
        page.act("open_step", number)
        found[title] = page.live.step
        press(page, "Back")
    return found


def test_every_mistake_and_every_choice_of_her_own_can_be_unfolded_and_opened():
    page, decisions = a_lost_game_of_thrown_cards()
    unclear = decisions[2]._replace(interval=(-0.7, 0.1), better=NO_MOVE, cost=0)
    reviewed(page, 0.5, [*decisions[:2], unclear, *decisions[3:]])
    short = looks(page)
    page.act("unfold", "mistakes"), page.act("unfold", "choices")
    unfolded = {title: step for title, step in looks(page).items() if title not in short}
    assert unfolded == {"Mistake at move 3": decisions[1].step, "Choice 1": unclear.step}
    assert text(page).count("You chose: Discard a king.") == 3
    page.act("unfold", "mistakes"), page.act("unfold", "choices")
    assert looks(page) == short


@pytest.mark.parametrize(
    ("skill", "interval", "title", "words"),
    [
        (-40, (-90, 10), "Most doubtful decision", "Neither is clearly better. The review found"),
        (40, (-10, 90), "Most doubtful decision", "Neither is clearly better. The review found"),
        (40, (30, 50), "Best decision", "That beats the sensible robot’s choice"),
        (0, (0, 0), "No costly decision", "as good as the sensible robot’s choice"),
    ],
)
def test_a_decision_is_always_offered_and_is_not_called_costly_without_proof(
    skill, interval, title, words
):
    page = table("gabo", seed=1, setup={"hand 0": "KC QC KS QS", "discard": "AD"})
    page.game.play("miaou")
    said = reviewed(
        page, 0, [Decision(0, move_of("miaou"), move_of("draw"), 0, 0, skill, interval)]
    )
    assert words in said and "Costliest" not in said and said.count("You chose: ") == 1
    assert looks(page)[title] == 0


def test_a_chance_of_winning_is_named_and_a_sum_past_100_is_explained():
    page, decisions = a_lost_game_of_thrown_cards()
    said = reviewed(page, 0.5, decisions)
    assert "Skill −150% hurt you At the end 0% you lost" in said and "past 100%" in said
    assert "Your chance of winning, and" in said and "You got" not in said
    assert "past 100%" not in reviewed(page, 0.5, decisions[:1])


def test_where_the_lowest_score_wins_words_say_which_way_a_figure_counts():
    page = table("gabo", seed=1, setup={"hand 0": "KC QC KS QS", "discard": "AD"})
    move, better = (next(m for m in page.game.moves() if m == name) for name in ("miaou", "draw"))
    page.game.play(move)
    call = Decision(0, move, better, 0, 0, -40, (-41, -39), 0.5, better, -40)
    said = reviewed(page, 0, [call])
    assert "Luck −5 helped you Skill +40 hurt you Result +35" in said
    assert "lucky after a mistake" in said
    assert "lucky" not in reviewed(page, 0, [call._replace(error=10)], error=10)


def test_good_luck_after_a_doubtful_choice_is_not_put_down_to_the_choice():
    page = table("gabo", seed=1, setup={"hand 0": "KC QC KS QS", "discard": "AD"})
    page.game.play("miaou")
    call = Decision(0, move_of("miaou"), move_of("draw"), 0, 0, -40, (-90, 10), 0.5)
    assert "in what happened next, not in your choice" in reviewed(page, 0, [call])


@pytest.mark.parametrize("figure", ["king", "knight", "potion", "dragon", "wand"])
def test_the_reason_first_says_what_a_figure_thrown_away_was_good_for(figure):
    view = ck.new_game("perlin", seed=1, setup={"hand 0": f"{figure} jester 1 3 7"}).view(0)
    said = reason(view, move_of("discard", figure), move_of("jester"))
    assert said.startswith(f"A {figure} ") and "A jester turns a card over" in said
