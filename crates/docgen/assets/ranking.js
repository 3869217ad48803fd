// Finds and ranks the rules and the unchecked requirements that a query may mean.
/* exported search */

/**
 * What is indexed: an entry's ID, its title, a sentence of its prose or one of its messages. Words
 * that stand together in one of those say more than words that are strewn over a page.
 * @typedef {{ id: number, entry: Entry, text: string, parts: string, weight: number }} Passage
 */

const FILLERS = new Set(
  "a an and are as at be but by do does error for from has have how i in is it its mcp mcpdesc my of on or s so t that the this to warning what which why with".split(" "),
);
/** Readers' words, and those of the rules, for the commonest faults. Each group is one term. */
const SYNONYMS = new Map(
  [
    "duplicate duplicated two twice unique uniqueness repeat repeated",
    "missing lack absent omitted",
    "member field key attribute",
  ].flatMap((group) => group.split(" ").map((word) => [word, group.split(" ")[0]])),
);

/**
 * The words of a text. A date stays whole.
 * @param {string} text
 * @returns {string[]}
 */
function words(text) {
  return text.match(/\d{4}-\d\d-\d\d|[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The parts of the names in a text: `output` and `Schema` of `outputSchema`.
 * @param {string} text
 */
function nameParts(text) {
  const names = words(text).map((word) => word.split(/(?<=\p{Ll})(?=\p{Lu})/u));
  return names.filter((parts) => parts.length > 1).flat();
}

/** @param {string} word */
function term(word) {
  const lower = word.toLowerCase();
  const singular = lower.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, "");
  return FILLERS.has(lower) ? null : (SYNONYMS.get(singular) ?? singular);
}

function buildIndex() {
  const passages = [...RULES, ...UNCHECKED].flatMap((entry) => {
    const rank = RULES.includes(entry) ? 1 : 0.6;
    const weighted = (/** @type {string[]} */ texts, /** @type {number} */ weight) =>
      texts.map((text) => ({ entry, text, parts: nameParts(text).join(" "), weight: weight * rank }));
    return [
      ...weighted([entry.id, entry.title], 2),
      ...weighted(entry.messages, 1.5),
      ...weighted(entry.text.split(". "), 1),
    ];
  });
  /** @type {import("minisearch").default<Passage>} */
  const index = new MiniSearch({
    fields: ["text", "parts"],
    storeFields: ["entry", "weight"],
    tokenize: words,
    processTerm: term,
    searchOptions: {
      boost: { parts: 0.4 },
      boostDocument: (_, __, passage) => Number(passage?.weight),
      fuzzy: (word) => (word.length > 3 && !/\d/.test(word) ? 0.2 : false),
      prefix: (_, at, all) => at === all.length - 1,
    },
  });
  index.addAll(passages.map((passage, id) => ({ id, ...passage })));
  return index;
}

/** @type {ReturnType<typeof buildIndex> | undefined} */
let searchIndex;

/**
 * The entries whose ID a query holds, as `error[mcp.icon.members]` does, or one of whose messages.
 * @param {string} query
 */
function quotedIn(query) {
  const ids = new Set(query.toLowerCase().match(/\w[\w.-]*\w/g));
  const spaced = (/** @type {string} */ text) => ` ${words(text).join(" ").toLowerCase()} `;
  const whole = spaced(query);
  return [
    ...[...RULES, ...UNCHECKED].filter(({ id }) => ids.has(id)),
    ...RULES.filter(({ messages }) => messages.some((it) => whole.includes(spaced(it)))),
  ];
}

/**
 * The entries that have all of a query's words, or enough of them to rank near the best.
 * @param {string} query
 * @returns {Entry[]} The best first.
 */
function search(query) {
  searchIndex ??= buildIndex();
  // What a message quotes are the reader's own names, which no page needs to have.
  const needed = new Set(words(query.replace(/`[^`]*`/g, " ")).flatMap((it) => term(it) ?? []));
  /** @type {Map<Entry, { score: number, passages: number, terms: Set<string> }>} */
  const found = new Map();
  for (const { entry, score, queryTerms } of searchIndex.search(query)) {
    const hit = found.get(entry) ?? { score: 0, passages: 0, terms: new Set() };
    // A passage counts for more the more words it has, and each after an entry's best for much less.
    hit.score += (score * queryTerms.length) / 4 ** hit.passages++;
    for (const word of queryTerms) if (needed.has(word)) hit.terms.add(word);
    found.set(entry, hit);
  }
  const hits = [...found].filter(([, { terms }]) => terms.size * 2 >= needed.size);
  hits.sort(([, a], [, b]) => b.score - a.score);
  const kept = hits.filter(([, it]) => it.terms.size === needed.size || it.score > hits[0][1].score / 4);
  // A query of nothing but fillers, such as `mcp.`, can still be the start of an ID.
  const start = query.trim().toLowerCase();
  const begun = RULES.filter(({ id }) => start && id.startsWith(start));
  return [...new Set([...quotedIn(query), ...begun, ...kept.map(([entry]) => entry)])];
}
