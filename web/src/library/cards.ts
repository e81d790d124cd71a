/** What the library's lists show of a game, and what they search. */

import type { GameRecord } from "mnk/rules";

import { isPuzzle } from "../game/records";
import { counted, gameTitle, playersOf } from "../words";

interface Card {
  title: string;
  detail: string;
  /** In lower case. */
  words: string;
  isFaulty: boolean;
}

export interface Item {
  /** As JSON, which is far quicker to store and to pass between threads. Null if it cannot be read. */
  record: string | null;
  source?: string;
  notes?: string[];
  card: Card;
}

export function cardOf(
  record: GameRecord | null,
  source: string | undefined,
  isFaulty = false,
): Card {
  if (!record) {
    const title = source ?? "";
    return { title, detail: "cannot be read", words: `${title.toLowerCase()} invalid`, isFaulty };
  }
  const { turns, moves, result, event, date, opening, tags, variations = [] } = record;
  const title = playersOf(record) || source || gameTitle(record);
  const length = isPuzzle(record) ? "a puzzle" : counted((turns ?? moves).length, "move");
  const facts = [gameTitle(record), length, result, event, date, isFaulty && "has an error"];
  const detail = facts.filter((fact) => fact && fact !== title).join(" · ");
  const comments = [record, ...variations].flatMap((line) => Object.values(line.comments ?? {}));
  const words = [title, detail, source, opening, ...Object.values(tags ?? {}), ...comments];
  return { title, detail, words: words.join(" ").toLowerCase(), isFaulty };
}
