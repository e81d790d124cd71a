import { expect, test } from "@playwright/test";

import * as mnk from "../package/dist/index.js";
import * as rules from "../package/dist/rules.js";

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
  expect([game.replay(4).history, game.replay(0).history]).toEqual([game.replay(-1).history, []]);
  expect(() => game.replay(-6)).toThrow(/5 moves/);
  expect(new mnk.Engine().best(game.replay(-1), { top: 2 }).candidates).toMatchObject([
    { move: [0, 2], status: "win", plies: 1 },
    { move: [1, 2], status: "draw" },
  ]);
});

test("check finds a smallest failure in each form of the question", () => {
  expect(mnk.check(mnk.tictactoe)).toEqual({ status: "right", cases: 16167 });
  expect(mnk.check(mnk.getWinner, { game: "4,4,4" }).status).toBe("right");
  expect(mnk.check(mnk.TicTacToe, { game: [3, 5, 3] }).status).toBe("right");
  class Rows {
    constructor(n) {
      this.sums = Array(n).fill(0);
    }
    move(row, _, player) {
      return Math.abs((this.sums[row] += 3 - 2 * player)) === this.sums.length ? player : 0;
    }
  }
  const found = mnk.check(Rows);
  expect([found.status, found.input.moves.length, found.got]).toEqual(["wrong", 5, 0]);
  expect(String(found)).toContain("Wrong. X has 3 in a row");
  expect(mnk.check((moves) => moves[1][0], { call: "tictactoe" }).message).toContain("TypeError");
  expect(() => mnk.check(() => 0)).toThrow(/option call/);
});

test("the usual forms of the classic calls, and objects that are freed", () => {
  const won = [1, 1, 1, 0, 2, 0, 2, 0, 0];
  expect([mnk.getWinner(won, 3), ...[won, won].map(mnk.getWinner)]).toEqual([1, 1, 1]);
  expect(() => mnk.getWinner(won, 4)).toThrow("9 cells are not 4x4");
  const toe = new mnk.TicTacToe(4);
  expect([toe.game.k, toe.game.svg().slice(0, 4)]).toEqual([4, "<svg"]);
  for (const [object, use] of [
    [toe, "getWinner"],
    [new mnk.Game(), "undo"],
    [new mnk.Tree("a1"), "mainLine"],
    [new mnk.Engine(), "best"],
  ]) {
    object.free();
    object.free();
    expect(() => object[use](new mnk.Game())).toThrow(/freed/);
  }
});

test("the small entry plays as the full one does", () => {
  for (const options of [
    { game: "connect4", moves: "4453" },
    { game: "connect4", moves: [3, 3, 4, 2] },
    { game: "renju", moves: "f8 a1 g8 a3 h7 a5 h6 a7" },
    { board: "X../.O./...", toMove: 2, moves: [[0, 1, 2], "c1"] },
    { board: [1, 1, 1, 2, 2, 0, 0, 0, 0] },
    { rows: 2, cols: 4, k: 3, rule: "caro" },
  ]) {
    const [small, full] = [new rules.Game(options), new mnk.Game(options)];
    expect(small.toJSON()).toEqual(full.toJSON());
    expect(mnk.judge(small).status).toBe(small.status);
  }
  expect(() => new rules.Game({ moves: "a1 a1" })).toThrow(/move 2: .* already taken/);
  expect(() => new rules.Game({ board: "XO/Q." })).toThrow(/"Q" is not a cell/);
  expect(mnk.solve(new rules.Game()).status).toBe("draw");
});

test("a column counts from 0, and needs gravity", () => {
  for (const { Game } of [mnk, rules]) {
    const game = new Game({ game: [2, 4, 3], rule: "gravity" });
    game.playColumn(3);
    game.playColumn(3);
    expect(() => game.playColumn(3)).toThrow("column 3 is full");
    for (const col of [-1, 4, 2 ** 32, 1e30]) {
      expect(() => game.playColumn(col)).toThrow("only the columns 0 to 3");
    }
    for (const col of ["1", 0.5, NaN, undefined]) {
      expect(() => game.playColumn(col)).toThrow("not a whole number");
    }
    game.play(1);
    game.play("1");
    expect(game.history.map((cell) => game.cellName(cell))).toEqual(["d1", "d2", "b1", "a1"]);
    expect(() => new Game().playColumn(0)).toThrow("only under gravity");
  }
});

test("Connect Four's book, and fresh play", () => {
  const empty = new mnk.Game({ game: "connect4" });
  expect(mnk.solve(empty, { nodes: 1000 })).toMatchObject({ winner: 1, book: true });
  expect(mnk.solve(empty, { nodes: 1000, book: false }).status).toBe("unknown");

  const game = new mnk.Game({ game: "gomoku", moves: "h8 i9 c3 m12" });
  const chosen = (seed) => String(new mnk.Engine({ level: 1, seed }).best(game).best);
  const kinds = (seed) => new Set(Array.from({ length: 30 }, () => chosen(seed))).size;
  expect([kinds(undefined) === 1, kinds("random") > 1]).toEqual([true, true]);
});

test("a collection is explored, and a review says why", () => {
  const club = new mnk.Collection(`(;SZ[15]PB[Ann]PW[Bo]RE[B+R];B[hh];W[ig];B[ii])
    (;SZ[15]PB[Bo]PW[Ann]RE[B+R];B[hh];W[gi];B[gg]) (;SZ[15];B[dd];W[ec])`);
  const found = club.explore("h8 i9");
  expect(found.moves).toEqual([{ move: [6, 6], games: 2, wins: [2, 0], draws: 0 }]);
  expect(String(found)).toContain("2 games reach");
  const mirrored = new mnk.Game({ game: "gomoku", moves: "h8 g9" });
  expect(club.explore(mirrored, { shift: true }).games).toBe(3);
  expect(club.games([], { player: "ann", side: 2 }).map((game) => game.black)).toEqual(["Bo"]);
  expect(() => club.explore([], { side: 1 })).toThrow(/name/);
  expect(mirrored.canonicalKey()).toBe(
    new mnk.Game({ game: "gomoku", moves: "h8 i7" }).canonicalKey(),
  );

  const reviewed = mnk.review("b2 b1 a3 c1 a2 a1");
  expect(reviewed.moves[4].allows.kind).toBe("win-at-once");
  expect([reviewed.puzzles({ kind: "fours" }).length, reviewed.puzzles({ kind: "quiet" })]).toEqual(
    [1, []],
  );
});

test("a constructor drops none of its options", () => {
  expect(() => new mnk.Game("gomoku", { rule: "renju" })).toThrow(/one object of options/);
  expect(() => new mnk.Engine(1)).toThrow(/level/);
  const game = new mnk.Game({ opening: "pro", moves: "h8 h9" });
  expect([game.rows, game.rule, game.history.length]).toEqual([15, "exact", 2]);
});
