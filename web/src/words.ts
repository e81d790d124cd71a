/** How the page names players, cells and values. */

import type { Cell, Game, Player } from "mnk/rules";

export type Look = "marks" | "stones" | "discs";

export function lookOf(game: Game): Look {
  if (game.rule === "gravity") return "discs";
  return Math.max(game.rows, game.cols) > 8 ? "stones" : "marks";
}

const SIDES = { marks: ["X", "O"], stones: ["Black", "White"], discs: ["Red", "Yellow"] };

export function side(game: Game, player: number): string {
  return SIDES[lookOf(game)][player - 1] ?? "empty";
}

export function other(player: Player): Player {
  return player === 1 ? 2 : 1;
}

/** A sentence of the library, with this board's names for the players and the cells. */
export function respoken(text: string, game: Game): string {
  return text
    .replace(/\b[XO]\b/g, (mark) => side(game, mark === "X" ? 1 : 2))
    .replace(/\[(\d+), (\d+)\]/g, (_, row, col) => cellName(game, [+row, +col]));
}

/** A record may hold a move that is off the board. */
export function cellName(game: Game, [row, col]: Cell): string {
  const isInside = row >= 0 && col >= 0 && row < game.rows && col < game.cols;
  return isInside ? game.cellName([row, col]) : `[${row}, ${col}]`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function inMoves(plies: number | null | undefined): string {
  return plies ? ` in ${counted(plies, "move")}` : "";
}

/** The chance of the player whose score it is, from 0 to 1. */
export function chance(score: number): number {
  return 1 / (1 + Math.exp(-score / 200));
}

export function gameTitle(game: Game): string {
  return `${game.rows}×${game.cols}, ${game.k} in a row`;
}
