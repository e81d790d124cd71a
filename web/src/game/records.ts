/** Between a record and a tree. */

import type { GameRecord, Player, Turn } from "mnk/rules";

import { type Node, type Spot, onwards, step, top } from "./tree";

type Line = Pick<GameRecord, "moves" | "turns" | "comments" | "markup">;

/** The game, the starting position and the tags. Without a `rule`, free is assumed. */
export type Head = Omit<GameRecord, keyof Line | "variations">;

export function isPuzzle(head: Head): boolean {
  return Boolean(head.tags?.MNKK);
}

export interface Tree {
  head: Head;
  root: Node;
}

/** The first version of records that can hold a pass or an opening rule. */
export const WITH_TURNS = 3;

interface Growing extends Node {
  children: Growing[];
  comment?: string;
  markup?: Node["markup"];
}

function append(parent: Growing, move: Turn | null): Growing {
  const node = { move, children: [] };
  parent.children.push(node);
  return node;
}

/** Adds a line that starts at a ply, and returns its nodes. The first of them has no move of the line. */
function grow(start: Growing, ply: number, { moves, turns, comments, markup }: Line): Growing[] {
  const nodes = [start];
  for (const move of turns ?? moves) nodes.push(append(nodes.at(-1) ?? start, move));
  nodes.forEach((node, at) => {
    if (comments?.[ply + at]) node.comment = String(comments[ply + at]);
    if (markup?.[ply + at]) node.markup = markup[ply + at];
  });
  return nodes;
}

/** The moves may be illegal. */
export function fromRecord(record: GameRecord): Tree {
  const { moves, turns, comments, markup, variations, ...head } = record;
  const root: Growing = { move: null, children: [] };
  const lines = [{ ply: 0, nodes: grow(root, 0, { moves, turns, comments, markup }) }];
  for (const variation of variations ?? []) {
    const { ply } = variation;
    const parent = lines[variation.parent];
    let fork = parent?.nodes[ply - parent.ply];
    if (!fork) throw new Error("a variation leaves no line of the game");
    if (fork.children.length === 0) append(fork, null);
    const hasPreface = variation.comments?.[ply] ?? variation.markup?.[ply];
    if (hasPreface || (variation.turns ?? variation.moves).length === 0) fork = append(fork, null);
    lines.push({ ply, nodes: grow(fork, ply, variation) });
  }
  // Player 1 opens unless the record says otherwise, or its first move does.
  const first: string | number[] | undefined = (turns ?? moves)[0];
  if (Array.isArray(first) && first[2]) head.to_move ??= first[2] as Player;
  return { head, root };
}

function lineOf(turns: readonly Turn[]): Line {
  const moves = turns.filter((turn) => turn !== "pass");
  return moves.length < turns.length ? { moves, turns: [...turns] } : { moves };
}

function annotatedLine(spots: Spot[]): Line {
  const line = lineOf(spots.map(({ node }) => node.move).filter((move) => move !== null));
  for (const { node, ply } of spots) {
    const comments = [line.comments?.[ply], node.comment].filter(Boolean);
    if (node.comment) (line.comments ??= {})[ply] = comments.join("\n");
    if (node.markup) (line.markup ??= {})[ply] = { ...line.markup?.[ply], ...node.markup };
  }
  return line;
}

export function toRecord({ head, root }: Tree): GameRecord {
  const forks = [{ parent: 0, first: top(root) }];
  const lines: Line[] = [];
  for (let fork; (fork = forks.pop());) {
    const spots = onwards(fork.first);
    for (const spot of spots) {
      for (const node of spot.node.children.slice(1).reverse())
        forks.push({ parent: lines.length, first: step(spot, node) });
    }
    const place = fork.first.parent && { parent: fork.parent, ply: fork.first.parent.ply };
    lines.push({ ...place, ...annotatedLine(spots) });
  }
  const [main, ...variations] = lines as [Line, ...NonNullable<GameRecord["variations"]>];
  const mnk = lines.some((line) => line.turns) ? WITH_TURNS : head.mnk;
  return { ...head, mnk, ...main, variations: variations.length ? variations : undefined };
}

/** A record of these turns alone, with no notes. */
export function bareRecord(head: Head, turns: readonly Turn[]): GameRecord {
  return { ...head, mnk: WITH_TURNS, ...lineOf(turns) };
}
