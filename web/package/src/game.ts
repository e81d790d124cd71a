import * as native from "../wasm/mnk.js";
import { MnkError, call } from "./errors.js";
import type { GameRecord } from "./records.js";
import {
  type Cell,
  type Foul,
  type Player,
  type Rule,
  camelCase,
  gameName,
  pair,
  text,
  whole,
} from "./values.js";

export interface GameOptions {
  /** `[rows, columns, K]`, `"3,3,3"`, or `"tictactoe"`, `"gomoku"` or `"renju"`. */
  game?: string | readonly number[];
  rule?: Rule;
  /** The starting position: flat or nested cells, row strings, or a picture. */
  board?: string | ArrayLike<unknown> | null;
  toMove?: Player;
  /** Cells, names such as `"h8"`, or text such as `"h8 i9"`. */
  moves?: string | readonly unknown[];
}

/** A game in progress or at its end. An illegal move throws, and changes nothing. */
export class Game {
  /** @internal */
  readonly native: native.Game;

  /** Takes a game's name, or options such as a record. */
  constructor(options: GameOptions["game"] | GameOptions = {}) {
    const isName = typeof options !== "object" || Array.isArray(options);
    const { game, rule, board, toMove, moves } = camelCase<GameOptions>(
      isName ? { game: options } : (options ?? {}),
    );
    const first = toMove === undefined || toMove === null ? undefined : whole(toMove);
    this.native = call(
      () => new native.Game(gameName(game), text(rule), text(board), first, text(moves)),
    );
  }

  /** Plays a cell or a name such as `"h8"`. Under renju a foul is played, and loses. */
  play(cell: Readonly<Cell> | string): void;
  play(row: number, col: number): void;
  play(cell: Readonly<Cell> | string | number, col?: number): void {
    call(() => {
      if (typeof cell === "string" && col === undefined) this.native.play_named(cell);
      else this.native.play(...pair(col === undefined ? cell : [cell, col]));
    });
  }

  /** Takes back the last move and returns it; null at the starting position. */
  undo(): Cell | null {
    return JSON.parse(this.native.undo());
  }

  /** Takes back every move. */
  reset(): void {
    this.native.reset();
  }

  /** The empty cells in row-major order, forbidden ones included; none once the game is over. */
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

  /** The position as an SVG image. */
  svg(): string {
    return this.native.svg();
  }

  toString(): string {
    return this.native.text();
  }

  /** The game as a record, from which `new Game` makes it again. */
  toJSON(): GameRecord {
    return JSON.parse(this.native.record());
  }
}
