/** Moves: a person's, the engine's, and steps through the game. */

import type { Choice } from "mnk";
import type { Cell } from "mnk/rules";

import { on } from "./messages";
import type { Playing } from "./state";
import { begin, playing, state, update, watch } from "./store";
import { player } from "./thinker";
import {
  type Node,
  before,
  choices,
  fromRecord,
  lineThrough,
  promote,
  remove,
  withMove,
} from "./tree";
import { other, side } from "./words";

export function isEnginesTurn({ game, engine, puzzle, setup }: Playing): boolean {
  return game.toMove === (puzzle ? other(puzzle.hero) : engine) && !game.isOver && !setup;
}

export function play(picked: Cell): void {
  if (!playing || playing.game.isOver || (isEnginesTurn(playing) && state.isLive)) return;
  const { game, node } = playing;
  const isColumn = game.rule === "gravity";
  const cell = game
    .legalMoves()
    .find(([row, col]) => col === picked[1] && (isColumn || row === picked[0]));
  if (!cell) return;
  const fouls = game.toMove === 1 ? game.forbidden() : [];
  const foul = fouls.find(([forbidden]) => String(forbidden) === String(cell));
  if (foul && fouls.length < game.legalMoves().length) {
    throw new Error(`${game.cellName(cell)} is forbidden to ${side(game, 1)}: ${foul[1]}`);
  }
  update({ node: withMove(node, cell), isLive: true });
}

export function goTo(node: Node | undefined): void {
  if (node) update({ node, isLive: false, setup: null, puzzle: null });
}

/** Adds moves as a variation, and shows the first. */
export function showLine(from: Node, cells: Cell[]): void {
  cells.reduce(withMove, from);
  goTo(cells[0] && withMove(from, cells[0]));
}

/** Takes back a person's last move. It leaves the tree only if nothing follows it or is said about it. */
function undo({ node, game, engine, puzzle }: Playing): void {
  const steps = game.toMove === (puzzle ? puzzle.hero : engine && other(engine)) ? 2 : 1;
  const isEnd = node.children.length === 0;
  for (let left = isEnd ? steps : 1; left > 0 && node.parent && node !== puzzle?.start; left--) {
    if (node.children.length === 0 && !node.comment && !node.markup) remove(node);
    node = before(node);
  }
  update({ node, isLive: false, puzzle: puzzle && { ...puzzle, verdict: "" } });
}

/** The next or the previous of the moves that were tried in place of this one. */
function sibling({ node }: Playing, step: number): Node | undefined {
  const all = node.parent ? choices(before(node)) : [];
  return all[all.indexOf(node) + step];
}

/** What the defender's search says about a puzzle, if the win is no longer proved. */
function doubt({ status, winner }: Choice, hero: number): string {
  if (status === "unknown")
    return "The solver cannot prove a win after that move. Play on, or undo it.";
  return winner === hero ? "" : "That move lets the win go. Undo it, and try another.";
}

watch(async (_, playing, signal) => {
  if (!playing || !playing.isLive || !isEnginesTurn(playing)) return;
  const { game, node, level, puzzle } = playing;
  const choice = await player
    .ask("best", [game.toJSON(), puzzle ? 10 : level, puzzle ? 2 : 0.7, 0], signal)
    .catch((error) => {
      if (!signal.aborted) setTimeout(() => update({ isLive: false }));
      throw error;
    });
  update({
    node: withMove(node, choice.best),
    puzzle: puzzle && { ...puzzle, verdict: doubt(choice, puzzle.hero) },
  });
});

const STEPS: Record<string, (playing: Playing) => void> = {
  first: ({ tree }) => goTo(tree.root),
  back: ({ node }) => goTo(before(node)),
  forward: ({ node }) => goTo(choices(node)[0]),
  last: ({ node }) => goTo(lineThrough(node).at(-1)),
  undo,
  resume: () => update({ isLive: true }),
  again: ({ game }) => {
    const tree = fromRecord({ ...game.toJSON(), moves: [] });
    begin({ tree, node: tree.root });
  },
  promote: ({ node }) => {
    promote(node);
    update();
  },
  delete: ({ node }) => {
    // The whole game stays in the browser's history.
    begin({});
    remove(node);
    goTo(before(node));
  },
};
for (const [id, step] of Object.entries(STEPS)) on(id, "click", () => playing && step(playing));

const KEYS: Record<string, ((playing: Playing) => void) | undefined> = {
  Home: STEPS.first,
  ArrowLeft: STEPS.back,
  ArrowRight: STEPS.forward,
  End: STEPS.last,
  ArrowUp: (playing) => goTo(sibling(playing, -1)),
  ArrowDown: (playing) => goTo(sibling(playing, 1)),
};
addEventListener("keydown", (event) => {
  const isTyping = (event.target as Element).matches?.("input, textarea, select");
  const step = KEYS[event.key];
  if (
    !playing ||
    playing.setup ||
    !step ||
    isTyping ||
    event.altKey ||
    event.ctrlKey ||
    event.metaKey
  )
    return;
  // Without a variation to go to, these keys scroll.
  if (/Up|Down/.test(event.key) && !sibling(playing, -1) && !sibling(playing, 1)) return;
  event.preventDefault();
  step(playing);
});
