// A text area, with line numbers and marked lines behind it.
/* global element */
/* exported Editor */

class Editor {
  #numbers = element("div", { className: "numbers" });
  #marks = element("div", {});

  /**
   * @param {HTMLTextAreaElement} area
   * @param {HTMLElement} behind
   */
  constructor(area, behind) {
    this.area = area;
    behind.append(this.#marks, this.#numbers);
    area.addEventListener("scroll", () => (behind.style.translate = `0 ${-area.scrollTop}px`));
    area.addEventListener("input", () => this.#number());
    area.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      const { value, selectionStart, selectionEnd } = area;
      const line = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
      const margin = " ".repeat(line.search(/[^ ]|$/));
      if (!margin) return;
      event.preventDefault();
      this.#replace(selectionStart, selectionEnd, `\n${margin}`);
    });
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.mark([]);
    this.#number();
  }

  #number() {
    this.#numbers.textContent = this.text.split("\n").map((_, at) => at + 1).join("\n");
  }

  /**
   * The validator's offsets leave out a byte-order mark.
   * @param {number} offset
   */
  #place(offset) {
    return offset + Number(this.text.startsWith("\uFEFF"));
  }

  /** @param {import("mcprules").Diagnostic[]} findings */
  mark(findings) {
    const marks = findings.map(({ line, severity, detail }) => {
      // Where a member is missing, the lines that are there aren't wrong.
      const kind = detail?.kind.startsWith("missing-") ? " lacking" : "";
      const mark = element("div", { className: `mark tone ${severity}${kind}` });
      mark.style.setProperty("--line-number", String(line));
      return mark;
    });
    this.#marks.replaceChildren(...marks);
  }

  /** @param {import("mcprules").Region} region */
  select({ line, range: [start, end] }) {
    const { area } = this;
    area.focus();
    area.setSelectionRange(this.#place(start), this.#place(end));
    area.scrollTop = line * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
  }

  /**
   * Makes a fix as one step, which the reader can undo.
   * @param {import("mcprules").Fix} fix
   */
  apply({ edits }) {
    const places = edits.map(({ range }) => range.map((it) => this.#place(it)));
    const kept = (/** @type {number} */ at) => (at ? this.text.slice(places[at - 1][1], places[at][0]) : "");
    const text = edits.map((edit, at) => kept(at) + edit.text).join("");
    this.#replace(places[0][0], places[edits.length - 1][1], text);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  #replace(start, end, text) {
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, end);
    // No other way of changing the text keeps the browser's undo.
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
