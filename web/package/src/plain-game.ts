import * as native from "../wasm/rules/glue.js";
import { Held, MnkError, call } from "./errors.js";
import { shareClass } from "./sharing.js";
import {
  type Cell,
  type Foul,
  type GameName,
  type GameRecord,
  type Move,
  type Player,
  type Rule,
  type Turn,
  camelCase,
  gameName,
  lineOf,
  list,
  move,
  notA,
  pair,
  player,
  size,
  whole,
} from "./values.js";

export interface GameOptions {
  game?: GameName;
  /** With `cols` and `k`, in place of `game`. */
  rows?: number;
  cols?: number;
  k?: number;
  rule?: Rule;
  /** The starting position: flat or nested cells, row strings, or a picture such as `X../.../...`. */
  board?: string | ArrayLike<unknown> | null;
  toMove?: Player;
  /** Cells, names such as `"h8"`, or text such as `"h8 i9"`. */
  moves?: string | readonly unknown[];
}

/** @internal */
export type Fields = Record<string, unknown>;

/** @internal */
export const TAGS = ["black", "white", "result", "event", "date", "tags"];
/** @internal */
export const OPENING = ["opening", "choices", "declared", "offers"];
/** @internal */
export const NOTES = ["comments", "markup", "variations"];

/** @internal */
export function pick(fields: Fields, names: readonly string[]): Fields {
  const given = names.filter((name) => (fields[name] ?? undefined) !== undefined);
  return Object.fromEntries(given.map((name) => [name, fields[name]]));
}

/** @internal Options that name no game must not quietly be tic-tac-toe, so `others` lists the harmless ones. */
export function fieldsOf(
  options: GameName | GameOptions,
  others: string[] = [],
): Fields & { game?: string } {
  const isName = typeof options !== "object" || Array.isArray(options);
  const fields = camelCase<Fields>(isName ? { game: options } : (options ?? {}));
  if (fields.mnk && fields.turns) fields.moves = fields.turns;
  const sizes = [fields.rows ?? fields.m, fields.cols ?? fields.columns ?? fields.n, fields.k];
  const has = (names: string[]): boolean => Object.keys(pick(fields, names)).length > 0;
  if (has(["game"])) return { ...fields, game: gameName(fields.game) };
  if (sizes.every((one) => one !== undefined)) return { ...fields, game: sizes.map(size).join() };
  if (has(["rows", "cols", "columns", "k"])) {
    throw new MnkError({ code: "bad-game", message: "give all of rows, cols and k, or game" });
  }
  const known = ["game", "board", "moves", "rule", "toMove", "mnk", ...TAGS, ...NOTES, ...others];
  const stray = Object.keys(fields).find((name) => !known.includes(name));
  if (stray !== undefined && !has(["board", "moves"])) throw notA("an option of Game", stray);
  return { ...fields, game: undefined };
}

/** @internal `new Game("gomoku", { rule })` must not quietly lose its rule. */
export function refuseSecondOptions([second]: unknown[]): void {
  if (typeof second !== "object" || second === null) return;
  const message = "Game takes one object of options, as in new Game({ game, rule, moves })";
  throw new MnkError({ code: "syntax", message });
}

function cells(numbers: Uint8Array): Cell[] {
  return Array.from(
    { length: numbers.length / 2 },
    (_, at) => [numbers[2 * at], numbers[2 * at + 1]] as Cell,
  );
}

/** The module gives a pass as a cell that no board has. */
function turnsOf(numbers: Uint8Array): Turn[] {
  return cells(numbers).map((cell) => (cell[0] === 255 ? "pass" : cell));
}

function rowsOf(board: unknown): number[][] {
  const parts =
    typeof board === "string" ? board.trim().split(/\s*[/\n]\s*/) : list(board, "a board");
  return (typeof parts[0] === "number" ? [parts] : parts).map((row) =>
    (typeof row === "string" ? [...row.toUpperCase()] : list(row, "a row")).map((mark) => {
      const at = [".", "X", "O", "0", "1", "2"].indexOf(String(mark));
      if (at < 0) throw notA("a cell: X, O and a dot, or 1, 2 and 0", mark);
      return at % 3;
    }),
  );
}

