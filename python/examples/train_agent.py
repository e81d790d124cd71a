"""Learns tic-tac-toe by self-play with a table of Q-values, and scores it against the solver."""

import itertools

import numpy as np
from numpy.typing import NDArray

import mnk

POWERS = 3 ** np.arange(9)


def states(observation: NDArray[np.int8]) -> NDArray[np.int64]:
    """A number for each position, as the player to move sees it."""
    planes = observation.reshape(-1, 9, 2)
    return np.asarray((planes[..., 0] + 2 * planes[..., 1]) @ POWERS, np.int64)


def train(steps: int, games: int = 2048) -> NDArray[np.float64]:
    table, env = np.zeros((3**9, 9)), mnk.BatchEnv(games, autoreset="same_step", seed=0)
    now = env.reset()
    for _ in range(steps):
        actions = env.sample()
        after = env.step(actions)
        # What is good for the next player is bad for this one.
        reply = np.where(after.action_mask, table[states(after.observation)], -1).max(axis=1)
        table[states(now.observation), actions] = np.where(after.terminated, after.reward, -reply)
        now = after
    return table


def score(table: NDArray[np.float64]) -> float:
    """The share of pending positions in which the agent's move keeps the true value."""
    boards = np.array(list(itertools.product(range(3), repeat=9)), np.int8)
    lead = (boards == 1).sum(axis=1) - (boards == 2).sum(axis=1)
    keep = np.isin(lead, (0, 1)) & (mnk.batch.judge(boards) == mnk.batch.Outcome.PENDING)
    boards, mover = boards[keep], 1 + lead[keep, None]
    seen = np.stack([boards == mover, boards == 3 - mover], axis=-1).astype(np.int8)
    choices = np.where(boards == 0, table[states(seen)], -2).argmax(axis=1)
    values = mnk.batch.values(boards)
    return float(np.mean(values[np.arange(len(boards)), choices] == values.max(axis=1)))


if __name__ == "__main__":
    for steps in (0, 20, 500):
        print(f"after {steps:3} steps, {score(train(steps)):.1%} of its moves are perfect")
