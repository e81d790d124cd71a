"""The Python package beside its peers, in one run. It needs the extra `mnk[bench]`."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import pgx
import pyspiel
from pettingzoo.classic.tictactoe import tictactoe
from pettingzoo.utils import wrappers

import mnk
import mnk.pettingzoo

GAMES, STEPS = 4096, 100


def compare(name: str, ours: Callable[[], int], peer: Callable[[], int]) -> None:
    """Each function returns how many steps it took. Rounds alternate, and the median counts."""

    def rate(work: Callable[[], int]) -> float:
        start, steps = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < 0.3:
            steps += work()
        return steps / elapsed

    ours(), peer()
    rounds = [(rate(ours), rate(peer)) for _ in range(5)]
    mine, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
    print(f"{name:<36} mnk {mine:12,.0f}/s   peer {theirs:12,.0f}/s   {mine / theirs:.2f}x")


def our_playouts(name: str) -> int:
    moves = 0
    for _ in range(100):
        game = mnk.Game(name)
        while not game.is_over:
            game.play(random.choice(game.legal_moves()))
            moves += 1
    return moves


def spiel_playouts(game: Any) -> int:
    moves = 0
    for _ in range(100):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    return moves


def our_batches(env: mnk.BatchEnv) -> int:
    for _ in range(STEPS):
        env.step(env.sample())
    return GAMES * STEPS


def pgx_batches(name: str) -> Callable[[], int]:
    """Random legal steps with autoreset. The sums keep the observations in the program."""
    from pgx.experimental import auto_reset

    env = pgx.make(name)
    step = jax.vmap(auto_reset(env.step, env.init))

    def one(state: Any, key: Any) -> tuple[Any, Any]:
        choice, rest = jax.random.split(key)
        mask = state.legal_action_mask
        pick = (jax.random.uniform(choice, (GAMES,)) * mask.sum(axis=1)).astype(int)
        actions = (mask.cumsum(axis=1) > pick[:, None]).argmax(axis=1)
        state = step(state, actions, jax.random.split(rest, GAMES))
        return state, (state.observation.sum(), state.rewards.sum())

    keys = jax.random.split(jax.random.key(0), GAMES)
    start, scan = jax.vmap(env.init)(keys), jax.jit(partial(jax.lax.scan, one))

    def run() -> int:
        jax.block_until_ready(scan(start, keys[:STEPS]))
        return GAMES * STEPS

    return run


def aec_playouts(env: Any) -> int:
    moves = 0
    for _ in range(20):
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, _, _ = env.last()
            env.step(
                None
                if terminated
                else random.choice(observation["action_mask"].nonzero()[0].tolist())
            )
            moves += not terminated
    return moves


def wrapped(env: Any) -> Any:
    """The wrappers of PettingZoo's own tic-tac-toe."""
    env = wrappers.AssertOutOfBoundsWrapper(wrappers.TerminateIllegalWrapper(env, -1))
    return wrappers.OrderEnforcingWrapper(env)


def main() -> None:
    for ours, theirs in (("3,3,3", "tic_tac_toe"), ("15,15,5", "gomoku")):
        peer = partial(spiel_playouts, pyspiel.load_game(theirs))
        compare(f"playouts {ours}, OpenSpiel", partial(our_playouts, ours), peer)
    for ours, theirs in (("3,3,3", "tic_tac_toe"), ("connect4", "connect_four")):
        env = mnk.BatchEnv(GAMES, ours, autoreset="same_step", seed=0)
        compare(f"batched steps {ours}, pgx", partial(our_batches, env), pgx_batches(theirs))
    bare: Any = tictactoe.raw_env
    for name, mine, other in (
        ("both bare", mnk.pettingzoo.env(), bare()),
        ("both wrapped", wrapped(mnk.pettingzoo.env()), wrapped(bare())),
        ("each as its env() comes", mnk.pettingzoo.env(), wrapped(bare())),
    ):
        compare(f"PettingZoo, {name}", partial(aec_playouts, mine), partial(aec_playouts, other))


if __name__ == "__main__":
    main()
