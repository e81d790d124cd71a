import type { Choice, GameRecord, Solution, SolveOptions } from "mnk";

import type { Question } from "./worker";

/** A worker that is ready and has no question. */
let idle: Worker | null = null;

/** The worker's next message. If `signal` aborts first, the worker is ended and this rejects. */
function reply<T>(worker: Worker, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = (reason: unknown): void => {
      worker.terminate();
      reject(reason);
    };
    const abort = (): void => fail(signal.reason);
    signal.addEventListener("abort", abort);
    worker.onerror = (event) =>
      fail(new Error(`the search failed: ${event.message ?? "it did not load"}`));
    worker.onmessage = (event) => {
      signal.removeEventListener("abort", abort);
      resolve(event.data);
    };
  });
}

async function ask<T>(question: Question, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  let worker = idle;
  idle = null;
  if (!worker) {
    worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    await reply(worker, signal);
  }
  worker.postMessage(question);
  const answer = await reply<T>(worker, signal);
  idle = worker;
  return answer;
}

/** Null if the board is too large for the solver. */
export function solve(
  position: GameRecord,
  options: SolveOptions,
  signal: AbortSignal,
): Promise<Solution | null> {
  return ask({ position, solve: options }, signal);
}

export function best(position: GameRecord, level: number, signal: AbortSignal): Promise<Choice> {
  return ask({ position, level, time: 0.7 }, signal);
}
