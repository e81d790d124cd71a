/** Runs searches away from the page. It says `null` when it is ready, and then answers each question. */

import {
  type Choice,
  Engine,
  Game,
  type GameRecord,
  MnkError,
  type Solution,
  type SolveOptions,
  solve,
} from "mnk";

export type Question = { position: GameRecord } & (
  { solve: SolveOptions } | { level: number; time: number }
);

const MEMORY = 64;

function answer(question: Question): Solution | Choice | null {
  const game = new Game(question.position);
  if ("level" in question) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return new Engine({ level: question.level, seed }).best(game, {
      time: question.time,
      memory: MEMORY,
    });
  }
  try {
    return solve(game, { ...question.solve, memory: MEMORY });
  } catch (error) {
    if (error instanceof MnkError && error.code === "too-large") return null;
    throw error;
  }
}

onmessage = (event: MessageEvent<Question>): void => postMessage(answer(event.data));
postMessage(null);
