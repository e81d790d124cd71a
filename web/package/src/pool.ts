/** The workers of `mnk/async`: one for each core at most, started as they are needed. */

import { builtIn } from "./node.js";
import { type Asking, type Port, type Reply, Thread, connected, unlessAborted } from "./thread.js";
import type { Calls } from "./worker.js";

const WORKER = "./worker.js";

function start(onReply: (reply: Reply) => void): Port {
  const threads = builtIn("worker_threads");
  if (!threads) {
    if (typeof Worker === "undefined")
      throw new Error("mnk/async needs a browser, or Node 20.16, 22.3 or later");
    // Bundlers look for these very words.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    return connected(worker, onReply);
  }
  const worker = new threads.Worker(new URL(WORKER, import.meta.url), { execArgv: [] });
  worker.on("error", (error: Error) => onReply({ crash: error.message }));
  worker.on("message", (reply: Reply) => {
    // An idle worker must not keep the program alive.
    if (!("share" in reply)) worker.unref();
    onReply(reply);
  });
  return {
    postMessage(message) {
      worker.postMessage(message);
      worker.ref();
    },
    terminate: () => worker.terminate(),
  };
}

const cores = builtIn("os")?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency;
const idle = Array.from({ length: cores || 1 }, () => new Thread<Calls>(start));
const waiting: ((thread: Thread<Calls>) => void)[] = [];

async function acquire(): Promise<Thread<Calls>> {
  return idle.pop() ?? new Promise((resolve) => waiting.push(resolve));
}

function release(thread: Thread<Calls>): void {
  const next = waiting.shift();
  if (next) next(thread);
  else idle.push(thread);
}

/** @internal Runs a call on the next free worker. */
export function ask<N extends keyof Calls>(
  name: N,
  args: Parameters<Calls[N]>,
  asking: Asking,
): Promise<ReturnType<Calls[N]>> {
  const answer = acquire().then((thread) =>
    thread.ask(name, args, asking).finally(() => release(thread)),
  );
  return unlessAborted(answer, asking.signal);
}
