import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

import mnk
import mnk.pettingzoo
from mnk.gymnasium import MnkVectorEnv


def view(game, player):
    board = np.array(game.board)
    return np.stack([board == player, board == 3 - player], axis=-1)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("game", "rule"),
    [("3,3,3", None), ((2, 5, 3), "exact"), ((9, 9, 5), "renju"), ("connect4", None)],
)
def test_pettingzoos_own_tests(game, rule):
    api_test(mnk.pettingzoo.env(game, rule=rule), num_cycles=300)
    seed_test(lambda: mnk.pettingzoo.env(game, rule=rule))
    render_test(lambda render_mode: mnk.pettingzoo.env(game, rule=rule, render_mode=render_mode))


def test_aec_views_rewards_and_illegal_actions():
    env = mnk.pettingzoo.env((2, 3, 2))
    env.step(5)
    assert env.observe("player_1")["observation"][1, 2].tolist() == [1, 0]
    assert env.observe("player_2")["observation"][1, 2].tolist() == [0, 1]
    assert not env.observe("player_1")["action_mask"].any()
    for action in (5, -1, 6, None):
        with pytest.raises(mnk.MnkError):
            env.step(action)
    assert (env.agent_selection, env.game.history) == ("player_2", [(1, 2)])
    env.step(0)
    env.step(2)
    assert (env.rewards, env.last()[1:3]) == ({"player_1": 1, "player_2": -1}, (-1, True))

    env = mnk.pettingzoo.env(illegal="loss")
    env.step(9)
    assert env.rewards == {"player_1": -1, "player_2": 1}
    assert not env.observe("player_1")["action_mask"].any()
    for _ in range(3):
        env.step(None)
    assert env.agents == []
    assert list(env.observation_space("player_1")) == ["action_mask", "observation"]


@pytest.mark.parametrize("mode", ["next_step", "same_step", "disabled"])
@pytest.mark.parametrize(
    ("size", "rule"),
    [
        ((3, 3, 3), None),
        ((6, 7, 5), "renju"),
        ((6, 7, 4), "gravity"),
        ((8, 8, 6), None),
        ((1, 64, 6), None),
        ((4, 5, 4), "gravity"),
        ((9, 8, 6), "gravity"),
    ],
)
def test_self_play_follows_single_games(mode, size, rule):
    env = mnk.BatchEnv(12, size, rule=rule, autoreset=mode, seed=3)
    games, endings = [mnk.Game(size, rule=rule) for _ in range(12)], set()
    for _ in range(250):
        actions = env.sample()
        step = env.step(actions)
        for index, game in enumerate(games):
            actor = game.to_move
            if game.is_over:
                game.reset()
            else:
                game.play(actions[index])
            assert step.reward[index] == {None: 0, actor: 1}.get(game.winner, -1)
            assert step.terminated[index] == game.is_over
            endings |= {game.winner} if game.is_over else set()
            if game.is_over and mode == "same_step":
                assert (step.final_observation[index] == view(game, game.to_move)).all()
                game.reset()
            assert step.player[index] == game.to_move
            assert (step.observation[index] == view(game, game.to_move)).all()
            assert step.action_mask[index].nonzero()[0].tolist() == game.legal_actions()
            assert env.game(index) == game
            if game.is_over and mode == "disabled":
                game.reset()
        if mode == "disabled" and step.terminated.any():
            env.reset(mask=step.terminated)
    assert endings >= {1, 2} and (None in endings or size == (6, 7, 4))


def test_an_illegal_action_names_its_game_and_changes_none_or_loses():
    env = mnk.BatchEnv(3)
    env.step([0, 1, 2])
    for action, kind in (
        (2, "occupied"),
        (-1, "off-board"),
        (9, "off-board"),
        (-(2**63), "off-board"),
    ):
        with pytest.raises(mnk.IllegalMoveError, match="game 2") as caught:
            env.step([4, 4, action])
        assert caught.value.code == kind
    for actions in ([4, 4], [4.0, 4.0, 4.0], [[4, 4, 4]]):
        with pytest.raises(ValueError):
            env.step(actions)
    assert [len(env.game(index).history) for index in range(3)] == [1, 1, 1]

    step = mnk.BatchEnv(2, illegal="loss").step([4, 99])
    assert (step.reward.tolist(), step.terminated.tolist()) == ([0, -1], [False, True])
    assert step.action_mask.sum(axis=1).tolist() == [8, 0]


