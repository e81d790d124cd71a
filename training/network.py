"""The network for five in a row, in floats. `judgement/network.rs` describes it and reads its file.

Most lines are rare, so a line's row is learned as a sum: a part of its own, and parts that it
shares with similar lines. In the same way each head is a shared head plus a part of its own.
"""

import math
from collections.abc import Hashable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from .fitting import Tree, of_moves, of_nearness, rows_of, sums_of_rows
from .samples import NEARNESS, SITUATIONS, THREATS, Batch, Tables

HEADER = b"mnk-network 2\n"
WIDTH = 32
HIDDEN = 32
HEADS = 5

# The arrays of a head, in the file's order.
HEAD = {
    "first": (4 * WIDTH, HIDDEN),
    "first_bias": (SITUATIONS, HIDDEN),
    "second": (HIDDEN, HIDDEN),
    "second_bias": (HIDDEN,),
    "value": (HIDDEN,),
    "policy": (HIDDEN, 4 * WIDTH),
    "policy_bias": (SITUATIONS, 4 * WIDTH),
    "threats": (SITUATIONS, THREATS, THREATS),
    "nearness": (SITUATIONS, 3, NEARNESS),
}

# The units of the engine's whole numbers, and the limits that keep those from overflowing.
LINE_UNIT = 32
HEAD_UNIT = 512
LARGEST_LINE_WEIGHT = 63 / LINE_UNIT
LARGEST_ACTIVITY = 63 / LINE_UNIT
LARGEST_REGION = 255 / LINE_UNIT
LARGEST_HEAD_WEIGHT = 2047 / HEAD_UNIT
LARGEST_INPUT = 8191 / HEAD_UNIT
LARGEST_POLICY_WEIGHT = 127 / 64

# What the board's activity is multiplied by on its way into a head.
POOLING = LINE_UNIT / HEAD_UNIT

# An own part has less to learn from than a shared one, so it counts less and learns more slowly.
OWN_SHARE = 0.3

FIRST_THRESHOLD = 1.5

# Without this, the compiler would work out an array again for each use.
once = jax.lax.optimization_barrier


class Network:
    """Learns a network from nothing, or a correction of the one in the file `base`."""

    def __init__(self, tables: Tables, base: bytes | None = None) -> None:
        self._exchanged = tables.exchanged
        numbers: dict[Hashable, int] = {}
        self._parts = np.array(
            [[numbers.setdefault(it, len(numbers)) for it in parts(key)] for key in tables.keys]
        )
        self._part_count = len(numbers)
        # A cell that sees no stone is not active, so the board's size does not count.
        self._highest = np.where(tables.has_stone, LARGEST_LINE_WEIGHT, 0)[:, None]
        self._base = None if base is None else read(base)

    def first_parameters(self) -> Tree:
        random = np.random.default_rng(0)

        def noise(size: float, shape: tuple[int, ...]) -> Array:
            return jnp.array(random.normal(0, 0 if self._base else size, shape))

        sizes = {"first": 0.09, "second": 0.25, "value": 0.1, "policy": 0.02, "policy_bias": 0.02}
        return {
            "own_lines": noise(0, (len(self._parts), WIDTH)),
            "line_parts": noise(0.035, (self._part_count, WIDTH)),
            "thresholds": jnp.full(WIDTH, 0.0 if self._base else FIRST_THRESHOLD),
            "own_heads": {name: noise(0, (HEADS, *shape)) for name, shape in HEAD.items()},
            "head": {name: noise(sizes.get(name, 0), shape) for name, shape in HEAD.items()},
        }

    def weights(self, parameters: Tree) -> Tree:
        shared = rows_of(parameters["line_parts"], self._parts).sum(1)
        sums = {"lines": shared + OWN_SHARE * parameters["own_lines"]}
        sums["thresholds"] = parameters["thresholds"]
        for name in HEAD:
            sums[name] = parameters["head"][name] + OWN_SHARE * parameters["own_heads"][name]
        if self._base:
            sums = jax.tree.map(jnp.add, sums, self._base)

        weights = {name: within(sums[name], LARGEST_HEAD_WEIGHT) for name in HEAD}
        weights["thresholds"] = rounded(jnp.clip(sums["thresholds"], 0, LARGEST_REGION), LINE_UNIT)
        lines = rounded(jnp.clip(sums["lines"], -LARGEST_LINE_WEIGHT, self._highest), LINE_UNIT)
        weights["table"] = jnp.concatenate([lines, lines[self._exchanged]], axis=1)
        return weights

    def judge(self, weights: Tree, sums: Array, batch: Batch) -> tuple[Array, Array]:
        cells = rectified(once(sums), LARGEST_ACTIVITY)
        regions = added(added(cells, batch.blocks), batch.regions)
        thresholds = jnp.tile(weights["thresholds"], 2)
        regions = rectified(
            regions - thresholds, LARGEST_REGION - jax.lax.stop_gradient(thresholds)
        )
        totals = [
            batch.cell_counts.astype(float) @ cells,
            batch.region_counts.astype(float) @ regions,
        ]

        heads = jax.nn.one_hot(batch.head, HEADS)
        case = batch.head.astype(int) * SITUATIONS + batch.situation
        cases = jax.nn.one_hot(case, HEADS * SITUATIONS)

        def layer(inputs: Array, name: str) -> Array:
            by_head = jnp.einsum("cph,cpi->cphi", heads, inputs)
            return jnp.einsum("cphi,hio->cpo", by_head, weights[name])

        def bias(name: str) -> Array:
            return cases @ weights[name].reshape(HEADS * SITUATIONS, -1)

        def movers_first(views: Array) -> Array:
            pairs = views.reshape(*batch.mover.shape, 2, 2, WIDTH)
            turned = jnp.where(batch.mover[..., None, None, None], jnp.flip(pairs, -2), pairs)
            return turned.reshape(views.shape)

        inputs = movers_first(rectified(POOLING * jnp.concatenate(totals, axis=-1)))
        first = rectified(layer(inputs, "first") + bias("first_bias"))
        second = rectified(layer(first, "second") + heads @ weights["second_bias"])
        value = (second * (heads @ weights["value"])).sum(-1)

        worth = within(layer(first, "policy") + bias("policy_bias"), LARGEST_POLICY_WEIGHT)
        of_cells, of_regions = once(jnp.split(movers_first(worth).mT, 2, axis=1))
        policy = of_moves(cells @ of_cells, batch.move_cell)
        policy += of_moves(regions @ of_regions, batch.move_region)
        threats = case[..., None] * THREATS**2 + batch.move_threats
        policy += rows_of(weights["threats"].ravel(), threats)
        policy += of_nearness(weights["nearness"], case, batch)
        return value, policy

    def file(self, weights: Tree) -> bytes:
        return write({**weights, "lines": weights["table"][:, :WIDTH]})


