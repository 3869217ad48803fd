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
