import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import * as mnk from "../package/dist/index.js";
import {
  alert,
  cell,
  clickCells,
  drop,
  exported,
  moves,
  paste,
  press,
  status,
  test,
} from "./page.js";

const CLUB =
  "(;PB[North]PW[South];B[hh])(;PB[East]PW[West];B[aa]C[corner])(;PB[West]PW[North];B[bb])";

const entry = (page, name) => page.locator("#entries").getByRole("button", { name }).first();

test("a game outlasts its tab, and two tabs stay in step", async ({ page, context }) => {
  await page.goto("./#game=3,3,3");
  await clickCells(page, "a1 b2");
  const second = await context.newPage();
  await second.goto("./");
  await entry(second, /2 moves/).click();
  await cell(second, "c3").click();
  await expect(moves(page)).toHaveText("1. a12. b23. c3");
  await second.close();
  await page.goto("./");
  await expect(page.locator("#entries li")).toHaveText([/3 moves/]);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete Tic-tac-toe");
  await page.reload();
  await expect(page.getByText("What you play, paste or open")).toBeVisible();
});

test("the edits in a list outlast Back, a reload and a paste", async ({ page }) => {
  await page.goto("./");
  await drop(page, { "club.sgf": CLUB });
  await entry(page, /East/).click();
  await page.goBack();
  await expect(moves(page)).toHaveText("1. h8");
  await cell(page, "h9").click();
  await page.reload();
  await paste(page, "[[0,0]]");
  await expect(moves(page)).toHaveText("1. a3");
  await entry(page, /North – South/).click();
  await expect(moves(page)).toHaveText("1. h82. h9");

  await page.getByLabel("Search").fill("north");
  await expect(page.locator("#count")).toHaveText("2 of 3 games");
  const records = mnk.read(await exported(page, "these as SGF"));
  expect(records.map((it) => [it.black, it.moves.length])).toEqual([
    ["North", 2],
    ["West", 1],
  ]);
  await page.getByLabel("Search").fill("CORNER");
  await expect(page.locator("#entries li")).toHaveText([/East/]);
});

test("a long collection is listed in pages, and a long record outlasts a reload", async ({
  page,
}) => {
  await page.goto("./");
  await drop(page, { "many.txt": "a1 b2\n".repeat(5000) });
  await expect(page.locator("#count")).toHaveText("5,000 games");
  await press(page, "Show more");
  await expect(page.locator("#entries li")).toHaveCount(101);
  await drop(page, { "long.sgf": `(;C[${"word ".repeat(30_000)}];B[hh])` });
  await expect(page).toHaveURL(/#saved=/);
  await page.reload();
  expect((await exported(page, "SGF")).length).toBeGreaterThan(150_000);
  await press(page, "Copy link");
  await expect(alert(page)).toContainText("too large for a link");
});

test("a game that outlasts its collection is listed with your own", async ({ page }) => {
  await page.goto("./");
  await drop(page, { "club.sgf": CLUB });
  await entry(page, /East/).click();
  const second = await page.context().newPage();
  await second.goto("./");
  await second.getByLabel("List").selectOption("club.sgf (3)");
  second.once("dialog", (dialog) => dialog.accept());
  await press(second, "Delete the list");
  await cell(page, "h8").click();
  await expect(second.locator("#entries li")).toHaveText([/East.*2 moves/]);
});

test("dismissed notes stay away after a reload", async ({ page }) => {
  await page.goto("./");
  await drop(page, { "small.sgf": "(;B[hh];W[ig])" });
  await press(page, "Dismiss the notes");
  await page.reload();
  await expect(moves(page)).toContainText("2. i9");
  await expect(page.getByRole("button", { name: "Dismiss the notes" })).toHaveCount(0);
});

test("a library of version 1 opens whole", async ({ page }) => {
  const stores = JSON.parse(readFileSync("../fixtures/library-1.json", "utf8"));
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("./blank");
  await page.evaluate(async (stores) => {
    const request = indexedDB.open("mnk", 1);
    request.onupgradeneeded = () => {
      for (const [name, entries] of Object.entries(stores)) {
        const store = request.result.createObjectStore(name);
        for (const [key, value] of Object.entries(entries)) store.put(value, key);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, stores);
  await page.goto("./");
  await entry(page, /being set up/).click();
  await expect(cell(page, "a3")).toHaveAccessibleName("a3, X");
  await entry(page, /reviewed/).click();
  await expect(moves(page)).toHaveText("1. a32. b3??3. c1?4. b2hm");
  await page.getByLabel("List").selectOption("club.sgf (2)");
  await expect(page.locator("#entries li")).toHaveText([/North.*2 moves/, /East.*1 move/]);
});

test.describe("without a connection", () => {
  test.use({ serviceWorkers: "allow" });

  test("it opens, and the engine plays", async ({ page, context }) => {
    await page.goto("./");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await page.getByRole("button", { name: /^Gomoku/ }).click();
    await cell(page, "h8").click();
    await expect(moves(page)).toContainText("2. ");
    await expect(status(page)).toHaveText("Black (you) to move");
  });
});
