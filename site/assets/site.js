// What the other scripts share. The site serves them all as one file, after the list of rules.
/* exported counted, element, entryLink */

/**
 * A rule or an unchecked requirement, as the generated `assets/rules.js` lists it.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {string} page From the version's root.
 * @property {string} text Its prose.
 * @property {string[]} messages What it reports in the spec's fixtures.
 */

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Entry} entry
 * @returns {HTMLAnchorElement}
 */
function entryLink(entry) {
  return element("a", { href: document.documentElement.dataset.root + entry.page }, entry.title);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
// The sidebar's rules, the phone menu, the version switcher and the page's table of contents.
/* global element, entryLink */

/** Turns each owner's link into a list of its rules. Pages share that list, and so stay small. */
function listRules() {
  const current = document.documentElement.dataset.rule ?? "";
  for (const item of document.querySelectorAll(".side [data-owner]")) {
    const prefix = `${item.getAttribute("data-owner")}.`;
    const list = element("ul", {});
    for (const rule of RULES.filter(({ id }) => id.startsWith(prefix))) {
      const link = entryLink(rule);
      if (rule.id === current) link.setAttribute("aria-current", "page");
      list.append(element("li", {}, link));
    }
    const summary = element("summary", {}, ...(item.firstElementChild?.childNodes ?? []));
    const open = !current || current.startsWith(prefix);
    item.replaceChildren(element("details", { open }, summary, list));
  }
}

/** @param {HTMLElement} side */
function revealCurrent(side) {
  const link = side.querySelector("[aria-current]");
  if (link instanceof HTMLElement && link.offsetTop > side.clientHeight * 0.8) {
    side.scrollTop = link.offsetTop - side.clientHeight / 2;
  }
}

/**
 * @param {HTMLElement} side
 * @param {HTMLElement} button
 */
function connectMenu(side, button) {
  /** @param {boolean} open */
  const show = (open) => {
    side.classList.toggle("open", open);
    button.setAttribute("aria-expanded", String(open));
    revealCurrent(side);
  };
  button.addEventListener("click", () => show(!side.classList.contains("open")));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !side.classList.contains("open")) return;
    show(false);
    button.focus({ preventScroll: true });
  });
  addEventListener("pagehide", () => show(false));
}

/** @param {HTMLDetailsElement} switcher */
function closeWhenLeft(switcher) {
  addEventListener("click", (event) => {
    if (!event.composedPath().includes(switcher)) switcher.open = false;
  });
  switcher.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    switcher.open = false;
    switcher.querySelector("summary")?.focus();
  });
  addEventListener("pagehide", () => (switcher.open = false));
}

/** The address of what is being read: the URL's own while that is in sight, or else the section's. */
function readingAddress() {
  // The playground's fragment is its document.
  if (location.hash.includes("=")) return location.hash;
  const place = document.querySelector(":target")?.getBoundingClientRect();
  if (place && place.bottom > 0 && place.top < innerHeight) return location.hash;
  const reached = [...document.querySelectorAll("h2[id], .example")].filter(isReached).at(-1);
  return reached ? `#${reached.id}` : "";
}

/** @param {Element | null} part */
function isReached(part) {
  return part !== null && part.getBoundingClientRect().top < innerHeight / 4;
}

/**
 * Lets the other versions open at the same place, and the index with the same filters.
 * @param {HTMLDetailsElement} switcher
 */
function carryPlace(switcher) {
  const carry = () => {
    for (const link of switcher.querySelectorAll("a")) {
      Object.assign(link, { search: location.search, hash: readingAddress() });
    }
  };
  for (const type of ["toggle", "click"]) switcher.addEventListener(type, carry);
}

