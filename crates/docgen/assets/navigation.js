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
