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
