// The search in the header, and the index's own search and filters.
/* global element, ruleLink, search */

/**
 * Shows the best matches below the header's field. Enter opens the first.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} input
 */
function connectQuickSearch(form, input) {
  const popup = element("ul", { className: "popup", hidden: true });
  form.append(popup);

  const show = () => {
    const items = search(input.value).slice(0, 8).map((rule) => {
      const link = ruleLink(rule);
      link.append(element("small", {}, rule.id));
      return element("li", {}, link);
    });
    const nothing = element("li", {}, element("p", { role: "status" }, "No rule matches."));
    popup.replaceChildren(...(items.length ? items : [nothing]));
    popup.hidden = !input.value.trim();
  };
  input.addEventListener("input", show);
  input.addEventListener("focus", show);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!popup.hidden) popup.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [input, ...popup.querySelectorAll("a")];
      const at = stops.findIndex((stop) => stop === document.activeElement);
      stops.at((at + step) % stops.length)?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      popup.hidden = true;
    }
  });
  // Safari gives a clicked link no focus, so the field has to keep it until the click lands.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && form.contains(relatedTarget))) popup.hidden = true;
  });
}

/**
 * Hides the index's rows that the form rules out.
 * @param {HTMLInputElement} input
 * @param {HTMLSelectElement[]} choices
 * @returns {number} How many rows are left.
 */
function filterRows(input, choices) {
  const found = new Set(search(input.value).map(({ id }) => id));
  let total = 0;
  for (const group of document.querySelectorAll(".catalog tbody")) {
    let shown = 0;
    for (const row of group.querySelectorAll("[data-id]")) {
      /** @param {HTMLSelectElement} choice */
      const has = ({ name, value }) =>
        !value || row.getAttribute(`data-${name}`)?.split(",").includes(value);
      const matches = found.has(row.getAttribute("data-id") ?? "") && choices.every(has);
      row.toggleAttribute("hidden", !matches);
      if (matches) shown += 1;
    }
    group.toggleAttribute("hidden", shown === 0);
    group.querySelector(".count")?.replaceChildren(String(shown));
    total += shown;
  }
  return total;
}

/**
 * Filters the index as its form changes, and keeps the form in the URL's query.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} input
 */
function connectFilters(form, input) {
  const choices = [...form.querySelectorAll("select")];
  const fields = [input, ...choices];
  const clear = document.querySelector(".key button");

  const apply = () => {
    const url = new URL(location.href);
    for (const { name, value } of fields) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(null, "", url);

    const shown = filterRows(input, choices);
    const filtered = fields.some(({ value }) => value);
    document.querySelector(".shown")?.replaceChildren(filtered ? `${shown} of ` : "");
    document.querySelector(".nothing")?.toggleAttribute("hidden", shown > 0);
    clear?.toggleAttribute("hidden", !filtered);
  };
  /** @param {URLSearchParams} query */
  const load = (query) => {
    for (const field of fields) field.value = query.get(field.name) ?? "";
    for (const choice of choices) choice.selectedIndex = Math.max(choice.selectedIndex, 0);
    apply();
  };

  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  clear?.addEventListener("click", () => {
    load(new URLSearchParams());
    input.focus();
  });
  load(new URLSearchParams(location.search));
}

{
  const input = document.querySelector("input[type=search]");
  if (input instanceof HTMLInputElement && input.form) {
    (input.form.matches(".filters") ? connectFilters : connectQuickSearch)(input.form, input);
    addEventListener("keydown", (event) => {
      const withModifier = event.ctrlKey || event.metaKey;
      const isShortcut = withModifier ? event.key === "k" : event.key === "/";
      if (!isShortcut || event.target === input) return;
      event.preventDefault();
      input.focus();
      input.select();
    });
  }
}
