"""Spreads the proof of a win over a Dask cluster. It needs `pip install 'mnk[distributed]'`."""

import dataclasses
import itertools
import logging
import time as clock

from distributed import Client, KilledWorker, as_completed

from mnk import _native
from mnk._native import Game
from mnk._search import Solution, _solution

__all__ = ["solve"]

_log = logging.getLogger(__name__)

# The first round's nodes, for each task and for joining their work. Each round doubles them.
_TASK_NODES, _JOIN_NODES = 400_000, 50_000
_TASKS_PER_THREAD = 3


def solve(
    game: Game, client: Client | None = None, *, time: float | None = None, memory: int = 3072
) -> Solution:
    """Like `mnk.solve` with `proof=True`, on the workers of `client` or of a new local cluster.

    `time` is in seconds for the whole, and `memory` in megabytes for each task. The share that is
    done goes to the logger `mnk.distributed`. A draw has no parts, so this process proves it alone.
    """
    if client is None:
        with Client(threads_per_worker=1, dashboard_address=None) as local:
            return solve(game, local, time=time, memory=memory)

    started, files, nodes = clock.monotonic(), list[bytes](), 0
    deadline = None if time is None else clock.time() + time
    for scale in (2**number for number in itertools.count()):
        count = _TASKS_PER_THREAD * max(1, sum(client.nthreads().values()))
        limits = (_left(deadline), scale * _JOIN_NODES, memory, 1)
        solved, share, kept, tasks = _native.solve_in_parts(game, files, [], count, limits)
        result = _solution(*solved)
        nodes += result.nodes
        if result.halt != "nodes":
            break
        _log.info("%s nodes, about %d%% done", f"{nodes:,}", 100 * (share or 0))
        files = kept
        # Without a finished part, no win is in sight yet.
        tasks = tasks if share else []
        budget = (deadline, scale * _TASK_NODES, memory)
        futures = [client.submit(_work, game, task, *budget, pure=False) for task in tasks]
        for done, future in enumerate(as_completed(futures), 1):
            try:
                spent, parts = future.result()
            except KilledWorker as error:
                # Dask has tried other workers. The next round finds this work missing.
                _log.warning("a task is put off: %s", error)
                continue
            nodes += spent
            files += parts
            _log.info("%s nodes, %d of %d tasks done", f"{nodes:,}", done, len(tasks))
    return dataclasses.replace(result, nodes=nodes, seconds=clock.monotonic() - started)


def _left(deadline: float | None) -> float | None:
    return None if deadline is None else max(0.0, deadline - clock.time())


def _work(
    game: Game, task: list[list[tuple[int, int]]], deadline: float | None, nodes: int, memory: int
) -> tuple[int, list[bytes]]:
    """The nodes that one task took, and its files."""
    limits = (_left(deadline), nodes, memory, 1)
    solved, _, files, _ = _native.solve_in_parts(game, [], task, 0, limits)
    return _solution(*solved).nodes, files
