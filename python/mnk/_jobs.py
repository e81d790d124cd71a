"""Which worker of a cluster works on which position.

One worker solves the game itself. Each job offers the open replies of its likeliest proof, and a
worker with nothing to do borrows one as a job of its own, which makes offers in turn.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from mnk._search import Solution
from mnk._text import Cell

Line: TypeAlias = tuple[Cell, ...]
"""The moves that lead to a position. They name its job."""

# A turn takes an eighth of the nodes that its job has had, within these limits. A long one has room
# for the engine's advice, and a short one keeps the workers up to date.
_SHORTEST_TURN, _LONGEST_TURN = 2**16, 2**21
_NODES_PER_TURN = 8

# The nodes in which a job takes in what its borrowers have found.
_GLANCE = 1000


class Offer(NamedTuple):
    line: Line
    cost: float
    """The nodes that its proof is still expected to take."""
    work: int
    """Those that it has taken."""


class Turn(NamedTuple):
    line: Line
    lent: list[Offer]
    nodes: int


class Report(NamedTuple):
    line: Line
    solution: Solution
    is_done: bool
    cost: float
    share: float | None
    offers: list[Offer]


@dataclass
class _Job:
    worker: str
    lender: Line | None = None
    cost: float = 0
    nodes: int = 0
    offers: list[Offer] = field(default_factory=list)


class Jobs:
    def __init__(self) -> None:
        # A lender comes before its borrowers.
        self._jobs: dict[Line, _Job] = {}
        self._done: set[Line] = set()

    def plan(self, worker: str) -> list[Turn]:
        """A turn at the worker's newest job that has replies left, and a glance at its others."""
        if not self._jobs:
            self._jobs[()] = _Job(worker)
        if all(self._has_lent_all(line) for line in self._lines_of(worker)):
            self._borrow(worker)
        lines = self._lines_of(worker)
        chosen = ([line for line in lines if not self._has_lent_all(line)] or lines)[-1:]
        return [self._turn(line, is_glance=line not in chosen) for line in reversed(lines)]

    def take_in(self, report: Report) -> None:
        # What a borrower has no room for is left to the lender.
        if report.is_done or report.solution.halt == "memory":
            self._done.add(report.line)
            self._jobs.pop(report.line, None)
        elif job := self._jobs.get(report.line):
            job.cost, job.offers = report.cost, report.offers
            job.nodes += report.solution.nodes
        self._drop_unwanted()

    def can_use(self, line: Line, maker: Line) -> bool:
        """Whether a job should learn what another has proved, which takes time.

        It needs all that lies below it. Its lender's answers to other replies help it to begin.
        """
        job = self._jobs[line]
        return maker[: len(line)] == line or (maker == job.lender and not job.nodes)

    def drop_worker(self, worker: str) -> None:
        for line in self._lines_of(worker):
            del self._jobs[line]
        self._drop_unwanted()

    def _lines_of(self, worker: str) -> list[Line]:
        return [line for line, job in self._jobs.items() if job.worker == worker]

    def _unlent(self, line: Line) -> list[Offer]:
        return [offer for offer in self._jobs[line].offers if offer.line not in self._jobs]

    def _has_lent_all(self, line: Line) -> bool:
        return bool(self._jobs[line].offers) and not self._unlent(line)

    def _borrow(self, worker: str) -> None:
        """The nearer a reply is to the start, the surer it is to be needed."""
        free: list[tuple[Offer, Line]] = []
        for lender in self._jobs:
            offers = [offer for offer in self._unlent(lender) if offer.line not in self._done]
            # A lender keeps the reply on which it has worked most.
            offers.sort(key=lambda offer: offer.work)
            free += [(offer, lender) for offer in offers[:-1]]
        if free:
            offer, lender = min(free, key=lambda it: (len(it[0].line), -it[0].cost))
            self._jobs[offer.line] = _Job(worker, lender, offer.cost)

    def _turn(self, line: Line, is_glance: bool) -> Turn:
        borrowed = [(it, job) for it, job in self._jobs.items() if job.lender == line]
        lent = [Offer(it, job.cost, job.nodes) for it, job in borrowed]
        nodes = min(max(self._jobs[line].nodes // _NODES_PER_TURN, _SHORTEST_TURN), _LONGEST_TURN)
        return Turn(line, lent, _GLANCE if is_glance else nodes)

    def _drop_unwanted(self) -> None:
        """Drops each job whose lender is gone, or has turned to another move."""
        for line, job in list(self._jobs.items()):
            if job.lender is not None:
                lender = self._jobs.get(job.lender)
                if not (lender and any(it.line == line[: len(it.line)] for it in lender.offers)):
                    del self._jobs[line]
