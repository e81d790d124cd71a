/** Connects the controls to the state, and the state to the address, the board and the searches. */

import {
  type Cell,
  Game,
  type GameRecord,
  type Input,
  MnkError,
  type Player,
  type Rule,
} from "mnk";

import { Board } from "./board";
import { byId, make, say } from "./dom";
import { LARGEST_FILE, describe, download, load } from "./files";
import { USUAL_LEVEL, fromLink, toLink } from "./link";
import { showPanels, showSlip } from "./panels";
import { type State, gameAt, withGame } from "./state";
import { examine, review } from "./study";
import * as thinker from "./thinker";

let state: State = {
  record: new Game().toJSON(),
  ply: 0,
  engine: 2,
  level: USUAL_LEVEL,
  study: false,
};
let loaded: (GameRecord | MnkError)[] = [];
/** Belongs to the present state. A new state aborts it, so no answer can land on a later one. */
let searches = new AbortController();

const board = new Board(byId("board"), (cell) => attempt("", () => play(cell)));
const valueOf = (id: string): string => byId<HTMLInputElement>(id).value;

function isEnginesTurn(game: Game): boolean {
  return game.toMove === state.engine && !game.isOver && state.ply === state.record.moves.length;
}

function show(next: State): void {
  state = next;
  searches.abort();
  const { signal } = (searches = new AbortController());
  const game = gameAt(state);
  board.show(game);
  showPanels(state, game, isEnginesTurn(game));
  say("alert", "");
  say("insight", state.study && !game.isOver ? "Studying…" : "");
  search(game, signal).catch((error) => signal.aborted || say("alert", describe(error)));
}

function update(changes: Partial<State>): void {
  show({ ...state, ...changes });
  history.replaceState(null, "", toLink(state));
}

async function search(game: Game, signal: AbortSignal): Promise<void> {
  if (isEnginesTurn(game)) {
    game.play((await thinker.best(game.toJSON(), state.level, signal)).best);
    return update(withGame(state, game));
  }
  if (!state.study) return;
  if (!game.isOver) {
    const { summary, notes } = await examine(game, signal);
    board.show(game, notes);
    say("insight", summary);
  }
  await review(state, signal, showSlip);
}

/** Runs an action. If that fails, the reason is shown and the game stays as it was. */
function attempt(context: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    say("alert", context + describe(error));
  }
}

function play(cell: Cell): void {
  const game = gameAt(state);
  if (isEnginesTurn(game) || game.isOver || game.board[cell[0]]?.[cell[1]]) return;
  const fouls = game.toMove === 1 ? game.forbidden() : [];
  const foul = fouls.find(([other]) => String(other) === String(cell));
  if (foul && fouls.length < game.legalMoves().length) {
    throw new Error(`${game.cellName(cell)} is forbidden to X: ${foul[1]}`);
  }
  game.play(cell);
  const isNextMove = String(state.record.moves[state.ply]) === String(cell);
  update(isNextMove && !state.engine ? { ply: state.ply + 1 } : withGame(state, game));
}

/** Goes back to the last position in which a person was to move. */
function undo(): void {
  const game = gameAt(state);
  if (!game.undo()) return;
  if (game.toMove === state.engine) game.undo();
  update(withGame(state, game));
}

/** Starts on another game. The old one stays in the browser's history. */
function begin(record: GameRecord, changes: Partial<State> = {}): void {
  history.pushState(null, "");
  update({ record, ply: record.moves.length, ...changes });
}

function choose(record: GameRecord | MnkError | undefined): void {
  if (!record || record instanceof MnkError) throw record ?? new Error("it holds no game");
  begin(record, { engine: null });
}

function open(input: Input, name: string): void {
  attempt(`${name}: `, () => {
    const records = load(input, name, state.record);
    const first = Math.max(
      0,
      records.findIndex((record) => !(record instanceof MnkError)),
    );
    choose(records[first]);
    loaded = records;
    const select = byId<HTMLSelectElement>("records");
    select.replaceChildren();
    records.forEach((record, index) => {
      const names =
        record instanceof MnkError
          ? ["invalid"]
          : [record.black, record.white, `${record.moves.length} moves`];
      select.append(make("option", {}, `${index + 1}. ${names.filter(Boolean).join(", ")}`));
    });
    select.selectedIndex = first;
    (select.parentElement as HTMLElement).hidden = records.length < 2;
  });
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    if (file.size > LARGEST_FILE) throw new Error(`the page opens up to ${LARGEST_FILE >> 20} MiB`);
    open(await file.arrayBuffer(), file.name);
  } catch (error) {
    say("alert", `${file.name}: ${describe(error)}`);
  }
}

function receive(event: Event, data: DataTransfer | null): void {
  event.preventDefault();
  if (data?.files.length) void openFile(data.files[0]);
  else open(data?.getData("text") ?? "", "The text");
}

function followLink(): void {
  attempt("This link is broken: ", () => location.hash.length > 1 && show(fromLink(location.hash)));
}

function on(id: string, type: string, action: (event: Event) => void): void {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt("", () => action(event));
  });
}

const goTo = (ply: number): void =>
  update({ ply: Math.max(0, Math.min(ply, state.record.moves.length)) });
const start = (game: string, rule?: string): void =>
  begin(new Game({ game, rule: rule as Rule }).toJSON());

on("first", "click", () => goTo(0));
on("back", "click", () => goTo(state.ply - 1));
on("forward", "click", () => goTo(state.ply + 1));
on("last", "click", () => goTo(Infinity));
on("moves", "click", (event) =>
  goTo(Number((event.target as HTMLElement).dataset.ply ?? state.ply)),
);
on("undo", "click", undo);
on("new", "click", () => start(state.record.game, state.record.rule));
on("preset", "change", () => {
  const [game, rule] = valueOf("preset").split(" ");
  if (game) start(game, rule);
  else byId("custom").hidden = false;
});
on("custom", "submit", () => start(["rows", "cols", "k"].map(valueOf).join(), valueOf("rule")));
on("engine", "change", () =>
  update({ engine: (Number(valueOf("engine")) || null) as Player | null }),
);
on("level", "change", () => update({ level: Number(valueOf("level")) }));
on("study", "change", () => update({ study: byId<HTMLInputElement>("study").checked }));
on("paste", "submit", () => open(valueOf("text"), "The text"));
on("open", "click", () => byId("file").click());
on("file", "change", () => {
  void openFile(byId<HTMLInputElement>("file").files?.[0]);
  byId<HTMLInputElement>("file").value = "";
});
on("records", "change", () => choose(loaded[byId<HTMLSelectElement>("records").selectedIndex]));
for (const format of ["sgf", "json", "svg"] as const)
  on(format, "click", () => download(state, format));

addEventListener("hashchange", followLink);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => {
  const isTyping =
    event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
  if (!isTyping) receive(event, event.clipboardData);
});

for (let level = 1; level <= 10; level++) {
  const hint = { 1: " (easiest)", 10: " (strongest)" }[level] ?? "";
  byId("level").append(make("option", { value: String(level) }, `${level}${hint}`));
}
show(state);
followLink();
