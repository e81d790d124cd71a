"""The solver, the proof checker and the engine."""

import json
import operator
import secrets
import threading
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from mnk import _native
from mnk._native import Game, LiveGame
from mnk._text import Action, Cell, cell

Status: TypeAlias = Literal["win", "draw", "unknown"]


@dataclass(frozen=True)
class MoveValue:
    """The value of the position after a move."""

    status: Status
    winner: int | None
    plies: int | None


@dataclass(frozen=True)
class Solution:
    """Who wins with perfect play. The fields are the keys of `mnk solve --format json`."""

    status: Status
    winner: int | None
    cannot_win: tuple[int, ...]
    best: Cell | None
    line: tuple[Cell, ...]
    plies: int | None
    moves: dict[Cell, MoveValue] | None
    halt: str | None
    nodes: int
    seconds: float
    proof: bytes | None = field(repr=False)
    found: bool | None = None
    plies_at_least: int | None = None
    plies_at_most: int | None = None
    book: bool = False


def solve(
    game: Game,
    *,
    all: bool = False,
    shortest: bool = False,
    proof: bool = False,
    by: Literal["fours", "threats"] | None = None,
    within: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int = 256,
    threads: int = 1,
    book: bool = True,
) -> Solution:
    """The exact value of a position, and a move that keeps it. At a limit it is "unknown".

    `all` values every move, `shortest` finds the length of best play, and `proof` adds one for
    `verify`. `time` is in seconds and `memory` in megabytes; `threads=0` uses all cores.
    With `book=False`, Connect Four's first moves are searched and not looked up.

    `by` and `within` look only for a win of the player to move: by such moves, or in at most so
    many moves of both players. `found` then tells whether one was found.
    """
    if within is not None and within < 0:
        raise ValueError(f"within must not be negative, but is {within}")
    options = (all, shortest, proof, by, within)
    return _solution(*_native.solve(game, options, (time, nodes, memory, threads, book)))


def _solution(text: str, certificate: bytes | None) -> Solution:
    found = json.loads(text)
    moves = {
        cell(entry["move"]): MoveValue(entry["status"], entry["winner"], entry.get("plies"))
        for entry in found.get("moves", ())
    }
    return Solution(
        status=found["status"],
        winner=found["winner"],
        cannot_win=tuple(found["cannot_win"]),
        best=found["best"] and cell(found["best"]),
        line=tuple(map(cell, found["line"])),
        plies=found.get("plies"),
        moves=moves if "moves" in found else None,
        halt=found.get("halt"),
        nodes=found["nodes"],
        seconds=found["seconds"],
        proof=certificate,
        found=found.get("found"),
        plies_at_least=found.get("plies_at_least"),
        plies_at_most=found.get("plies_at_most"),
        book=found.get("book", False),
    )


@dataclass(frozen=True)
class Claim:
    """What a valid proof shows: `winner` can force a win in `game`, or with None, nobody can."""

    game: Game
    winner: int | None
    steps: int


def verify(proof: bytes) -> Claim:
    """Checks a proof. One that does not hold raises `BadProofError`, with the place."""
    return Claim(*_native.verify(proof))


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """One of the best moves. `score` is for the player who makes it."""

    move: Cell
    line: tuple[Cell, ...]
    status: Status
    winner: int | None
    plies: int | None
    score: int | None


@dataclass(frozen=True)
class Choice:
    """A move, and why. The fields are the keys of `mnk best --format json`."""

    best: Cell
    line: tuple[Cell, ...]
    status: Status
    winner: int | None
    plies: int | None
    score: int | None
    depth: int
    nodes: int
    seconds: float
    candidates: tuple[Candidate, ...] = ()
    book: bool = False


class Engine:
    """An opponent, from level 1, which a child can beat, to 10, which is full strength.

    It keeps what it learns for the next move. The same seed and node limits repeat a game, and
    `seed="random"` takes a new one.
    """

    def __init__(self, *, level: int = 10, seed: int | Literal["random"] = 0) -> None:
        if seed == "random":
            seed = secrets.randbits(64)
        self._level, self._seed = level, seed
        self._engine = _native.Engine(level, operator.index(seed) % 2**64)
        self._lock = threading.Lock()

    def best(
        self,
        game: Game,
        *,
        time: float | None = None,
        nodes: int | None = None,
        memory: int = 256,
        threads: int = 1,
        book: bool = True,
        top: int = 0,
    ) -> Choice:
        """Chooses a move, within the limits of `solve`. Without any, it takes up to a second.

        `top` lists so many of the best moves as `candidates`, up to 100. They share the limits.
        """
        if top < 0:
            raise ValueError(f"top must not be negative, but is {top}")
        with self._lock:
            found = json.loads(self._engine.best(game, (time, nodes, memory, threads, book), top))
        candidates = tuple(
            Candidate(**it | {"move": cell(it["move"]), "line": tuple(map(cell, it["line"]))})
            for it in found.get("candidates", ())
        )
        found |= {"best": cell(found["best"]), "line": tuple(map(cell, found["line"]))}
        found |= {"candidates": candidates, "book": found.get("book", False)}
        return Choice(**{name: found[name] for name in Choice.__dataclass_fields__})

    def act(
        self,
        live: LiveGame,
        *,
        time: float | None = None,
        nodes: int | None = None,
        memory: int = 256,
        threads: int = 1,
        book: bool = True,
    ) -> Action:
        """Chooses the next action of a live game, in the opening or after it. It does not do it."""
        with self._lock:
            return self._engine.act(live, (time, nodes, memory, threads, book))

    def __repr__(self) -> str:
        return f"Engine(level={self._level}, seed={self._seed})"

    def __getstate__(self) -> dict[str, int]:
        return {"mnk": 1, "level": self._level, "seed": self._seed}

    def __setstate__(self, state: dict[str, int]) -> None:
        Engine.__init__(self, level=state["level"], seed=state["seed"])
