/** The page's one state. The address, the board and the panels are all drawn from it. */

import type { Review } from "mnk";
import type { Game, Player } from "mnk/rules";

import type { Entry } from "./reading";
import type { Node, Tree } from "./tree";

export const USUAL_LEVEL = 5;

/** What a link holds. */
export interface Place {
  /** Null on the first screen. */
  tree: Tree | null;
  node: Node | null;
  /** The side that the engine plays. */
  engine: Player | null;
  level: number;
  study: boolean;
}

export interface State extends Place {
  /** Whether the engine moves when its turn comes. It waits while someone browses the game. */
  isLive: boolean;
  /** The review of a line, which has the root and then a node for each move. */
  review: { line: Node[]; result?: Review } | null;
  puzzle: { start: Node; hero: Player; verdict: string } | null;
  /** A position that is being set up by hand. */
  setup: { cells: number[]; stone: 0 | Player; toMove: Player } | null;
  /** The games of the files that were opened, and how many of them are listed. */
  entries: (Entry & { tree?: Tree })[];
  listed: number;
}

/** The state with a game on the board. */
export type Playing = State & { tree: Tree; node: Node; game: Game };
