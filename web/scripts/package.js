// Builds the package in web/package, and first sets up what that needs.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("../..", import.meta.url));
const [web, built] = [join(root, "web"), join(root, "target/web")];

function tries(command, args, options) {
  const shell = process.platform === "win32" && command === "npm";
  return (
    spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], shell, ...options }).status === 0
  );
}

function run(command, args, options) {
  if (!tries(command, args, options)) {
    console.error(`error: ${command} ${args.join(" ")} failed`);
    process.exit(1);
  }
}

/** The environment in which cargo can build for WebAssembly. */
function toolchain() {
  const conda = join(built, "rust");
  if (!existsSync(join(conda, "bin/cargo"))) {
    const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET]).stdout;
    if (
      existsSync(String(libraries).trim()) ||
      tries("rustup", ["target", "add", TARGET], { stdio: "ignore" })
    ) {
      return process.env;
    }
    console.error(
      `rustup could not add ${TARGET}, so it is taken from conda-forge with micromamba`,
    );
    run("micromamba", [
      "create",
      "-qy",
      "-p",
      conda,
      "-c",
      "conda-forge",
      "rust=1.96.0",
      `rust-std-${TARGET}=1.96.0`,
    ]);
  }
  return { ...process.env, PATH: join(conda, "bin") + delimiter + process.env.PATH };
}

if (!existsSync(join(web, "node_modules/typescript"))) {
  // Under `npm pack --dry-run`, npm would pass that setting on.
  run("npm", ["ci", "--include=dev", "--no-dry-run", "--prefix", web]);
}
const env = {
  ...toolchain(),
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const [wasm, dist] = [join(web, "package/wasm"), join(web, "package/dist")];
for (const folder of [wasm, dist]) rmSync(folder, { recursive: true, force: true });

const SETTINGS = {
  // Link-time optimisation takes a tenth off the small module. On the large one it gains little, and is slow.
  rules: ["lto=true"],
  // Code that is optimised for size is not vectorised, which the networks need.
  full: ["package.mnk.opt-level=3", "package.mnk.codegen-units=4"],
};

// Each is built alone, since cargo would give the small one the features of the other.
for (const [name, crate] of Object.entries({ rules: "mnk-wasm-rules", full: "mnk-wasm" })) {
  const build = ["build", "--locked", "-p", crate, "--profile", "wasm", "--target", TARGET];
  const settings = SETTINGS[name].flatMap((setting) => ["--config", `profile.wasm.${setting}`]);
  run("cargo", [...build, ...settings, "--target-dir", built], { env });
  const module = join(built, TARGET, `wasm/${crate.replaceAll("-", "_")}.wasm`);
  const bindgen = ["run", "--quiet", "--locked", "-p", "mnk-bindgen", "--target-dir", built];
  run("cargo", [...bindgen, module, join(wasm, name)], { env });
  // A module that is part of the script needs no fetch, no await and no help from a bundler.
  const source = `import { initSync } from "./glue.js";
const text = atob("${readFileSync(join(wasm, name, "glue_bg.wasm"), "base64")}");
const module = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) module[at] = text.charCodeAt(at);
try {
  initSync({ module });
} catch (cause) {
  const advice = "where WebAssembly must come from a file, use mnk/bare; a content security policy must allow 'wasm-unsafe-eval'";
  throw new Error(\`mnk cannot compile its module (\${cause.message}): \${advice}\`, { cause });
}
`;
  writeFileSync(join(wasm, name, "embedded.js"), source);
}
run(process.execPath, [join(web, "node_modules/typescript/bin/tsc"), "-p", join(web, "package")]);

// For `require` and a script tag.
const [{ build }, outDir] = [await import("vite"), join(dist, "umd")];
const types = join(built, "types");
cpSync(dist, types, { recursive: true, filter: (path) => !path.endsWith(".js") });
cpSync(types, outDir, { recursive: true });
rmSync(types, { recursive: true });
writeFileSync(join(outDir, "package.json"), '{ "type": "commonjs" }\n');
for (const file of ["index.js", "rules.js"]) {
  const lib = { entry: join(dist, file), name: "mnk", formats: ["umd"], fileName: () => file };
  await build({ configFile: false, logLevel: "error", build: { lib, outDir, emptyOutDir: false } });
  const size = gzipSync(readFileSync(join(outDir, file)), { level: 9 }).length;
  console.error(`${file} is ${Math.round(size / 1000)} KB gzipped.`);
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(root, name), join(web, "package", name));
}
copyFileSync(join(root, "docs/javascript.md"), join(web, "package/README.md"));
