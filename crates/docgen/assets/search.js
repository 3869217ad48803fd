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
