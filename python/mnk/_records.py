"""Reading, judging and writing records."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from mnk import _native
from mnk._native import Game, LiveGame, Record, Tree
from mnk._text import BoardLike, Cell, GameLike, MovesLike, as_text, cell
from mnk.errors import FormatError, MnkError, _from_fields, _respell

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Writable: TypeAlias = Game | LiveGame | Record | Tree


class ReadOptions(TypedDict, total=False):
    """What fills in and settles the input, as the flags of the `mnk` command do."""

    game: GameLike | None
    rule: str | None
    opening: str | None
    format: str | None
    marks: Sequence[str | int] | None
    cells: range | None
    first_column: int | None
    encoding: str | None


@dataclass(frozen=True)
class Stated:
    """The result that a file states."""

    text: str
    status: Literal["win", "draw", "unknown"]
    winner: int | None


@dataclass(frozen=True)
class Breach:
    """The first stone or offer that breaks the opening rule."""

    ply: int
    message: str


@dataclass(frozen=True)
class Verdict:
    """Who has won. The fields are the keys of `mnk judge --format json`; `str` is its sentence."""

    status: Literal["win", "draw", "pending", "invalid"]
    winner: int | None
    game: str | None
    rule: str | None
    rule_source: Literal["record", "option", "default"] | None = None
    reason: str | None = None
    line: tuple[Cell, ...] = ()
    to_move: int | None = None
    dead: bool = False
    reachable: bool | None = None
    why_unreachable: str | None = None
    stated: Stated | None = None
    contradiction: bool = False
    error: MnkError | None = None
    source: str | None = None
    opening: str | None = None
    breach: Breach | None = None
    opening_name: str | None = None
    black: str | None = None
    white: str | None = None

    def __str__(self) -> str:
        # One that was made by hand, or pickled without its sentence, has only its fields.
        return str(vars(self).get("_sentence") or repr(self))


def _verdict(judged: tuple[str, str], source: str | None = None) -> Verdict:
    fields = json.loads(judged[0])
    fields["line"] = tuple(map(cell, fields.get("line") or ()))
    fields["stated"] = Stated(**fields["stated"]) if "stated" in fields else None
    fields["breach"] = Breach(**fields["breach"]) if "breach" in fields else None
    fields["error"] = _from_fields(fields["error"]) if "error" in fields else None
    known = {name: fields[name] for name in Verdict.__dataclass_fields__ if name in fields}
    verdict = Verdict(**known, source=source)
    vars(verdict)["_sentence"] = judged[1]
    return verdict


def _options(options: ReadOptions, data: object = "", file_name: str = "") -> "_native._Options":
    names = ReadOptions.__annotations__
    if strays := [name for name in options if name not in names]:
        raise TypeError(f"there is no option {strays[0]!r}, only {', '.join(names)}")
    given, cells = options.get("marks"), options.get("cells")
    marks = None if given is None else [str(mark) for mark in given]
    if marks is not None and not len(marks) == len({mark.lower() for mark in marks}) == 3:
        raise ValueError(f"marks cannot be {given!r}; give three that differ, as in ('x', 'o', '')")
    is_adjacent = isinstance(cells, range) and cells.step == 1 and 0 <= cells.start < cells.stop
    if cells is not None and not is_adjacent:
        raise ValueError(f"cells cannot be {cells!r}; give adjacent columns, such as range(0, 9)")
    span = None if cells is None else (cells.start, cells.stop)
    first_column = options.get("first_column")
    if first_column not in (None, 0, 1):
        raise ValueError(f"first_column cannot be {first_column!r}; give 0 or 1")
    # Only bytes have an encoding.
    encoding = options.get("encoding") if isinstance(data, bytes) else None
    game, rule, format = options.get("game"), options.get("rule"), options.get("format")
    opening = options.get("opening")
    return game, rule, opening, format, marks, span, first_column, encoding, file_name


def _encode(text: str | bytes) -> bytes:
    if isinstance(text, str):
        return text.encode("utf-8", "replace")
    if not isinstance(text, bytes):
        advice = "; read_file and judge_file take paths" if isinstance(text, os.PathLike) else ""
        raise TypeError(f"expected str or bytes, not {type(text).__name__}{advice}")
    return text


def _record(value: _Writable) -> Record:
    if not isinstance(value, _Writable):
        raise TypeError(
            f"expected a Game, a LiveGame, a Record or a Tree, not {type(value).__name__}"
        )
    if isinstance(value, LiveGame | Tree):
        return value.record()
    return Record(value) if isinstance(value, Game) else value


def judge(
    record: _Writable | str | bytes | None = None,
    /,
    *,
    board: BoardLike | None = None,
    moves: MovesLike | None = None,
    to_move: int | None = None,
    strict: bool = False,
    **options: "Unpack[ReadOptions]",
) -> Verdict:
    """Judges a game, a record or one record's text; or a board, moves, or moves from a board.

    A bad board or move gives the status "invalid" and an `error`, and raises nothing. So does a
    board that no game leads to, or a breach of the opening rule, if `strict` is set. The options
    are those of `read`.
    """
    if record is None:
        if board is None and moves is None:
            raise TypeError("judge needs a record, board= or moves=, and got None")
        board, moves = (None if part is None else as_text(part) for part in (board, moves))
        return _verdict(_native.judge_parts(board, moves, to_move, strict, _options(options)))
    if any(part is not None for part in (board, moves, to_move)):
        raise TypeError("judge takes either a record, or board=, moves= and to_move=")
    if isinstance(record, _Writable):
        if options:
            raise TypeError(f"a {type(record).__name__} is judged without {', '.join(options)}=")
        return _verdict(_record(record)._judge(strict))
    text = record if isinstance(record, bytes | os.PathLike) else as_text(record)
    return _verdict(_native.judge_one(_encode(text), strict, _options(options, text)))


def judge_all(
    text: str | bytes, *, strict: bool = False, **options: "Unpack[ReadOptions]"
) -> list[Verdict]:
    """A verdict for each record of a text, the unreadable ones included."""
    results = _native.judge_all(_encode(text), strict, _options(options, text))
    return [_verdict(verdict) for _, verdict in results]


def judge_file(
    path: str | os.PathLike[str], *, strict: bool = False, **options: "Unpack[ReadOptions]"
) -> list[Verdict]:
    """Like `judge_all`, for a file or a folder. Each verdict has its `source`."""
    return [
        _verdict(verdict, f"{name}:{line}" if line else name)
        for name, data, settings in _files(path, options)
        for line, verdict in _native.judge_all(data, strict, settings)
    ]


def _files(
    path: str | os.PathLike[str], options: ReadOptions
) -> Iterator[tuple[str, bytes, "_native._Options"]]:
    files = _native.game_files(path) if os.path.isdir(path) else [path]
    if not files:
        raise FileNotFoundError(f"{os.fspath(path)} holds no game files")
    for file in files:
        data = Path(file).read_bytes()
        yield os.fspath(file), data, _options(options, data, Path(file).name)


def read(text: str | bytes, **options: "Unpack[ReadOptions]") -> list[Record]:
    """The records of a text in any format. One that cannot be read raises an error.

    `game`, `rule` and `opening` fill in what a record does not state. `format`, `marks` (player 1,
    player 2, empty) and `cells` (a range of columns from 0) settle what could be read in two ways.
    `first_column`, 0 or 1, is the number of the leftmost column in moves under gravity.
    `encoding` is that of bytes, whatever they declare.
    """
    return _native.read(_encode(text), "text", _options(options, text))


def read_file(path: str | os.PathLike[str], **options: "Unpack[ReadOptions]") -> list[Record]:
    """Like `read`, for a file, or for the game files in a folder and below it, in name order."""
    files = _files(path, options)
    return [it for name, data, settings in files for it in _native.read(data, name, settings)]


def _write(records: _Writable | Iterable[_Writable], format: str) -> str:
    several = [records] if isinstance(records, _Writable) else records
    written = [_record(one)._write(format) for one in several]
    if dropped := sorted({what for _, losses in written for what in losses}):
        warnings.warn(f"{format} dropped " + _respell("; ".join(dropped)), stacklevel=3)
    return _native.header(format) + "".join(text for text, _ in written)


def write(records: _Writable | Iterable[_Writable], format: str = "json") -> str:
    """Records as "json", "sgf", "psq", "csv" or "moves". What that cannot hold gets a warning."""
    return _write(records, format)


def write_file(
    records: _Writable | Iterable[_Writable],
    path: str | os.PathLike[str],
    format: str | None = None,
) -> None:
    """Writes a file, whole or not at all, in `format` or the one that its name suggests."""
    format = format or _native.format_of(path)
    if format is None:
        raise FormatError(f"the name {os.fspath(path)!r} suggests no format; give one")
    _native.write_file(path, _write(records, format).encode())
