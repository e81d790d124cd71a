/** What stands on the board: the stones, the fouls, a record's labels, and what a study has found. */

import type { Cell } from "mnk/rules";

import { Board, type Note } from "./board";
import { byId } from "./dom";
import { attempt, on, tell } from "./messages";
import { play } from "./play";
import { place } from "./setup";
import type { Playing } from "./state";
import { state, watch } from "./store";
import { side } from "./words";

const board = new Board(
  byId("board"),
  (cell) => void attempt(() => (state.setup ? place(cell) : play(cell))),
  (name) => {
    if (name !== null) tell("");
    byId("confirm").hidden = name === null;
    byId("confirm").textContent = `Place on ${name}`;
  },
);

const MARKS: Record<string, string> = { TR: "△", SQ: "□", CR: "○", MA: "×", LB: "" };

/** SGF's labels and marks, such as `LB[hh:A]`. */
function markup({ node }: Playing): [Cell, Note][] {
  const along = (letter = ""): number => (letter.charCodeAt(0) - 97 + 58) % 58;
  return Object.entries(MARKS).flatMap(([name, sign]) =>
    [node.markup?.[name] ?? []].flat().map((value): [Cell, Note] => {
      const [col, row, , ...rest] = String(value);
      const text = sign || rest.slice(0, 3).join("");
      return [
        [along(row), along(col)],
        { kind: "label", short: text, long: text, label: `marked ${text}` },
      ];
    }),
  );
}

export function showBoard(playing: Playing, found: [Cell, Note][] = []): void {
  const { game, setup } = playing;
  const fouls = (game.toMove === 1 ? game.forbidden() : []).map(([cell, foul]): [Cell, Note] => [
    cell,
    {
      kind: "forbidden",
      short: "✕",
      long: "foul",
      label: `forbidden to ${side(game, 1)}: ${foul}`,
    },
  ]);
  board.show(game, setup ? [] : [...markup(playing), ...found, ...fouls], setup?.cells);
}

on("confirm", "click", () => board.confirm());
watch((_, playing) => void (playing && showBoard(playing)));
