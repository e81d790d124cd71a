import * as native from "../wasm/full/glue.js";
import { Held, call } from "./errors.js";
import { Game } from "./game.js";
import { type Action, LiveGame } from "./live-game.js";
import { POSITION, Game as PlainGame } from "./plain-game.js";
import { type Cell, type Player, camelCase, checkOptions, notA, whole } from "./values.js";

/** A search blocks its thread until it ends, so a page or a server should use `mnk/async`. */
export interface Limits {
  /** In seconds. */
  time?: number;
  nodes?: number;
  /** In megabytes; 256 by default, and at most 1,024. */
  memory?: number;
  /** With false, Connect Four's first moves are searched and not looked up. */
  book?: boolean;
}

export interface SolveOptions extends Limits {
  /** Values every legal move. */
  all?: boolean;
  /** Finds the length of best play. */
  shortest?: boolean;
  /** Adds a proof for `verify`. */
  proof?: boolean;
  /** Looks only for a win of the player to move, by such moves. */
  by?: "fours" | "threats";
  /** Looks only for a win of the player to move, in at most so many moves of both players. */
  within?: number;
}

export interface Value {
  status: "win" | "draw" | "unknown";
  winner: Player | null;
}

export interface MoveValue extends Value {
  move: Cell;
  plies?: number;
}

/** The keys of `mnk solve --format json`. */
export interface Solution extends Value {
  cannotWin: Player[];
  best: Cell | null;
  line: Cell[];
  plies?: number;
  pliesAtLeast?: number;
  pliesAtMost?: number;
  found?: boolean;
  moves?: MoveValue[];
  proof?: Uint8Array;
  halt?: string;
  book?: true;
  nodes: number;
  seconds: number;
}

/** One of the best moves. `score` is for the player who makes it. */
export interface Candidate extends Value {
  move: Cell;
  line: Cell[];
  plies: number | null;
  score: number | null;
}

/** The keys of `mnk best --format json`. */
export interface Choice extends Value {
  /** With `top`, the best moves in order. */
  candidates?: Candidate[];
  best: Cell;
  line: Cell[];
  plies: number | null;
  score: number | null;
  depth: number;
  book?: true;
  nodes: number;
  seconds: number;
}

const LIMITS = ["time", "nodes", "memory", "book"];

/** @internal */
export function limits({ time, nodes, memory = 256, book = true }: Limits): native.Limits {
  for (const limit of [time ?? 0, nodes ?? 0, memory]) {
    if (typeof limit !== "number" || !(limit >= 0)) throw notA("a limit", limit);
  }
  return new native.Limits(time, nodes, memory, !!book);
}

/** @internal */
export function position(game: PlainGame): string {
  if (!(game instanceof PlainGame)) throw notA("a Game", game);
  return JSON.stringify(game[POSITION]());
}

/** @internal */
export function stored(live: LiveGame): string {
  if (!(live instanceof LiveGame)) throw notA("a LiveGame", live);
  return JSON.stringify(live);
}

/** The exact value of a position, and a move that keeps it. At a limit it is `unknown`. */
export function solve(game: PlainGame, options: SolveOptions = {}): Solution {
  checkOptions(options, [...LIMITS, "all", "shortest", "proof", "by", "within"]);
  const { all, shortest, proof, by, within } = options;
  if (by !== undefined && !["fours", "threats"].includes(by)) throw notA("a kind of move", by);
  if (whole(within ?? 0) < 0) throw notA("a number of moves", within);
  const found = call(
    () =>
      new native.Solution(position(game), !!all, !!shortest, !!proof, by, within, limits(options)),
  );
  const [solution, bytes] = [camelCase<Solution>(JSON.parse(found.json())), found.into_proof()];
  return bytes ? { ...solution, proof: bytes } : solution;
}

/** What a valid proof shows: `winner` can force a win in `game`, or with null, nobody can. */
export interface Claim {
  game: Game;
  winner: Player | null;
  steps: number;
}

/** Checks a proof. One that does not hold throws an error with the code `bad-proof`. */
export function verify(proof: Uint8Array): Claim {
  if (!(proof instanceof Uint8Array)) throw notA("a proof's bytes", proof);
  const [record, winner, steps] = JSON.parse(call(() => native.verify(proof)));
  return { game: new Game(record), winner, steps };
}

/** An opponent, from level 1, which a child can beat, to 10, which is full strength. */
export class Engine {
  readonly #engine: Held<native.Engine>;

  /** The same seed and limits on nodes repeat a game, and the seed `"random"` takes a new one. */
  constructor(options: { level?: number; seed?: number | "random" } = {}) {
    if (typeof options !== "object") throw notA("an object of options, such as { level }", options);
    const { level = 10, seed = 0 } = options;
    const number = seed === "random" ? Math.floor(Math.random() * 2 ** 32) : seed;
    this.#engine = new Held(() => new native.Engine(whole(level), whole(number)));
  }

  /**
   * Chooses a move. Without a limit on time or nodes, it takes up to a second. `top` lists so many
   * of the best moves as `candidates`, up to 100. They share the limits.
   */
  best(game: PlainGame, options: Limits & { top?: number } = {}): Choice {
    checkOptions(options, [...LIMITS, "top"]);
    const top = whole(options.top ?? 0);
    if (top < 0) throw notA("a number of moves", top);
    return JSON.parse(call(() => this.#engine.it.best(position(game), limits(options), top)));
  }

  /** Chooses the next action of a live game, in the opening or after it. It does not do it. */
  act(live: LiveGame, options: Limits = {}): Action {
    checkOptions(options, LIMITS);
    return JSON.parse(call(() => this.#engine.it.act(stored(live), limits(options))));
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used after that. */
  free(): void {
    this.#engine.free();
  }
}
