// The playground: what is typed goes to the worker and into the URL, and the result comes back.
/* global Editor, copyButton, element, findingItem, fragmentOf, readFragment, verdictOf */

/** @param {HTMLElement} root */
function connectPlayground(root) {
  const MOST_FINDINGS = 100;
  const PAUSE = 150;
  const [area, syntax] = [root.getElementsByTagName("textarea")[0], root.getElementsByTagName("select")[0]];
  const [verdict, behind, list] = root.querySelectorAll("p.verdict, div.behind, ol");
  if (!(verdict instanceof HTMLElement && behind instanceof HTMLElement)) return;
  const editor = new Editor(area, behind);
  const draft = () => ({ text: editor.text, syntax: syntax.value });

  /** @type {(tone: string, ...words: (Node | string)[]) => void} */
  const say = (tone, ...words) => {
    verdict.className = `verdict callout tone ${tone}`;
    verdict.replaceChildren(...words);
    list.replaceChildren();
    editor.mark([]);
  };
  if (location.protocol === "file:") {
    return say("warning", "Browsers run the playground only from a web server. Serve this folder, and open it there.");
  }

  const worker = new Worker("assets/playground/worker.js", { type: "module" });
  const module = new URL(`${root.dataset.package}/browser.js`, location.href).href;
  /** @type {Draft | null} */
  let asked = null;
  let timer = 0;

  // One question at a time, so that a slow answer doesn't leave a queue behind it.
  const validate = () => {
    if (asked) return;
    asked = draft();
    worker.postMessage({ ...asked, module });
  };
  /** @param {import("mcprules").Result} result */
  const show = (result) => {
    const [{ text }, shown] = [draft(), result.diagnostics.slice(0, MOST_FINDINGS)];
    /** @param {import("mcprules").Fix} fix */
    const apply = (fix) => {
      if (editor.text !== text) return;
      editor.apply(fix);
      verdict.focus();
    };
    say(...verdictOf(result));
    editor.mark(shown);
    list.append(...shown.map((finding) => findingItem(finding, (region) => editor.select(region), apply)));
    const rest = result.diagnostics.length - shown.length;
    if (rest) list.append(element("li", {}, `And ${rest} more.`));
  };
  worker.addEventListener("message", ({ data: { result, failure } }) => {
    const isCurrent = asked?.text === editor.text && asked.syntax === syntax.value;
    asked = null;
    if (!isCurrent) validate();
    else if (result) show(result);
    else say("warning", element("strong", {}, "No verdict."), ` ${failure}`);
  });
  worker.addEventListener("error", () => say("warning", "The validator could not be loaded."));

  const link = async () => new URL(await fragmentOf(draft()), location.href).href;
  root.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      validate();
      history.replaceState(null, "", await link());
    }, PAUSE);
  });
  root.querySelector(".step")?.append(copyButton("Copy a link", link));

  /** @param {URLSearchParams} fields */
  const load = async (fields) => {
    clearTimeout(timer);
    try {
      ({ text: editor.text, syntax: syntax.value } = await readFragment(fields));
      validate();
    } catch (error) {
      say("warning", error instanceof Error ? error.message : String(error));
    }
  };
  // The link that skips to the content has a fragment too.
  const named = () => (location.hash.includes("=") ? new URLSearchParams(location.hash.slice(1)) : null);
  addEventListener("hashchange", () => {
    const fields = named();
    if (fields) load(fields);
  });
  load(named() ?? new URLSearchParams({ example: root.dataset.first ?? "" }));
}

document.querySelectorAll("div.playground").forEach((root) => root instanceof HTMLElement && connectPlayground(root));
