"""Many boards in one call.

`boards` has the shape (B, M, N) or (B, M*N), and holds 0, 1 and 2. Without `game`, a board has its
own shape (a flat one is square), and K is its shorter side. Above 5, `game` is needed.

A contiguous int8 array is not copied, and is read without the GIL. No other thread may write to it
during the call; pass a copy if one might.
"""

import enum
import math
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mnk import _native
from mnk._native import Game
from mnk._text import GameLike
from mnk.errors import BadGameError, FormatError

__all__ = [
    "ILLEGAL",
    "UNKNOWN",
    "Outcome",
    "canonical",
    "judge",
    "legal_moves",
    "planes",
    "step",
    "symmetries",
    "values",
]

ILLEGAL = -128
"""In `values`, a cell that cannot be played."""
UNKNOWN = -127
"""In `values`, a move whose value was not found within the limits."""

_Entry = TypeVar("_Entry", np.bool_, np.int8)


class Outcome(enum.IntEnum):
    """The values that `judge` gives."""

    PENDING = 0
    ONE_WINS = 1
    TWO_WINS = 2
    DRAW = 3
    INVALID = 4
    """Both players hold a line, a stone floats, or a cell is not 0, 1 or 2."""


def _flatten(
    boards: ArrayLike, game: GameLike | None, rule: str | None, *, k: int | None = None
) -> tuple[NDArray[np.uint8], Game, tuple[int, ...]]:
    """The cells in one row, an empty game with their rules, and their shape."""
    array = np.asarray(boards)
    if array.ndim not in (2, 3):
        raise BadGameError(f"boards need the shape (B, M, N) or (B, M*N), not {array.shape}")
    if array.dtype.kind not in "biuf":
        raise FormatError(f"boards hold the numbers 0, 1 and 2, not {array.dtype}")
    if game is None:
        rows, cols = array.shape[1:] if array.ndim == 3 else [math.isqrt(array.shape[1])] * 2
        if rows * cols != math.prod(array.shape[1:]):
            raise BadGameError(f"{array.shape[1]} cells are no square; give game=(rows, cols, K)")
        if k is None and min(rows, cols) > 5:
            likely = "connect4" if (rows, cols) == (6, 7) else (rows, cols, 5)
            raise BadGameError(
                f"a {rows}x{cols} board does not say how many in a row win; "
                f"give game={likely!r} or the like"
            )
        game = (rows, cols, k or min(rows, cols))
    empty = Game(game, rule=rule)
    if array.shape[1:] not in ((empty.rows, empty.cols), (empty.rows * empty.cols,)):
        raise BadGameError(f"boards of shape {array.shape} are not {empty.rows}x{empty.cols}")
    if array.dtype.itemsize != 1:
        # A plain cast would turn 256 or 0.5 into an empty cell.
        array = np.where((array == 0) | (array == 1) | (array == 2), array, 3).astype(np.int8)
    return np.ascontiguousarray(array).view(np.uint8).reshape(-1), empty, array.shape


def _if_gravity(rule: str | None) -> str | None:
    """Only gravity changes the symmetries. A name that is no rule is an error."""
    return "gravity" if Game("gomoku", rule=rule).rule == "gravity" else None


def _refuse_strays(boards: ArrayLike, cells: NDArray[np.uint8], empty: Game) -> None:
    if cells.max(initial=0) > 2:
        at = int(np.argmax(cells > 2))
        board, row, col = np.unravel_index(at, (len(cells), empty.rows, empty.cols))
        value = np.asarray(boards).flat[at]
        raise FormatError(f"board {board}: cell [{row}, {col}] holds {value}, not 0, 1 or 2")


def _movers(to_move: ArrayLike | None, count: int) -> NDArray[np.uint8]:
    """For each board: 1, 2, or 0 where the counts decide."""
    if to_move is not None and not np.isin(to_move, (1, 2)).all():
        raise FormatError("to_move holds something other than 1 and 2")
    return np.broadcast_to(0 if to_move is None else to_move, count).astype(np.uint8)


def _by_action(per_cell: NDArray[_Entry], empty: Game) -> NDArray[_Entry]:
    """The greatest entry among each action's cells, which is that of the playable one, if any."""
    cells_per_action = empty.rows * empty.cols // empty.num_actions
    greatest: NDArray[_Entry] = per_cell.reshape(-1, cells_per_action, empty.num_actions).max(1)
    return greatest


def judge(
    boards: ArrayLike, game: GameLike | None = None, *, rule: str | None = None
) -> NDArray[np.int8]:
    """An `Outcome` for each board, with the shape (B,)."""
    cells, empty, _ = _flatten(boards, game, rule)
    return _native.batch_judge(cells, empty)


