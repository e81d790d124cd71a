/** Setting a position up by hand. */

import { type Cell, Game, type Player } from "mnk/rules";

import { byId, fill, valueOf } from "./dom";
import { on } from "./messages";
import { begin, playing, state, update, watch } from "./store";
import { fromRecord } from "./tree";
import { side } from "./words";

/** Puts the chosen stone on a cell, or takes it off again. */
export function place([row, col]: Cell): void {
  if (!playing?.setup) return;
  const { setup, game } = playing;
  const [cells, at] = [[...setup.cells], row * game.cols + col];
  cells[at] = cells[at] === setup.stone ? 0 : setup.stone;
  update({ setup: { ...setup, cells } });
}

on("set-up", "click", () => {
  if (!playing) return;
  update({
    setup: { cells: playing.game.board.flat(), stone: 1, toMove: playing.game.toMove },
    puzzle: null,
  });
});
for (const [id, key] of Object.entries({ stone: "stone", "to-move": "toMove" })) {
  on(id, "change", () =>
    update({ setup: state.setup && { ...state.setup, [key]: Number(valueOf(id)) as Player } }),
  );
}
on("clear", "click", () =>
  update({ setup: state.setup && { ...state.setup, cells: state.setup.cells.map(() => 0) } }),
);
on("cancel", "click", () => update({ setup: null }));
on("done", "click", () => {
  if (!playing?.setup) return;
  const {
    setup,
    game,
    tree: { head },
  } = playing;
  const start = new Game({
    game: head.game,
    rule: game.rule,
    board: setup.cells,
    toMove: setup.toMove,
  });
  const tree = fromRecord(start.toJSON());
  begin({ tree, node: tree.root, engine: null });
});

watch((_, playing) => {
  [byId("setup").hidden, byId("steps").hidden] = [!playing?.setup, Boolean(playing?.setup)];
  if (!playing?.setup) return;
  for (const option of byId("setup").querySelectorAll("option")) {
    option.textContent =
      option.value === "0" ? "Nothing" : side(playing.game, Number(option.value));
  }
  fill("stone", playing.setup.stone);
  fill("to-move", playing.setup.toMove);
});
