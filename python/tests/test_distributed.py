import logging

import pytest
from distributed import Client

import mnk
import mnk.distributed


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    monkeypatch.setattr(mnk.distributed, "_JOIN_NODES", 10_000)


class Saboteur(logging.Handler):
    """Restarts a worker when the first task is done, and so while others run."""

    def __init__(self, client):
        super().__init__()
        self.client, self.lines = client, []

    def emit(self, record):
        self.lines.append(record.getMessage())
        if sum("tasks done" in line for line in self.lines) == 1 and "tasks" in self.lines[-1]:
            self.client.restart_workers([next(iter(self.client.nthreads()))])


def test_one_proof_comes_from_a_cluster_that_loses_a_worker(caplog):
    game, log = mnk.Game("gomoku", moves="g7 a1"), logging.getLogger("mnk.distributed")
    caplog.set_level(logging.INFO, log.name)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        log.addHandler(saboteur := Saboteur(client))
        solution = mnk.distributed.solve(game, client)
        log.removeHandler(saboteur)
        assert mnk.distributed.solve(mnk.Game(), client).status == "draw"
        assert mnk.distributed.solve(mnk.Game("gomoku"), client, time=0.1).halt == "time"
    claim = mnk.verify(solution.proof)
    assert (solution.winner, claim.winner, claim.game.board) == (1, 1, game.board)
    assert "% done" in saboteur.lines[0] and any("tasks done" in it for it in saboteur.lines)
