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
