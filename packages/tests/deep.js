// Documents that recurse as far as each limit lets them, and a little further.
import { description } from "./common.js";

/**
 * @param {number} depth
 * @param {unknown} innermost
 * @param {(inner: unknown) => unknown} wrap
 * @returns {any}
 */
const nest = (depth, innermost, wrap) => Array.from({ length: depth }).reduce(wrap, innermost);

/**
 * A tool with an example.
 * @param {object} schema
 * @param {unknown} input
 */
const tool = (schema, input) =>
  description({
    tools: [{ name: "t", inputSchema: { type: "object", ...schema }, examples: { e: { input, result: { content: [] } } } }],
  });

/**
 * A schema whose member `a` goes through a chain of references, and ends as a string.
 * @param {number} length
 * @param {(next: object) => object} link
 */
function chain(length, link) {
  const links = Array.from({ length }, (_, at) => [`d${at}`, link({ $ref: `#/$defs/d${at + 1}` })]);
  const $defs = { ...Object.fromEntries(links), [`d${length}`]: { type: "string" } };
  return { properties: { a: { $ref: "#/$defs/d0" } }, $defs };
}

/** @type {Record<string, (next: any) => object>} */
const links = {
  ref: (next) => next,
  allOf: (next) => ({ allOf: [next] }),
  anyOf: (next) => ({ anyOf: [{ type: "null" }, next] }),
  oneOf: (next) => ({ oneOf: [{ type: "null" }, next] }),
  not: (next) => ({ not: next }),
  then: (next) => ({ if: true, then: next }),
  properties: (next) => ({ properties: { a: next } }),
  items: (next) => ({ items: next }),
  additionalProperties: (next) => ({ additionalProperties: next }),
  unevaluated: (next) => ({ ...next, unevaluatedProperties: false }),
  unevaluatedItems: (next) => ({ unevaluatedItems: next }),
};

/** @type {import("./common.js").Files} */
export const deep = {};
for (const depth of [90, 190, 199, 5000]) {
  const brackets = "[".repeat(depth) + "]".repeat(depth);
  deep[`arrays-${depth}.json`] = description({ "x-a": 0 }).replace(":0}", `:${brackets}}`);
  deep[`arrays-${depth}.yaml`] = deep[`arrays-${depth}.json`];
  deep[`block-${depth}.yaml`] = `${"- ".repeat(depth)}a`;
  for (const [name, open] of Object.entries({ group: "(", repeat: "(?:a|", lookahead: "(?=" })) {
    const pattern = `${open.repeat(depth)}a${(name === "repeat" ? ")*" : ")").repeat(depth)}b`;
    deep[`pattern-${name}-${depth}.json`] = tool({ properties: { a: { pattern } } }, { a: "a".repeat(30) });
  }
}
for (const [leaf, end] of Object.entries({ fits: "text", fails: 1 })) {
  for (const [name, link] of Object.entries(links)) {
    for (const depth of [95, 190]) {
      const schema = { properties: { a: nest(depth, { type: "string" }, link) } };
      const value = name === "properties" ? nest(depth, end, (a) => ({ a })) : end;
      deep[`nested-${name}-${depth}-${leaf}.json`] = tool(schema, { a: value });
    }
    for (const depth of [15, 32, 90]) {
      const schema = chain(60, (next) => nest(depth, next, link));
      deep[`nested-chain-${name}-${depth}-${leaf}.json`] = tool(schema, { a: end });
    }
    for (const length of [370, 745, 3000]) {
      deep[`chain-${name}-${length}-${leaf}.json`] = tool(chain(length, link), { a: end });
    }
  }
  const tree = { anyOf: [{ type: "string" }, { type: "object", properties: { a: { $ref: "#/$defs/tree" } } }] };
  const recursive = { properties: { a: { $ref: "#/$defs/tree" } }, $defs: { tree } };
  deep[`recursive-${leaf}.json`] = tool(recursive, nest(190, end, (a) => ({ a })));
}
deep["bad-schema.json"] = tool(nest(190, { type: 1 }, links.not), {});
deep["template.json"] = description({
  resourceTemplates: [
    {
      name: "t",
      uriTemplate: `a:${Array.from({ length: 498 }, (_, at) => `{/v${at}}`).join("")}`,
      examples: { e: { uri: `a:${"/x".repeat(498)}`, result: { contents: [{ uri: "a:", text: "" }] } } },
    },
  ],
});
const components = Array.from({ length: 5000 }, (_, at) => [`s${at}`, { $componentRef: `#/components/schemas/s${at + 1}` }]);
deep["components.json"] = description({ components: { schemas: Object.fromEntries(components) } });
