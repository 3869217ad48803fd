//! `x-mcp-header` names a distinct HTTP header, on a simple property with a fixed path.

use std::collections::{HashMap, HashSet};

use jsonschema::Draft;
use mcprules_model::{NodeId, Value};

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::embedded::{DEFAULT_DIALECT, dialect_of, subschemas};
use crate::wording::show;

pub(super) const CHECKS: &[Check] = &[check(
    "mcp.tool.input-schema.x-mcp-header",
    &["InputSchema"],
    headers,
)];

const KEYWORD: &str = "x-mcp-header";
const TYPES: [&str; 3] = ["string", "integer", "boolean"];

/// A subschema that has the keyword.
struct Marked<'a> {
    schema: &'a Value,
    /// The property names that lead to it from the root. None if it is reached in any other way.
    names: Vec<&'a str>,
}

#[derive(Default)]
struct Search<'a> {
    found: Vec<Marked<'a>>,
    /// The property names on the way so far.
    names: Vec<&'a str>,
}

impl<'a> Search<'a> {
    /// A schema `is_direct` if only `properties` lead to it.
    fn visit(&mut self, schema: &'a Value, draft: Draft, is_direct: bool) {
        for (keyword, value) in schema.members() {
            if keyword == KEYWORD {
                let names = match is_direct {
                    true => self.names.clone(),
                    false => Vec::new(),
                };
                self.found.push(Marked { schema, names });
            } else if keyword == "properties" && is_direct {
                for (name, property) in value.members() {
                    self.names.push(name);
                    self.visit(property, draft, true);
                    self.names.pop();
                }
            } else if matches!(value, Value::Array(_) | Value::Object(_)) {
                subschemas(keyword, value, draft).for_each(|inner| self.visit(inner, draft, false));
            }
        }
    }
}

fn is_token(name: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
    !name.is_empty() && name.bytes().all(allowed)
}

fn headers<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, mut search) = (subject.node, Search::default());
    let schema = subject.tool_schemas.get(checker.context, root);
    let schema = schema.declared()?;
    search.visit(root.value, dialect_of(root.value, DEFAULT_DIALECT), true);
    for &(outlier, draft) in &schema.outliers {
        search.visit(outlier, draft, false);
    }
    // One outlier can lie inside another.
    let mut places = HashSet::new();
    search
        .found
        .retain(|it| places.insert(NodeId::of(it.schema)));
    // Names, and not the order of members, decide which of two properties is blamed for a header.
    search.found.sort_by(|a, b| b.names.cmp(&a.names));
    let mut seen: HashMap<String, Cursor> = HashMap::new();
    for Marked { schema, names } in search.found {
        let property = root.to(schema);
        let header = property.get(KEYWORD)?;
        checker.examine(header);
        if names.is_empty() {
            let message = format!(
                "`{KEYWORD}` must be on a property that is reached through `properties` alone"
            );
            let help = "move the property out of `items`, `$defs`, `allOf` and the like";
            checker.violation(header, message, help).on_name();
        } else if !(property.text("type")).is_some_and(|it| TYPES.contains(&it)) {
            let message =
                format!("`{KEYWORD}` needs a property of type `string`, `integer` or `boolean`");
            let help = "give it one of those types, or remove the header";
            checker.violation(header, message, help).on_name();
        }
        let Some(name) = header.str().filter(|name| is_token(name)) else {
            let help = "use ASCII letters, digits and `-`, such as `Region`";
            let message = format!("{} is not an HTTP header name", show(header.value));
            checker.violation(header, message, help);
            continue;
        };
        if let Some(first) = seen.insert(name.to_ascii_lowercase(), header) {
            let message = format!("two properties use the header {}", show(header.value));
            let help = "rename one: letter case doesn't tell headers apart";
            checker
                .violation(header, message, help)
                .see_also(first, "also used here");
        }
    }
    None
}
