import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import mnk

STEPS = {"row": (0, 1), "column": (1, 0), "falling": (1, 1), "rising": (1, -1)}
EDGES = ("top", "bottom", "left", "right")


def referee(fault):
    """A plain referee with one fault, or none."""
    blind, _, edge = (fault or "").partition(" ")

    class Referee:
        def __init__(self, m, n, k):
            self.m, self.n, self.k, self.stones = m, m if fault == "square" else n, k, {}
            lines = dict(zip(EDGES, ((0, 0), (0, m - 1), (1, 0), (1, n - 1)), strict=True))
            self.axis, self.line = lines.get(edge, (0, None))

        def holds(self, row, col, name):
            if fault == "wraps":
                row, col = divmod(row * self.n + col, self.n)
            if fault == "negative index":
                col += self.n * (col < 0)
            if name == blind and (row, col)[self.axis] == self.line:
                return False
            return 0 <= col < self.n and self.stones.get((row, col)) == self.player

        def arm(self, row, col, name, sign):
            (down, right), count = STEPS[name], 0
            for i in range(sign, sign * (self.k + 1), sign):
                if self.holds(row + i * down, col + i * right, name):
                    count += 1
                elif fault != "gaps":
                    break
            return count

        def move(self, row, col, player):
            self.stones[row, col] = self.player = player
            if len(self.stones) < 2 * self.k - 1:
                return False
            arms = [[self.arm(row, col, name, sign) for sign in (1, -1)] for name in STEPS]
            runs = [1 + (max(pair) if fault == "middle" else sum(pair)) for pair in arms]
            lines = sum(run == self.k if fault == "overline" else run >= self.k for run in runs)
            is_full = len(self.stones) == self.m * self.n
            if fault == ("last cell" if is_full else "cells still empty"):
                return False
            return lines == 1 if fault == "two lines" and self.k > 1 else lines > 0

    return Referee


FAULTS = {
    "square": "not square",
    "middle": "in the middle",
    "overline": "longer than K",
    "gaps": "gap",
    "wraps": "round the edge",
    "negative index": "round the edge",
    "last cell": "board is full",
    "two lines": "two lines",
    "cells still empty": "in a row",
    **{f"{name} {edge}": "in a row" for name in STEPS for edge in EDGES},
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_caught_in_a_dozen_moves_and_explained(fault):
    found = mnk.check(referee(fault))
    assert not found and len(found.input["moves"]) <= 12
    assert FAULTS[fault] in found.message, found


@pytest.mark.parametrize("fault", ["overline", "wraps", "gaps", "two lines", "rising bottom"])
def test_and_on_one_larger_board(fault):
    found = mnk.check(referee(fault), game=(9, 11, 4))
    assert not found and len(found.input["moves"]) <= 13, found


def test_right_referees_pass_in_each_form():
    class Solution:
        def tictactoe(self, moves):
            return mnk.tictactoe(moves)

    assert mnk.check(referee(None), game=(4, 6, 3))
    assert mnk.check(Solution).cases == 16167
    assert mnk.check(lambda board: mnk.get_winner(board)).cases == 5478
    assert mnk.check(lambda cells, n: mnk.get_winner(cells, n), "get-winner", game="4,4,4")
    assert mnk.check(lambda n: mnk.TicTacToe(n), "move", game="5,5,5")
    with pytest.raises(TypeError, match="which call"):
        mnk.check(lambda what: 0)
    with pytest.raises(mnk.errors.BadGameError):
        mnk.get_winner([0] * 9, 4)


def test_an_exception_is_a_failure():
    found = mnk.check(lambda moves: ["Pending"][len(moves) // 3])
    assert (len(found.input), found.got) == (3, None) and "IndexError" in found.message


def test_the_harness_of_the_docs_finds_their_bug_through_the_installed_command(tmp_path):
    page = (Path(__file__).parents[2] / "docs/checking.md").read_text(encoding="utf-8")
    harness = re.search(r"```py\n(.*?)```", page, re.S)[1]
    command = [Path(sys.executable).with_name("mnk"), "check", "tictactoe", "-f", "json", "--"]
    for source, code, status in [
        ("from mnk import tictactoe", 0, "right"),
        ("tictactoe = lambda moves: 'Pending'", 1, "wrong"),
    ]:
        program = [sys.executable, "-c", f"{source}\n{harness}"]
        done = subprocess.run(command + program, capture_output=True, cwd=tmp_path)
        assert (done.returncode, json.loads(done.stdout)["status"]) == (code, status)
