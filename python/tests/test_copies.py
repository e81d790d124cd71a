"""A copy or a pickle of an environment goes on as the original does, and apart from it."""

import copy
import json
import pickle
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pytest

import mnk
import mnk.pettingzoo
from mnk.gymnasium import MnkEnv, MnkVectorEnv

Clone = Callable[[Any], Any]


def repickled(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


each_clone = pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, repickled])


def course(env: mnk.BatchEnv, count: int) -> list[Any]:
    steps = [env.step(env.sample()) for _ in range(count)]
    return [
        [it.tolist() for it in (step.observation, step.player, step.reward, step.terminated)]
        for step in steps
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"game": "connect4", "opponent": "random", "side": None, "autoreset": "same_step"},
        {"game": (4, 4, 3), "rule": "exact", "opponent": "random", "side": 2},
        {"game": (6, 6, 5), "rule": "renju"},
        {"game": (9, 8, 3), "rule": "gravity", "autoreset": "disabled"},
        {"opponent": "engine", "level": 2, "nodes": 50},
        {"opponent": "perfect", "side": None},
    ],
)
def test_a_batch(settings: dict[str, Any]) -> None:
    env = mnk.BatchEnv(4, seed=5, **settings)
    course(env, 13)
    twin = repickled(env)
    assert [twin.game(index) for index in range(4)] == [env.game(index) for index in range(4)]
    assert course(twin, 12) == course(env, 12)

    # The other games forget their past only at their next reset.
    env.reset(seed=6, mask=[True, False, False, False])
    assert course(copy.copy(env), 12) == course(env, 12)


def test_a_forfeit_and_an_added_attribute_are_kept() -> None:
    env = mnk.BatchEnv(2, illegal="loss", autoreset="disabled")
    env.step([0, 99])
    env.label = "mine"
    twin = repickled(env)
    assert (twin.step([1, 1]).terminated.tolist(), twin.label) == ([False, True], "mine")


@each_clone
def test_gymnasiums_single_environment(clone: Clone) -> None:
    def play(env: MnkEnv) -> list[Any]:
        first = env.step(env.action_masks().argmax())[0]
        return [first.tolist(), env.reset()[0].tolist(), env.step(0)[0].tolist()]

    env = MnkEnv("gomoku", side=2)
    env.reset(seed=1)
    assert play(clone(env)) == play(env)


@pytest.mark.parametrize("clone", [copy.deepcopy, repickled])
def test_a_wrapped_environment(clone: Clone) -> None:
    env = gymnasium.make("mnk/ConnectFour-v0")
    env.reset(seed=2)
    assert np.array_equal(clone(env).step(3)[0], env.step(3)[0])


@each_clone
def test_gymnasiums_vector_environment(clone: Clone) -> None:
    def play(envs: MnkVectorEnv) -> list[Any]:
        return [envs.step(envs.sample_actions())[0]["observation"].tolist() for _ in range(8)]

    envs = MnkVectorEnv(3, side=None)
    envs.reset(seed=3)
    play(envs)
    assert play(clone(envs)) == play(envs)


@each_clone
def test_pettingzoos_environment(clone: Clone) -> None:
    env = mnk.pettingzoo.env()
    env.step(4)
    twin = clone(env)
    twin.step(0)
    assert (twin.game.history, twin.agent_selection) == ([(1, 1), (0, 0)], "player_1")
    assert (env.game.history, env.agent_selection) == ([(1, 1)], "player_2")


def test_a_state_of_version_1_opens() -> None:
    games = (
        '{"rng":{"s":[10451216379200822465,13757245211066428519,17911839290282890590,8196'
        '980753821780235]},"slots":[{"game":{"cells":[3,1,2,0],"played":1},"viewer":2,"is'
        '_over":false,"is_stale":false}]}'
    )
    state = {
        "mnk": 1,
        "settings": {
            "num_envs": 1,
            "game": (2, 2, 2),
            "rule": "free",
            "autoreset": "next_step",
            "illegal": "error",
            "opponent": None,
            "side": 1,
            "level": 10,
            "nodes": 10000,
            "random_plies": 0,
        },
        "attributes": {},
    }
    env = mnk.BatchEnv.__new__(mnk.BatchEnv)
    env.__setstate__(state | {"games": games})
    assert env.game(0).history == [(1, 1)]
    assert env.step([0]).player.tolist() == [1]


@pytest.mark.parametrize(
    "game",
    [
        {"cells": [0, 1, 2], "played": 0},
        {"cells": [0, 1, 2, 2], "played": 0},
        {"cells": [0, 1, 2, 4], "played": 0},
        {"cells": [0, 1, 2, 3], "played": 4},
        {"cells": [0, 1, 2, 3], "played": 5},
        None,
    ],
)
def test_a_damaged_or_later_state_is_refused(game: dict[str, Any] | None) -> None:
    env = mnk.BatchEnv(1, (2, 2, 2))
    state = env.__getstate__()
    games = json.loads(state["games"])
    games["slots"][0]["game"] = game
    with pytest.raises(mnk.errors.FormatError, match="damaged"):
        env.__setstate__(state | {"games": json.dumps(games)})
    with pytest.raises(mnk.errors.FormatError, match="version 2"):
        env.__setstate__(state | {"mnk": 2})
