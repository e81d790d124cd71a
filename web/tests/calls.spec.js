import { expect, test } from "@playwright/test";

import * as mnk from "../package/dist/index.js";

test("a game takes players and sizes, and keeps what its record said", () => {
  const game = new mnk.Game({ rows: 2, cols: 4, k: 3, black: "Ann", result: "B+R" });
  expect([game.rows, game.cols, game.k]).toEqual([2, 4, 3]);
  for (const call of [[0, 0, 2], [[0, 0, 2]], ["a2", 2]]) {
    expect(() => game.play(...call)).toThrow(/X's turn/);
  }
  game.play(0, 3, 1);
  expect(game.copy().toJSON()).toMatchObject({ moves: [[0, 3]], black: "Ann", result: "B+R" });
  expect(() => new mnk.Game({ rows: 9, cols: 9 })).toThrow(/all of rows, cols and k/);
  expect(() => new mnk.Game({ size: 9 })).toThrow(/"size" is not an option/);
  expect(new mnk.Game({ board: "XO./.../...", side: "O" }).toMove).toBe(2);

  const annotated = new mnk.Game(mnk.read("(;B[hh]C[good];W[aa]C[bad])")[0]);
  annotated.undo();
  annotated.play("h9");
  expect(mnk.write(annotated, "sgf").text).toContain(";B[hh]C[good](;W[hg])(;W[aa]C[bad])");
});

test("messages quote what was written, and hints name options", () => {
  expect(() => new mnk.Game().play("h8")).toThrow("h8 is off the 3x3 board");
  expect(() => new mnk.Game().play(1e20, 0)).toThrow("100000000000000000000 is off the board");
  expect(() => mnk.getWinner([-1])).toThrow("cell 0 holds -1, not 0, 1 or 2");
  expect(mnk.judge("1,1,1,0,2,0,2,0,0,1").error.hint).toContain("`cells: [1,10]`");
  expect(mnk.write(new mnk.Game("renju"), "psq").dropped[0]).toContain('`rule: "renju"`');
  expect(String(mnk.judge("a1"))).toBe("Pending: O to move.");
  const bytes = Uint8Array.from("(;PB[\xe9])", (letter) => letter.charCodeAt(0));
  expect(mnk.read(bytes, { encoding: "windows-1251" })[0].black).toBe("й");
});

test("a tree is walked and edited", () => {
  const tree = new mnk.Tree("(;PB[Ann];B[hh]LB[ig:A];W[ig]C[slow];B[aa])");
  const [, first, second, third] = tree.mainLine();
  expect([tree.moveAt(first), tree.markup(first)]).toEqual([[7, 7], { LB: ["ig:A"] }]);
  expect([tree.parent(second), tree.comment(second), tree.parent(0)]).toEqual([
    first,
    "slow",
    null,
  ]);
  const side = tree.add(first, "h9");
  expect([tree.children(first), tree.add(first, [6, 7])]).toEqual([[second, side], side]);
  tree.remove(third);
  tree.promote(side);
  tree.setMarkup(side, "TE", ["1"]);
  tree.setTag("black", "");
  expect([tree.replayAt(second).history.length, tree.tags()]).toEqual([2, {}]);
  expect(mnk.write(tree, "sgf").text).toContain(";B[hh]LB[ig:A](;W[hg]TE[1])(;W[ig]C[slow]))");
  tree.endAt(first);
  expect(mnk.judge(tree).toMove).toBe(2);
  expect(() => tree.children(-1)).toThrow(/not a node/);
});

test("the best moves of an earlier position", () => {
  const game = new mnk.Game({ moves: "a3 a2 b3 b2 c3" });
  expect([game.at(4).history, game.at(0).history]).toEqual([game.at(-1).history, []]);
  expect(() => game.at(-6)).toThrow(/5 moves/);
  expect(new mnk.Engine().best(game.at(-1), { top: 2 }).candidates).toMatchObject([
    { move: [0, 2], status: "win", plies: 1 },
    { move: [1, 2], status: "draw" },
  ]);
});
