// A result in words: the verdict, and each finding with its rule and its fix.
/* global counted, element */
/* exported findingItem, verdictOf */

/**
 * A message, in which backticks mark code.
 * @param {string} text
 */
function withCode(text) {
  return text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

/** @param {string} id */
function ruleLink(id) {
  const [rule, code] = [RULES.find((it) => it.id === id), element("code", {}, id)];
  return rule ? element("a", { href: rule.page, title: rule.title }, code) : code;
}

/**
 * @param {import("mcprules").Result} result
 * @returns {[tone: string, ...words: (Node | string)[]]}
 */
function verdictOf({ valid, notChecked, diagnostics }) {
  const counts = ["error", "warning"].flatMap((severity) => {
    const { length } = diagnostics.filter((it) => it.severity === severity);
    return length ? [counted(length, severity)] : [];
  });
  const found = ` ${counts.join(" and ") || "No findings"}.`;
  if (!valid) return ["error", element("strong", {}, "Invalid."), found];
  if (!notChecked) return [counts.length ? "warning" : "passes", element("strong", {}, "Valid."), found];
  const rules = notChecked.flatMap(({ rule }, at) => [at ? ", " : "", ruleLink(rule)]);
  return ["warning", element("strong", {}, "No verdict."), found, " There is no check here for ", ...rules, "."];
}

/**
 * @param {import("mcprules").Diagnostic} finding
 * @param {(region: import("mcprules").Region) => void} select
 * @param {(fix: import("mcprules").Fix) => void} apply
 */
function findingItem(finding, select, apply) {
  const { severity, message, help, protocolVersions, fix } = finding;
  /** @type {(region: import("mcprules").Region, name: string) => HTMLElement} */
  const place = (region, name) => element("button", { onclick: () => select(region) }, `${name} ${region.line}`);
  const actions = element("p", { className: "actions" }, place(finding, "Line"));
  for (const related of finding.relatedLocations ?? []) actions.append(place(related, "Component, line"));
  if (fix) {
    const label = withCode(`${fix.safe ? "Fix" : "Possible fix"}: ${fix.title}`);
    actions.append(element("button", { className: "apply", onclick: () => apply(fix) }, ...label));
  }
  const versions = protocolVersions ? ` for MCP ${protocolVersions.join(", ")}` : "";
  return element(
    "li",
    { className: `tone ${severity}` },
    element("p", {}, element("strong", {}, `${severity}:`), " ", ...withCode(message)),
    help ? element("p", {}, ...withCode(`help: ${help}`)) : "",
    element("p", { className: "aside" }, ruleLink(finding.rule), versions),
    actions,
  );
}