def parts(key: int) -> Iterator[Hashable]:
    """A line's windows from either end: the kinds of cell in each five, and each six's cells."""
    cells = [key >> shift & 3 for shift in range(0, 16, 2)]
    for line in (cells, cells[::-1]):
        yield from (("five", start, *sorted(line[start : start + 4])) for start in range(3))
        yield from (("six", start, *line[start : start + 5]) for start in range(2))


def added(rows: Array, states: Any) -> Array:
    """For each chunk, the sum of each state's four rows."""
    chunks, count, width = rows.shape
    numbers = states + count * jnp.arange(chunks)[:, None, None]
    return once(sums_of_rows(once(rows.reshape(-1, width)), numbers))


def rectified(sums: Array, largest: Array | float = LARGEST_INPUT) -> Array:
    return jnp.where(sums > 0, jnp.where(sums < largest, sums, largest), 0)


def within(numbers: Array, largest: float) -> Array:
    return jnp.clip(numbers, -largest, largest)


def rounded(numbers: Array, unit: int) -> Array:
    """Rounds as the file will. The gradient passes straight through."""
    return numbers + jax.lax.stop_gradient(jnp.round(numbers * unit) / unit - numbers)


def write(weights: Tree) -> bytes:
    lines = np.round(weights["lines"] * LINE_UNIT).astype("i1")
    thresholds = np.round(weights["thresholds"] * LINE_UNIT).astype("u1")
    heads = np.concatenate([weights[name].reshape(HEADS, -1) for name in HEAD], axis=1)
    heads = np.round(heads * HEAD_UNIT).astype("<i2")
    return b"".join([HEADER, lines.tobytes(), thresholds.tobytes(), heads.tobytes()])


def read(file: bytes) -> Tree:
    """The weights of a file that `mnk-tune` has accepted."""
    sizes = [math.prod(shape) for shape in HEAD.values()]
    start = len(file) - 2 * HEADS * sum(sizes)
    lines = np.frombuffer(file[len(HEADER) : start - WIDTH], "i1").reshape(-1, WIDTH)
    thresholds = np.frombuffer(file[start - WIDTH : start], "u1")
    heads = np.frombuffer(file[start:], "<i2").reshape(HEADS, -1)
    weights = {"lines": lines / LINE_UNIT, "thresholds": thresholds / LINE_UNIT}
    for name, numbers in zip(HEAD, np.split(heads, np.cumsum(sizes)[:-1], axis=1), strict=True):
        weights[name] = numbers.reshape(HEADS, *HEAD[name]) / HEAD_UNIT
    return weights
