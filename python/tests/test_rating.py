import random

import numpy as np
import pytest

import mnk
import mnk.pettingzoo
from mnk.gymnasium import MnkEnv


def level(number):
    engine = mnk.Engine(level=number, seed=5)
    return lambda game: engine.best(game, nodes=20_000).best


def test_a_level_is_rated_near_itself(capsys):
    rating = mnk.rate(level(4), "connect4", games=60)
    low, high = rating.interval
    assert abs(rating.level - 4) <= 1
    assert low < rating.rating < high < low + 250
    assert 0.5 < rating.best_share < 1
    assert "60 of 60 games" in capsys.readouterr().err
    assert f"near level {rating.level}, in 60 games" in str(rating)


def test_a_perfect_agent_makes_only_best_moves_and_a_random_one_does_not():
    chance = random.Random(1)
    perfect = mnk.rate(level(10), games=20, progress=False)
    aimless = mnk.rate(lambda game: np.int64(chance.choice(game.legal_actions())), progress=False)
    assert (perfect.best_share, perfect.judged_moves > 10) == (1, True)
    assert aimless.best_share < 0.7
    assert aimless.rating < perfect.rating


def test_an_agents_illegal_move_and_an_odd_number_of_games_are_errors():
    with pytest.raises(mnk.errors.IllegalMoveError, match=r"the agent returned .* for Game\("):
        mnk.rate(lambda game: game.history[0], progress=False)
    with pytest.raises(ValueError, match="games must be even"):
        mnk.rate(level(1), games=7)


def test_a_random_seed_gives_fresh_play():
    game = mnk.Game("gomoku", moves="h8 i9 c3 m12")
    assert len({mnk.Engine(level=1).best(game).best for _ in range(30)}) == 1
    assert len({mnk.Engine(level=1, seed="random").best(game).best for _ in range(30)}) > 1


def test_environments_begin_with_random_moves():
    boards = mnk.BatchEnv(200, "connect4", random_plies=4).reset(seed=1).observation
    assert set(boards.sum(axis=(1, 2, 3))) == {4}
    assert len(np.unique(boards, axis=0)) > 100
    crowded = mnk.BatchEnv(200, "3,3,3", opponent="random", side=None, random_plies=20).reset()
    assert crowded.action_mask.any(axis=1).all()

    single = MnkEnv("connect4", random_plies=4)
    first, other, again = (single.reset(seed=seed)[0].tolist() for seed in (1, 2, 1))
    assert first == again != other

    aec = mnk.pettingzoo.env("connect4", random_plies=3)
    aec.reset(seed=1)
    assert aec.agent_selection == "player_2"
    assert aec.observe("player_2")["observation"].sum() == 3
    with pytest.raises(ValueError, match="random_plies is -1"):
        mnk.BatchEnv(1, random_plies=-1)


def test_the_book_serves_batches_and_the_perfect_opponent():
    empty = np.zeros((1, 6, 7), np.int8)
    values = mnk.batch.values(empty, "connect4", by_action=True, nodes=1000)
    assert values.tolist() == [[-1, -1, 0, 1, 0, -1, -1]]
    assert mnk.solve(mnk.Game("connect4"), nodes=1000, book=False).status == "unknown"
    opened = mnk.BatchEnv(5, "connect4", opponent="perfect", side=2).reset().observation
    assert opened[:, 5, 3, 1].all()


def test_an_agent_may_pass():
    rating = mnk.rate(lambda game: "pass", "3,3,3", games=4)
    assert (rating.level, rating.judged_moves) == (1, 0)
