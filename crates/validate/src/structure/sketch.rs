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

    /// What the schema expects at a path, where a subschema is known to apply too.
    pub fn at(root: &'a Value, path: &[Step], known: Option<&'a Value>) -> Self {
        let found = path
            .iter()
            .fold(Self::of(root, vec![root]), |it, step| it.below(step));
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
        Self::of(
            self.root,
            inner.filter(|it| it.as_object().is_some()).collect(),
        )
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
        let only = self
            .keyword("const")
            .or_else(|| self.keyword("enum")?.items().first());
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
        let mut names = Vec::new();
        for name in self
            .parts
            .iter()
            .flat_map(|part| part.strings_of("required"))
        {
            names.extend((!names.contains(&name)).then_some(name));
        }
        if names.is_empty() {
            let declared = self
                .keyword("properties")
                .and_then(|it| it.members().next());
            let any = || {
                self.keyword("additionalProperties")?
                    .as_object()
                    .map(|_| "NAME")
            };
            names.push(declared.map(|(name, _)| name).or_else(any)?);
        }
        let member = |name: &&str| format!("{name}: {}", self.below(&(*name).into()).draw(depth));
        (depth > 0).then(|| Vec::from_iter(names.iter().map(member)).join(", "))
    }
}