/** Marks the section that is being read. */
function followReading() {
  const links = [...document.querySelectorAll(".toc a")];
  const mark = () => {
    const reached = links.filter((link) => isReached(document.getElementById(link.getAttribute("href")?.slice(1) ?? "")));
    for (const link of links) link.removeAttribute("aria-current");
    (reached.at(-1) ?? links[0])?.setAttribute("aria-current", "location");
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}

{
  const side = document.querySelector(".side");
  const menu = document.querySelector(".menu");
  const switcher = document.querySelector("details.edition");
  listRules();
  followReading();
  if (side instanceof HTMLElement && menu instanceof HTMLElement) {
    revealCurrent(side);
    connectMenu(side, menu);
  }
  if (switcher instanceof HTMLDetailsElement) {
    closeWhenLeft(switcher);
    carryPlace(switcher);
  }
}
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
// The index: its table follows its search and filters, and those follow the URL.
/* global counted, element, entryLink, search */
/* exported connectCatalog */

/**
 * Makes the function that lists what a query and some choices leave: by rank, or else by owner.
 * @param {HTMLTableElement} table
 */
function catalogView(table) {
  const groups = [...table.tBodies].map((body) => ({ body, rows: [...body.rows].slice(1) }));
  const rows = new Map(groups.flatMap(({ rows }) => rows).map((row) => [row.dataset.id, row]));
  const ranked = table.createTBody();

  /** @param {Entry} entry */
  const uncheckedRow = (entry) =>
    element(
      "tr",
      { className: "unchecked" },
      element("th", { scope: "row" }, entryLink(entry), " ", element("code", {}, entry.id)),
      element("td", { colSpan: table.rows[0].cells.length - 1, className: "any" }, "unchecked requirement"),
    );

  return (/** @type {string} */ query, /** @type {HTMLSelectElement[]} */ choices) => {
    const chosen = choices.filter(({ value }) => value);
    /** @param {HTMLElement} row */
    const passes = (row) => chosen.every(({ name, value }) => row.dataset[name]?.split(",").includes(value));
    for (const { body, rows } of groups) {
      const shown = query ? [] : rows.filter(passes);
      body.replaceChildren(body.rows[0], ...shown);
      body.hidden = shown.length === 0;
      body.querySelector(".count")?.replaceChildren(String(shown.length));
    }
    const found = query ? search(query) : [];
    ranked.replaceChildren(...found.map((it) => rows.get(it.id) ?? uncheckedRow(it)).filter(passes));

    const [rules, unchecked] = ["[data-id]", ".unchecked"].map((it) => table.querySelectorAll(it).length);
    const isFiltered = query !== "" || chosen.length > 0;
    const count = (isFiltered ? `${rules} of ` : "") + counted(rows.size, "rule");
    const others = unchecked ? `, and ${counted(unchecked, "unchecked requirement")}` : "";
    document.querySelector(".key [role=status]")?.replaceChildren(count + others);
    document.querySelector(".nothing")?.toggleAttribute("hidden", rules + unchecked > 0);
    document.querySelector(".key button")?.toggleAttribute("hidden", !isFiltered);
  };
}

/**
 * Selects the option that a URL names, whatever its case and spacing.
 * @param {HTMLSelectElement} choice
 * @param {string} wanted
 * @returns {boolean} Whether there is one.
 */
function choose(choice, wanted) {
  const plain = (/** @type {string} */ name) => name.toLowerCase().replaceAll(" ", "");
  const names = (/** @type {HTMLOptionElement} */ it) => [it.value, ...(it.dataset.also?.split(",") ?? [])];
  const at = [...choice.options].findIndex((option) => names(option).map(plain).includes(plain(wanted)));
  choice.selectedIndex = Math.max(at, 0);
  return at >= 0;
}

/**
 * Each change of a filter is a step of the browser's history, and so is each spell of typing.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} input
 * @param {HTMLTableElement} table
 */
function connectCatalog(form, input, table) {
  const choices = [...form.querySelectorAll("select")];
  const view = catalogView(table);
  let isTyping = false;

  /** @param {string[]} ignored */
  const show = (ignored) => {
    view(input.value.trim(), choices);
    const notice = document.querySelector(".ignored");
    notice?.replaceChildren(`This list has no ${ignored.join(" and no ")}, so it isn't filtered by that.`);
    notice?.toggleAttribute("hidden", ignored.length === 0);
  };
  const load = () => {
    const query = new URLSearchParams(location.search);
    input.value = query.get(input.name) ?? "";
    const unknown = choices.filter((choice) => !choose(choice, query.get(choice.name) ?? ""));
    isTyping = false;
    show(unknown.map(({ name }) => `${name} “${query.get(name)}”`));
  };
  /** @param {boolean} typed */
  const save = (typed) => {
    const url = new URL(location.href);
    for (const { name, value } of [input, ...choices]) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history[typed && isTyping ? "replaceState" : "pushState"](null, "", url);
    isTyping = typed;
    show([]);
  };

  form.addEventListener("input", ({ target }) => save(target === input));
  document.querySelector(".key button")?.addEventListener("click", () => {
    form.reset();
    save(false);
    input.focus();
  });
  addEventListener("popstate", load);
  // The browser empties the form of a page that it brings back.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
// The search field: in the header, or above the index's table.
/* global connectCatalog, counted, element, entryLink, search */

/**
 * Shows the best matches below the header's field.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} input
 * @returns {HTMLElement} What holds them.
 */
function connectPopup(form, input) {
  const MOST = 8;
  const [status, list] = [element("p", { role: "status" }), element("ul", {})];
  const popup = element("div", { className: "popup", hidden: true }, status, list);
  form.append(popup);

  const show = () => {
    const query = input.value.trim();
    const found = query ? search(query) : [];
    const links = found.slice(0, MOST).map((entry) => {
      const link = entryLink(entry);
      link.append(element("small", {}, RULES.includes(entry) ? entry.id : `${entry.id} (unchecked)`));
      return link;
    });
    if (found.length > MOST) {
      const href = `${document.documentElement.dataset.root}index.html?${new URLSearchParams({ q: query })}`;
      links.push(element("a", { href, className: "all" }, `Show all ${found.length}`));
    }
    popup.hidden = !query;
    status.textContent = found.length ? counted(found.length, "result") : "Nothing matches.";
    list.replaceChildren(...links.map((link) => element("li", {}, link)));
  };
  input.addEventListener("input", show);
  input.addEventListener("focus", () => popup.hidden && show());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    input.focus();
    popup.hidden = true;
  });
  // Safari gives a clicked link no focus, so the field has to keep it until the click lands.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && form.contains(relatedTarget))) popup.hidden = true;
  });
  return popup;
}

