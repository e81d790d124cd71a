/** The only way to change the state. Each change reaches the address, and then every watcher. */

import * as address from "./address";
import { fromLink, toLink } from "./link";
import { describe, tell } from "./messages";
import { type Place, type Playing, type State, USUAL_LEVEL } from "./state";
import { positionAt } from "./tree";
import { respoken } from "./words";

/** The signal aborts at the next change, so that no late answer lands on another position. */
type Watcher = (state: State, playing: Playing | null, signal: AbortSignal) => void | Promise<void>;

const FRESH = { isLive: true, review: null, puzzle: null, setup: null };
const watchers: Watcher[] = [];
let changed = new AbortController();

export let state: State = {
  ...FRESH,
  tree: null,
  node: null,
  engine: 2,
  level: USUAL_LEVEL,
  study: false,
  entries: [],
  listed: 0,
};
export let playing: Playing | null = null;

export function watch(watcher: Watcher): void {
  watchers.push(watcher);
}

function show(changes: Partial<State>): void {
  const next = { ...state, ...changes };
  const {
    game,
    node = null,
    fault,
  } = next.tree && next.node ? positionAt(next.tree, next.node) : {};
  state = { ...next, node };
  playing = game ? ({ ...state, game } as Playing) : null;
  if (game && fault) tell(respoken(fault, game));
  changed.abort();
  const { signal } = (changed = new AbortController());
  for (const watcher of watchers) {
    watcher(state, playing, signal)?.catch((error) => signal.aborted || tell(describe(error)));
  }
}

/** Call it after editing the tree too. */
export function update(changes: Partial<State> = {}): void {
  show(changes);
  address.write(toLink(state), false);
}

/** Goes to another game, or to the first screen. The old one stays in the browser's history. */
export function begin(place: Partial<Place>): void {
  show({ ...FRESH, ...place });
  address.write(toLink(state), true);
}

export function followAddress(): void {
  address.forget();
  tell("");
  try {
    const link = address.current();
    const [place, fault] = link.length > 1 ? fromLink(link) : [{ tree: null, node: null }];
    show({ ...FRESH, ...place, isLive: place.node?.children.length === 0 });
    if (fault && playing) tell(respoken(fault, playing.game));
  } catch (error) {
    show({ ...FRESH, tree: null, node: null });
    tell(`This link is broken: ${describe(error)}`);
  }
}
