import { readFileSync } from "node:fs";
import { initSync } from "./wasm/mcprules.js";

// Without `await`, so that `require` can load this too.
initSync({ module: readFileSync(new URL("./wasm/mcprules_bg.wasm", import.meta.url)) });

export { fix, validate, Validator } from "./wasm/mcprules.js";
