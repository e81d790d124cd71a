export default fetch(new URL("./wasm/mnk_bg.wasm", import.meta.url));
