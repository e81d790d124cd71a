import { fileURLToPath } from "node:url";

export default {
  base: "./",
  resolve: { alias: { mnk: fileURLToPath(new URL("package/dist/index.js", import.meta.url)) } },
  build: { target: "es2022" },
  worker: { format: "es" },
};
