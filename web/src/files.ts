/** Games into the page and out of it. */

import {
  type GameRecord,
  type Input,
  MnkError,
  type ReadOptions,
  judgeAll,
  read,
  write,
} from "mnk";

import { make } from "./dom";
import { type State, gameAt } from "./state";

export const LARGEST_FILE = 8 << 20;

/**
 * Each record of the input, or why it is invalid. Where the input does not say, the rule and then
 * the game on the board fill in, as `--rule` and `--game` would.
 */
export function load(
  input: Input,
  fileName: string,
  { game, rule }: GameRecord,
): (GameRecord | MnkError)[] {
  const attempts: ReadOptions[] = [{ rule }, {}, { game, rule }];
  const hasGame = (options: ReadOptions): boolean =>
    judgeAll(input, options).some((verdict) => !verdict.error);
  const options = { ...attempts.find(hasGame), fileName };
  const verdicts = judgeAll(input, options);
  return read(input, options).map((record, index) => verdicts[index]?.error ?? record);
}

const CHOOSE_GAME = "choose the game and the rule first, then open this again";

/** What to do here, in place of each option that the package's hints offer. */
const REMEDIES: Record<string, string> = {
  game: CHOOSE_GAME,
  rule: CHOOSE_GAME,
  format: 'say which it is, as in {"board": …} or {"moves": …}',
  marks: "write the stones as X and O, and an empty cell as a dot",
  cells: "keep only the columns of the cells",
  encoding: "save text as UTF-8",
};

/** An error with its line and what to try. */
export function describe(error: unknown): string {
  if (!(error instanceof MnkError)) return error instanceof Error ? error.message : String(error);
  const clauses = (error.hint?.split("; ") ?? []).map(
    (clause) => REMEDIES[/`([a-z]+)/.exec(clause)?.[1] ?? ""] ?? clause,
  );
  const hint = clauses.length ? ` (hint: ${[...new Set(clauses)].join("; ")})` : "";
  return `${error.line ? `line ${error.line}: ` : ""}${error.message}${hint}`;
}

/** Saves the whole game, or for SVG the position on the board. */
export function download(state: State, format: "sgf" | "json" | "svg"): void {
  const text = format === "svg" ? gameAt(state).svg() : write(state.record, format).text;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: `mnk-game.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
