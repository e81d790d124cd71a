import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export function runIn(cwd, command, ...args) {
  const env = { ...process.env, FORCE_COLOR: "0", NEXT_TELEMETRY_DISABLED: "1" };
  return execFileSync(command, args, { cwd, encoding: "utf8", env }).trim();
}

/** A new folder with the packed package installed, and any others. */
export function newProject(...others) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), "mnk-")));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const packed = runIn(project, "npm", "pack", "--silent", "--ignore-scripts", resolve("package"));
  const tarball = `./${packed.split("\n").pop()}`;
  runIn(
    project,
    "npm",
    "install",
    "--prefer-offline",
    "--no-audit",
    "--prefix",
    project,
    tarball,
    ...others,
  );
  return project;
}
