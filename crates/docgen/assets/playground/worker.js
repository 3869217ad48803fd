// Validates beside the page, so that typing never waits for it.

/** @type {Promise<import("mcprules").Validator> | undefined} */
let validator;

/** @param {string} module The URL of the package's entry for browsers. */
async function loadValidator(module) {
  const spec = new URL("spec.js", location.href).href;
  const [{ Validator }, { default: files }] = await Promise.all([import(module), import(spec)]);
  return new Validator(files);
}

addEventListener("message", async ({ data: { text, syntax, module } }) => {
  try {
    validator ??= loadValidator(module);
    postMessage({ result: (await validator).validate(text, { name: syntax ? `document.${syntax}` : "document" }) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
