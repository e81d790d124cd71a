import _thread
import signal
import threading

import numpy as np
import pytest

import mnk


def test_files_are_written_read_and_judged(tmp_path):
    games = [mnk.Game("renju", moves="h8 i9"), mnk.Game(moves="a3 a2 b3 b2 c3")]
    for name in ("g.json", "g.sgf", "g.csv"):
        mnk.write_file(games, tmp_path / name)
        assert [record.replay() for record in mnk.read_file(tmp_path / name)] == games
    with pytest.warns(UserWarning, match="the rule"):
        assert mnk.write(games[0], "moves") == "h8 i9\n"

    path = tmp_path / "cut.jsonl"
    path.write_text('{"moves": [[0,0]], "result": "B+R"}\n{"moves": [[0,\n')
    good, bad = mnk.judge_file(path)
    assert (good.to_move, good.stated.text, good.source) == (2, "B+R", f"{path}:1")
    assert (bad.status, bad.error.code) == ("invalid", "syntax")
    with pytest.raises(mnk.errors.FormatError, match="cut.jsonl:2"):
        mnk.read_file(path)


def test_a_failed_write_leaves_the_file(tmp_path):
    path = tmp_path / "g.psq"
    path.write_text("old")
    with pytest.raises(mnk.MnkError, match="starting position"):
        mnk.write_file(mnk.Game(board="X........"), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_judge_reports_and_does_not_raise():
    assert mnk.judge(moves=[(0, 0), (0, 0)]).error.ply == 2
    assert mnk.judge(board="XX.......", strict=True).error.code == "unreachable"
    assert mnk.judge(board="XX.......", to_move=1, moves="c3").winner == 1


def test_one_record_or_many():
    assert mnk.judge("XXX/OO./...").winner == mnk.judge(["XXX", "OO.", "..."]).winner == 1
    two = "a1 b1\na1 a1\n"
    assert [verdict.status for verdict in mnk.judge_all(two)] == ["pending", "invalid"]
    assert str(mnk.judge(two).error) == "expected one record, but found 2"
    assert mnk.judge("").error.code == "syntax"
    assert "--game" in mnk.judge(board=[0] * 36).error.hint
    for cells in (range(0, 18, 2), range(-9, 0), range(0), (0, 9)):
        with pytest.raises(ValueError, match="cells cannot be"):
            mnk.read("a1", cells=cells)


def test_a_wrong_call_says_what_is_wrong(tmp_path):
    for call, message in [
        (lambda: mnk.judge(None), "got None"),
        (lambda: mnk.judge("a1", rules="renju"), "no option 'rules'"),
        (lambda: mnk.write("a1 b2"), "a Game or a Record, not str"),
        (lambda: mnk.read(tmp_path), "take paths"),
        (lambda: mnk.read("a1", marks="1,3,2"), "marks cannot be"),
        (lambda: mnk.write_file(mnk.Game(), tmp_path / "no/g.sgf"), "g.sgf"),
    ]:
        with pytest.raises((TypeError, ValueError, FileNotFoundError), match=message):
            call()
    assert mnk.judge([1, 1, 1, 3, 3, 2, 2, 2, 2], marks=(1, 3, 2)).winner == 1


def test_a_str_is_not_decoded_again():
    text = "(;CA[ISO-8859-1];B[hh])\n" * 6000 + "(;PB[Müller])"
    assert mnk.read(text)[-1].tag("black") == "Müller"


def test_limits():
    solution = mnk.solve(mnk.Game((9, 9, 5)), nodes=500)
    assert (solution.status, solution.halt, solution.cannot_win) == ("unknown", "nodes", (2,))
    for limits in ({"time": -1}, {"time": float("nan")}, {"nodes": -1}, {"threads": -1}):
        with pytest.raises(ValueError, match="cannot be"):
            mnk.solve(mnk.Game(), **limits)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mnk.solve(mnk.Game((13, 13, 6)), time=60, memory=16),
        lambda: mnk.Engine().best(mnk.Game((20, 20, 5), moves="a1"), time=60, memory=16),
        lambda: mnk.batch.values(np.zeros((9, 169), np.int8), (13, 13, 6), time=20, memory=16),
        lambda: mnk.BatchEnv(9, "gomoku", opponent="engine", nodes=10**7).step([0] * 9),
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    # A process that was started in the background ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, _thread.interrupt_main).start()
            call()
    finally:
        signal.signal(signal.SIGINT, before)
