/** The library of games. It saves the game on the board at each change, and follows other tabs. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { fromRecord, toRecord } from "../game/records";
import {
  type Extras,
  type Session,
  USUAL_LEVEL,
  amend,
  edit,
  isLive,
  newId,
  session,
  treeOf,
} from "../game/session";
import { endOf, follow, top, turnsTo } from "../game/tree";
import { task, tell } from "../messages";
import { describe } from "../words";
import { type Item, cardOf } from "./cards";
import { type Change, type Collection, type Saved, all, connect, get, store } from "./database";
import { gameLink } from "./link";

export type Row = Item & Partial<Omit<Saved, "record">> & { id: string };

export const saved = signal(new Map<string, Saved>());
export const collections = signal<Collection[]>([]);
/** The id of the collection that is open, or "" for the games that belong to none. */
export const listId = signal("");
export const query = signal("");

/** The items of the collections that have been opened. */
const contents = signal<Record<string, Item[] | undefined>>({});
export const items = computed(() => contents.value[listId.value]);

const otherTabs = new BroadcastChannel("mnk");

async function write(changes: Change[]): Promise<void> {
  try {
    await store(changes);
    otherTabs.postMessage(changes.filter(([name]) => name === "games").map(([, id]) => id));
  } catch (error) {
    tell(
      `This lasts only until the tab is closed, since ${describe(error)}. Export it to keep it.`,
    );
  }
}

export function collectionOf(id: string): string {
  return id.includes("/") ? (id.split("/")[0] ?? "") : "";
}

async function itemsOf(id: string): Promise<Item[]> {
  const found = contents.peek()[id] ?? (await get("items", id)) ?? [];
  contents.value = { ...contents.value, [id]: found };
  return found;
}

task(async () => {
  const id = listId.value;
  if (id && !contents.peek()[id]) await itemsOf(id);
});

/** The games of the open list, with their edits. */
export const rows = computed((): Row[] => {
  if (!listId.value) {
    // A game can outlast its collection, if it was open when that was deleted.
    const lists = new Set(collections.value.map(({ id }) => id));
    const own = [...saved.value.values()].filter(({ id }) => !lists.has(collectionOf(id)));
    return own.sort((one, other) => other.changed - one.changed);
  }
  const [prefix, edited] = [listId.value, saved.value];
  return (items.value ?? []).map(
    (item, at) => edited.get(`${prefix}/${at}`) ?? { ...item, id: `${prefix}/${at}` },
  );
});

/** Those that have every word of the query. */
export const found = computed(() => {
  const words = query.value.toLowerCase().split(/\s+/);
  return rows.value.filter(({ card }) => words.every((word) => card.words.includes(word)));
});

export async function rowOf(id: string): Promise<Row | undefined> {
  if (saved.value.has(id) || !collectionOf(id)) return saved.value.get(id);
  const item = (await itemsOf(collectionOf(id)))[Number(id.split("/")[1])];
  return item && { ...item, id };
}

export function sessionOf(row: Row): Session {
  if (!row.record) throw new Error(row.notes?.at(-1));
  const { id, source, notes, review, ending, setup, engine = null, level = USUAL_LEVEL } = row;
  const { head, root } = fromRecord(JSON.parse(row.record));
  const spot = row.at ? follow(top(root), row.at) : endOf(top(root));
  return { id, source, notes, review, ending, setup, engine, level, head, spot };
}

function put(games: Saved[], gone: string[] = []): void {
  const next = new Map(saved.value);
  for (const game of games) next.set(game.id, game);
  for (const id of gone) next.delete(id);
  saved.value = next;
}

/** A game with nothing in it is not listed. */
function isBlank(game: Session): boolean {
  const { head, root } = treeOf(game);
  const parts = [head.board, head.black, head.white, head.event, head.date, head.result];
  const isUntouched = root.children.length === 0 && !root.comment && !parts.some(Boolean);
  return isUntouched && !game.setup && !game.source;
}

export function save(game: Session): void {
  if (isBlank(game)) return forget(game.id);
  const { id, source, notes, review, ending, setup, engine, level } = game;
  const record = toRecord(treeOf(game));
  const entry: Saved = {
    ...{ id, source, notes, review, ending, setup, engine, level },
    record: JSON.stringify(record),
    at: turnsTo(game.spot),
    link: setup ? null : gameLink(treeOf(game)),
    card: cardOf(record, source),
    changed: Date.now(),
  };
  put([entry]);
  void write([["games", id, entry]]);
}

export function forget(id: string): void {
  if (!saved.value.has(id)) return;
  put([], [id]);
  void write([["games", id]]);
}

/** Adds something to a game that may have left the board since. */
export function amendGame(game: Session, changes: Partial<Extras>): void {
  if (session.value.id === game.id) return amend(changes);
  const latest = saved.value.get(game.id);
  save({ ...(latest ? sessionOf(latest) : game), ...changes });
}

/** Returns its id. The same games again give the collection that they already are, with its edits. */
export async function addCollection(name: string, added: Item[]): Promise<string> {
  for (const { id, size } of collections.value) {
    const known = size === added.length ? await itemsOf(id) : [];
    if (known.length > 0 && known.every(({ record }, at) => record === added[at]?.record))
      return id;
  }
  const collection = { id: newId(), name, size: added.length };
  contents.value = { ...contents.value, [collection.id]: added };
  collections.value = [...collections.value, collection];
  await write([
    ["collections", collection.id, collection],
    ["items", collection.id, added],
  ]);
  return collection.id;
}

export function deleteCollection(id: string): void {
  const edited = [...saved.value.keys()].filter((game) => collectionOf(game) === id);
  put([], edited);
  listId.value = "";
  collections.value = collections.value.filter((it) => it.id !== id);
  contents.value = { ...contents.value, [id]: undefined };
  void write([
    ["collections", id],
    ["items", id],
    ...edited.map((game): Change => ["games", game]),
  ]);
}

/** Without storage, the library lasts as long as the tab. */
export async function loadLibrary(): Promise<void> {
  await connect().catch(() => null);
  put(await all("games"));
  collections.value = await all("collections");
}

/** What was last saved of the game on the board. A mere step through it changes none of these. */
let lastParts: unknown[] = [];

function partsOf(game: Session): unknown[] {
  const { head, root } = treeOf(game);
  const { id, setup, notes, review, ending, engine, level } = game;
  return [id, head, root, setup, notes, review, ending, engine, level];
}

effect(() => {
  const parts = partsOf(session.value);
  const isNew = parts.some((part, at) => part !== lastParts[at]);
  lastParts = parts;
  if (isNew && session.value.isChanged) untracked(() => save(session.value));
});

otherTabs.onmessage = async ({ data: ids }: MessageEvent<string[]>): Promise<void> => {
  collections.value = await all("collections");
  for (const id of ids) {
    const game = await get("games", id);
    put(game ? [game] : [], game ? [] : [id]);
    if (!game || id !== session.value.id) continue;
    const theirs = sessionOf(game);
    batch(() => {
      isLive.value = false;
      edit({ head: theirs.head, spot: theirs.spot, setup: theirs.setup });
      session.value = theirs;
    });
  }
};
