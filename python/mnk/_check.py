"""Checks a referee of one's own."""

import inspect
import json
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from mnk import _native
from mnk._text import GameLike


@dataclass(frozen=True, repr=False, kw_only=True)
class Check:
    """The keys of `mnk check --format json`. It is true if the referee is right, and prints why."""

    status: Literal["right", "wrong"]
    cases: int
    input: Any = None
    expected: str | int | None = None
    got: str | int | None = None
    message: str | None = None
    _text: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return self._text


def check(
    referee: Callable[..., Any],
    call: Literal["tictactoe", "get-winner", "move"] | None = None,
    *,
    game: GameLike | None = None,
    seed: int = 0,
) -> Check:
    """Holds a function or a class against mnk's referee, and finds a smallest case that it fails.

    It takes `tictactoe(moves)`, `get_winner(board)` or `get_winner(board, n)` with a flat board,
    and classes like `TicTacToe(m, n, k)` or `TicTacToe(n)`. `call` says which it is, where the
    names do not. An exception counts as a wrong answer.
    """
    if isinstance(referee, type) and hasattr(referee, "tictactoe"):
        referee = referee().tictactoe
    names = _parameters(referee)
    kind = (call or _guess(referee, names)).replace("_", "-")
    is_square = len(names) == {"move": 1, "get-winner": 2}.get(kind)
    running = _native.Check(kind, game, is_square, seed % 2**64)
    while (text := running.input()) is not None:
        case = json.loads(text)
        try:
            if kind == "move":
                answer = _play(referee, case, is_square)
            else:
                answer = referee(case, round(len(case) ** 0.5)) if is_square else referee(case)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            running.answer(f"raised {error!r} in {place.name}, line {place.lineno}", True)
        else:
            running.answer(str(answer), False)
    report, shown = running.report()
    return Check(**json.loads(report), _text=shown)


def _parameters(referee: Callable[..., Any]) -> list[str]:
    """Those that must be given."""
    parameters = inspect.signature(referee).parameters.values()
    return [it.name for it in parameters if it.default is it.empty and it.kind < it.VAR_POSITIONAL]


def _guess(referee: Callable[..., Any], names: list[str]) -> str:
    if isinstance(referee, type):
        return "move"
    for word in (*names[:1], getattr(referee, "__name__", "").lower().replace("_", "")):
        if word in ("moves", "tictactoe"):
            return "tictactoe"
        if word in ("board", "getwinner"):
            return "get-winner"
    raise TypeError('say which call this is: check(function, "tictactoe") or "get-winner"')


def _play(make: Callable[..., Any], case: dict[str, Any], is_square: bool) -> object:
    """`move` returns the winner, or whether it wins. If there is a `get_winner`, it must agree."""
    game = make(case["n"]) if is_square else make(case["m"], case["n"], case["k"])
    for row, col, player in case["moves"]:
        answer = game.move(row, col, player)
    if str(answer) in ("True", "False"):
        answer = player if answer else 0
    getter = getattr(game, "get_winner", None) or getattr(game, "getWinner", None)
    if getter is None or (winner := getter()) == answer:
        return answer
    return winner if answer is None else f"move says {answer}, get_winner {winner}"
