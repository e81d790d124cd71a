import { readFile } from "node:fs/promises";

import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";

const cell = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
const status = (page) => page.getByRole("status");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

let faults;
test.beforeEach(({ page, baseURL }) => {
  faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
});
test.afterEach(() => expect(faults).toEqual([]));

test("a whole game against the engine", async ({ page }) => {
  await page.goto("./");
  await page.getByLabel("Level").selectOption("10");
  await page.getByLabel("Opponent").selectOption("Engine as X");
  for (;;) {
    await expect(status(page)).toHaveText(/O to move|wins|Draw/);
    if (!(await status(page).textContent()).includes("to move")) break;
    await page.getByRole("gridcell", { name: /empty/ }).first().click();
  }
  await expect(status(page)).toHaveText("X wins");
  await expect(page.getByRole("gridcell", { name: /X, .*winning line/ })).toHaveCount(3);
});

test("two friends by keyboard, and a reload", async ({ page }) => {
  await page.goto("./#game=3,3,3");
  await expect(status(page)).toHaveText("X to move");
  const keys =
    "Tab ArrowUp ArrowLeft Enter ArrowDown Space ArrowUp ArrowRight Enter ArrowDown Enter ArrowUp End Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#game=3,3,3&moves=a3a2b3b2c3$/);
  await press(page, "Previous move");
  await page.reload();
  await expect(cell(page, "b2")).toHaveAccessibleName("b2, O, last move");
  await press(page, "Last position");
  await expect(status(page)).toHaveText("X wins");
});

test("study shows values and the move that threw the game away", async ({ page }) => {
  await page.goto("./#game=3,3,3&moves=a3b3c1a1&ply=2&study=1");
  await expect(cell(page, "b2")).toHaveAccessibleName("b2, empty, win in 5 moves");
  await expect(cell(page, "c1")).toHaveAccessibleName("c1, empty, draw");
  await expect(page.locator("#slips")).toContainText(
    "2. b3: O threw away a draw.3. c1: X threw away a win.",
  );
  await page.goto("./#game=15,15,5&moves=a1o15&study=1");
  await expect(page.locator("#insight")).toContainText("Estimate, not proved");
  await expect(page.getByRole("gridcell", { name: /an estimate/ })).toHaveCount(1);
});

test("a cancelled search never lands", async ({ page }) => {
  await page.goto("./#game=15,15,5&engine=o&level=10");
  await cell(page, "a1").click();
  await press(page, "Undo");
  await cell(page, "o15").click();
  await expect(status(page)).toHaveText("X to move");
  await expect(page).toHaveURL(/moves=o15[a-o]\d+&/);
  await expect(cell(page, "a1")).toHaveAccessibleName("a1, empty");
});

test("forbidden cells, a dead game and another size", async ({ page }) => {
  await page.goto("./#game=renju&moves=f8a1g8a3h7a5h6a7");
  await expect(cell(page, "h8")).toHaveAccessibleName("h8, empty, forbidden to X: double-three");
  await cell(page, "h8").click();
  await expect(page.getByRole("alert")).toHaveText("h8 is forbidden to X: double-three");
  await page.goto("./#game=3,3,3&moves=a3b3c3b2a2c2b1a1");
  await expect(status(page)).toContainText("nobody can win");
  await page.locator("#preset").selectOption("Other");
  await page.getByLabel("Columns").fill("7");
  await press(page, "Start");
  await expect(page.getByRole("gridcell")).toHaveCount(21);
});

test("files come in, stay text, and go out", async ({ page }) => {
  await page.goto("./");
  await expect(status(page)).toHaveText("X to move");
  const sgf = "(;CA[GBK]SZ[9]PB[\xba\xda\xb7\xbd]PW[<img src=x>];B[ee];W[ff]C[<b>hm</b>])(;B[aa])";
  await drop(page, "club.sgf", Buffer.from(sgf, "latin1"));
  await expect(page.locator("#names")).toHaveText("X: 黑方 O: <img src=x>");
  await expect(page.locator("#comment")).toHaveText("<b>hm</b>");

  const link = page.url();
  await drop(page, "bad.json", '{"moves": [[0,0],[0,0]]}');
  await expect(page.getByRole("alert")).toContainText(
    "bad.json: move 2 (a3): [0, 0] is already taken by X",
  );
  expect(page.url()).toBe(link);

  for (const [format, text] of [
    ["SGF", ";W[ff]C[<b>hm</b>]"],
    ["JSON", '"black":"黑方"'],
    ["SVG", "<svg"],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, `Export ${format}`),
    ]);
    expect(await readFile(await download.path(), "utf8")).toContain(text);
  }
  await page.getByLabel("Game in the file").selectOption({ index: 1 });
  await expect(cell(page, "a15")).toHaveAccessibleName("a15, X, last move");
  await page.getByLabel("Paste a game").fill("X|X|X\n |O| \nO| | ");
  await press(page, "Load");
  await page.reload();
  await expect(status(page)).toHaveText("X wins");
});

test("a broken link says what is wrong", async ({ page }) => {
  for (const [hash, text] of [
    ["game=3,3,9", "K must be from 1 to 3"],
    ["game=3,3,3&moves=a1a1", "move 2 (a1)"],
    ["game=3,3,3&ply=4", "ply must be"],
    ["game=3,3,3&rule=%E0%A4", "is not a rule"],
    ["v=2&game=3,3,3", "later version"],
  ]) {
    await page.goto(`./#${hash}`);
    await expect(page.getByRole("alert")).toContainText(text);
  }
});

for (const [colorScheme, width] of [
  ["light", 1200],
  ["dark", 360],
]) {
  test(`it is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const hash of [
      "game=3,4,3&moves=a1b2&study=1",
      "game=renju&moves=f8a1g8a3h7a5h6a7&study=1",
    ]) {
      await page.goto(`./#${hash}`);
      await expect(page.locator("#insight")).toContainText(/roved/);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      for (const part of ["html", "#frame"]) {
        expect(
          await page.locator(part).evaluate((element) => element.scrollWidth - element.clientWidth),
        ).toBe(0);
      }
    }
  });
}
