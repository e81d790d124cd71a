"""The batched environment."""

import copy
import secrets
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mnk import _native
from mnk._native import Game
from mnk._text import Autoreset, GameLike, Illegal, Opponent
from mnk.errors import FormatError

_PICKLE_VERSION = 1

_MOST_RANDOM_PLIES = 100

_Env = TypeVar("_Env")


def check_random_plies(plies: int) -> int:
    if not 0 <= plies <= _MOST_RANDOM_PLIES:
        raise ValueError(f"random_plies is {plies}, but must be from 0 to {_MOST_RANDOM_PLIES}")
    return plies


class CopiedWhole:
    """An environment whose `copy.copy` is deep. A shallow one would play on the same games."""

    def __copy__(self: _Env) -> _Env:
        return copy.deepcopy(self)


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


class BatchEnv(CopiedWhole):
    """Many games, stepped in one call. An action is a cell's row-major number, or a column.

    Without an `opponent`, actions are for both sides in turn. With one, the agent is `side`, or
    a random side in each game if that is None; `level` and `nodes` are for the engine.
    Each game begins with `random_plies` random moves, or fewer where those would end it.

    `autoreset` has Gymnasium's modes. Under "disabled", a finished game ignores its actions until
    it is reset. An illegal action raises an error that names its game and changes no game, or with
    `illegal="loss"` loses that game. All games draw on one random generator. A copy or a pickle
    holds that too, and goes on just as the original would.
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
        random_plies: int = 0,
        seed: int | None = None,
    ) -> None:
        empty = Game(game, rule=rule)
        settings = {
            "num_envs": num_envs,
            "game": (empty.rows, empty.cols, empty.k),
            "rule": empty.rule,
            "autoreset": autoreset,
            "illegal": illegal,
            "opponent": opponent,
            "side": side,
            "level": level,
            "nodes": nodes,
            "random_plies": random_plies,
        }
        self._open(settings, saved=None)
        self.reset(seed=secrets.randbits(64) if seed is None else seed)

    def _open(self, settings: dict[str, Any], saved: str | None) -> None:
        if settings["num_envs"] < 1:
            raise ValueError(f"num_envs cannot be {settings['num_envs']}")
        empty = Game(settings["game"], rule=settings["rule"])
        random_plies = check_random_plies(settings["random_plies"])
        rival = (settings["opponent"], settings["level"], settings["side"])
        self._games = _native.Environment(
            empty,
            settings["num_envs"],
            (settings["autoreset"], settings["illegal"], random_plies),
            None if settings["opponent"] is None else rival,
            (None, settings["nodes"], 256, 1, True),
            saved,
        )
        self._settings = settings
        self._shape: tuple[int, ...] = (settings["num_envs"], empty.rows, empty.cols, 2)

    def __getstate__(self) -> dict[str, Any]:
        own = ("_games", "_settings", "_shape")
        return {
            "mnk": _PICKLE_VERSION,
            "settings": self._settings,
            "games": self._games.save(),
            # Those of a subclass, for example.
            "attributes": {name: value for name, value in vars(self).items() if name not in own},
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        try:
            if state["mnk"] != _PICKLE_VERSION:
                raise FormatError(
                    f"the environment has format version {state['mnk']}; "
                    f"this mnk reads up to {_PICKLE_VERSION}"
                )
            self._open(state["settings"], str(state["games"]))
            vars(self).update(state["attributes"])
        except (KeyError, TypeError) as error:
            raise FormatError(f"the saved environment is damaged: {error!r}") from error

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
