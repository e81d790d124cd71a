import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { expect, test } from "@playwright/test";
import { build, createServer, preview } from "vite";

let project;
const run = (command, ...args) =>
  execFileSync(command, args, {
    cwd: project,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  }).trim();

/** Runs a module in the fresh project, with `assert` and `mnk` in scope. */
function node(source) {
  writeFileSync(
    join(project, "check.js"),
    `import assert from "node:assert/strict";\nimport * as mnk from "mnk";\n${source}`,
  );
  return run(process.execPath, "check.js");
}

test.beforeAll(() => {
  project = realpathSync(mkdtempSync(join(tmpdir(), "mnk-")));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const tarball = run("npm", "pack", "--silent", "--ignore-scripts", resolve("package"))
    .split("\n")
    .pop();
  run("npm", "install", "--offline", "--no-audit", "--prefix", project, `./${tarball}`);
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("the examples of the docs print what their comments say", () => {
  const blocks = [...readFileSync("../docs/javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs)];
  expect(blocks.length).toBeGreaterThan(0);
  for (const [, source] of blocks) {
    const shown = [...source.matchAll(/console\.log.*; \/\/ (.*)/g)].map((match) => match[1]);
    expect(node(source).split("\n")).toEqual(shown);
  }
});

test("it gives the answers that the other front ends are held to", () => {
  const lines = readFileSync("../fixtures/answers.jsonl", "utf8").trim();
  const camelCase = lines.replace(/_(.)(?=\w*":)/g, (_, letter) => letter.toUpperCase());
  const cases = camelCase.split("\n").map((line) => JSON.parse(line));
  const answers = node(`
    const answers = ${JSON.stringify(cases)}.map(({ call, input, options, to }) => {
      if (call === "judge") return mnk.judge(input, options);
      if (call === "write") return mnk.write(input, to, options);
      const game = new mnk.Game(mnk.read(input, options)[0]);
      return call === "solve" ? mnk.solve(game, { shortest: true }) : new mnk.Engine().best(game, { nodes: 50000 });
    });
    console.log(JSON.stringify(answers));`);
  expect(JSON.parse(answers)).toMatchObject(cases.map((one) => one.expect));
});

test("a classic game becomes a Game, and several records get a verdict each", () => {
  const shown = node(`
    const toe = new mnk.TicTacToe(2, 3, 2);
    toe.move(1, 2, 2);
    const { game } = toe;
    game.reset();
    console.log(toe.game.history.join(), game.history.length, game.toMove);
    const two = "a1 b1\\na1 a1";
    console.log(mnk.judgeAll(two).map((verdict) => verdict.status).join(), mnk.judge(two).error.code);
    assert.deepEqual([mnk.write([], "json").text, mnk.judgeAll([]), mnk.judge([]).status], ["", [], "pending"]);
    assert.match(JSON.stringify(mnk.judge("a1 a1")), /already taken/);`);
  expect(shown).toBe("1,2 0 2\npending,invalid syntax");
});

test("each fault is an Error with its code, and changes nothing", () => {
  const codes = node(`
    const game = new mnk.Game({ moves: "b2" });
    for (const call of [
      () => mnk.tictactoe([[0, -1]]), () => mnk.tictactoe([[2 ** 32, 0]]), () => mnk.tictactoe([[0.5, 0]]), () => mnk.tictactoe(null),
      () => mnk.getWinner([256, 0, 0, 0]), () => mnk.getWinner([[1, 1], [2, 2]]), () => new mnk.TicTacToe(-3, 3, 3),
      () => new mnk.TicTacToe(3, 3, 3).move(0, 0, 257), () => game.play(1, 1), () => game.play("d1"), () => game.play(NaN, 0),
      () => new mnk.Game({ rule: 7 }), () => mnk.solve(new mnk.Game([40, 40, 5])), () => mnk.solve(game, { time: -1 }),
      () => mnk.verify(new Uint8Array(3)), () => new mnk.Engine({ level: 11 }), () => mnk.write("XO.......", "psq"),
      () => mnk.read("a1", { marks: ["a", "b"] }), () => mnk.read("a1", { cells: [-1, 8] }),
      () => mnk.judge("h8", "gomoku"), () => mnk.judge("a1", null), () => mnk.judge("a1", { rules: "renju" }), () => mnk.solve(game, { seconds: 1 }),
      () => mnk.write(mnk.read('{"game": "3,3,4", "moves": []}'), "json"),
    ]) {
      assert.throws(call, (error) => error instanceof Error && !console.log(error.code));
    }
    assert.deepEqual(game.history, [[1, 1]]);`);
  expect(codes.replaceAll("\n", " ")).toBe(
    "off-board off-board syntax syntax syntax both-won bad-game syntax occupied off-board syntax bad-game too-large syntax bad-proof syntax bad-game syntax syntax syntax syntax syntax syntax bad-game",
  );
});

test("every size of board is solved and played, within limits", () => {
  const results = node(`
    for (const size of [5, 9, 15, 20, 32]) {
      const game = new mnk.Game({ game: [size, size, 3], board: new Int8Array(size * size), toMove: 2 });
      const { proof } = mnk.solve(game.copy(), { proof: true });
      console.log(mnk.verify(proof).winner);
      game.play(new mnk.Engine().best(game, { time: 0.05 }).best);
    }
    console.log(mnk.solve(new mnk.Game("gomoku"), { time: 0.05 }).halt);`);
  expect(results.split("\n")).toEqual(["2", "2", "2", "2", "2", "time"]);
});

test("the types hold in a strict project", () => {
  const source = `import { Game, solve, type Cell } from "mnk";
    export const best: Cell | null = solve(new Game("gomoku"), { nodes: 1 }).best;
    // @ts-expect-error there is no such rule
    new Game({ rule: "chess" });`;
  writeFileSync(join(project, "typed.ts"), source);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(
    run(process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags, "typed.ts"),
  ).toBe("");
});

test("it runs in a fresh Vite project, served and built", async ({ page }) => {
  const script = 'import { tictactoe } from "mnk"; document.body.append(tictactoe([[0, 0]]));';
  writeFileSync(
    join(project, "index.html"),
    `<body><script type="module">${script}</script></body>`,
  );
  const local = { host: "127.0.0.1", port: 0 };
  const config = {
    root: project,
    configFile: false,
    logLevel: "error",
    server: local,
    preview: local,
  };
  await build(config);
  for (const server of [await preview(config), await (await createServer(config)).listen()]) {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("body")).toHaveText("Pending", { useInnerText: true });
    await server.close();
  }
});
