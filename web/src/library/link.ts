/** A game as text for the address. `docs/page.md` lists the keys. */

import { Game, type GameRecord, MnkError, type Player, type Rule, type Turn } from "mnk/rules";

import { type Tree, WITH_TURNS, fromRecord, toRecord } from "../game/records";
import { startOf } from "../game/referee";
import { type Opponent, type Place, USUAL_LEVEL, treeOf } from "../game/session";
import { type Node, type Spot, after, endOf, follow, lineFrom, top, turnsTo } from "../game/tree";

/** In characters. A longer link would not survive being sent. */
const LONGEST_LINK = 30_000;

/** What a link holds. */
interface Linked extends Place, Opponent {
  study: boolean;
}

type Values = Record<string, string | number | false | null | undefined>;

/** What the keys of version 1 have no place for. */
const RICH = [
  "comments",
  "markup",
  "variations",
  "result",
  "event",
  "date",
  "tags",
  "turns",
  "opening",
] as const;

function encoded(values: Values): string {
  const given = Object.entries(values).filter(([, value]) => value);
  const parts = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return String(parts).replace(/%(2C|2F|3A|5B|5D)/g, decodeURIComponent);
}

/** The keys of version 1, if they can hold the whole game. */
function plainValues(record: GameRecord): Values | null {
  const { game, rule, board, to_move, black, white, moves } = record;
  if (!rule || RICH.some((key) => record[key])) return null;
  try {
    const played = new Game({ ...startOf(record), moves });
    return {
      game,
      rule: rule !== "free" && rule,
      board: board?.join("/"),
      to_move: (board || to_move === 2) && to_move,
      moves: played.history.map((cell) => played.cellName(cell)).join(""),
      black,
      white,
    };
  } catch (error) {
    if (error instanceof MnkError) return null;
    throw error;
  }
}

/** A step through a long game must not write all of it again. */
const written = new WeakMap<Node, { head: Tree["head"]; link: string | null }>();

/** The keys that hold the game itself; null if they would be too long. */
export function gameLink({ head, root }: Tree): string | null {
  const known = written.get(root);
  if (known?.head === head) return known.link;
  const record = toRecord({ head, root });
  const text = JSON.stringify(record);
  const v = record.mnk < WITH_TURNS ? 2 : 3;
  const whole = text.length < LONGEST_LINK && encoded(plainValues(record) ?? { v, record: text });
  const link = whole && whole.length < LONGEST_LINK ? whole : null;
  written.set(root, { head, link });
  return link;
}

export function pathText(spot: Spot): string {
  return turnsTo(spot)
    .map((turn) => (turn === "pass" ? turn : `${turn[0]}-${turn[1]}`))
    .join();
}

export function spotAt(root: Node, path: string): Spot {
  const turn = (text: string): Turn =>
    text === "pass" ? text : (text.split("-").map(Number) as Turn);
  return follow(top(root), path ? path.split(",").map(turn) : []);
}

export function toLink(linked: Linked): string | null {
  const { spot, engine, level, study } = linked;
  const game = gameLink(treeOf(linked));
  if (!game) return null;
  const isPlain = game.startsWith("game=");
  const rest = encoded({
    ply: isPlain && after(spot) && String(spot.ply),
    at: !isPlain && pathText(spot),
    engine: engine && "xo"[engine - 1],
    level: level !== USUAL_LEVEL && level,
    study: study && 1,
  });
  return `#${game}${rest && "&"}${rest}`;
}

/** The game, and what is wrong with its moves. Any other fault is thrown. */
export function fromLink(hash: string): [Linked, fault?: string] {
  const parts = new URLSearchParams(hash.slice(1));
  const get = (key: string): string | undefined => parts.get(key) || undefined;
  const number = (key: string, least: number, most: number): number | undefined => {
    const value = get(key);
    if (value !== undefined && !(/^\d+$/.test(value) && least <= +value && +value <= most)) {
      throw new Error(`${key} must be a number from ${least} to ${most}`);
    }
    return value === undefined ? undefined : +value;
  };
  if (!["1", "2", "3"].includes(get("v") ?? "1"))
    throw new Error("it was made by a later version of this page");
  if (!["game", "moves", "board", "record"].some((key) => parts.has(key)))
    throw new Error("it names no game");
  const engine = [undefined, "x", "o"].indexOf(get("engine")?.toLowerCase());
  if (engine < 0) throw new Error("engine must be x or o");
  const settings = {
    engine: (engine || null) as Player | null,
    level: number("level", 1, 10) ?? USUAL_LEVEL,
    study: number("study", 0, 1) === 1,
  };
  if (parts.has("record")) {
    const { head, root } = fromRecord(storedRecord(get("record") ?? ""));
    return [{ ...settings, head, spot: spotAt(root, get("at") ?? "") }];
  }

  const toMove = number("to_move", 1, 2) as Player | undefined;
  const game = new Game({
    game: get("game"),
    rule: get("rule") as Rule,
    board: get("board"),
    toMove,
  });
  const names =
    get("moves")
      ?.replace(/\d+\.\s/g, " ")
      .match(/pass|[a-z]{1,2}\d+|[^\s,]/gi) ?? [];
  let fault;
  for (const [index, name] of names.entries()) {
    try {
      game.play(name);
    } catch (error) {
      const later = names.length - index - 1;
      const rest = `The game is shown without that move${later ? ` and the ${later} after it` : ""}.`;
      fault = `In this link, move ${index + 1} (${name}) cannot be played: ${(error as Error).message}. ${rest}`;
      break;
    }
  }
  const { head, root } = fromRecord({ ...game.toJSON(), black: get("black"), white: get("white") });
  const spot = lineFrom(top(root))[number("ply", 0, names.length) ?? Infinity] ?? endOf(top(root));
  return [{ ...settings, head, spot }, fault];
}

function storedRecord(text: string): GameRecord {
  try {
    const record: GameRecord = JSON.parse(text);
    const isCell = (move: unknown[]): boolean => move.length > 1 && move.every(Number.isInteger);
    const isWhole = ({ moves, turns }: Pick<GameRecord, "moves" | "turns">): boolean =>
      moves.every(isCell) && (turns ?? []).every((turn) => turn === "pass" || isCell(turn));
    const lines = [record, ...(record.variations ?? [])];
    const texts = [
      record.game,
      record.black,
      record.white,
      record.result,
      record.event,
      record.date,
    ];
    const lists = [record.board, record.choices, record.offers];
    const isShaped =
      texts.every((it) => typeof (it ?? "") === "string") &&
      lists.every((it) => Array.isArray(it ?? [])) &&
      (record.variations ?? []).every(({ parent, ply }) => [parent, ply].every(Number.isInteger));
    if (record.game && isShaped && lines.every(isWhole)) return record;
  } catch {
    // The message below covers it.
  }
  throw new Error("its record is damaged or cut short");
}
