"""What a worker of a cluster runs. It keeps its lemmas from one task to the next."""

import time as clock
import uuid
from dataclasses import dataclass, field

from distributed import get_worker

from mnk import _native
from mnk._jobs import Offer, Report, Turn
from mnk._native import Game
from mnk._search import _solution


@dataclass
class Order:
    run: str
    game: Game
    memory: int
    threads: int
    deadline: float | None
    files: dict[str, bytes]
    """By name, the other workers' proofs that this one lacks."""
    turns: list[Turn]


@dataclass
class Outcome:
    known: set[str]
    """The names of all files that the worker has now."""
    files: dict[str, bytes] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)
    reports: list[Report] = field(default_factory=list)


# By the run and the worker's address, since workers can share a process: its search, and its files.
_kept: dict[tuple[str, str], tuple[_native.Worker, set[str]]] = {}


def work(order: Order) -> Outcome:
    key = order.run, get_worker().address
    if key not in _kept:
        _kept[key] = _native.Worker(order.game, order.memory), set()
    worker, known = _kept[key]
    outcome = Outcome(known)
    for name, file in order.files.items():
        if name not in known and (cause := worker.learn(file, _limits(order))):
            outcome.refusals[name] = cause
    for line, lent, nodes in order.turns:
        done = worker.work(line, lent, nodes, _limits(order))
        offers = [Offer(tuple(moves), cost, spent) for moves, cost, spent in done.offers]
        solution = _solution(*done.solved)
        outcome.reports.append(Report(line, solution, done.is_done, done.cost, done.share, offers))
        outcome.files |= {uuid.uuid4().hex: file for file in done.files}
    known.update(order.files, outcome.files)
    return outcome


def forget(run: str) -> None:
    for key in [key for key in _kept if key[0] == run]:
        _kept.pop(key, None)


def _limits(order: Order) -> tuple[float | None, None, int, int, bool]:
    time = None if order.deadline is None else max(0.0, order.deadline - clock.time())
    return time, None, order.memory, order.threads, False
