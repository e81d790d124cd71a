/** Going from game to game, and keeping the address in step. */

import { batch, effect, untracked } from "@preact/signals";

import { puzzle, puzzles, startPuzzle } from "../analysis/puzzle";
import { isStudying } from "../analysis/study";
import { isPuzzle } from "../game/records";
import { positionOf } from "../game/referee";
import {
  type Session,
  isLive,
  isShown,
  newId,
  open,
  position,
  session,
  treeOf,
} from "../game/session";
import { message, tell } from "../messages";
import { describe, respoken } from "../words";
import * as address from "./address";
import { fromLink, gameLink, pathText, spotAt, toLink } from "./link";
import {
  type Row,
  collectionOf,
  collections,
  listId,
  query,
  rowOf,
  save,
  saved,
  sessionOf,
} from "./shelf";

/** The key of an address that only points into the library. */
const SAVED = "#saved=";

/** While an address is being followed, the game on the board is not yet that of the history entry. */
let following: object | null = {};

function entry(): () => address.Entry {
  const list = listId.value;
  if (!isShown.value) return () => [{ list }, ""];
  const game = { ...session.value, study: isStudying.value };
  const ply = puzzle.value?.spot.ply;
  return () => [
    { id: game.id, at: pathText(game.spot), list, puzzle: ply },
    (!game.setup && toLink(game)) || SAVED + game.id,
  ];
}

effect(() => {
  const present = entry();
  if (!following) untracked(() => address.write(present));
});

function show(game: Session, puzzlePly?: number): void {
  batch(() => {
    open(game);
    startPuzzle(puzzles.value.find(({ spot }) => spot.ply === puzzlePly));
  });
}

/** A record that is a puzzle opens as one, with its answer hidden. */
function puzzlePlyOf({ head, spot }: Session): number | undefined {
  return isPuzzle(head) ? spot.ply : undefined;
}

/** Puts another game on the board. Back returns to the last. */
export function visit(game: Session): void {
  // An impossible start throws here, before the history has changed.
  positionOf(game.head, []);
  following = null;
  address.push();
  show(game, puzzlePlyOf(game));
}

export function visitRow(row: Row): void {
  visit(sessionOf(row));
}

export function visitStart(): void {
  address.push();
  isShown.value = false;
  startPuzzle(undefined);
}

export function openList(id: string): void {
  batch(() => {
    listId.value = id;
    query.value = "";
  });
}

/** A link to a game that the library has opens that one, with its review. */
function followLink(hash: string, id: string | undefined, puzzlePly: number | undefined): void {
  const [{ study, ...linked }, fault] = fromLink(hash);
  positionOf(linked.head, []);
  const link = gameLink(treeOf(linked));
  const twin = link && [...saved.value.values()].find((game) => game.link === link);
  const game = { ...(twin ? sessionOf(twin) : { id: id ?? newId() }), ...linked };
  batch(() => {
    isStudying.value = study;
    show(game, id ? puzzlePly : puzzlePlyOf(game));
  });
  if (!twin && !id) save(game);
  if (fault) tell(respoken(fault, position.value));
}

export async function followAddress(): Promise<void> {
  const turn = (following = {});
  address.dropWaiting();
  message.value = null;
  isLive.value = false;
  const bookmark: address.Bookmark = history.state ?? {};
  const hash = bookmark.link ?? location.hash;
  const id = bookmark.id ?? (hash.startsWith(SAVED) ? hash.slice(SAVED.length) : undefined);
  try {
    const row = id === undefined ? undefined : await rowOf(id);
    if (following !== turn) return;
    const list = bookmark.list ?? (id ? collectionOf(id) : listId.value);
    listId.value = collections.value.some((it) => it.id === list) ? list : "";
    if (row) {
      const game = sessionOf(row);
      const spot = bookmark.at === undefined ? game.spot : spotAt(treeOf(game).root, bookmark.at);
      if (!hash.startsWith(SAVED)) isStudying.value = /[#&]study=1/.test(hash);
      show({ ...game, spot }, bookmark.puzzle);
    } else if (hash.startsWith(SAVED)) throw new Error("its game is not in this browser's library");
    else if (hash.length > 1) followLink(hash, id, bookmark.puzzle);
    else isShown.value = false;
    following = null;
    address.write(entry());
  } catch (error) {
    // The address stays as it is, so that it can be mended.
    isShown.value = false;
    following = null;
    tell(`This link is broken: ${describe(error)}.`);
  }
}
