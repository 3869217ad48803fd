//! Reads from the document schema what a value should look like.

use mcprules_model::{Step, Value};

/// How many levels a sketch shows.
const DEEPEST: usize = 3;
/// Ends the search in a schema whose references go round in a circle.
const MOST_PARTS: usize = 16;

/// The subschemas that apply to one value. Of an `if`, that is the ordinary case: its `else`.
pub(super) struct Expected<'a> {
    root: &'a Value,
    parts: Vec<&'a Value>,
}

impl<'a> Expected<'a> {
    fn of(root: &'a Value, mut parts: Vec<&'a Value>) -> Self {
        let mut next = 0;
        while let Some(&part) = parts.get(next).filter(|_| next < MOST_PARTS) {
            let pointer = part.text("$ref").and_then(|it| it.strip_prefix('#'));
            parts.extend(pointer.and_then(|it| root.pointer(it)));
            parts.extend(part.items_of("allOf").iter().chain(part.get("else")));
            next += 1;
        }
        Self { root, parts }
    }

    /// What the schema expects at a path. `known` is a subschema that surely applies there, and comes first.
    pub fn at(root: &'a Value, path: &[Step], known: Option<&'a Value>) -> Self {
        let mut found = Self::of(root, vec![root]);
        for step in path {
            found = found.below(step);
        }
        let known = Self::of(root, Vec::from_iter(known));
        Self {
            root,
            parts: [known.parts, found.parts].concat(),
        }
    }

    fn below(&self, step: &Step) -> Self {
        let inner = self.parts.iter().filter_map(|part| match step {
            Step::Index(_) => part.get("items"),
            Step::Name(name) => (part.get("properties").and_then(|all| all.get(name)))
                .or(part.get("additionalProperties")),
        });
        let inner = inner.filter(|it| it.as_object().is_some());
        Self::of(self.root, inner.collect())
    }

    fn keyword(&self, name: &str) -> Option<&'a Value> {
        self.parts.iter().find_map(|part| part.get(name))
    }

    pub fn declares(&self, member: &str) -> bool {
        let mut declared = self.parts.iter().filter_map(|part| part.get("properties"));
        declared.any(|it| it.get(member).is_some())
    }

    /// Such as `{NAME: {input: {…}, result: {…}}}`. `None` if it tells no more than the type does.
    pub fn sketch(&self) -> Option<String> {
        Some(self.draw(DEEPEST)).filter(|it| it.contains(':') || it.starts_with('['))
    }

    fn draw(&self, depth: usize) -> String {
        let first_allowed = || self.keyword("enum")?.items().first();
        let only = self.keyword("const").or_else(first_allowed);
        let kind = self.keyword("type").and_then(Value::as_str);
        match (only, kind) {
            (Some(value), _) => value.unquoted(),
            (_, Some("array")) if depth > 1 => {
                format!("[{}]", self.below(&0.into()).draw(depth - 1))
            }
            (_, Some("array")) => "[…]".into(),
            (_, Some("object")) => format!("{{{}}}", self.members(depth - 1).unwrap_or("…".into())),
            (_, Some("string")) => "\"…\"".into(),
            (_, Some("boolean")) => "true".into(),
            _ => "…".into(),
        }
    }

    /// The required members, or else one that it may have.
    fn members(&self, depth: usize) -> Option<String> {
        if depth == 0 {
            return None;
        }
        let mut names = Vec::new();
        for name in self.parts.iter().flat_map(|it| it.strings_of("required")) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.is_empty() {
            names.push(self.optional_member()?);
        }
        let member = |name: &str| format!("{name}: {}", self.below(&name.into()).draw(depth));
        Some(Vec::from_iter(names.into_iter().map(member)).join(", "))
    }

    /// The first member that it declares, or `NAME` if the author chooses the names.
    fn optional_member(&self) -> Option<&'a str> {
        let declared = self.keyword("properties").unwrap_or(&Value::Null);
        match (
            declared.members().next(),
            self.keyword("additionalProperties"),
        ) {
            (Some((name, _)), _) => Some(name),
            (None, Some(Value::Object(_))) => Some("NAME"),
            _ => None,
        }
    }
}
