import * as native from "../wasm/mnk.js";
import { MnkError, call } from "./errors.js";
import {
  type Cell,
  type Foul,
  type GameName,
  type GameRecord,
  type Move,
  type Player,
  type Rule,
  camelCase,
  gameName,
  move,
  notA,
  pair,
  player,
  size,
  text,
  whole,
} from "./values.js";

export interface GameOptions {
  game?: GameName;
  /** With `cols` and `k`, in place of `game`. */
  rows?: number;
  cols?: number;
  k?: number;
  rule?: Rule;
  /** The starting position: flat or nested cells, row strings, or a picture. */
  board?: string | ArrayLike<unknown> | null;
  toMove?: Player;
  /** Cells, names such as `"h8"`, or text such as `"h8 i9"`. */
  moves?: string | readonly unknown[];
}

type Fields = Record<string, unknown>;

const TAGS = ["black", "white", "result", "event", "date", "tags"];
const NOTES = ["comments", "markup", "variations"];
const SIDES = ["side", "turn", "player"];

function pick(fields: Fields, names: readonly string[]): Fields {
  const given = names.filter((name) => (fields[name] ?? undefined) !== undefined);
  return Object.fromEntries(given.map((name) => [name, fields[name]]));
}

/** The game that options name. Those that name none must not quietly be tic-tac-toe. */
function namedGame(fields: Fields): string | undefined {
  const sizes = [fields.rows ?? fields.m, fields.cols ?? fields.columns ?? fields.n, fields.k];
  const has = (names: string[]): boolean => Object.keys(pick(fields, names)).length > 0;
  if (has(["game"])) return gameName(fields.game);
  if (sizes.every((one) => one !== undefined)) return sizes.map(size).join();
  if (has(["rows", "cols", "columns", "k"])) {
    throw new MnkError({ code: "bad-game", message: "give all of rows, cols and k, or game" });
  }
  const known = ["game", "board", "moves", "rule", "toMove", "mnk", ...TAGS, ...NOTES, ...SIDES];
  const stray = Object.keys(fields).find((name) => !known.includes(name));
  if (stray !== undefined && !has(["board", "moves"])) throw notA("an option of Game", stray);
  return undefined;
}

/** A game in progress or at its end. An illegal move throws, and changes nothing. */
export class Game {
  /** @internal */
  readonly native: native.Game;
  /** What the record that it was made from said, besides its moves. */
  readonly #tags: Fields;
  readonly #annotated: string | undefined;

  /** Takes a game's name, or options such as a record, whose names and notes `toJSON` keeps. */
  constructor(options: GameName | GameOptions = {}) {
    const isName = typeof options !== "object" || Array.isArray(options);
    const fields = camelCase<Fields>(isName ? { game: options } : (options ?? {}));
    const [game, { rule, board, moves }] = [namedGame(fields), fields];
    const first = (fields.toMove ?? undefined) === undefined ? undefined : player(fields.toMove);
    const [sides, notes] = [pick(fields, SIDES), pick(fields, fields.mnk ? NOTES : [])];
    this.native = call(() =>
      first === undefined && Object.keys(sides).length > 0
        ? native.Game.from_record(text({ game, rule, board, moves: moves ?? [], ...sides }) ?? "")
        : new native.Game(game, text(rule), text(board), first, text(moves)),
    );
    this.#tags = JSON.parse(text(pick(fields, TAGS)) ?? "{}");
    this.#annotated = Object.keys(notes).length ? text({ ...this.toJSON(), ...notes }) : undefined;
  }

  /**
   * Plays a cell or a name such as `"h8"`. If a player is given, it must be that player's turn.
   * Under renju a foul is played, and loses.
   */
  play(cell: Move, player?: Player): void;
  play(row: number, col: number, player?: Player): void;
  /** Under gravity: a column from 0. */
  play(column: number): void;
  play(cell: Move | number, second?: number, third?: Player): void {
    if (typeof cell === "number" && second === undefined && this.rule === "gravity") {
      const landing = this.legalMoves().find(([, col]) => col === cell);
      return this.play(landing ?? [0, cell], third);
    }
    const parts = typeof cell === "number" ? move([cell, second], third) : move(cell, second);
    call(() => this.native.play(...parts));
  }

  /** Takes back the last move and returns it; null at the starting position. */
  undo(): Cell | null {
    return JSON.parse(this.native.undo());
  }

  /** Takes back every move. */
  reset(): void {
    this.native.reset();
  }

  /** The playable cells in row-major order, forbidden ones included; none once the game is over. */
  legalMoves(): Cell[] {
    return JSON.parse(this.native.legal_moves());
  }

  /** Each cell on which player 1 would commit a foul. */
  forbidden(): [cell: Cell, foul: Foul][] {
    return JSON.parse(this.native.forbidden());
  }

  /** A cell's name on this board, such as `"h8"`. */
  cellName(cell: Readonly<Cell>): string {
    const [row, col] = pair(cell);
    if (row < 0 || col < 0 || row >= this.rows || col >= this.cols) {
      throw new MnkError({ code: "off-board", message: `[${row}, ${col}] is off the board` });
    }
    return this.native.name(row, col);
  }

  #fact(index: number): number {
    return this.native.facts()[index] ?? 0;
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
    return this.native.rule() as Rule;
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
    return this.native.is_dead();
  }

  /** For a win: a line, or the foul that lost it. */
  get reason(): "line" | Foul | null {
    return (this.native.reason() ?? null) as "line" | Foul | null;
  }

  get winningLine(): Cell[] {
    return JSON.parse(this.native.winning_line());
  }

  /** The moves played since the starting position. */
  get history(): Cell[] {
    return JSON.parse(this.native.history());
  }

  /** A copy of the board, as rows of 0, 1 and 2. */
  get board(): (0 | Player)[][] {
    const [cells, cols] = [Array.from(this.native.cells()) as (0 | Player)[], this.cols];
    return Array.from({ length: this.rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  }

  copy(): Game {
    return new Game(this.toJSON());
  }

  /** A copy as it stood after `ply` moves; -1 is before the last move. */
  at(ply: number): Game {
    const [game, length] = [this.copy(), this.history.length];
    if (Math.abs(whole(ply)) > length) throw notA(`a ply of a game of ${length} moves`, ply);
    for (let left = ply < 0 ? -ply : length - ply; left > 0; left--) game.undo();
    return game;
  }

  /** The position as an SVG image. */
  svg(): string {
    return this.native.svg();
  }

  toString(): string {
    return this.native.text();
  }

  /** The game as a record, from which `new Game` makes it again. */
  toJSON(): GameRecord {
    const annotated = this.#annotated;
    const notes = annotated && pick(JSON.parse(call(() => this.native.within(annotated))), NOTES);
    return { ...JSON.parse(this.native.record()), ...this.#tags, ...(notes || {}) };
  }
}
