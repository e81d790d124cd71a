"""Many boards in one call.

`boards` has the shape (B, M, N) or (B, M*N), and holds 0, 1 and 2. A contiguous int8 array is not
copied. Without `game`, a board has its own shape (a flat one is square), and K is its shorter side.
"""

import enum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mnk import _native
from mnk._native import Game
from mnk._text import GameLike
from mnk.errors import BadGameError, FormatError

__all__ = ["ILLEGAL", "UNKNOWN", "Outcome", "canonical", "judge", "legal_moves", "values"]

ILLEGAL = -128
"""In `values`, a cell that cannot be played."""
UNKNOWN = -127
"""In `values`, a move whose value was not found within the limits."""


class Outcome(enum.IntEnum):
    """The values that `judge` gives."""

    PENDING = 0
    ONE_WINS = 1
    TWO_WINS = 2
    DRAW = 3
    INVALID = 4
    """Both players hold a line, or a cell is not 0, 1 or 2."""


def _flatten(
    boards: ArrayLike, game: GameLike | None, rule: str | None
) -> tuple[NDArray[np.uint8], Game, tuple[int, ...]]:
    """The cells in one row, an empty game with their rules, and their shape."""
    array = np.asarray(boards)
    if array.ndim not in (2, 3):
        raise BadGameError(f"boards need the shape (B, M, N) or (B, M*N), not {array.shape}")
    if array.dtype.kind not in "biuf":
        raise FormatError(f"boards hold the numbers 0, 1 and 2, not {array.dtype}")
    sample = np.zeros(array.shape[1:], np.int8) if game is None else None
    empty = Game(game, rule=rule, board=sample)
    if array.shape[1:] not in ((empty.rows, empty.cols), (empty.rows * empty.cols,)):
        raise BadGameError(f"boards of shape {array.shape} are not {empty.rows}x{empty.cols}")
    if array.dtype.itemsize != 1:
        # A plain cast would turn 256 or 0.5 into an empty cell.
        array = np.where((array == 0) | (array == 1) | (array == 2), array, 3).astype(np.int8)
    return np.ascontiguousarray(array).view(np.uint8).reshape(-1), empty, array.shape


def judge(
    boards: ArrayLike, game: GameLike | None = None, *, rule: str | None = None
) -> NDArray[np.int8]:
    """An `Outcome` for each board, with the shape (B,)."""
    cells, empty, _ = _flatten(boards, game, rule)
    return _native.batch_judge(cells, empty)


def legal_moves(
    boards: ArrayLike, game: GameLike | None = None, *, rule: str | None = None
) -> NDArray[np.bool_]:
    """True on the empty cells of each pending board, in the shape of `boards`."""
    cells, empty, shape = _flatten(boards, game, rule)
    return _native.batch_legal_moves(cells, empty).reshape(shape)


def canonical(boards: ArrayLike, game: GameLike | None = None) -> NDArray[np.int8]:
    """The image of each board whose cells sort first, so that symmetric boards become equal."""
    cells, empty, shape = _flatten(boards, game, None)
    return _native.batch_canonical(cells, empty).view(np.int8).reshape(shape)


def values(
    boards: ArrayLike,
    game: GameLike | None = None,
    *,
    rule: str | None = None,
    to_move: ArrayLike | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = 256,
    threads: int = 0,
) -> NDArray[np.int8]:
    """The exact value of every move for the player who makes it, in the shape of `boards`.

    A value is 1, 0, -1, `ILLEGAL` or `UNKNOWN`. `to_move` is 1 or 2, for all boards or for each;
    without it the counts decide. The limits are for each board, and the threads share the boards.
    """
    cells, empty, shape = _flatten(boards, game, rule)
    if to_move is not None and not np.isin(to_move, (1, 2)).all():
        raise FormatError("to_move holds something other than 1 and 2")
    movers = np.broadcast_to(0 if to_move is None else to_move, shape[0]).astype(np.uint8)
    return _native.batch_values(cells, empty, movers, (time, nodes, memory, threads)).reshape(shape)
