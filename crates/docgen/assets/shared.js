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