def play(envs, steps, seed):
    observation, _ = envs.reset(seed=seed)
    results = []
    for _ in range(steps):
        assert envs.observation_space.contains(observation)
        observation, reward, ended, _, info = envs.step(envs.unwrapped.sample_actions())
        results += reward[ended].tolist()
        if envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP and ended.any():
            assert (info["_final_obs"] == ended).all()
            assert envs.single_observation_space.contains(info["final_obs"][ended][0])
        if envs.metadata["autoreset_mode"] == AutoresetMode.DISABLED and ended.any():
            observation, _ = envs.reset(options={"reset_mask": ended})
    return results


@pytest.mark.parametrize(
    ("mode", "opponent", "rewards"),
    [
        *((mode, "random", {-1, 0, 1}) for mode in AutoresetMode),
        *((mode, "perfect", {-1, 0}) for mode in AutoresetMode),
        (AutoresetMode.NEXT_STEP, "engine", {-1, 0}),
    ],
)
def test_opponents(mode, opponent, rewards):
    envs = MnkVectorEnv(16, opponent=opponent, side=None, autoreset_mode=mode)
    results = play(envs, 60, seed=1)
    assert set(results) == rewards
    assert results == play(envs, 60, seed=1) != play(envs, 60, seed=2)


def test_chance_comes_from_np_random():
    def openings():
        envs = MnkVectorEnv(32, side=2)
        envs.np_random = np.random.default_rng(5)
        return envs.reset()[0]["action_mask"].tolist()

    assert openings() == openings()
    with pytest.raises(ValueError, match="a bool for each game"):
        MnkVectorEnv(2).reset(options={"reset_mask": np.array([0, 1])})


def test_gymnasiums_wrappers_and_rendering():
    envs = RecordEpisodeStatistics(MnkVectorEnv(4, (3, 4, 3), side=2, render_mode="rgb_array"))
    assert play(envs, 30, seed=0)[-5:] == list(envs.return_queue)[-5:]
    assert [frame.shape for frame in envs.render()] == [(288, 384, 3)] * 4
    with pytest.raises(mnk.errors.TooLargeError):
        MnkVectorEnv(1, (40, 40, 5), opponent="perfect")


def test_without_autoreset_all_games_can_be_played_to_their_end():
    env = mnk.BatchEnv(50, autoreset="disabled", seed=3)
    steps = [env.step(env.sample()) for _ in range(10)]
    assert steps[8].terminated.all() and not steps[9].action_mask.any()
    decided = [env.game(index).winner is not None for index in range(50)]
    assert sum(step.reward for step in steps).tolist() == decided


@pytest.mark.parametrize("name", ["TicTacToe", "ConnectFour", "Gomoku"])
def test_the_single_environment(name):
    env = gymnasium.make(f"mnk/{name}-v0", side=None).unwrapped
    check_env(env)
    _, info = env.reset(seed=1)
    terminated = False
    while not terminated:
        assert (env.action_masks() == info["action_mask"]).all()
        _, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert reward in (-1, 0, 1) and not env.action_masks().any()


def test_what_other_libraries_ask_of_a_vector_environment():
    envs = MnkVectorEnv(16, side=2)
    assert (len(envs), envs.autoreset_mode) == (16, AutoresetMode.NEXT_STEP)
    first, again, other = (
        envs.reset(seed=list(range(start, start + 16)))[0]["action_mask"].tolist()
        for start in (0, 0, 1)
    )
    assert first == again != other


def test_each_legal_action_is_sampled_about_as_often():
    env = mnk.BatchEnv(20_000, (3, 7, 4), seed=0)
    env.step(np.full(20_000, 8))
    counts = np.bincount(env.sample(), minlength=21)
    assert counts[8] == 0 and 850 < np.delete(counts, 8).min() <= counts.max() < 1150
