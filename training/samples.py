"""Reads the samples that `mnk-tune samples` streams. `chunk.rs` there describes a chunk."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# How many kinds the engine knows of each.
SITUATIONS = 3
THREATS = 10
NEARNESS = 16


class Batch(NamedTuple):
    """Each array goes by chunk first. All but the first three go by position next."""

    cells: Any
    blocks: Any
    regions: Any
    cell_counts: Any
    region_counts: Any
    is_used: Any
    head: Any
    mover: Any
    situation: Any
    value: Any
    # The last axis of these goes by move, the best first.
    move_is_used: Any
    move_cell: Any
    move_region: Any
    move_threats: Any
    move_nearness: Any
    # Only where the chunk is held out: what the engine's own code says, in its units.
    engine_score: Any
    engine_policy: Any


@dataclass(frozen=True)
class Tables:
    """What the numbers in a state stand for."""

    # By line: its key, the line with the colours exchanged, and whether it holds a stone.
    keys: NDArray[np.int32]
    exchanged: NDArray[np.int32]
    has_stone: NDArray[np.int32]
    # By shape: its features, and whether the evaluation counts it.
    features: NDArray[np.int32]
    is_counted: NDArray[np.int32]


def chunk_type(
    positions: int, cells: int, blocks: int, regions: int, moves: int
) -> np.dtype[np.void]:
    position = [
        ("value", "f4"),
        ("engine_score", "f4"),
        ("is_used", "u1"),
        ("head", "u1"),
        ("mover", "u1"),
        ("situation", "u1"),
        ("cell_counts", "u1", cells),
        ("region_counts", "u1", regions),
        ("move_is_used", "u1", moves),
        ("move_cell", "u2", moves),
        ("move_region", "u2", moves),
        ("move_threats", "u1", moves),
        ("move_nearness", "u1", (3, moves)),
        ("engine_policy", "i2", moves),
    ]
    states = [
        ("cells", "u2", (cells, 4)),
        ("blocks", "u2", (blocks, 4)),
        ("regions", "u2", (regions, 4)),
    ]
    return np.dtype([*states, ("positions", position, positions)])


class Samples:
    """An endless stream of batches, and one that is held out."""

    def __init__(self, stream: IO[bytes]) -> None:
        line = stream.readline()
        if not line:
            raise SystemExit("mnk-tune gave no samples")
        header = json.loads(line)
        self._stream = stream
        self._chunk = chunk_type(*header["sizes"])
        self.positions: int = header["positions"]
        names = ["keys", "exchanged", "has_stone", "features", "is_counted"]
        self.tables = Tables(*(np.array(header[name], np.int32) for name in names))
        self.held_out = self.take(header["held_out"])

    def take(self, count: int) -> Batch:
        size = count * self._chunk.itemsize
        content = self._stream.read(size)
        if len(content) < size:
            raise SystemExit("mnk-tune gave no more samples")
        chunks = np.frombuffer(content, self._chunk)
        positions = chunks["positions"]
        states = [chunks[name] for name in Batch._fields[:3]]
        return Batch(*states, *(positions[name] for name in Batch._fields[3:]))


@contextmanager
def streamed(command: Sequence[str]) -> Iterator[Samples]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as process:
        assert process.stdout is not None
        try:
            yield Samples(process.stdout)
        finally:
            process.kill()
