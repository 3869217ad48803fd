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
