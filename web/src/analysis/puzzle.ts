/** A puzzle: find a forced win against a defender. The attempt lies over the game, and does not change it. */

import { batch, computed, signal } from "@preact/signals";
import type { Player, Turn } from "mnk/rules";

import { showLine } from "../game/play";
import { isPuzzle } from "../game/records";
import { optionsOf, positionOf } from "../game/referee";
import { goTo, head, mainLine } from "../game/session";
import { type Spot, agreement, before, choices, endOf, turnsTo } from "../game/tree";
import { task } from "../messages";
import { player } from "../workers/threads";
import { type Judged, reviewed } from "./review";

/** A known answer comes after a pause, so that it can be seen to come. */
const PAUSE_MS = 400;

export interface Puzzle {
  spot: Spot;
  /** Known wins, the best first. */
  answers: Turn[][];
}

export interface Attempt extends Puzzle {
  solver: Player;
  tried: Turn[];
  /** On the solver's last move. `answer` is a move of a known win, and `wins` one of another. */
  verdict: "answer" | "wins" | "fails" | "unproved" | null;
  isAnswerShown: boolean;
}

export function missedWin(move: Judged): Puzzle | undefined {
  const hadWin =
    move.mistake === "misses-win" || reviewed.value[move.ply - 2]?.winner === move.player;
  return hadWin && move.mistake && move.better
    ? { spot: before(move.spot), answers: [move.line] }
    : undefined;
}

/** The wins that the review found missed; or in a record that is a puzzle, its variations. */
export const puzzles = computed((): Puzzle[] => {
  if (!isPuzzle(head.value)) return reviewed.value.flatMap((move) => missedWin(move) ?? []);
  const spot = mainLine.value.at(-1) as Spot;
  const answers = choices(spot).map((first) => turnsTo(endOf(first)).slice(spot.ply));
  return answers.length ? [{ spot, answers }] : [];
});

export const puzzle = signal<Attempt | null>(null);

const start = computed(() => puzzle.value?.spot);
const tried = computed(() => puzzle.value?.tried);

export const puzzlePosition = computed(
  () =>
    start.value && tried.value && positionOf(head.value, [...turnsTo(start.value), ...tried.value]),
);

export const isDefending = computed(() => {
  const now = puzzlePosition.value;
  return Boolean(now && !now.isOver && now.toMove !== puzzle.value?.solver);
});

/** With none, it goes back to the game. */
export function startPuzzle(next: Puzzle | undefined): void {
  batch(() => {
    goTo(next?.spot);
    const solver = next && positionOf(head.value, turnsTo(next.spot)).toMove;
    puzzle.value =
      next && solver ? { ...next, solver, tried: [], verdict: null, isAnswerShown: false } : null;
  });
}

function change(changes: Partial<Attempt>): void {
  puzzle.value &&= { ...puzzle.value, ...changes };
}

function knownAnswer(turns: Turn[]): Turn[] | undefined {
  return puzzle.peek()?.answers.find((answer) => agreement(turns, answer) === turns.length);
}

export function tryMove(turn: Turn): void {
  if (isDefending.value || puzzlePosition.value?.isOver) return;
  const turns = [...(tried.value ?? []), turn];
  change({ tried: turns, verdict: knownAnswer(turns) ? "answer" : null });
}

/** Takes back the solver's last move, with the answer to it. */
export function takeBack(): void {
  const turns = tried.value ?? [];
  change({ tried: turns.slice(0, turns.length % 2 ? -1 : -2), verdict: null });
}

export function showAnswer(): void {
  change({ tried: [], verdict: null, isAnswerShown: true });
}

/** Goes back to the game, with the attempt as a variation. */
export function keepAttempt(): void {
  const attempt = puzzle.value;
  puzzle.value = null;
  if (attempt) showLine(attempt.spot, attempt.tried);
}

task(async (signal) => {
  const [now, turns] = [puzzlePosition.value, tried.value];
  if (!now || !turns || !isDefending.value) return;
  const answer = knownAnswer(turns);
  const known = answer?.[turns.length];
  if (known) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    signal.throwIfAborted();
    return change({ tried: [...turns, known] });
  }
  const { best, status, winner } = await player.ask("defend", [optionsOf(now)], { signal });
  const proved = winner === puzzle.value?.solver ? "wins" : "fails";
  change({
    tried: [...turns, best],
    verdict: answer ? "answer" : status === "unknown" ? "unproved" : proved,
  });
});