/** @internal */
export function recordOf(game: native.Game): GameRecord {
  const [rows = 0, cols = 0, k, mover = 0] = game.facts();
  const [turns, start, rule] = [turnsOf(game.turns()), game.cells(), game.rule() as Rule];
  const line = lineOf(turns);
  for (const [row, col] of line.moves) start[row * cols + col] = 0;
  const row = (_: unknown, at: number): string =>
    Array.from(start.subarray(at * cols, (at + 1) * cols), (cell) => ".XO"[cell]).join("");
  return {
    mnk: line.turns ? 3 : rule === "gravity" ? 2 : 1,
    game: [rows, cols, k].join(),
    rule,
    board: start.some(Boolean) ? Array.from({ length: rows }, row) : null,
    to_move: (turns.length % 2 ? 3 - mover : mover) as Player,
    ...line,
  };
}

/** @internal The method that gives a game's record without its notes, in any copy of the package. */
export const POSITION = Symbol.for("mnk.Game.position");

/** A game in progress or at its end. An illegal move throws, and changes nothing. */
export class Game {
  static {
    shareClass(this, "Game");
  }

  readonly #game: Held<native.Game>;

  /** Takes a game's name, or options such as a record. A board alone has K equal to its shorter side, which must be 5 or less. */
  constructor(options: GameName | GameOptions = {}, ...surplus: never[]) {
    refuseSecondOptions(surplus);
    const { game, rule, board, toMove, moves } = fieldsOf(options);
    const rows = board ? rowsOf(board) : [];
    const [flat, m] = [
      rows.flat(),
      rows.length === 1 ? Math.sqrt(rows.flat().length) : rows.length,
    ];
    const [n, k] = [flat.length / m, Math.min(m, flat.length / m)];
    if (!game && k > 5) {
      const message = `a ${m}x${n} board does not say how many in a row win; give game`;
      throw new MnkError({ code: "bad-game", message });
    }
    const shape = m ? [m, n, k].join() : "3,3,3";
    const first = (toMove ?? undefined) === undefined ? 0 : player(toMove);
    this.#game = new Held(
      () => new native.Game(game ?? shape, gameName(rule), Uint8Array.from(flat), first),
    );
    if (rows.length > 1 && rows.some((row) => row.length !== this.cols)) {
      throw new MnkError({ code: "bad-game", message: `each row must have ${this.cols} cells` });
    }
    const listed =
      typeof moves === "string" ? moves.match(/pass|--|[a-z]{1,2}\d+|[^\s,]/gi) : moves;
    list(listed ?? [], "a list of moves").forEach((cell, index) => {
      try {
        Game.prototype.play.call(this, cell as number);
      } catch (error) {
        if (!(error instanceof MnkError)) throw error;
        const message = `move ${index + 1}: ${error.message}`;
        throw new MnkError({ code: error.code, message, ply: index + 1 });
      }
    });
  }

  /**
   * Plays a cell or a name such as `"h8"`. If a player is given, it must be that player's turn.
   * Under renju a foul is played, and loses.
   */
  play(cell: Move, player?: Player): void;
  /**
   * Under gravity, one number alone is a column from 0, but a digit in text is one from 1. Prefer
   * `playColumn`.
   */
  play(row: number, col?: number, player?: Player): void;
  play(cell: Move | number, second?: number, third?: Player): void {
    if (typeof cell === "number" && second === undefined && this.rule === "gravity") {
      const landing = this.legalMoves().find(([, col]) => col === cell);
      return this.play(landing ?? [0, cell], third);
    }
    const parts = typeof cell === "number" ? move([cell, second], third) : move(cell, second);
    call(() => this.#game.it.play(...parts));
  }

  /** Drops a stone into a column, counted from 0 at the left. A game without gravity refuses it. */
  playColumn(col: number): void {
    call(() => this.#game.it.play_column(whole(col)));
  }

  /** Gives up the turn. Two passes in a row end the game in a draw. Gravity allows none. */
  passTurn(): void {
    this.play("pass");
  }

  /** Takes back the last turn and returns it; null at the starting position. */
  undoTurn(): Turn | null {
    return turnsOf(this.#game.it.undo_turn())[0] ?? null;
  }

  /** Takes back the last stone, with any passes after it, and returns it; null if no stone was played. */
  undo(): Cell | null {
    return cells(this.#game.it.undo())[0] ?? null;
  }

  /** Takes back every move. */
  reset(): void {
    this.#game.it.reset();
  }

  /** The playable cells in row-major order, forbidden ones included; none once the game is over. */
  legalMoves(): Cell[] {
    return cells(this.#game.it.legal_moves()).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  }

  /** Each cell on which player 1 would commit a foul. */
  forbidden(): [cell: Cell, foul: Foul][] {
    return JSON.parse(this.#game.it.forbidden());
  }

  /** A cell's name on this board, such as `"h8"`. */
  cellName(cell: Readonly<Cell>): string {
    const [row, col] = pair(cell);
    if (row < 0 || col < 0 || row >= this.rows || col >= this.cols) {
      throw new MnkError({ code: "off-board", message: `[${row}, ${col}] is off the board` });
    }
    return this.#game.it.name(row, col);
  }

  #fact(index: number): number {
    return this.#game.it.facts()[index] ?? 0;
  }

  get rows(): number {
    return this.#fact(0);
  }

  get cols(): number {
    return this.#fact(1);
  }

  get k(): number {
    return this.#fact(2);
  }

  get rule(): Rule {
    return this.#game.it.rule() as Rule;
  }

  /** Whose turn it is, or would be if the game had not ended. */
  get toMove(): Player {
    return this.#fact(3) as Player;
  }

  get winner(): Player | null {
    return (this.#fact(4) || null) as Player | null;
  }

  get isOver(): boolean {
    return this.#fact(5) === 1;
  }

  get status(): "pending" | "win" | "draw" {
    return this.winner ? "win" : this.isOver ? "draw" : "pending";
  }

  /** Whether the game is pending although nobody can win any more. */
  get isDead(): boolean {
    return this.#game.it.is_dead();
  }

  /** For a win: a line, or the foul that lost it. For a draw by two passes: `"passes"`. */
  get reason(): "line" | Foul | "passes" | null {
    return (this.#game.it.reason() ?? null) as "line" | Foul | "passes" | null;
  }

  get winningLine(): Cell[] {
    return cells(this.#game.it.winning_line());
  }

  /** Every turn since the starting position. */
  get turns(): Turn[] {
    return turnsOf(this.#game.it.turns());
  }

  /** The stones played since the starting position. */
  get history(): Cell[] {
    return cells(this.#game.it.history());
  }

  /** A copy of the board, as rows of 0, 1 and 2. */
  get board(): (0 | Player)[][] {
    const [all, cols] = [Array.from(this.#game.it.cells()) as (0 | Player)[], this.cols];
    return Array.from({ length: this.rows }, (_, row) => all.slice(row * cols, (row + 1) * cols));
  }

  copy(): Game {
    return new Game(this.toJSON());
  }

  /** A copy as it stood after `ply` moves; -1 is before the last move. */
  replay(ply: number): Game {
    const [game, length] = [this.copy(), this.turns.length];
    if (Math.abs(whole(ply)) > length) throw notA(`a ply of a game of ${length} moves`, ply);
    for (let left = ply < 0 ? -ply : length - ply; left > 0; left--) game.undoTurn();
    return game;
  }

  toString(): string {
    return this.board.map((row) => row.map((cell) => ".XO"[cell]).join("")).join("\n");
  }

  /** The game as a record, from which `new Game` makes it again. */
  toJSON(): GameRecord {
    return recordOf(this.#game.it);
  }

  /** @internal */
  [POSITION](): GameRecord {
    return recordOf(this.#game.it);
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used after that. */
  free(): void {
    this.#game.free();
  }
}
