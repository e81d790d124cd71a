"""The shapes' weights, for any K. See `shapes.rs` and `weights.rs` in `judgement/`."""

import math

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from .fitting import Tree, of_moves, of_nearness, rows_of
from .samples import NEARNESS, SITUATIONS, Batch, Tables

HEADER = "mnk-shapes 1\n"
FEATURES = 208
HIDDEN = 16

# The sections of the file. The first axis of `input`, and the second of `policy`, is the side:
# the mover's, and then the other player's.
SECTIONS = {
    "input": (2, FEATURES, HIDDEN),
    "bias": (HIDDEN,),
    "output": (HIDDEN + 1,),
    "policy": (SITUATIONS, 2, FEATURES),
    "nearness": (SITUATIONS, 3, NEARNESS),
}

# A board adds up a thousand rows of `input`, so those take smaller steps.
INPUT_PACE = 0.1


class Shapes:
    """Learns the shapes' weights from nothing."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def first_parameters(self) -> Tree:
        random = np.random.default_rng(0)
        sizes = {"input": 0.05, "output": 0.1}
        return {
            name: jnp.array(random.normal(0, sizes.get(name, 0), shape))
            for name, shape in SECTIONS.items()
        }

    def weights(self, parameters: Tree) -> Tree:
        """The table has X's shapes and then O's. Half a row is for each mover."""
        weights = parameters | {"input": INPUT_PACE * parameters["input"]}
        features, is_counted = self._tables.features, self._tables.is_counted

        def rows(side: int) -> Array:
            inputs = rows_of(weights["input"][side], features).sum(1) * is_counted[:, None]
            policy = rows_of(weights["policy"][:, side].T, features).sum(1)
            return jnp.concatenate([inputs, policy], axis=1)

        own, other = rows(0), rows(1)
        return weights | {"table": jnp.block([[own, other], [other, own]])}

    def judge(self, weights: Tree, sums: Array, batch: Batch) -> tuple[Array, Array]:
        by_mover = sums.reshape(*sums.shape[:2], 2, -1)
        movers = jax.nn.one_hot(batch.mover, 2)
        totals = jnp.einsum(
            "cps,csmh->cpmh", batch.cell_counts.astype(float), by_mover[..., :HIDDEN]
        )
        hidden = jax.nn.relu(jnp.einsum("cpmh,cpm->cph", totals, movers) + weights["bias"])
        value = hidden @ weights["output"][:HIDDEN] + weights["output"][HIDDEN]

        cases = movers[..., None] * jax.nn.one_hot(batch.situation, SITUATIONS)[..., None, :]
        policy = of_moves(
            jnp.einsum("csmt,cpmt->csp", by_mover[..., HIDDEN:], cases), batch.move_cell
        )
        policy += of_nearness(weights["nearness"], batch.situation.astype(int), batch)
        return value, policy

    def file(self, weights: Tree) -> bytes:
        text = HEADER
        for name in SECTIONS:
            numbers = [f"{number:.4f}" for number in np.ravel(weights[name])]
            rows = range(math.ceil(len(numbers) / HIDDEN))
            text += f"{name}\n"
            text += "".join(" ".join(numbers[row * HIDDEN :][:HIDDEN]) + "\n" for row in rows)
        return text.encode()
