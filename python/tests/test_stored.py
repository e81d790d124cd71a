"""Pickles of each kind that a release wrote. The file is never edited."""

import pickle
from pathlib import Path

import pytest

import mnk


@pytest.fixture
def stored():
    return pickle.loads((Path(__file__).parent / "stored/objects-1.pickle").read_bytes())


def test_games_open_whole(stored):
    live = stored["live"]
    assert (live.opening, live.step, live.holder(1)) == ("swap2", "play", 2)
    assert live.game.history == [(7, 7), (6, 7), (6, 8)]
    assert stored["action"] == mnk.Action("declare", count=3)
    assert stored["passed"].turns == [(1, 1), "pass", (2, 0)]


def test_results_open_whole(stored):
    review = stored["review"]
    assert (review.passes[0].mistake, review.moves[3].allows.kind) == ("misses-win", "win-at-once")
    assert review.puzzles()[0].tag("MNKK") == "fours"
    assert stored["verdict"].breach.ply == 3
    assert (stored["rating"].level, stored["rating"].judged_moves) == (2, 8)
    assert stored["exploration"].wins == (1, 1)
    assert stored["collection"].explore("h8") == stored["exploration"]


def test_environments_go_on(stored):
    assert stored["batch"].game(0).history == [(1, 1), (2, 1)]
    assert stored["batch"].step([0, 0]).observation.sum() == 8
    assert stored["single"].step(3)[0].sum() == 4
    vector = stored["vector"]
    assert vector.step(vector.sample_actions())[0]["observation"].sum() == 8
    stored["aec"].step(0)
    assert stored["aec"].game.history == [(1, 1), (0, 0)]
