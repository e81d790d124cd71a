/** The state in the address. Version 1 has no `v`. `docs/javascript.md` lists the keys. */

import { Game, type Player, type Rule } from "mnk";

import { type State, gameAt, mark } from "./state";

export const USUAL_LEVEL = 5;

export function toLink(state: State): string {
  const { record, ply, engine, level, study } = state;
  const [start, end] = [gameAt(state, 0), gameAt(state, record.moves.length)];
  const values = {
    game: record.game,
    rule: start.rule !== "free" && start.rule,
    board: record.board?.join("/"),
    to_move: (record.board || start.toMove === 2) && start.toMove,
    moves: end.history.map((cell) => end.cellName(cell)).join(""),
    ply: ply < record.moves.length && String(ply),
    engine: engine && mark(engine).toLowerCase(),
    level: level !== USUAL_LEVEL && level,
    study: study && 1,
    black: record.black,
    white: record.white,
  };
  const given = Object.entries(values).filter(([, value]) => value);
  const parts = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return "#" + String(parts).replace(/%2C/g, ",").replace(/%2F/g, "/");
}

/** Throws an error that says what is wrong with a broken link. */
export function fromLink(hash: string): State {
  const parts = new URLSearchParams(hash.slice(1));
  const get = (key: string): string | undefined => parts.get(key) || undefined;
  const number = (key: string, least: number, most: number): number | undefined => {
    const value = get(key);
    if (value !== undefined && !(/^\d+$/.test(value) && least <= +value && +value <= most)) {
      throw new Error(`${key} must be a number from ${least} to ${most}`);
    }
    return value === undefined ? undefined : +value;
  };
  if ((get("v") ?? "1") !== "1") throw new Error("it was made by a later version of this page");
  if (!["game", "moves", "board"].some((key) => parts.has(key)))
    throw new Error("it names no game");
  const engine = [undefined, "x", "o"].indexOf(get("engine")?.toLowerCase());
  if (engine < 0) throw new Error("engine must be x or o");

  const toMove = number("to_move", 1, 2) as Player | undefined;
  const game = new Game({
    game: get("game"),
    rule: get("rule") as Rule,
    board: get("board"),
    toMove,
    moves: get("moves"),
  });
  const record = { ...game.toJSON(), black: get("black"), white: get("white") };
  return {
    record,
    ply: number("ply", 0, record.moves.length) ?? record.moves.length,
    engine: (engine || null) as Player | null,
    level: number("level", 1, 10) ?? USUAL_LEVEL,
    study: number("study", 0, 1) === 1,
  };
}
