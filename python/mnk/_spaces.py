"""What the PettingZoo and Gymnasium environments share: spaces and rendering."""

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from mnk._native import Game

_PAPER, _GRID, _WINNING = (250, 247, 240), (207, 199, 182), (247, 224, 140)
_INKS = ((31, 95, 139), (194, 87, 26))


def observation_space(game: Game) -> spaces.Dict:
    """The keys are sorted, as in PettingZoo's own games, which decides how it is flattened."""
    return spaces.Dict(
        action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
        observation=spaces.Box(0, 1, (game.rows, game.cols, 2), np.int8),
    )


def check_render_mode(mode: str | None, modes: list[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode is {mode!r}, but must be one of {', '.join(modes)}")
    return mode


def rgb_array(game: Game) -> NDArray[np.uint8]:
    """The board as X and O, with the winning line on a coloured ground."""
    size = max(8, min(96, 640 // max(game.rows, game.cols)))
    y, x = np.abs(np.mgrid[:size, :size] - (size - 1) / 2) / size
    cross = (np.abs(x - y) < 0.07) & (x + y < 0.52)
    ring = np.abs(np.hypot(x, y) - 0.25) < 0.05
    # A tile for each ground and each value of a cell.
    tiles = np.empty((2, 3, size, size, 3), np.uint8)
    tiles[0], tiles[1] = _PAPER, _WINNING
    tiles[:, 1, cross], tiles[:, 2, ring] = _INKS
    tiles[:, :, np.maximum(x, y) > 0.5 - 1 / size] = _GRID
    winning = np.zeros((game.rows, game.cols), int)
    for cell in game.winning_line:
        winning[cell] = 1
    image: NDArray[np.uint8] = tiles[winning, np.array(game.board)].swapaxes(1, 2)
    return image.reshape(game.rows * size, game.cols * size, 3)
