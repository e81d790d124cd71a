import logging

import pytest
from distributed import Client

import mnk
import mnk.distributed
from mnk import _jobs
from mnk._jobs import Jobs, Offer, Report


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(mnk.distributed, "_QUICK_NODES", 1000)
    monkeypatch.setattr(_jobs, "_SHORTEST_TURN", 4000)


class Saboteur(logging.Handler):
    """Restarts the worker that has the game itself, at the third word of progress."""

    def __init__(self, client):
        super().__init__()
        self.client, self.lines = client, []

    def emit(self, record):
        self.lines.append(record.getMessage())
        if len(self.lines) == 3:
            self.client.restart_workers([min(self.client.nthreads())])


def test_one_proof_comes_from_a_cluster_that_loses_a_worker(caplog):
    game, log = mnk.Game("gomoku", moves="g7 a1"), logging.getLogger("mnk.distributed")
    caplog.set_level(logging.INFO, log.name)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        log.addHandler(saboteur := Saboteur(client))
        solution = mnk.distributed.solve(game, client)
        log.removeHandler(saboteur)
        assert mnk.distributed.solve(mnk.Game(), client).status == "draw"
        assert mnk.distributed.solve(mnk.Game("gomoku"), client, time=0.5).halt == "time"
        with pytest.raises(ValueError, match="gravity"):
            mnk.distributed.solve(mnk.Game("connect4"), client)
    claim = mnk.verify(solution.proof)
    assert (solution.winner, claim.winner, claim.game.board) == (1, 1, game.board)
    assert "% done" in saboteur.lines[0] and any("put off" in it for it in saboteur.lines)


A, B, C, D = [((row, 0), (row, 1)) for row in range(4)]


def report(jobs, line, offers=(), is_done=False):
    solution = mnk.solve(mnk.Game(), nodes=0)
    jobs.take_in(Report(line, solution, is_done, 7.0, None, [Offer(*it) for it in offers]))


def plan(jobs, worker):
    """For each turn: its job, the replies that are lent, and whether it is more than a glance."""
    return [(it.line, [lent.line for lent in it.lent], it.nodes > 1000) for it in jobs.plan(worker)]


def test_a_borrower_takes_the_costliest_reply_that_the_lender_does_not_keep():
    jobs = Jobs()
    assert (plan(jobs, "first"), plan(jobs, "second")) == ([((), [], True)], [])
    report(jobs, (), [(A, 90, 50), (B, 10, 0), (C, 20, 0), (A + D, 30, 0)])
    assert (plan(jobs, "second"), plan(jobs, "first")) == ([(C, [], True)], [((), [C], True)])
    assert [jobs.can_use(C, maker) for maker in [(), C + D, B]] == [True, True, False]
    report(jobs, C, is_done=True)
    assert (plan(jobs, "second"), plan(jobs, "first")) == ([(B, [], True)], [((), [B], True)])

    # With nothing left of its own, the lender helps its borrower.
    report(jobs, (), [(B, 10, 0)])
    report(jobs, B, [(B + C, 5, 9), (B + D, 5, 0)])
    assert plan(jobs, "first") == [(B + D, [], True), ((), [B], False)]

    # Another move makes both jobs needless.
    report(jobs, (), [(D, 10, 0)])
    assert (plan(jobs, "first"), plan(jobs, "second")) == ([((), [], True)], [])
    jobs.drop_worker("first")
    assert plan(jobs, "second") == [((), [], True)]
