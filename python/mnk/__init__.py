"""Referee, solver and opponent for k-in-a-row games, from tic-tac-toe to gomoku.

`mnk.pettingzoo` and `mnk.gymnasium` are imported on their own, since they need those packages.
"""

from mnk import batch, errors
from mnk._env import BatchEnv, Step
from mnk._native import VERSION as _VERSION
from mnk._native import Game, Record, TicTacToe, get_winner, tictactoe
from mnk._records import Verdict, dumps, judge, judge_file, loads, read, write
from mnk._search import Choice, Claim, Engine, MoveValue, Solution, solve, verify
from mnk.errors import IllegalMoveError, MnkError

__version__: str = _VERSION

__all__ = [
    "BatchEnv",
    "Choice",
    "Claim",
    "Engine",
    "Game",
    "IllegalMoveError",
    "MnkError",
    "MoveValue",
    "Record",
    "Solution",
    "Step",
    "TicTacToe",
    "Verdict",
    "batch",
    "dumps",
    "errors",
    "get_winner",
    "judge",
    "judge_file",
    "loads",
    "read",
    "solve",
    "tictactoe",
    "verify",
    "write",
]

# Pickles name a class by its module, which must therefore be one that stays.
for _class in (Choice, Claim, Engine, MoveValue, Solution, Step, Verdict):
    _class.__module__ = __name__
