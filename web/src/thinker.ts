/** Puts questions to a worker, one after another. The worker is loaded for the first. */

import type { Calls } from "./worker";

export class Thinker {
  #worker: Worker | null = null;
  #last: Promise<unknown> = Promise.resolve();

  /** If the `signal` aborts, the question is dropped, or its answer is. */
  ask<N extends keyof Calls>(
    name: N,
    args: Parameters<Calls[N]>,
    signal?: AbortSignal,
    onProgress?: (share: number) => void,
  ): Promise<ReturnType<Calls[N]>> {
    const answer = this.#last.then(async () => {
      signal?.throwIfAborted();
      const result = await this.#send([name, args], onProgress);
      signal?.throwIfAborted();
      return result as ReturnType<Calls[N]>;
    });
    this.#last = answer.catch(() => null);
    return answer;
  }

  #send(message: unknown, onProgress?: (share: number) => void): Promise<unknown> {
    const worker = (this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), {
      type: "module",
    }));
    return new Promise((resolve, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        this.#worker = null;
        const cause = event.message
          ? `stopped: ${event.message}`
          : "could not be loaded; check the connection and try again";
        reject(new Error(`The engine ${cause}.`));
      };
      worker.onmessage = ({ data }) => {
        if ("share" in data) onProgress?.(data.share);
        else if (data.error) reject(data.error);
        else resolve(data.result);
      };
      worker.postMessage(message);
    });
  }
}

/** Reading and reviewing take seconds, and must not hold up a move. */
export const [player, clerk, reviewer] = [new Thinker(), new Thinker(), new Thinker()];
