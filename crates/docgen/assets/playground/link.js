// A document in a URL's fragment, which browsers never send to a server.
/* exported fragmentOf, readFragment */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} syntax `json` or `yaml`, or empty to tell from the text.
 */

/** A short link can unpack to more than a page can hold. */
const MOST_SHARED_BYTES = 8 << 20;

/** @param {Draft} draft */
async function fragmentOf({ text, syntax }) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const encoded = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#${new URLSearchParams({ ...(syntax && { syntax }), document: encoded })}`;
}

/** @param {string} encoded */
async function unpack(encoded) {
  const binary = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const [parts, decoder] = [[""], new TextDecoder()];
  for (let size = 0; size <= MOST_SHARED_BYTES; ) {
    const { value } = await reader.read();
    if (!value) return parts.join("");
    parts.push(decoder.decode(value, { stream: true }));
    size += value.length;
  }
  return null;
}

/**
 * The shared document or the example that a fragment names. Throws what is wrong with the link.
 * @param {URLSearchParams} fields
 * @returns {Promise<Draft>}
 */
async function readFragment(fields) {
  const [encoded, name] = [fields.get("document"), fields.get("example") ?? ""];
  if (encoded !== null) {
    const text = await unpack(encoded).catch(() => {
      throw new Error("The link is damaged, or was cut short.");
    });
    if (text === null) throw new Error(`The link holds more than ${MOST_SHARED_BYTES >> 20} MiB.`);
    return { text, syntax: fields.get("syntax")?.match(/^(json|yaml)$/)?.[0] ?? "" };
  }
  if (!name) return { text: "", syntax: "" };
  /** @type {Record<string, string>} */
  const examples = (await import(new URL("assets/playground/examples.js", location.href).href)).default;
  if (!Object.hasOwn(examples, name)) throw new Error(`This version has no example ${name}.`);
  // Where the text tells the syntax, it is left to do so, in case the reader pastes the other.
  const [text, isJson] = [examples[name], /\.json$/i.test(name)];
  return { text, syntax: /^\s*[[{]/.test(text) === isJson ? "" : isJson ? "json" : "yaml" };
}
