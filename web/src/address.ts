/** Keeps a link in the address bar and the browser's history. */

/** A longer link is kept in the history entry alone, where a reload still finds it. */
const LONGEST = 100_000;
/** Safari allows a hundred changes in half a minute. */
const [MOST_WRITES, WITHIN_MS] = [30, 10_000];

let writes: number[] = [];
let waiting: { link: string; timer: number } | null = null;

export function current(): string {
  return history.state?.link ?? location.hash;
}

export function isShareable(): boolean {
  return !history.state?.link;
}

function put(link: string, isNew: boolean): void {
  forget();
  const [state, hash] = link.length > LONGEST ? [{ link }, "#kept-in-this-tab"] : [null, link];
  history[isNew ? "pushState" : "replaceState"](
    state,
    "",
    location.pathname + location.search + hash,
  );
  writes.push(performance.now());
}

/** A change that is still waiting belongs to an entry that has been left. */
export function forget(): void {
  clearTimeout(waiting?.timer);
  waiting = null;
}

export function flush(): void {
  if (waiting) put(waiting.link, false);
}

/** Changes the present entry, or with `isNew` adds one, so that Back returns to the last game. */
export function write(link: string, isNew: boolean): void {
  if (isNew) flush();
  forget();
  writes = writes.filter((time) => time > performance.now() - WITHIN_MS);
  if (!isNew && link === current()) return;
  if (isNew || writes.length < MOST_WRITES) put(link, isNew);
  else waiting = { link, timer: setTimeout(flush, WITHIN_MS / MOST_WRITES) };
}
