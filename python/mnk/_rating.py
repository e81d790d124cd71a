"""Rates an agent against the engine's levels."""

import operator
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mnk._native import Game
from mnk._search import Engine, solve
from mnk._text import GameLike

# Of levels 1 to 10, as in docs/engine.md.
_GRAVITY_RATINGS = (0, 140, 266, 384, 523, 658, 814, 956, 1102, 1294)
_OTHER_RATINGS = (0, 223, 487, 668, 865, 1047, 1214, 1354, 1441, 1484)

# The limit at which those were measured.
_NODES = 20_000

# The solver's limit.
_LONGEST_SIDE = 32

# How far a rating can lie outside those of the levels.
_MARGIN = 600

# An opening is so many random stones, which lie no further from the centre than `_REACH`.
_RANDOM_STONES = 2
_REACH = 2


@dataclass(frozen=True, kw_only=True)
class Rating:
    """How well an agent plays, in Elo points above level 1."""

    rating: int
    interval: tuple[int, int]
    """The rating lies within this with a chance of 95%."""
    level: int
    """The level whose rating is nearest."""
    games: int
    best_share: float | None
    """The share of its moves that kept the position's value, where a move could have lost it."""
    judged_moves: int
    """How many such moves the solver could judge."""

    def __str__(self) -> str:
        low, high = self.interval
        text = f"{self.rating} ({low} to {high}), near level {self.level}, in {self.games} games"
        if self.best_share is None:
            return text
        return f"{text}; {self.best_share:.0%} of {self.judged_moves} judged moves were best"


def rate(
    agent: Callable[[Game], Any],
    game: GameLike = "3,3,3",
    *,
    rule: str | None = None,
    games: int = 100,
    seed: int = 0,
    progress: bool = True,
) -> Rating:
    """Plays `agent` against the levels that are nearest to its strength.

    The agent is called with a copy of the game, and returns a move or an action. Each random
    opening is played with both colours. With `progress`, a line on standard error follows the run.
    """
    if games < 2 or games % 2:
        raise ValueError(f"games must be even and at least 2, but is {games}")
    empty = Game(game, rule=rule)
    ratings = _GRAVITY_RATINGS if empty.rule == "gravity" else _OTHER_RATINGS
    trial = _Trial(agent, np.array(ratings), random.Random(seed))
    for played in range(2, games + 1, 2):
        trial.play_pair(empty)
        if progress:
            print(f"\rRating: {played} of {games} games", end="", file=sys.stderr, flush=True)
    if progress:
        print(file=sys.stderr)
    return trial.result()


@dataclass
class _Trial:
    agent: Callable[[Game], Any]
    ratings: NDArray[np.int_]
    chance: random.Random
    scores: list[tuple[int, float]] = field(default_factory=list)
    """For each game, the opponent's rating and the agent's share of the point."""
    were_best: list[bool] = field(default_factory=list)

    def result(self) -> Rating:
        low, middle, high = self.quantiles([0.025, 0.5, 0.975])
        return Rating(
            rating=middle,
            interval=(low, high),
            level=self.nearest_level(),
            games=len(self.scores),
            best_share=float(np.mean(self.were_best)) if self.were_best else None,
            judged_moves=len(self.were_best),
        )

    def quantiles(self, shares: list[float]) -> list[int]:
        """Of the rating, given the games so far. Before any game, all are equally likely."""
        possible = np.arange(self.ratings[0] - _MARGIN, self.ratings[-1] + _MARGIN)
        log_likelihood = np.zeros(len(possible))
        for opponent, score in self.scores:
            expected = 1 / (1 + 10 ** ((opponent - possible) / 400))
            log_likelihood += score * np.log(expected) + (1 - score) * np.log1p(-expected)
        cumulative = np.exp(log_likelihood - log_likelihood.max()).cumsum()
        places = np.searchsorted(cumulative / cumulative[-1], shares)
        return [int(rating) for rating in possible[places]]

    def nearest_level(self) -> int:
        (middle,) = self.quantiles([0.5])
        return 1 + int(np.abs(self.ratings - middle).argmin())

    def play_pair(self, empty: Game) -> None:
        level, opening = self.nearest_level(), self.opening(empty)
        for side in (1, 2):
            engine = Engine(level=level, seed=self.chance.getrandbits(64))
            game = opening.copy()
            while not game.is_over:
                if game.to_move == side:
                    self.play_agent(game)
                else:
                    game.play(engine.best(game, nodes=_NODES).best)
            score = float(game.winner == side) if game.winner else 0.5
            self.scores.append((int(self.ratings[level - 1]), score))

    def opening(self, empty: Game) -> Game:
        game = empty.copy()
        for _ in range(_RANDOM_STONES):
            cells = [
                (row, col)
                for row, col in game.legal_moves()
                if game.rule == "gravity"
                or max(abs(row - game.rows // 2), abs(col - game.cols // 2)) <= _REACH
            ]
            if cells:
                game.play(self.chance.choice(cells))
        return game

    def play_agent(self, game: Game) -> None:
        is_solvable = max(game.rows, game.cols) <= _LONGEST_SIDE
        solution = solve(game, all=True, nodes=_NODES) if is_solvable else None
        move = self.agent(game.copy())
        is_action = not isinstance(move, str) and np.ndim(move) == 0 and move is not None
        try:
            game.play(operator.index(move) if is_action else move)
        except (TypeError, ValueError) as error:
            error.args = (f"the agent returned {move!r} for {game!r}: {error}",)
            raise
        if solution is None or solution.moves is None or game.turns[-1] == "pass":
            return
        values = {cell: (it.status, it.winner) for cell, it in solution.moves.items()}
        if ("unknown", None) not in values.values() and len(set(values.values())) > 1:
            self.were_best.append(values[game.history[-1]] == (solution.status, solution.winner))
