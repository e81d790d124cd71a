// Builds the package in web/package, and first sets up what that needs.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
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
const build = ["build", "--locked", "-p", "mnk-wasm", "--profile", "wasm", "--target", TARGET];
const env = {
  ...toolchain(),
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
run("cargo", [...build, "--target-dir", built], { env });
const module = join(built, TARGET, "wasm/mnk_wasm.wasm");
run("cargo", [
  "run",
  "--quiet",
  "--locked",
  "-p",
  "mnk-bindgen",
  module,
  join(web, "package/wasm"),
]);
run(process.execPath, [join(web, "node_modules/typescript/bin/tsc"), "-p", join(web, "package")]);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(root, name), join(web, "package", name));
}
copyFileSync(join(root, "docs/javascript.md"), join(web, "package/README.md"));
const size = gzipSync(readFileSync(join(web, "package/wasm/mnk_bg.wasm")), { level: 9 }).length;
console.error(`The WebAssembly module is ${Math.round(size / 1000)} KB gzipped.`);
