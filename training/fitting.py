"""Gradient descent, for any model that has a value and a policy."""

from typing import Any, NamedTuple, Protocol

import jax
import jax.numpy as jnp
import optax
from jax import Array
from jax.scipy.special import xlogy

from .samples import NEARNESS, Batch, Samples

# Named arrays, which may be nested.
Tree = dict[str, Any]

# The chunks of one step. A processor takes so few at once that the work stays in its cache.
CHUNKS = 128
CHUNKS_AT_ONCE = 2 if jax.default_backend() == "cpu" else CHUNKS

POLICY_SHARE = 0.2
WARM_UP_STEPS = 50
WEIGHT_DECAY = 0.02

# The engine's score for one unit of log-odds.
SCORE_UNIT = 200


class Model(Protocol):
    def first_parameters(self) -> Tree:
        """What is learned, as it starts."""

    def weights(self, parameters: Tree) -> Tree:
        """The weights that follow. A cell's state is four rows of their `table`."""

    def judge(self, weights: Tree, sums: Array, batch: Batch) -> tuple[Array, Array]:
        """From the `sums` of those rows: the log-odds of a win, and of each move being best."""

    def file(self, weights: Tree) -> bytes:
        """The file that the engine reads."""


class Losses(NamedTuple):
    """Means over the positions, in nats."""

    value: Array
    policy: Array

    def __str__(self) -> str:
        return f"value {self.value:.5f}, policy {self.policy:.4f}"


def rows_of(table: Array, numbers: Any) -> Array:
    return table.at[numbers.astype(int)].get(mode="promise_in_bounds")


def of_moves(by_state: Array, move_states: Any) -> Array:
    """Each move's entry in an array that goes by chunk, state and position."""
    chunks, states, positions = by_state.shape
    state = jnp.arange(chunks)[:, None, None] * states + move_states
    return rows_of(by_state.ravel(), state * positions + jnp.arange(positions)[:, None])


def of_nearness(weights: Array, case: Any, batch: Batch) -> Array:
    """What each move's nearness adds to the policy. The weights go by case, kind and degree."""
    first = case[..., None] * 3 * NEARNESS
    places = (first + kind * NEARNESS + batch.move_nearness[:, :, kind] for kind in range(3))
    last, before, company = (rows_of(weights.ravel(), place) for place in places)
    return last + before + company


def sums_of_rows(table: Array, states: Any) -> Array:
    a, b, c, d = (rows_of(table, states[..., part]) for part in range(4))
    return a + b + c + d


def opinions(model: Model, weights: Tree, batch: Batch) -> tuple[Array, Array]:
    sums = sums_of_rows(weights["table"], batch.cells)
    value, policy = jax.jit(model.judge)(weights, sums, batch)
    return value, policy


def engine_opinions(batch: Batch) -> tuple[Array, Array]:
    """Those of the weights that `mnk-tune` was given, on chunks that are held out."""
    return batch.engine_score / SCORE_UNIT, batch.engine_policy / SCORE_UNIT


def losses(value: Array, policy: Array, batch: Batch) -> Losses:
    target = batch.value
    least = -xlogy(target, target) - xlogy(1 - target, 1 - target)
    of_value = optax.sigmoid_binary_cross_entropy(value, target) - least
    policy = jnp.where(batch.move_is_used, policy, -30)
    of_policy = jax.nn.logsumexp(policy, axis=-1) - policy[..., 0]
    return Losses(
        (of_value * batch.is_used).mean(),
        (of_policy * batch.move_is_used[..., 0]).mean(),
    )


def gradient(model: Model, weights: Tree, batch: Batch) -> Tree:
    def loss(others: Tree, sums: Array, part: Batch) -> Array:
        value, policy = losses(*model.judge(others, sums, part), part)
        return (value + POLICY_SHARE * policy) * CHUNKS_AT_ONCE / CHUNKS

    others = {name: array for name, array in weights.items() if name != "table"}

    def add_part(total: Tree, part: Batch) -> tuple[Tree, None]:
        sums = sums_of_rows(weights["table"], part.cells)
        of_others, of_sums = jax.grad(loss, (0, 1))(others, sums, part)
        # The table's gradient is added in place. A whole table for each part would triple the time.
        rows = jax.lax.optimization_barrier(of_sums.reshape(-1, 1, of_sums.shape[-1]))[:, 0]
        table = total["table"]
        for numbers in part.cells.reshape(-1, 4).astype(int).T:
            table = table.at[numbers].add(rows, mode="promise_in_bounds")
        return {"table": table} | {name: total[name] + of_others[name] for name in others}, None

    parts = jax.tree.map(lambda it: it.reshape(-1, CHUNKS_AT_ONCE, *it.shape[1:]), batch)
    total: Tree = jax.lax.scan(add_part, jax.tree.map(jnp.zeros_like, weights), parts)[0]
    return total


def fit(model: Model, samples: Samples, epochs: float, rate: float) -> Tree:
    """The model's weights after so many passes over the samples."""
    per_step = CHUNKS * samples.held_out.is_used.sum(axis=1).mean()
    steps = round(epochs * samples.positions / per_step)
    warm_up = min(WARM_UP_STEPS, steps // 4)
    rising = optax.linear_schedule(0, rate, warm_up)
    falling = optax.linear_schedule(rate, 0, steps - warm_up)
    schedule = optax.join_schedules([rising, falling], [warm_up])
    adam = optax.adamw(schedule, b2=0.99, weight_decay=WEIGHT_DECAY)
    optimiser = optax.chain(optax.clip_by_global_norm(1), adam)

    def step(parameters: Tree, state: Any, batch: Batch) -> tuple[Tree, Any]:
        weights, to_parameters = jax.vjp(model.weights, parameters)
        (slopes,) = to_parameters(gradient(model, weights, batch))
        updates, state = optimiser.update(slopes, state, parameters)
        return optax.apply_updates(parameters, updates), state

    parameters = model.first_parameters()
    state = optimiser.init(parameters)
    compiled = jax.jit(step)
    for _ in range(steps):
        parameters, state = compiled(parameters, state, samples.take(CHUNKS))
    return model.weights(parameters)
