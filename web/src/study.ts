/** Study: the engine's best moves with their lines, and on a small board the value of every move. */

import type { Candidate, MoveValue } from "mnk";
import type { Cell, Game } from "mnk/rules";

import type { Note } from "./board";
import { button, byId, make, refill, say } from "./dom";
import { isEnginesTurn, showLine } from "./play";
import { watch } from "./store";
import { showBoard } from "./table";
import { player } from "./thinker";
import { chance, inMoves, side } from "./words";

/** With more moves than this, a label on each would hide the few that matter. */
const FEW_MOVES = 36;

function valueNote({ winner, plies }: MoveValue | Candidate, game: Game): Note {
  const kind = !winner ? "draw" : winner === game.toMove ? "win" : "loss";
  const length = winner ? plies : undefined;
  return {
    kind,
    short: `${kind.charAt(0).toUpperCase()}${length ?? ""}`,
    long: length ? `${kind}\nin ${length}` : kind,
    label: kind + inMoves(length),
  };
}

function candidateNote(candidate: Candidate, rank: number, game: Game): Note {
  if (candidate.status !== "unknown") return valueNote(candidate, game);
  const [letter, share] = ["ABC".charAt(rank), Math.round(100 * chance(candidate.score ?? 0))];
  return { kind: "estimate", short: letter, long: letter, label: `about ${share}%, an estimate` };
}

watch(async (_, playing, signal) => {
  const isWanted = playing?.study && !playing.game.isOver && !playing.puzzle && !playing.setup;
  byId("insight").hidden = !isWanted;
  if (!playing || !isWanted) return;
  say("value", "Studying…");
  refill("lines", []);
  if (playing.isLive && isEnginesTurn(playing)) return;
  const { game, node } = playing;
  const choice = await player.ask("best", [game.toJSON(), 10, 1.2, 3], signal);
  const notes = (choice.candidates ?? []).map((it, rank): [Cell, Note] => [
    it.move,
    candidateNote(it, rank, game),
  ]);
  const value = choice.winner
    ? `${side(game, choice.winner)} wins${inMoves(choice.plies)}`
    : "a draw";
  const mover = side(game, game.toMove);
  say(
    "value",
    choice.status === "unknown"
      ? `Estimate, not proved. ${mover}'s chances after:`
      : `Proved: with perfect play, ${value}. For ${mover}:`,
  );
  refill(
    "lines",
    (choice.candidates ?? []).map(({ line }, rank) => {
      const [note, cells] = [notes[rank]?.[1] as Note, line.slice(0, 12)];
      const worth =
        note.kind === "estimate" ? `${note.short}: ${/\d+%/.exec(note.label)}` : note.label;
      const names = cells.map((cell) => game.cellName(cell)).join(" ");
      return make(
        "li",
        {},
        make("b", { class: note.kind }, worth),
        button(names, () => showLine(node, cells), { class: "link" }),
      );
    }),
  );
  showBoard(playing, notes);
  if (game.legalMoves().length > FEW_MOVES || Math.max(game.rows, game.cols) > 32) return;
  const { moves = [] } = await player.ask(
    "solve",
    [game.toJSON(), { all: true, shortest: true, time: 1.2 }],
    signal,
  );
  const proved = moves.filter((move) => move.status !== "unknown");
  showBoard(playing, [
    ...notes,
    ...proved.map((it): [Cell, Note] => [it.move, valueNote(it, game)]),
  ]);
});
