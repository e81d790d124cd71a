import { MnkError } from "./errors.js";

/** A row and a column, from 0 at the top left. */
export type Cell = [row: number, col: number];
export type Player = 1 | 2;
export type Rule = "free" | "exact" | "renju" | "caro" | "caro-exact";
export type Foul = "overline" | "double-four" | "double-three";

/** @internal */
export function notA(what: string, value: unknown): MnkError {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  return new MnkError({ code: "syntax", message: `${shown.slice(0, 60)} is not ${what}` });
}

/** @internal */
export function whole(value: unknown): number {
  if (!Number.isInteger(value)) throw notA("a whole number", value);
  return value as number;
}

/** @internal An array or a typed array. */
export function list(value: unknown, what: string): unknown[] {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) throw notA(what, value);
  return Array.from(value as ArrayLike<unknown>);
}

/** @internal */
export function pair(value: unknown): Cell {
  const parts = list(value, "a cell such as [0, 2]");
  if (parts.length !== 2) throw notA("a cell such as [0, 2]", value);
  return [whole(parts[0]), whole(parts[1])];
}

/** @internal A misspelt option would otherwise give an answer to another question. */
export function checkOptions(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null) throw notA("an object of options", options);
  const stray = Object.keys(options).find((name) => !names.includes(name));
  if (stray !== undefined) throw notA(`one of the options ${names.join(", ")}`, stray);
}

/** @internal A value as the text that the record reader takes. */
export function text(value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === "string") return value ?? undefined;
  // JSON would turn these into null, which is an empty cell.
  const plain = (_: string, part: unknown): unknown =>
    ArrayBuffer.isView(part)
      ? list(part, "")
      : typeof part === "number" && !Number.isFinite(part)
        ? String(part)
        : part;
  try {
    return JSON.stringify(value, plain) ?? String(value);
  } catch {
    throw notA("a board, moves or a record", value);
  }
}

/** @internal */
export function gameName(game: unknown): string | undefined {
  return game === undefined || game === null ? undefined : String(game);
}

/** @internal The library's keys in JavaScript's style: `to_move` becomes `toMove`. */
export function camelCase<T>(fields: object): T {
  const rename = (key: string): string =>
    key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [rename(key), value]),
  ) as T;
}
