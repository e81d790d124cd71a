"""Reading, judging and writing records."""

import json
import os
import shutil
import uuid
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mnk import _native
from mnk._native import Game, Record
from mnk._text import BoardLike, Cell, GameLike, MovesLike, as_text, cell
from mnk.errors import FormatError, MnkError, _from_fields


@dataclass(frozen=True)
class Verdict:
    """Who has won. The fields are the keys of `mnk judge --format json`."""

    status: Literal["win", "draw", "pending", "invalid"]
    winner: int | None
    game: str | None
    rule: str | None
    reason: str | None = None
    line: tuple[Cell, ...] = ()
    to_move: int | None = None
    dead: bool = False
    reachable: bool | None = None
    why_unreachable: str | None = None
    stated: str | None = None
    """The result as the file writes it."""
    contradiction: bool = False
    error: MnkError | None = None
    source: str | None = None


def _verdict(text: str, source: str | None = None) -> Verdict:
    fields = json.loads(text)
    fields["line"] = tuple(map(cell, fields.get("line") or ()))
    fields["stated"] = fields.get("stated", {}).get("text")
    fields["error"] = _from_fields(fields["error"]) if "error" in fields else None
    known = {name: fields[name] for name in Verdict.__dataclass_fields__ if name in fields}
    return Verdict(**known, source=source)


def judge(
    record: Game | Record | None = None,
    /,
    *,
    board: BoardLike | None = None,
    moves: MovesLike | None = None,
    to_move: int | None = None,
    game: GameLike | None = None,
    rule: str | None = None,
    strict: bool = False,
) -> Verdict:
    """Judges a game or a record; or a board, moves, or moves played from a board.

    A bad board or move gives the status "invalid" and an `error`, and raises nothing. So does a
    board that no game leads to, if `strict` is set.
    """
    if record is None:
        texts = [None if part is None else as_text(part) for part in (board, moves)]
        options = (game, rule, None, None, None, "")
        return _verdict(_native.judge_parts(texts[0], texts[1], to_move, strict, options))
    parts = (board, moves, to_move, game, rule)
    if not isinstance(record, Game | Record) or any(part is not None for part in parts):
        raise TypeError("judge takes a Game or a Record alone, or else board= and moves=")
    return _verdict((Record(record) if isinstance(record, Game) else record)._judge(strict))


def _span(cells: range | None) -> tuple[int, int] | None:
    return None if cells is None else (cells.start, cells.stop)


def loads(
    text: str | bytes,
    *,
    game: GameLike | None = None,
    rule: str | None = None,
    format: str | None = None,
    marks: tuple[str, str, str] | None = None,
    cells: range | None = None,
) -> list[Record]:
    """The records of a text in any format. One that cannot be read raises an error.

    `game` and `rule` fill in what a record does not state. `format`, `marks` (player 1, player 2,
    empty) and `cells` (columns from 0) settle what could be read in two ways.
    """
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _native.read(data, "text", (game, rule, format, marks, _span(cells), ""))


def read(
    path: str | os.PathLike[str],
    *,
    game: GameLike | None = None,
    rule: str | None = None,
    format: str | None = None,
    marks: tuple[str, str, str] | None = None,
    cells: range | None = None,
) -> list[Record]:
    """Like `loads`, for a file."""
    options = (game, rule, format, marks, _span(cells), Path(path).name)
    return _native.read(Path(path).read_bytes(), os.fspath(path), options)


def judge_file(
    path: str | os.PathLike[str],
    *,
    game: GameLike | None = None,
    rule: str | None = None,
    format: str | None = None,
    marks: tuple[str, str, str] | None = None,
    cells: range | None = None,
    strict: bool = False,
) -> list[Verdict]:
    """A verdict for each record of a file, the unreadable ones included."""
    options = (game, rule, format, marks, _span(cells), Path(path).name)
    results = _native.judge_all(Path(path).read_bytes(), strict, options)
    return [
        _verdict(text, os.fspath(path) + (f":{line}" if line else "")) for line, text in results
    ]


def dumps(records: Game | Record | Iterable[Game | Record], format: str = "json") -> str:
    """Records as "json", "sgf", "psq", "csv" or "moves". What that cannot hold gets a warning."""
    several = [records] if isinstance(records, Game | Record) else records
    written = [(Record(one) if isinstance(one, Game) else one)._write(format) for one in several]
    if dropped := sorted({what for _, losses in written for what in losses}):
        warnings.warn(f"{format} dropped " + "; ".join(dropped), stacklevel=2)
    return _native.header(format) + "".join(text for text, _ in written)


def write(
    records: Game | Record | Iterable[Game | Record],
    path: str | os.PathLike[str],
    format: str | None = None,
) -> None:
    """Writes a file, whole or not at all, in `format` or the one that its name suggests."""
    format = format or _native.format_of(path)
    if format is None:
        raise FormatError(f"the name {os.fspath(path)!r} suggests no format; give one")
    data, target = dumps(records, format).encode(), Path(path).resolve()
    draft = target.with_name(f".mnk-{uuid.uuid4().hex}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
