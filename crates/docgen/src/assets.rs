//! The stylesheet, scripts and list of rules that all HTML pages share.

use mcprules_conformance::text::one_line;
use mcprules_model::{Rule, Spec};
use serde_json::json;

use crate::names::rule_path;

const STYLESHEET: &str = concat!(
    include_str!("../assets/frame.css"),
    include_str!("../assets/content.css"),
    include_str!("../assets/code.css"),
    include_str!("../assets/catalog.css"),
);
const SCRIPT: &str = concat!(
    include_str!("../assets/shared.js"),
    include_str!("../assets/navigation.js"),
    include_str!("../assets/search.js"),
    include_str!("../assets/listings.js"),
);

/// Each asset's path and text.
pub fn files(spec: &Spec) -> [(&'static str, String); 5] {
    [
        ("assets/icon.svg", include_str!("../assets/icon.svg").into()),
        ("assets/theme.js", include_str!("../assets/theme.js").into()),
        ("assets/site.css", STYLESHEET.into()),
        ("assets/site.js", SCRIPT.into()),
        ("assets/rules.js", rule_list(spec)),
    ]
}

/// A script and not JSON, because a page that is opened from a file can't fetch another.
fn rule_list(spec: &Spec) -> String {
    let entry = |rule: &Rule| {
        let prose = [&rule.surface, &rule.summary, &rule.description].into_iter();
        let prose = prose.chain(&rule.path).chain(&rule.notes);
        let prose: Vec<&str> = prose.map(String::as_str).collect();
        let entry = json!({
            "id": rule.id,
            "title": rule.title,
            "page": rule_path(rule) + "/index.html",
            "text": one_line(&prose.join(" ")).replace('`', "").to_lowercase(),
        });
        // Without `<`, the list is harmless even if a bundler puts it inside a page.
        format!("{entry},\n").replace('<', "\\u003c")
    };
    let entries: String = spec.rules.iter().map(entry).collect();
    format!("const RULES = [\n{entries}];\n")
}
