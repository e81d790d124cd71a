import { expect } from "@playwright/test";

import * as mnk from "../package/dist/index.js";
import { alert, cell, drop, exported, paste, press, status, test } from "./page.js";

/** Black's last move makes six in a row, and White is said to have won. */
const OVERLINE = "(;RE[W+];B[ah];W[aa];B[bh];W[ca];B[ch];W[ea];B[eh];W[ga];B[fh];W[ia];B[dh])";

test("a record stays text, and is the same after a reload", async ({ page }) => {
  const sgf =
    "(;CA[GBK]SZ[9]PB[\xba\xda\xb7\xbd]PW[<img src=x>]RE[B+R]SO[club]C[start];B[ee]LB[aa:A]" +
    "(;W[ff]C[<b>hm</b>](;B[aa])(;B[bb](;W[cc])(;W[dd]TE[1])))(;C[before];W[gg])(;W[hh]))";
  const bytes = Buffer.from(sgf, "latin1");
  await page.goto("./");
  await drop(page, { "club.sgf": bytes });
  await expect(page.locator("#title")).toContainText("黑方 – <img src=x> · B+R");
  await expect(page.locator("#moves")).toContainText("<b>hm</b>");
  await page.reload();
  expect(await exported(page, "SGF")).toBe(mnk.write(bytes, "sgf").text);
  expect(await exported(page, "JSON")).toBe(mnk.write(bytes, "json").text);
  expect(await exported(page, "SVG")).toContain("<svg");
  await page.getByText("Details").click();
  await page.getByLabel("Stated result").fill("W+T");
  await page.reload();
  await expect(page.locator("#title")).toContainText("W+T");
});

test("an assumed rule is shown, can be changed, and does not pass to the next file", async ({
  page,
}) => {
  await page.goto("./");
  await drop(page, { "renju.sgf": OVERLINE });
  await expect(page.locator("#title")).toContainText("free rule (assumed)");
  await expect(page.locator("#warning")).toContainText(
    "states W+, but under the free rule Black wins",
  );
  await page.getByText("Details", { exact: true }).click();
  await page.locator("#rule").selectOption("renju");
  await expect(status(page)).toHaveText("White wins: overline is a foul");
  await expect(page.locator("#warning")).toBeHidden();
  await drop(page, { "free.sgf": OVERLINE });
  await expect(status(page)).toHaveText("Black wins");
});

test("pasted text takes the chosen size, and gets the command's warnings", async ({ page }) => {
  await page.goto("./#game=4,4,3");
  await paste(page, "XXX./OO../..../....");
  await expect(status(page)).toHaveText("X wins");
  await paste(page, "XXX/OO./O..");
  await expect(page.locator("#warning")).toContainText("play went on after the win");
  await paste(page, "h8 i9 h8 j10");
  await expect(alert(page)).toHaveText("Move 3 cannot be played: h8 is already taken by Black.");
  await expect(cell(page, "i9")).toHaveAccessibleName("i9, White, last move");
  await paste(page, "1,1,1,0,2,0,2,0,0,1");
  await expect(alert(page)).toHaveText(/^The text[^`]*$/);
});

test("every file is listed, edits last, and an invalid entry leaves no game to export", async ({
  page,
}) => {
  await page.goto("./");
  await drop(page, {
    "a.txt": "a1 b2\n",
    "b.jsonl": '[[0,0]]\n{"game":"3,3,9","moves":[]}\n',
    "c.sgf": "(;B[hh])",
  });
  await expect(alert(page)).toContainText("1 of 4 records cannot be read");
  await cell(page, "c3").click();
  const entries = page.locator("#entries button");
  await entries.nth(2).click();
  await expect(alert(page)).toContainText("K must be");
  await expect(page.getByRole("button", { name: "Export SGF" })).toBeHidden();
  await entries.nth(0).click();
  await expect(cell(page, "c3")).toHaveAccessibleName("c3, X, last move");
});

test("a long collection is listed in pages, and a long record outlasts a reload", async ({
  page,
}) => {
  await page.goto("./");
  await drop(page, { "many.txt": "a1 b2\n".repeat(5000) });
  await expect(page.locator("#count")).toHaveText("5,000 games");
  await press(page, "Show more");
  await expect(page.locator("#entries li")).toHaveCount(100);
  await drop(page, { "long.sgf": `(;C[${"word ".repeat(30_000)}];B[hh])` });
  await expect(page.locator("#unshareable")).toBeVisible();
  await page.reload();
  expect((await exported(page, "SGF")).length).toBeGreaterThan(150_000);
});
