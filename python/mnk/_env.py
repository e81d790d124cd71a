"""The batched environment."""

import secrets
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mnk import _native
from mnk._native import Game
from mnk._text import Autoreset, GameLike, Illegal, Opponent
from mnk.errors import FormatError


@dataclass(slots=True)
class Step:
    """What a `BatchEnv` shows. The arrays are new on every call."""

    observation: NDArray[np.int8]
    """(B, M, N, 2), with the stones of `player` in plane 0."""
    action_mask: NDArray[np.int8]
    """(B, M*N), or (B, N) under gravity, with 1 for each legal action."""
    player: NDArray[np.int8]
    """(B,): whom the observation is for. That is the agent, or in self-play the one to move."""
    reward: NDArray[np.float32]
    """(B,): 1, -1 or 0, for the player who acted."""
    terminated: NDArray[np.bool_]
    """(B,): whether this step ended the game, or without autoreset, an earlier one."""
    final_observation: NDArray[np.int8] | None = None
    """Under same-step autoreset, the last observation of each game that ended."""


class BatchEnv:
    """Many games, stepped in one call. An action is a cell's row-major number, or a column.

    Without an `opponent`, actions are for both sides in turn. With one, the agent is `side`, or
    a random side in each game if that is None; `level` and `nodes` are for the engine.

    `autoreset` has Gymnasium's modes. Under "disabled", a finished game ignores its actions until
    it is reset. An illegal action raises an error that names its game and changes no game, or with
    `illegal="loss"` loses that game. All games draw on one random generator. The environment does
    not pickle, so each process makes its own.
    """

    def __init__(
        self,
        num_envs: int,
        game: GameLike = "3,3,3",
        *,
        rule: str | None = None,
        autoreset: Autoreset = "next_step",
        illegal: Illegal = "error",
        opponent: Opponent | None = None,
        side: int | None = 1,
        level: int = 10,
        nodes: int = 10_000,
        seed: int | None = None,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs cannot be {num_envs}")
        empty = Game(game, rule=rule)
        rival = None if opponent is None else (opponent, level, side)
        self._games = _native.Environment(
            empty, num_envs, autoreset, illegal, rival, (None, nodes, 256, 1)
        )
        self._shape = (num_envs, empty.rows, empty.cols, 2)
        self.reset(seed=secrets.randbits(64) if seed is None else seed)

    def __len__(self) -> int:
        return self._shape[0]

    def __repr__(self) -> str:
        first = self.game(0)
        return f"<BatchEnv of {len(self)} games of {first.rows},{first.cols},{first.k}>"

    def reset(self, *, seed: int | None = None, mask: ArrayLike | None = None) -> Step:
        """Starts all games again, or those for which `mask` is true."""
        chosen = np.ones(len(self), bool) if mask is None else np.asarray(mask)
        if chosen.dtype != bool:
            raise ValueError(f"the mask holds a bool for each game, not {chosen.dtype}")
        if chosen.shape != (len(self),):
            raise ValueError(f"there are {len(self)} games, but the mask's shape is {chosen.shape}")
        if seed is not None:
            self._games.seed(int(seed) % 2**64)
        self._games.reset(np.flatnonzero(chosen).tolist())
        return self._step(np.zeros(len(self), np.float32), np.zeros(len(self), bool), None)

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu" or array.ndim != 1:
            raise FormatError(f"actions are a row of integers, not {array.dtype} in {array.shape}")
        return self._step(*self._games.step(np.ascontiguousarray(array, np.int64)))

    def sample(self) -> NDArray[np.int64]:
        """A random legal action for each game, or 0 for one that is over."""
        return self._games.sample()

    def game(self, index: int) -> Game:
        """A copy of one game."""
        game = self._games.game(index) if 0 <= index < len(self) else None
        if game is None:
            raise IndexError(f"there is no game {index}")
        return game

    def _step(
        self, reward: NDArray[np.float32], ended: NDArray[np.bool_], last: NDArray[np.int8] | None
    ) -> Step:
        views, masks, players = self._games.observe()
        final = None if last is None else last.reshape(self._shape)
        return Step(
            views.reshape(self._shape),
            masks.reshape(len(players), -1),
            players,
            reward,
            ended,
            final,
        )
