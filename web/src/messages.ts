/** Messages. They float over the page, so they are always in view and never move the board. */

import { byId, say } from "./dom";

export function tell(text: string): void {
  say("alert", text);
  byId("toast").classList.toggle("shown", text !== "");
}

const CHOOSE_GAME = "start a game of that size, then paste this again";

/** What to do here, in place of each option that the package's hints offer. */
const REMEDIES: Record<string, string> = {
  game: CHOOSE_GAME,
  rule: "change the rule under Details",
  format: 'say which it is, as in {"board": …} or {"moves": …}',
  marks: "write the stones as X and O, and an empty cell as a dot",
  cells: "keep only the columns of the cells",
  encoding: "save text as UTF-8",
};

/** An error with its line and what to try, in the page's own terms. */
export function describe(error: unknown): string {
  const { message, line, hint } = Object(error) as {
    message?: string;
    line?: number;
    hint?: string;
  };
  const clauses = (hint?.split("; ") ?? [])
    .map((clause) => REMEDIES[/`([a-z]+)/.exec(clause)?.[1] ?? ""] ?? clause)
    .filter((clause) => !clause.includes("`"));
  const advice = clauses.length ? ` (hint: ${[...new Set(clauses)].join("; ")})` : "";
  const cause = (message ?? String(error))
    .replace(/`--game`/g, "the chosen game")
    .replace(/`--(\w+)`/g, "the $1");
  return `${line ? `line ${line}: ` : ""}${cause}${advice}`;
}

/** Runs an action. If that fails, the reason is shown and the game stays as it was. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    tell("");
    await action();
  } catch (error) {
    tell(describe(error));
  }
}

/** Makes a control run an action. */
export function on(id: string, type: string, action: (event: Event) => unknown): void {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    void attempt(() => action(event));
  });
}
