"""Spreads the proof of a win over a Dask cluster. It needs `pip install 'mnk[distributed]'`."""

import contextlib
import dataclasses
import logging
import time as clock
import uuid
from concurrent.futures import CancelledError

from distributed import Client, Future, KilledWorker, wait
from distributed import TimeoutError as DaskTimeoutError

from mnk import _native, _search
from mnk._jobs import Jobs, Line, Turn
from mnk._native import Game
from mnk._search import Solution
from mnk._worker import Order, Outcome, forget, work

__all__ = ["solve"]

_log = logging.getLogger(__name__)

# A win that takes fewer nodes is not worth a message to a worker.
_QUICK_NODES = 20_000

# How long it waits for a result before it looks which workers there are.
_PATIENCE_SECONDS = 0.5


def solve(
    game: Game, client: Client | None = None, *, time: float | None = None, memory: int = 3072
) -> Solution:
    """Like `mnk.solve` with `proof=True`, on the workers of `client` or of a new local cluster.

    `time` is in seconds for the whole, and `memory` in megabytes for each worker. The logger
    `mnk.distributed` gets the share that is done, and a warning about any work that is lost or
    refused. A draw has no parts, so where one is in reach this process works alone.
    """
    started = clock.monotonic()
    deadline = None if time is None else started + time
    nodes = _QUICK_NODES if _native.Worker(game, memory).is_roomy else None
    quick = _search.solve(game, proof=True, time=time, nodes=nodes, memory=memory)
    if quick.halt != "nodes":
        return quick

    with contextlib.ExitStack() as stack:
        client = client or stack.enter_context(_local_client())
        run = _Run(game, client, memory, deadline, nodes=quick.nodes)
        stack.callback(run.close)
        solution = run.finish() or dataclasses.replace(quick, halt="time")
        return dataclasses.replace(solution, nodes=run.nodes, seconds=clock.monotonic() - started)


def _local_client() -> Client:
    """Its workers keep to `memory` by themselves."""
    return Client(threads_per_worker=1, memory_limit=0, dashboard_address=None)


@dataclasses.dataclass
class _Run:
    """One solve. What is proved stays in this process, so it outlasts the cluster's workers."""

    game: Game
    client: Client
    memory: int
    deadline: float | None
    nodes: int
    name: str = dataclasses.field(default_factory=lambda: uuid.uuid4().hex)
    jobs: Jobs = dataclasses.field(default_factory=Jobs)
    files: dict[str, tuple[Line, bytes]] = dataclasses.field(default_factory=dict)
    # By the worker's address: the names of the files that it has, and the task that it runs.
    known: dict[str, set[str]] = dataclasses.field(default_factory=dict)
    running: dict[str, "Future[Outcome]"] = dataclasses.field(default_factory=dict)

    def finish(self) -> Solution | None:
        """Keeps every worker busy until one has the solution. `None` at the deadline."""
        had_workers = True
        while self.deadline is None or clock.monotonic() < self.deadline:
            workers = self._workers()
            if had_workers and not workers:
                _log.warning("the cluster has no workers; waiting for one")
            had_workers = bool(workers)
            for address in self.known.keys() - workers.keys():
                self._lose(address, "its worker is gone, or is paused for lack of memory")
            for address in sorted(workers.keys() - self.running.keys()):
                if turns := self.jobs.plan(address):
                    self._submit(address, workers[address], turns)
            self._wait()
            for address in [it for it, future in self.running.items() if future.done()]:
                if solution := self._collect(address):
                    return solution
        return None

    def close(self) -> None:
        if self.running:
            self.client.cancel(list(self.running.values()))
        self.client.run(forget, self.name, on_error="ignore")

    def _workers(self) -> dict[str, int]:
        """The threads of each worker that takes tasks. One that Dask has paused does not."""
        workers: dict[str, int] = self.client.run_on_scheduler(
            lambda dask_scheduler: {it.address: it.nthreads for it in dask_scheduler.running}
        )
        return workers

    def _submit(self, address: str, threads: int, turns: list[Turn]) -> None:
        known = self.known.setdefault(address, set())
        news = {
            name: file
            for name, (maker, file) in self.files.items()
            if name not in known and any(self.jobs.can_use(turn.line, maker) for turn in turns)
        }
        time = None if self.deadline is None else self.deadline - clock.monotonic()
        order = Order(self.name, self.game, self.memory, threads, time, news, turns)
        self.running[address] = self.client.submit(work, order, workers=[address], pure=False)

    def _wait(self) -> None:
        if not self.running:
            clock.sleep(_PATIENCE_SECONDS)
            return
        with contextlib.suppress(DaskTimeoutError, CancelledError):
            wait(list(self.running.values()), _PATIENCE_SECONDS, return_when="FIRST_COMPLETED")

    def _collect(self, address: str) -> Solution | None:
        """Takes in the result of a worker's task. It gives the solution if that is the end."""
        try:
            outcome = self.running[address].result(_PATIENCE_SECONDS)
        except DaskTimeoutError:
            return None
        except (KilledWorker, CancelledError) as error:
            self._lose(address, error)
            return None
        del self.running[address]
        self.known[address] = outcome.known
        self.files |= outcome.files
        for name, cause in outcome.refusals.items():
            _log.warning("a part is refused: %s", cause)
            self.files.pop(name, None)
        for report in outcome.reports:
            self.nodes += report.solution.nodes
            self.jobs.take_in(report)
            if not report.line and (report.is_done or report.solution.halt):
                return report.solution
            if report.share and not report.line:
                _log.info("%s nodes, about %d%% done", f"{self.nodes:,}", 100 * report.share)
        return None

    def _lose(self, address: str, cause: object) -> None:
        _log.warning("a task is put off: %s", cause)
        if future := self.running.pop(address, None):
            future.cancel()
        del self.known[address]
        self.jobs.drop_worker(address)
