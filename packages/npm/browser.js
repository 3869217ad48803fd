import load from "./wasm/mcprules.js";

await load({ module_or_path: new URL("./wasm/mcprules_bg.wasm", import.meta.url) });

export { fix, validate, Validator } from "./wasm/mcprules.js";
