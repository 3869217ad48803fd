//! Plausible values and member names for a place, before anything is known to fit.

use std::sync::LazyLock;

use mcprules_model::{Number, Object, Path, Source, Step, Value};

use super::patterns;
use super::schema::{LONGEST, Node, least, listed_names, of_child, possible};

/// JSON Schema's types, in the order in which they are tried.
pub(super) const TYPES: [&str; 7] = [
    "string", "integer", "boolean", "object", "array", "number", "null",
];

static SAMPLES: LazyLock<Value> = LazyLock::new(|| {
    let source = Source::new("samples.yaml", include_str!("samples.yaml"));
    source.decode().expect("it is valid YAML").value
});

fn listed(part: &str, name: &str) -> &'static [Value] {
    SAMPLES.get(part).map_or(&[], |part| part.items_of(name))
}

/// A string of a `format`, and one that isn't.
pub(super) fn of_format(node: Node) -> &'static [Value] {
    listed("formats", node.value.text("format").unwrap_or_default())
}

/// What an author might write at a path, by the longest end of it that is listed.
fn by_name(path: &Path) -> &'static [Value] {
    let names = Vec::from_iter(path.iter().map(|step| step.name().unwrap_or("*")));
    let ends = (names.len().saturating_sub(3)..names.len()).map(|from| names[from..].join("/"));
    let mut found = ends.map(|end| listed("members", &end));
    found.find(|it| !it.is_empty()).unwrap_or_default()
}

/// Values for a place that some subschemas describe, the most plausible first. An object or an
/// array among them may have yet to be filled.
pub(super) fn values(nodes: &[Node], path: &Path) -> Vec<Value> {
    let nodes = possible(nodes);
    let mut values = by_name(path).to_vec();
    for node in &nodes {
        values.extend(node.value.get("const").cloned());
        values.extend_from_slice(node.value.items_of("enum"));
    }
    for node in &nodes {
        let stated = node.value.items_of("examples").iter();
        let stated = stated.chain(node.value.get("default"));
        values.extend(stated.filter(|it| it.children().next().is_none()).cloned());
    }
    let mut types = Vec::from_iter(nodes.iter().flat_map(|node| types_of(node.value)));
    if types_are_open(&nodes) {
        types.extend(TYPES);
    }
    let mut done = Vec::new();
    for name in types {
        if !done.contains(&name) {
            done.push(name);
            values.extend(of_type(name, &nodes, path));
        }
    }
    values
}

fn types_are_open(nodes: &[Node]) -> bool {
    let closing = ["type", "enum", "const"];
    !(nodes.iter()).any(|node| closing.iter().any(|it| node.value.get(it).is_some()))
}

/// The types that a subschema names, or else those that its keywords are about.
fn types_of(schema: &Value) -> Vec<&str> {
    let named = schema.text("type").into_iter();
    let named = Vec::from_iter(named.chain(schema.strings_of("type")));
    match named.is_empty() {
        true => schema
            .members()
            .filter_map(|(it, _)| type_for(it))
            .collect(),
        false => named,
    }
}

/// The only type of value that a keyword says anything about, if there is one.
pub(super) fn type_for(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "properties" | "patternProperties" | "additionalProperties" | "unevaluatedProperties" => {
            "object"
        }
        "propertyNames" | "minProperties" | "maxProperties" => "object",
        "required" | "dependentRequired" | "dependentSchemas" => "object",
        "items" | "prefixItems" | "unevaluatedItems" | "uniqueItems" => "array",
        "minItems" | "maxItems" | "contains" | "minContains" | "maxContains" => "array",
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => "number",
        "minLength" | "maxLength" | "pattern" | "format" => "string",
        _ => return None,
    })
}

/// Values of one type for a place. Never empty.
pub(super) fn of_type(name: &str, nodes: &[Node], path: &Path) -> Vec<Value> {
    match name {
        "string" => strings(nodes, word(path)),
        "integer" => numbers(nodes, 3.0),
        "number" => numbers(nodes, 0.5),
        "boolean" => vec![Value::Bool(true), Value::Bool(false)],
        "object" => vec![Object::default().into()],
        "array" => vec![Value::from_iter([])],
        _ => vec![Value::Null],
    }
}

fn word(path: &Path) -> &'static str {
    let word = by_name(path).iter().find_map(Value::as_str);
    word.unwrap_or("notes")
}

