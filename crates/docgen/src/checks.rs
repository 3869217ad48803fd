//! A rule's check, where that is data.

use mcprules_model::{CheckEntry, Source, Spec, Syntax, Text, Value};

/// The entries of a rule's check as YAML, be they the spec's own or built in. `None` if the check
/// is code, or if there is none.
#[doc(hidden)]
pub fn check_entries(spec: &Spec, rule: &str) -> Option<String> {
    let tree = |entry: &CheckEntry| {
        let json = serde_json::to_string(entry).ok()?;
        Some(Source::new("entry.json", json).decode().ok()?.value)
    };
    let unset = tree(&CheckEntry::default())?;
    let written = |entry| Some(without(&tree(entry)?, &unset));
    let entries = spec.checks.get(rule)?.entries.iter().map(written);
    let mut yaml = Vec::new();
    mcprules_views::write(&mut yaml, Syntax::Yaml, &entries.collect::<Option<_>>()?).ok()?;
    String::from_utf8(yaml).ok()
}

/// An object without the fields that have their defaults. Only the schemas among them can hold a
/// null that means something.
fn without(fields: &Value, defaults: &Value) -> Value {
    let default = |name| defaults.get(name).unwrap_or(&Value::Null);
    let set = fields.members().filter(|&(name, it)| it != default(name));
    let trimmed = set.map(|(name, value)| {
        let value = match value {
            Value::Object(_) if !CheckEntry::SCHEMAS.contains(&name) => {
                without(value, default(name))
            }
            _ => value.clone(),
        };
        (Text::from(name), value)
    });
    Value::Object(trimmed.collect())
}