/**
 * Enter opens the first result, the arrows go through them, and `/` or Ctrl-K goes to the field.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} results
 */
function connectKeys(input, results) {
  const links = () => (results.hidden ? [] : [...results.querySelectorAll("a")]);
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) links()[0]?.click();
  });
  addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = step ? [input, ...links()] : [];
    const at = stops.findIndex((stop) => stop === event.target);
    const isWriting = event.target === input || event.target instanceof HTMLTextAreaElement;
    if (step && at >= 0) {
      event.preventDefault();
      stops[at + step]?.focus();
    } else if (event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !isWriting) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}

{
  const input = document.querySelector("input[type=search]");
  const table = document.querySelector(".catalog");
  if (input instanceof HTMLInputElement && input.form) {
    const isIndex = table instanceof HTMLTableElement;
    if (isIndex) connectCatalog(input.form, input, table);
    connectKeys(input, isIndex ? table : connectPopup(input.form, input));
  }
}
// Copy buttons, and the buttons that show a listing's folded lines.
/* global element */
/* exported copyButton */

/**
 * A button that says what it copies, and then whether it did.
 * @param {string} label
 * @param {() => string | Promise<string>} text
 * @returns {HTMLElement}
 */
function copyButton(label, text) {
  const status = element("span", { role: "status" });
  const button = element("button", { className: "copy" }, label);
  let timer = 0;
  button.addEventListener("click", async () => {
    clearTimeout(timer);
    try {
      await navigator.clipboard.writeText(await text());
      status.className = "copied";
      status.textContent = "Copied";
      timer = setTimeout(() => status.replaceChildren(), 2000);
    } catch {
      // Browsers can refuse, and offer no clipboard at all to a page served over plain HTTP.
      status.className = "not-copied";
      status.textContent = "Not copied: the browser doesn't allow it here";
    }
  });
  return element("span", { className: "copier" }, status, button);
}

for (const first of document.querySelectorAll(":not(.folded) + .folded")) {
  const run = [first];
  for (let next = first.nextElementSibling; next?.matches(".folded"); next = next.nextElementSibling) {
    run.push(next);
  }
  const button = element("button", { className: "unfold" }, `⋯ show ${run.length} more lines`);
  button.addEventListener("click", () => {
    for (const line of run) line.classList.remove("folded");
    first.closest("pre")?.focus({ preventScroll: true });
    button.remove();
  });
  first.before(button);
}

for (const listing of document.querySelectorAll("[data-copy]")) {
  // Where the lines aren't all there is to copy, the whole text lies beside them.
  const parts = () => listing.querySelector("template")?.content.childNodes ?? listing.querySelectorAll("code > span");
  const text = () => [...parts()].map((part) => part.textContent).join("");
  const button = copyButton(`Copy ${listing.getAttribute("data-copy")}`, text);
  const heading = listing.previousElementSibling;
  if (heading?.matches("p.step")) heading.append(button);
  else listing.prepend(button);
}

{
  const id = document.querySelector(".identity > code");
  id?.parentElement?.append(copyButton("Copy the ID", () => id.textContent));
}
