import { expect } from "@playwright/test";

import { alert, cell, press, status, test } from "./page.js";

test("the address and the board agree after Back and Forward", async ({ page }) => {
  await page.goto("./");
  await page.getByLabel("Rows").fill("9");
  await page.getByLabel("Level").selectOption("1");
  await expect(page.getByLabel("Rows")).toHaveValue("9");
  await page.getByRole("button", { name: /^Gomoku/ }).click();
  await cell(page, "h8").click();
  await expect(page).toHaveURL(/moves=h8[a-o]\d/);
  await expect(status(page)).toHaveText("Black (you) to move");
  await page.goBack();
  await expect(page.getByRole("grid")).toBeHidden();
  await page.goForward();
  await expect(cell(page, "h8")).toHaveAccessibleName("h8, Black");
  await press(page, "Other games");
  await press(page, "Start");
  await expect(page.getByRole("gridcell")).toHaveCount(54);
});

test("a broken link says what is wrong, and shows the moves before a bad one", async ({ page }) => {
  for (const [hash, text] of [
    ["game=3,3,9", "“In a row” must be from 1 to 3"],
    ["game=3,3,3&ply=4", "ply must be"],
    ["game=3,3,3&rule=%E0%A4", "is not a rule"],
    ["v=4&game=3,3,3", "later version"],
    ['v=2&record={"game":"3,3,3","moves":[[0', "cut short"],
    ["game=3,3,3&level=0", "level must be"],
    ['v=2&record={"game":"3,3,3","moves":[],"board":""}', "damaged"],
    ["game=3,3,3&moves=a1a1b2", "move 2 (a1)"],
  ]) {
    await page.goto(`./#${hash}`);
    await expect(alert(page)).toContainText(text);
  }
  await expect(cell(page, "a1")).toHaveAccessibleName("a1, X, last move");
});

test("links of each version open", async ({ page }) => {
  await page.goto(
    "./#game=3,4,3&rule=exact&board=X.../..../....&to_move=1&moves=b3a1&ply=1&black=A+b&level=2",
  );
  await expect(page.locator("#title")).toHaveText("A b – ? · 3×4, 3 in a row · exact rule");
  await expect(cell(page, "b3")).toHaveAccessibleName("b3, X, last move");
  const record =
    '{"mnk":1,"game":"3,3,3","moves":[[0,0]],"variations":[{"parent":0,"ply":0,"moves":[[1,1]],"comments":{"1":"hm"}}]}';
  await page.goto(`./#v=2&record=${record}&at=1-1`);
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("hm");
});
