"""The training at its smallest, and its floats against the engine's whole numbers."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from training.fitting import engine_opinions, fit, losses, opinions
from training.network import Network
from training.samples import streamed
from training.shapes import Shapes
from training.tuner import Tuner

TUNER = Tuner(Path(os.environ.get("MNK_TUNE", "target/checked/mnk-tune")))
NETWORK = Path("crates/mnk/src/judgement/network.bin")


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.txt"
    TUNER.run(NETWORK, "play", path, "--count", 180, "--nodes", 60, "--solver-nodes", 20)
    return path


def assert_agreement(model, weights, batch):
    value, policy = opinions(model, weights, batch)
    engine_value, engine_policy = engine_opinions(batch)
    errors = np.abs(value - engine_value)[batch.is_used == 1]
    assert len(errors) > 200 and errors.mean() < 0.03 and errors.max() < 0.2
    assert np.std(engine_value) > 0.1

    # Only the differences between a position's moves count.
    errors = policy - engine_policy
    errors = np.abs(errors - errors[..., :1])[batch.move_is_used == 1]
    assert errors.mean() < 0.05 and errors.max() < 0.4


def test_the_engine_computes_what_the_floats_do(games):
    with streamed(TUNER.command(NETWORK, "samples", games)) as samples:
        model = Network(samples.tables, NETWORK.read_bytes())
    weights = model.weights(model.first_parameters())
    assert set(np.unique(samples.held_out.head)) == {0, 1, 2, 3, 4}
    assert_agreement(model, weights, samples.held_out)
    assert model.file(weights) == NETWORK.read_bytes()


@pytest.mark.parametrize(("make", "flags"), [(Network, []), (Shapes, ["--of-shapes"])])
def test_the_loss_falls_and_the_engine_reads_the_result(games, tmp_path, monkeypatch, make, flags):
    monkeypatch.setattr("training.fitting.CHUNKS", 8)
    with streamed(TUNER.command(None, "samples", games, *flags)) as samples:
        model, batch = make(samples.tables), samples.take(64)
        weights = fit(model, samples, epochs=4, rate=0.008)
    before = losses(*opinions(model, model.weights(model.first_parameters()), batch), batch)
    after = losses(*opinions(model, weights, batch), batch)
    assert after.value < 0.9 * before.value and after.policy < 0.9 * before.policy

    path = tmp_path / "fitted"
    path.write_bytes(model.file(weights))
    network, shapes = (None, ["--shapes", path]) if flags else (path, [])
    with streamed(TUNER.command(network, "samples", games, *flags, *shapes)) as samples:
        assert_agreement(model, weights, samples.held_out)


def test_one_command_makes_both_networks_and_resumes(tmp_path):
    def train(*more):
        sizes = "--generations 1 --batches 1 --games 20 --nodes 50 --epochs 0 --pairs 1"
        proving = "--proving-generations 1 --searches 4 --game 9,9,5/exact"
        command = [sys.executable, "-m", "training", "train", tmp_path, "--tuner", TUNER.program]
        words = [*command, *sizes.split(), *proving.split(), *more]
        return subprocess.run(words, capture_output=True, text=True)

    assert "of the points in 2 games" in train().stdout
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert made["network.bin"] == made["network-00.bin"] != made["proving.bin"]

    (tmp_path / "found-01.txt").unlink()
    assert train().stdout == ""
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == made

    (tmp_path / "network-00.bin").unlink()
    (tmp_path / "games-00-000.txt").write_text("15,15,5/free 1 h8: h8:0\n")
    failure = train()
    assert failure.returncode != 0 and "games-00-000.txt:1 is nothing" in failure.stderr
    assert "Traceback" not in failure.stderr
