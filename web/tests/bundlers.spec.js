// The packed package under other tools. These download them, so they run only by `npm run test:bundlers`.

import { spawn } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { newProject, runIn } from "./project.js";

const IMPORTS = 'import { Game, solve } from "mnk"; import { tictactoe } from "mnk/rules";';
const ANSWER = "tictactoe([[0, 0]]) + solve(new Game()).status";
const PORT = "4181";
const vite = (...words) => ["vite", ...words, "--host", "127.0.0.1", "--port", PORT];
const next = (word) => ["next", word, "-H", "127.0.0.1", "-p", PORT];
const NEXT = ["next@15", "react", "react-dom"];

for (const [name, packages, build, serve] of [
  ["Vite 7's dev server", ["vite@7"], null, vite()],
  ["a Vite 6 build", ["vite@6"], ["vite", "build"], vite("preview")],
  [
    "esbuild",
    ["esbuild"],
    null,
    [
      "esbuild",
      "main.js",
      "--bundle",
      "--outdir=.",
      "--allow-overwrite",
      "--servedir=.",
      `--serve=127.0.0.1:${PORT}`,
    ],
  ],
  ["a Next.js 15 build", NEXT, ["next", "build"], next("start")],
  ["Next.js 15's dev server", NEXT, null, next("dev")],
]) {
  test(name, async ({ page }) => {
    test.setTimeout(400_000);
    const project = newProject(...packages);
    mkdirSync(join(project, "app"));
    for (const [file, text] of Object.entries({
      "index.html": '<body><script type="module" src="main.js"></script></body>',
      "main.js": `${IMPORTS} document.body.append(${ANSWER} + " in the browser");`,
      "app/layout.js":
        "export default function Layout({ children }) { return <html><body>{children}</body></html>; }",
      "app/page.js": `"use client"; import { useEffect, useState } from "react"; ${IMPORTS}
        export default function Page() {
          const [place, set] = useState("on the server");
          useEffect(() => set("in the browser"), []);
          return ${ANSWER} + " " + place;
        }`,
    })) {
      writeFileSync(join(project, file), text);
    }
    if (build) runIn(project, "npx", ...build);
    const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
    const server = spawn("npx", serve, { cwd: project, env, detached: true });
    try {
      await expect(() => page.goto(`http://127.0.0.1:${PORT}`)).toPass();
      await expect(page.locator("body")).toContainText("Pendingdraw in the browser");
    } finally {
      process.kill(-server.pid);
      await new Promise((resolve) => server.on("close", resolve));
      rmSync(project, { recursive: true, maxRetries: 5 });
    }
  });
}
