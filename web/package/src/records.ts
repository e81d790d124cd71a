import * as native from "../wasm/mnk.js";
import { type Fault, MnkError, call } from "./errors.js";
import type { GameOptions } from "./game.js";
import {
  type Cell,
  type Foul,
  type Player,
  type Rule,
  camelCase,
  gameName,
  text,
} from "./values.js";

export type Format = "json" | "sgf" | "psq" | "csv" | "moves";

/** A file's bytes or text in any format, or a value such as `{ moves }`, a board or a `Game`. */
export type Input = string | Uint8Array | ArrayBuffer | object;

/** What fills in and settles the input, as the flags of the `mnk` command do. */
export interface ReadOptions {
  game?: GameOptions["game"];
  rule?: Rule;
  format?: Format | "board" | "openings";
  marks?: readonly [one: string, two: string, empty: string];
  /** The columns of a table that hold the cells: the first, from 0, and the one past the last. */
  cells?: readonly [start: number, end: number];
  /** A Gomocup game has its result in its file's name. */
  fileName?: string;
}

/** A record in the stored JSON format, whose keys are the same in every language. */
export interface GameRecord {
  mnk: number;
  game: string;
  rule?: Rule;
  board?: string[] | null;
  to_move?: Player;
  moves: Cell[];
  black?: string;
  white?: string;
  result?: string;
  event?: string;
  date?: string;
  /** By ply; 0 is before the first move. */
  comments?: Record<number, string>;
}

/** The keys of `mnk judge --format json`. */
export interface Verdict {
  status: "win" | "draw" | "pending" | "invalid";
  winner: Player | null;
  game: string | null;
  rule: Rule | null;
  ruleSource: "record" | "option" | "default" | null;
  reason?: "line" | Foul;
  line?: Cell[] | null;
  toMove?: Player;
  dead?: boolean;
  reachable?: boolean;
  whyUnreachable?: string;
  stated?: { text: string; status: "win" | "draw" | "unknown"; winner: Player | null };
  contradiction?: boolean;
  error?: MnkError;
}

function open(input: Input, options: ReadOptions): native.Input {
  const isBytes = input instanceof Uint8Array || input instanceof ArrayBuffer;
  const data = isBytes ? new Uint8Array(input) : new TextEncoder().encode(text(input));
  const [marks, cells] = [
    Array.from(options.marks ?? [], String),
    Uint32Array.from(options.cells ?? []),
  ];
  return new native.Input(
    data,
    gameName(options.game),
    text(options.rule),
    text(options.format),
    marks,
    cells,
    text(options.fileName) ?? "",
  );
}

/** A verdict for each record. A bad record is `invalid` with an `error`, and the rest go on. */
export function judge(input: Input, options: ReadOptions & { strict?: boolean } = {}): Verdict[] {
  const verdicts: { error?: Fault }[] = JSON.parse(
    call(() => open(input, options).judge(Boolean(options.strict))),
  );
  return verdicts.map((verdict) =>
    camelCase(verdict.error ? { ...verdict, error: new MnkError(verdict.error) } : verdict),
  );
}

/** Each record as the input claims it, illegal moves included, or why it cannot be read. */
export function read(input: Input, options: ReadOptions = {}): (GameRecord | MnkError)[] {
  const records: (GameRecord | { error: Fault })[] = JSON.parse(
    call(() => open(input, options).read()),
  );
  return records.map((record) => ("error" in record ? new MnkError(record.error) : record));
}

/** The records in another format, and what that could not hold. A bad record throws. */
export function convert(
  input: Input,
  to: Format,
  options: ReadOptions = {},
): { text: string; dropped: string[] } {
  const [text, dropped] = JSON.parse(call(() => open(input, options).write(String(to))));
  return { text, dropped };
}
