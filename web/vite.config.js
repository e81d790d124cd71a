import { fileURLToPath } from "node:url";

const built = (name) => fileURLToPath(new URL(`package/dist/${name}.js`, import.meta.url));

export default {
  base: "./",
  resolve: { alias: { "mnk/rules": built("rules"), mnk: built("index") } },
  build: { target: "es2022" },
  worker: { format: "es" },
};
