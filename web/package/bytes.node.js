import { readFile } from "node:fs/promises";

export default readFile(new URL("./wasm/mnk_bg.wasm", import.meta.url));
