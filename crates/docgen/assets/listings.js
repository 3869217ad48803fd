// Copy buttons, and the buttons that show a listing's folded lines.
/* global element */
/* exported copyButton */

/**
 * A button that says what it copies, and then whether it did.
 * @param {string} label
 * @param {() => string | Promise<string>} text
 * @returns {HTMLElement}
 */
function copyButton(label, text) {
  const status = element("span", { role: "status" });
  const button = element("button", { className: "copy" }, label);
  let timer = 0;
  button.addEventListener("click", async () => {
    clearTimeout(timer);
    try {
      await navigator.clipboard.writeText(await text());
      status.className = "copied";
      status.textContent = "Copied";
      timer = setTimeout(() => status.replaceChildren(), 2000);
    } catch {
      // Browsers can refuse, and offer no clipboard at all to a page served over plain HTTP.
      status.className = "not-copied";
      status.textContent = "Not copied: the browser doesn't allow it here";
    }
  });
  return element("span", { className: "copier" }, status, button);
}

for (const first of document.querySelectorAll(":not(.folded) + .folded")) {
  const run = [first];
  for (let next = first.nextElementSibling; next?.matches(".folded"); next = next.nextElementSibling) {
    run.push(next);
  }
  const button = element("button", { className: "unfold" }, `⋯ show ${run.length} more lines`);
  button.addEventListener("click", () => {
    for (const line of run) line.classList.remove("folded");
    first.closest("pre")?.focus({ preventScroll: true });
    button.remove();
  });
  first.before(button);
}

for (const listing of document.querySelectorAll("[data-copy]")) {
  // Where the lines aren't all there is to copy, the whole text lies beside them.
  const parts = () => listing.querySelector("template")?.content.childNodes ?? listing.querySelectorAll("code > span");
  const text = () => [...parts()].map((part) => part.textContent).join("");
  const button = copyButton(`Copy ${listing.getAttribute("data-copy")}`, text);
  const heading = listing.previousElementSibling;
  if (heading?.matches("p.step")) heading.append(button);
  else listing.prepend(button);
}

{
  const id = document.querySelector(".identity > code");
  id?.parentElement?.append(copyButton("Copy the ID", () => id.textContent));
}
