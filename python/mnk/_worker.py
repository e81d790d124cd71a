"""What a worker of a cluster runs. It keeps its lemmas from one task to the next."""

import time as clock
import uuid
from dataclasses import dataclass, field

from distributed import get_worker

from mnk import _native
from mnk._jobs import Line, Offer, Report, Turn
from mnk._native import Game
from mnk._search import _solution

# Dask pauses a worker that nears its limit on memory, so a search keeps to this share of it.
_SHARE_OF_LIMIT = 0.6

# The caller of a run that has been idle so long was probably killed.
_IDLE_SECONDS = 600


@dataclass
class Order:
    run: str
    game: Game
    memory: int
    threads: int
    time: float | None
    """The seconds that the whole solve has left."""
    files: dict[str, bytes]
    """By name, the other workers' proofs that this one lacks and can use."""
    turns: list[Turn]


@dataclass
class Outcome:
    known: set[str]
    """The names of all files that the worker has now."""
    files: dict[str, tuple[Line, bytes]] = field(default_factory=dict)
    """The new ones, each with the job that made it."""
    refusals: dict[str, str] = field(default_factory=dict)
    reports: list[Report] = field(default_factory=list)


@dataclass
class _Kept:
    search: _native.Worker
    known: set[str] = field(default_factory=set)
    idle_since: float | None = None


# By the run and the worker's address, since workers can share a process.
_kept: dict[tuple[str, str], _Kept] = {}


def work(order: Order) -> Outcome:
    started = clock.monotonic()
    kept = _kept_for(order)
    kept.idle_since = None
    outcome = Outcome(kept.known)
    for name, file in order.files.items():
        if name not in kept.known and (cause := kept.search.learn(file, _limits(order, started))):
            outcome.refusals[name] = cause
    for line, lent, nodes in order.turns:
        done = kept.search.work(line, lent, nodes, _limits(order, started))
        offers = [Offer(tuple(moves), cost, spent) for moves, cost, spent in done.offers]
        solution = _solution(*done.solved)
        outcome.reports.append(Report(line, solution, done.is_done, done.cost, done.share, offers))
        outcome.files |= {uuid.uuid4().hex: (line, file) for file in done.files}
    kept.known.update(order.files, outcome.files)
    kept.idle_since = clock.monotonic()
    return outcome


def forget(run: str) -> None:
    for key in list(_kept):
        if key[0] == run:
            _kept.pop(key, None)


def _kept_for(order: Order) -> _Kept:
    """The run's search on this worker. A new one frees those that have been abandoned."""
    worker = get_worker()
    key = order.run, worker.address
    if key not in _kept:
        for other, kept in list(_kept.items()):
            if kept.idle_since and clock.monotonic() - kept.idle_since > _IDLE_SECONDS:
                _kept.pop(other, None)
        memory = order.memory
        if limit := worker.memory_manager.memory_limit:
            memory = min(memory, int(_SHARE_OF_LIMIT * limit) >> 20)
        _kept[key] = _Kept(_native.Worker(order.game, memory))
    return _kept[key]


def _limits(order: Order, started: float) -> tuple[float | None, None, int, int, bool]:
    time = None if order.time is None else max(0.0, order.time - (clock.monotonic() - started))
    return time, None, order.memory, order.threads, False