fn strings(nodes: &[Node], word: &str) -> Vec<Value> {
    let formatted = nodes
        .iter()
        .filter_map(|it| of_format(*it).first()?.as_str());
    let mut texts = Vec::from_iter(formatted.chain([word]).map(String::from));
    for pattern in nodes.iter().filter_map(|node| node.value.text("pattern")) {
        let matching = patterns::matching(pattern);
        // A pattern such as `^x-` asks only for a start.
        let start = matching.first();
        let start = start.filter(|it| !it.ends_with(char::is_alphanumeric));
        texts.extend(start.map(|start| format!("{start}{word}")));
        texts.extend(matching);
    }
    let shortest = least(nodes, "minLength");
    let longest = nodes.iter().filter_map(|node| node.number("maxLength"));
    let longest = longest.fold(LONGEST as f64, f64::min) as usize;
    let length = |text: &str| text.chars().count().min(longest).max(shortest);
    let sized = texts.iter().map(|text| resized(text, length(text)));
    let mixed = [resized("Notes-2026", length("Notes-2026"))];
    (sized.chain(mixed).map(|text| text.as_str().into())).collect()
}

/// A text that is cut to a length, or drawn out to it by its last word.
pub(super) fn resized(text: &str, length: usize) -> String {
    let last_word = text.rsplit(|it: char| !it.is_alphanumeric()).next();
    let filler = last_word
        .filter(|it| !it.is_empty())
        .unwrap_or("notes")
        .chars()
        .cycle();
    (text.chars().chain(filler).take(length.min(LONGEST))).collect()
}

/// A usual number, and then those at and around each bound.
fn numbers(nodes: &[Node], usual: f64) -> Vec<Value> {
    let keywords = ["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"];
    let bounds = keywords.iter();
    let bounds =
        Vec::from_iter(bounds.flat_map(|it| nodes.iter().filter_map(|node| node.number(it))));
    let mut numbers = vec![usual];
    numbers.extend((bounds.iter()).flat_map(|bound| [*bound, bound + 1.0, bound - 1.0]));
    numbers.extend(bounds.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    for factor in nodes.iter().filter_map(|node| node.number("multipleOf")) {
        numbers = Vec::from_iter(numbers.iter().map(|it| (it / factor).ceil() * factor));
    }
    numbers.into_iter().map(number).collect()
}

pub(super) fn number(value: f64) -> Value {
    match value.fract() == 0.0 && value.abs() < 1e15 {
        true => Value::Number(Number::Integer(value as i64)),
        false => Value::from(&serde_json::json!(value)),
    }
}

/// Names for one more member of the object at a path, which no subschema there lists.
pub(super) fn entry_names(nodes: &[Node], path: &Path) -> Vec<String> {
    let usual = listed("entries", path.name().unwrap_or_default());
    let rules = Vec::from_iter(nodes.iter().filter_map(|node| node.get("propertyNames")));
    let mut names = [usual, &["main".into(), "extra".into()]].concat();
    names.extend(values(&rules, &Path::default()));
    names.retain(|name| rules.iter().all(|rule| rule.fits(name)));
    let is_listed = |name: &&str| listed_names(nodes).any(|it| it == *name);
    let names = names.iter().filter_map(Value::as_str);
    names.filter(|it| !is_listed(it)).map(Into::into).collect()
}

/// Names for the members that a pattern of `patternProperties` describes.
pub(super) fn pattern_names(holder: Node, entry: Node, pattern: &str) -> Vec<String> {
    let matching = patterns::matching(pattern);
    let extended = matching.first().map(|start| format!("{start}note"));
    let is_described = |name: &String| {
        let nodes = of_child(&[holder], &name.as_str().into());
        nodes.iter().any(|node| node.id() == entry.id())
    };
    let names = extended.into_iter().chain(matching);
    names.filter(is_described).collect()
}

/// Those names, for each of a subschema's patterns.
pub(super) fn names_by_pattern(holder: Node) -> impl Iterator<Item = Vec<String>> {
    holder.under("patternProperties").map(move |(step, entry)| {
        let pattern = step.as_ref().and_then(Step::name).unwrap_or_default();
        pattern_names(holder, entry, pattern)
    })
}

/// A value like another but for a number, so that the two can stand in one list.
pub(super) fn numbered(value: &Value, count: usize) -> Value {
    match value {
        Value::String(text) => format!("{text}{count}").as_str().into(),
        Value::Number(first) => number(first.as_f64() + count as f64),
        Value::Object(object) => {
            let mut object = object.clone();
            if let Some((_, first)) = object.iter_mut().next() {
                *first = numbered(first, count);
            }
            object.into()
        }
        other => other.clone(),
    }
}
