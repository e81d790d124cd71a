// What the page's tests share.

import { readFile } from "node:fs/promises";

import { expect, test as base } from "@playwright/test";

export const cell = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
export const status = (page) => page.getByRole("status");
export const alert = (page) => page.getByRole("alert");
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Drops files, given as text or bytes by name. */
export async function drop(page, files) {
  const parts = Object.entries(files).map(([name, data]) => [
    name,
    Buffer.from(data).toString("base64"),
  ]);
  await expect(page.locator("#side")).toBeVisible();
  await page.evaluate((parts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of parts) {
      const text = atob(data);
      dataTransfer.items.add(
        new File([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))], name),
      );
    }
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, parts);
}

export async function paste(page, text) {
  await page.getByLabel("Paste a game").fill(text);
  await press(page, "Load");
}

export async function exported(page, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, `Export ${format}`),
  ]);
  return readFile(await download.path(), "utf8");
}

/** Each test also holds that nothing is thrown, and that no request leaves the page's address. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on(
      "request",
      (request) => request.url().includes(new URL(baseURL).origin) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});
