"""A Gymnasium vector environment with an opponent. It needs the extra `mnk[gymnasium]`."""

from typing import Any, cast

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from mnk import _spaces
from mnk._env import BatchEnv, Step
from mnk._text import Autoreset, GameLike, Illegal, Opponent

__all__ = ["MnkVectorEnv"]

_Observation = dict[str, NDArray[np.int8]]
_Array = NDArray[Any]


class MnkVectorEnv(VectorEnv[_Observation, ArrayLike, _Array]):
    """The agent plays each of `num_envs` games against a random, engine or perfect opponent.

    The arguments are those of `mnk.BatchEnv`, and the observations those of `mnk.pettingzoo`.
    """

    def __init__(
        self,
        num_envs: int,
        game: GameLike = "3,3,3",
        *,
        rule: str | None = None,
        opponent: Opponent = "random",
        side: int | None = 1,
        level: int = 10,
        nodes: int = 10_000,
        illegal: Illegal = "error",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        self._games = BatchEnv(
            num_envs,
            game,
            rule=rule,
            autoreset=cast(Autoreset, mode.name.lower()),
            illegal=illegal,
            opponent=opponent,
            side=side,
            level=level,
            nodes=nodes,
        )
        modes, first = ["ansi", "rgb_array"], self._games.game(0)
        self.metadata = {"autoreset_mode": mode, "render_modes": modes, "render_fps": 2}
        self.render_mode = _spaces.check_render_mode(render_mode, modes)
        self.num_envs = num_envs
        self.single_observation_space = _spaces.observation_space(first)
        self.single_action_space = spaces.Discrete(first.num_actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Starts all games again, or those in `options["reset_mask"]`."""
        super().reset(seed=seed)
        mask = (options or {}).get("reset_mask")
        # Gymnasium has all chance come from `np_random`, which callers may replace.
        is_new_run = mask is None or seed is not None
        drawn = int(self.np_random.integers(2**63)) if is_new_run else None
        return _observation(self._games.reset(seed=drawn, mask=mask)), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observation, _Array, _Array, _Array, dict[str, Any]]:
        step, info = self._games.step(actions), {}
        if step.final_observation is not None and step.terminated.any():
            finals = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(step.terminated):
                no_moves = np.zeros_like(step.action_mask[index])
                finals[index] = {
                    "observation": step.final_observation[index],
                    "action_mask": no_moves,
                }
            ended = step.terminated
            info = {
                "final_obs": finals,
                "_final_obs": ended.copy(),
                "final_info": {},
                "_final_info": ended.copy(),
            }
        return (
            _observation(step),
            step.reward,
            step.terminated,
            np.zeros_like(step.terminated),
            info,
        )

    def sample_actions(self) -> NDArray[np.int64]:
        """A random legal action for each game. `action_space.sample()` knows no masks."""
        return self._games.sample()

    def render(self) -> tuple[Any, ...] | None:
        """Each game as text or as an RGB array."""
        if self.render_mode is None:
            return None
        games = map(self._games.game, range(self.num_envs))
        return tuple(
            str(game) if self.render_mode == "ansi" else _spaces.rgb_array(game) for game in games
        )


def _observation(step: Step) -> _Observation:
    return {"observation": step.observation, "action_mask": step.action_mask}