def legal_moves(
    boards: ArrayLike,
    game: GameLike | None = None,
    *,
    rule: str | None = None,
    by_action: bool = False,
) -> NDArray[np.bool_]:
    """True on the playable cells of each pending board, in the shape of `boards`.

    With `by_action`, each board has a row with an entry for each action, as `step` takes them.
    """
    cells, empty, shape = _flatten(boards, game, rule)
    legal = _native.batch_legal_moves(cells, empty)
    return _by_action(legal, empty) if by_action else legal.reshape(shape)


def canonical(
    boards: ArrayLike, game: GameLike | None = None, *, rule: str | None = None
) -> NDArray[np.int8]:
    """The image of each board whose cells sort first, so that symmetric boards become equal.

    `game` is needed only for flat boards that are not square. Under gravity only the mirror counts.
    """
    cells, empty, shape = _flatten(boards, game, _if_gravity(rule), k=1)
    _refuse_strays(boards, cells, empty)
    return _native.batch_canonical(cells, empty).view(np.int8).reshape(shape)


def step(
    boards: ArrayLike,
    actions: ArrayLike,
    game: GameLike | None = None,
    *,
    rule: str | None = None,
    to_move: ArrayLike | None = None,
) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """New boards with an action played on each, and their outcomes.

    An action is a cell's row-major number, or under gravity a column. An illegal one raises an
    error that names its board. Without `to_move`, the counts decide.
    """
    cells, empty, shape = _flatten(boards, game, rule)
    chosen = np.asarray(actions)
    if chosen.dtype.kind not in "iu" or chosen.shape != shape[:1]:
        raise FormatError(f"actions are {shape[0]} integers, not {chosen.dtype} in {chosen.shape}")
    after, outcomes = _native.batch_step(
        cells, empty, np.ascontiguousarray(chosen, np.int64), _movers(to_move, shape[0])
    )
    return after.view(np.int8).reshape(shape), outcomes.view(np.int8)


def planes(
    boards: ArrayLike, game: GameLike | None = None, *, to_move: ArrayLike | None = None
) -> NDArray[np.int8]:
    """The environments' observations: (B, M, N, 2), with the mover's stones in plane 0."""
    cells, empty, shape = _flatten(boards, game, None, k=1)
    _refuse_strays(boards, cells, empty)
    grid, movers = cells.reshape(-1, empty.rows, empty.cols), _movers(to_move, shape[0])
    if to_move is None:
        movers += np.uint8(1) + ((grid == 1).sum((1, 2)) > (grid == 2).sum((1, 2)))
    own = movers[:, None, None]
    return np.stack([grid == own, grid == 3 - own], axis=-1).view(np.int8)


def symmetries(
    array: ArrayLike, game: GameLike | None = None, *, rule: str | None = None
) -> NDArray[Any]:
    """Each image of a batch of boards, planes or policies, along a new first axis.

    After the batch's axis come the rows and columns, or the cells, or the actions. The images come
    in one order for all three, the identity first: 8 on a square, 4 otherwise, and 2 under gravity.
    """
    values = np.asarray(array)
    if game is None and values.ndim < 3:
        raise BadGameError(f"the shape {values.shape} does not tell the board; give game=")
    size = (values.shape[1], values.shape[2], 1) if game is None else game
    empty = Game(size, rule=_if_gravity(rule))
    orders, area = np.array(_native.cell_orders(empty)), empty.rows * empty.cols
    if values.shape[1:3] == (empty.rows, empty.cols):
        flat = values.reshape(len(values), area, *values.shape[3:])
    elif values.shape[1:2] in ((area,), (empty.num_actions,)):
        # Under gravity, the columns go where the top row does.
        flat, orders = values, orders[:, : values.shape[1]]
    else:
        raise BadGameError(f"the shape {values.shape} is not of {empty.rows}x{empty.cols} boards")
    return np.stack([flat[:, order].reshape(values.shape) for order in orders])


def values(
    boards: ArrayLike,
    game: GameLike | None = None,
    *,
    rule: str | None = None,
    to_move: ArrayLike | None = None,
    by_action: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = 256,
    threads: int = 0,
    book: bool = True,
) -> NDArray[np.int8]:
    """The exact value of every move for the player who makes it, in the shape of `boards`.

    A value is 1, 0, -1, `ILLEGAL` or `UNKNOWN`. `to_move` is 1 or 2, for all boards or for each;
    without it the counts decide. The limits are for each board, and the threads share the boards.
    With `by_action`, each board has a row with a value for each action, as `step` takes them.
    """
    cells, empty, shape = _flatten(boards, game, rule)
    _refuse_strays(boards, cells, empty)
    movers = _movers(to_move, shape[0])
    found = _native.batch_values(cells, empty, movers, (time, nodes, memory, threads, book))
    return _by_action(found, empty) if by_action else found.reshape(shape)
