"""Looking back into a game, and hearing of its moves."""

import copy
import pickle

import pytest

import cardkit as ck
from cardkit.games import GAMES
from tests.cardkit.helpers import play, wander


@pytest.mark.parametrize("name", GAMES)
def test_at_gives_each_position_as_it_was(name):
    game = ck.new_game(name, seed=3)
    past = [(game.zones, game.view(0))]
    past += [(game.zones, game.view(0)) for _move in wander(game, 1, 25)]
    assert game.move_number == game.view(0).move_number == len(past) - 1
    for number, (zones, view) in enumerate(past):
        assert (game.at(number).zones, game.at(number).view(0)) == (zones, view)
        assert game.view(0).at(number).events == view.events
        assert game.view(0).at(number).zones == view.zones


@pytest.mark.parametrize("number", [-1, 3, 1.0, "1", None, True])
def test_at_names_the_valid_range(number):
    game = play(ck.new_game("gabo"), "draw, discard")
    for holder in game, game.view(0):
        with pytest.raises(ck.BadInput, match="from 0 to 2"):
            holder.at(number)


def test_an_imagined_game_and_its_views_count_from_the_same_move():
    seen = play(ck.new_game("gabo"), "draw, discard").view(0)
    imagined = play(seen.imagine(), "draw")
    assert imagined.move_number == imagined.view(0).move_number == 1
    assert imagined.view(0).at(0).zones == imagined.at(0).view(0).zones == seen.zones


def test_a_watcher_hears_moves_and_undos_until_it_is_stopped():
    game, heard = ck.new_game("gabo"), []
    stop = game.watch(lambda changed: heard.append(changed.moves_played))
    play(game, "draw, discard").undo()
    with pytest.raises(ck.IllegalMove):
        game.play("draw")
    stop(), stop()
    game.play("discard")
    assert heard == [["draw"], ["draw", "discard"], ["draw"]]


def test_no_copy_carries_a_watcher():
    game, heard = ck.new_game("gabo"), []
    game.watch(lambda changed: heard.append(changed))
    others = game.copy(), game.at(0), copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    for other in *others, game.view(0).imagine():
        other.play("draw")
    assert heard == []


def test_a_watcher_may_play_and_stop_another():
    game, heard = ck.new_game("gabo"), []
    game.watch(lambda changed: (stop(), changed.move_number == 1 and changed.play("discard")))
    stop = game.watch(heard.append)
    game.play("draw")
    assert (game.moves_played, heard) == (["draw", "discard"], [])
