// What the other scripts share. The site serves them all as one file, after the list of rules.
/* exported element, ruleLink, search */

/**
 * One rule of the generated `assets/rules.js`.
 * @typedef {object} RuleEntry
 * @property {string} id
 * @property {string} title
 * @property {string} page From the site's root.
 * @property {string} text Its prose, in lowercase.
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
 * @param {RuleEntry} rule
 * @returns {HTMLAnchorElement}
 */
function ruleLink(rule) {
  return element("a", { href: document.documentElement.dataset.root + rule.page }, rule.title);
}

/**
 * The rules that have every word of a query: first those that have them in their ID or title.
 * @param {string} query
 * @returns {RuleEntry[]}
 */
function search(query) {
  const whole = query.trim().toLowerCase();
  const words = whole.split(/\s+/);
  const scored = RULES.flatMap((rule) => {
    const name = `${rule.id} ${rule.title.toLowerCase()}`;
    const others = words.filter((word) => !name.includes(word));
    if (!others.every((word) => rule.text.includes(word))) return [];
    return [{ rule, distance: rule.id === whole ? -1 : others.length }];
  });
  return scored.sort((a, b) => a.distance - b.distance).map(({ rule }) => rule);
}
// The sidebar's rules, the phone menu, the version switcher and the page's table of contents.
/* global element, ruleLink */

/** Turns each owner's link into a list of its rules. Pages share that list, and so stay small. */
function listRules() {
  const current = document.documentElement.dataset.rule ?? "";
  for (const item of document.querySelectorAll(".side [data-owner]")) {
    const prefix = `${item.getAttribute("data-owner")}.`;
    const list = element("ul", {});
    for (const rule of RULES.filter(({ id }) => id.startsWith(prefix))) {
      const link = ruleLink(rule);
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
    button.focus();
  });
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
}

/** Marks the section that is being read. */
function followReading() {
  const links = [...document.querySelectorAll(".toc a")];
  const mark = () => {
    const reached = links.filter((link) => {
      const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
      return heading && heading.getBoundingClientRect().top < innerHeight / 4;
    });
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
  if (switcher instanceof HTMLDetailsElement) closeWhenLeft(switcher);
}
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
// Copy buttons, and the folding of long listings.
/* global element */

/**
 * @param {string} label
 * @param {Element[]} lines What is copied.
 * @returns {HTMLButtonElement}
 */
function copyButton(label, lines) {
  const status = element("span", { className: "unseen", role: "status" });
  const button = element("button", { className: "copy", title: label, ariaLabel: label }, status);
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(lines.map((line) => line.textContent).join("").trimEnd());
    status.textContent = "Copied";
    button.classList.add("done");
    setTimeout(() => {
      status.textContent = "";
      button.classList.remove("done");
    }, 1500);
  });
  return button;
}

/**
 * Hides the lines that are far from the start, the end and every mark, behind buttons.
 * @param {HTMLElement} pre
 * @param {Element[]} lines
 */
function fold(pre, lines) {
  const NEAR = 5;
  const SHORTEST_FOLD = 8;
  const marked = lines.map((line) => line.matches(".tone"));
  const head = marked.includes(true) ? 3 : 20;
  /** @type {Element[]} */
  let run = [];
  lines.forEach((line, at) => {
    const isNear = marked.slice(Math.max(at - NEAR, 0), at + NEAR + 1).includes(true);
    if (at >= head && at < lines.length - 1 && !isNear) {
      run.push(line);
      return;
    }
    const folded = run;
    run = [];
    if (folded.length < SHORTEST_FOLD) return;
    const button = element("button", { className: "unfold" }, `⋯ show ${folded.length} more lines`);
    button.addEventListener("click", () => {
      for (const hidden of folded) hidden.removeAttribute("hidden");
      button.remove();
      pre.focus({ preventScroll: true });
    });
    for (const hidden of folded) hidden.setAttribute("hidden", "");
    line.before(button);
  });
}

for (const pre of document.querySelectorAll("pre")) {
  const lines = [...pre.querySelectorAll("code > span")];
  if (!pre.matches(".numbered")) fold(pre, lines);
  // Browsers offer no clipboard to a page that is served over plain HTTP.
  if (navigator.clipboard) {
    pre.after(copyButton("Copy the code", lines.filter((line) => !line.matches(".removed, .gap"))));
  }
}

if (navigator.clipboard) {
  const id = document.querySelector(".identity > code");
  id?.after(copyButton("Copy the rule's ID", [id]));
}
