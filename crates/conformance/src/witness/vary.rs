//! Values that differ from a fitting one in one way: each just meets or just breaks a keyword.

use mcprules_model::{Step, Value};

use super::build::Demand;
use super::patterns;
use super::samples::{self, TYPES, number, resized};
use super::schema::{LONGEST, Node, applying, listed_names, possible};
use crate::tree::{put, without};

/// Variations by every keyword that applies to a value, and by those of its members and items down
/// to a depth.
pub(super) fn by_all(demand: &Demand, value: &Value, depth: usize) -> Vec<Value> {
    let nodes = applying(&demand.meet, value, 0);
    let mut all = Vec::new();
    for &node in &nodes {
        for (keyword, _) in node.value.members() {
            all.extend(by_keyword(demand, value, node, keyword));
        }
    }
    // The other spec may ask what this one doesn't.
    all.extend(of_other_types(demand, value));
    all.extend(with_entries(demand, value, &nodes));
    if depth > 0 {
        let own = value.members().map(|(name, _)| name);
        let names = own.chain(listed_names(&nodes)).map(Step::from);
        let mut steps = Vec::from_iter(names.chain([Step::Index(0)]));
        steps.sort();
        steps.dedup();
        for step in steps {
            all.extend(inside(demand, value, &step, depth - 1).unwrap_or_default());
        }
    }
    all
}

/// An object without a member, with it, and with each variation of it.
pub(super) fn by_member(demand: &Demand, value: &Value, name: &str) -> Vec<Value> {
    let lacking = without(value, &name.into()).into_iter();
    let varied = inside(demand, value, &name.into(), 0).unwrap_or_default();
    (lacking
        .chain(with_member(demand, value, name))
        .chain(varied))
    .collect()
}

/// Two objects that share one member, and differ in their other strings.
pub(super) fn sharing(demand: &Demand, value: &Value, name: &str) -> Option<Value> {
    let first = with_member(demand, value, name)?;
    let other = |(member, it): (&str, &Value)| {
        let inner = demand.of_child(&first, &member.into());
        let text = it.as_str().filter(|_| member != name);
        let others =
            text.map(|text| [samples::numbered(it, 2), format!("{text}s").as_str().into()]);
        let fitting = others.into_iter().flatten().find(|it| inner.is_met_by(it));
        (member.to_owned(), fitting.unwrap_or(it.clone()))
    };
    let second = Value::Object(first.members().map(other).collect());
    Some(Value::from_iter([first, second]))
}

/// The value with each variation of one member or item, which is added if need be.
fn inside(demand: &Demand, value: &Value, step: &Step, depth: usize) -> Option<Vec<Value>> {
    let inner = demand.of_child(value, step);
    let child = value.child(step).cloned().or_else(|| inner.build())?;
    // A name can't go into an array, nor an index into an object.
    put(value, step, Value::Null)?;
    let children = by_all(&inner, &child, depth).into_iter();
    children.map(|child| put(value, step, child)).collect()
}

/// An object with one more member, which has a value that fits as far as any can.
fn with_member(demand: &Demand, value: &Value, name: &str) -> Option<Value> {
    let step = name.into();
    let inner = demand.of_child(value, &step);
    let child = value.get(name).cloned().or_else(|| inner.build());
    put(value, &step, child.unwrap_or(Value::Bool(true)))
}

/// Variations by one keyword of one of the subschemas that apply to a value.
pub(super) fn by_keyword<'a>(
    demand: &Demand<'a>,
    value: &Value,
    node: Node<'a>,
    keyword: &str,
) -> Vec<Value> {
    let Some(argument) = node.value.get(keyword) else {
        return Vec::new();
    };
    // A keyword lets all values of other types pass.
    let other = samples::type_for(keyword).filter(|it| *it != value.type_name());
    let other = other.map(|name| sample(demand, name));
    let value = other.as_ref().unwrap_or(value);
    let limit = node.number(keyword).unwrap_or_default();
    let text = value.as_str().unwrap_or("notes");
    match keyword {
        "type" => of_other_types(demand, value),
        "const" | "enum" => by_words(demand, value),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
            numbers_around(demand, limit)
        }
        "minLength" | "maxLength" => by_length(node, text, limit),
        "pattern" => by_pattern(argument.as_str().unwrap_or_default(), text),
        "format" => {
            let listed = samples::of_format(node).iter().rev().cloned();
            listed.chain(strings(patterns::near(text))).collect()
        }
        "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
            let sized = counts_around(limit).map(|count| demand.resized(value, count));
            sized.chain(with_entries(demand, value, &[node])).collect()
        }
        "uniqueItems" => {
            let list = demand.resized(value, value.items().len().max(2));
            let first = list.items().first().cloned();
            Vec::from_iter(first.and_then(|first| put(&list, &1.into(), first)))
        }
        "contains" | "minContains" | "maxContains" => by_contains(demand, value, node),
        "required" => {
            let lacking = without_each(value, argument);
            lacking.flat_map(|it| replenished(demand, it)).collect()
        }
        "dependentRequired" | "dependentSchemas" => by_dependencies(demand, value, argument),
        "properties" => {
            let names = argument.members().map(|(name, _)| name);
            Vec::from_iter(names.filter_map(|name| with_member(demand, value, name)))
        }
        "additionalProperties"
        | "unevaluatedProperties"
        | "patternProperties"
        | "propertyNames"
        | "items"
        | "unevaluatedItems"
        | "prefixItems" => {
            let mut all = with_entries(demand, value, &applying(&demand.meet, value, 0));
            // In a union, only a misspelled selector leaves a stray that no variant reports.
            all.extend(value.members().map(|(name, _)| misspelled(value, name)));
            all
        }
        "not" => by_not(demand, value, node),
        "if" => Vec::from_iter(node.get("if").map(|test| meeting(demand, value, &[test]))),
        "anyOf" | "oneOf" => by_alternatives(demand, value, node, keyword),
        _ => Vec::new(),
    }
}

fn strings(texts: impl IntoIterator<Item = String>) -> impl Iterator<Item = Value> {
    texts.into_iter().map(|it| it.as_str().into())
}

/// The sizes just below, just above and at a limit, where a small value can have them.
fn counts_around(limit: f64) -> impl Iterator<Item = usize> {
    let counts = [limit - 1.0, limit + 1.0, limit].into_iter();
    let counts = counts.filter(|count| (0.0..=LONGEST as f64).contains(count));
    counts.map(|count| count as usize)
}

fn numbers_around(demand: &Demand, limit: f64) -> Vec<Value> {
    let factor = demand.meet.iter().find_map(|it| it.number("multipleOf"));
    let far = factor.unwrap_or(10.0);
    let steps = [-1.0, 1.0, 0.0, -0.5, 0.5, -0.001, 0.001, -far, far];
    let near = steps.into_iter().map(|step| limit + step);
    near.chain([limit * 1.5, limit * 3.0]).map(number).collect()
}

/// The nearest value that also fits some subschemas, or else one that is forced toward them.
fn meeting<'a>(demand: &Demand<'a>, value: &Value, more: &[Node<'a>]) -> Value {
    let demand = demand.and(more.iter().copied());
    (demand.mend(value, &[])).unwrap_or_else(|| demand.force(value))
}

/// A value that no `enum` or `const` lists, each that one does, and those of other types.
fn by_words(demand: &Demand, value: &Value) -> Vec<Value> {
    let mut all = vec!["other".into(), samples::numbered(value, 2)];
    all.retain(|it| it.type_name() == value.type_name());
    for node in possible(&demand.meet) {
        all.extend_from_slice(node.value.items_of("enum"));
        all.extend(node.value.get("const").cloned());
    }
    all.extend(of_other_types(demand, value));
    all
}

fn by_length(node: Node, text: &str, limit: f64) -> Vec<Value> {
    let matching = node.value.text("pattern").map(patterns::matching);
    let mut texts = vec![text.to_owned()];
    texts.extend(matching.into_iter().flatten().take(8));
    let sized =
        (texts.iter()).flat_map(|it| counts_around(limit).map(|length| resized(it, length)));
    strings(sized).collect()
}

/// Strings that nearly match a pattern, and then those that do.
fn by_pattern(pattern: &str, text: &str) -> Vec<Value> {
    let (matching, mut texts) = (patterns::matching(pattern), Vec::new());
    // Where a pattern asks for a URI's scheme, the usual mistake is another one.
    if let Some(start) = matching.first()
        && !start.is_empty()
        && text.contains("://")
    {
        texts.push(text.replacen(start, "https://", 1));
    }
    texts.extend(patterns::near(text));
    texts.extend(["notes", "https://example.com/notes"].map(String::from));
    texts.extend(matching);
    strings(texts).collect()
}

/// An object without each of a list of names in turn.
fn without_each(object: &Value, names: &Value) -> impl Iterator<Item = Value> {
    let names = names.items().iter().filter_map(Value::as_str);
    names.filter_map(|name| without(object, &name.into()))
}

/// An object with each member that needs others: as it is, and with all but one of those.
fn by_dependencies(demand: &Demand, value: &Value, dependencies: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    for (name, needed) in dependencies.members() {
        if let Some(larger) = with_member(demand, value, name) {
            let whole = demand.force(&larger);
            all.push(larger);
            all.extend(without_each(&whole, needed));
        }
    }
    all
}

/// An object with an `s` added to one name.
fn misspelled(object: &Value, slip: &str) -> Value {
    let member = |(name, it): (&str, &Value)| {
        let end = if name == slip { "s" } else { "" };
        (format!("{name}{end}"), it.clone())
    };
    Value::Object(object.members().map(member).collect())
}

/// Values that a subschema's `not` forbids.
fn by_not<'a>(demand: &Demand<'a>, value: &Value, node: Node<'a>) -> Vec<Value> {
    let forbidden = possible(&Vec::from_iter(node.get("not")));
    let met = forbidden.iter().map(|&it| meeting(demand, value, &[it]));
    let listed = forbidden.iter().flat_map(|it| it.value.items_of("enum"));
    let words = samples::values(&forbidden, &demand.path).into_iter();
    met.chain(listed.cloned()).chain(words.take(8)).collect()
}

/// Values that just meet and just break each alternative, and some that meet two at once.
fn by_alternatives<'a>(
    demand: &Demand<'a>,
    value: &Value,
    node: Node<'a>,
    keyword: &str,
) -> Vec<Value> {
    let (alternatives, mut all) = (Vec::from_iter(node.all(keyword)), Vec::new());
    for (index, &one) in alternatives.iter().enumerate() {
        let (met, only) = (meeting(demand, value, &[one]), demand.and([one]));
        for part in applying(&[one], &met, 0) {
            for (keyword, _) in part.value.members() {
                // A recursive schema would otherwise be varied without end.
                if part.id() != node.id() && !matches!(keyword, "anyOf" | "oneOf") {
                    all.extend(by_keyword(&only, &met, part, keyword));
                }
            }
        }
        all.extend(only.build());
        all.push(met);
        let earlier = alternatives[..index].iter().take(4);
        all.extend(earlier.map(|&it| meeting(demand, value, &[it, one])));
    }
    all.extend(of_other_types(demand, value));
    all
}

/// An object that has lost a member. Under `minProperties`, also the same with each other member in
/// its place, so that the loss can be its only fault.
fn replenished(demand: &Demand, object: Value) -> Vec<Value> {
    let nodes = applying(&demand.meet, &object, 0);
    let mut all = vec![object.clone()];
    if (nodes.iter()).any(|it| it.value.get("minProperties").is_some()) {
        all.extend(listed_names(&nodes).filter_map(|name| with_member(demand, &object, name)));
    }
    all
}

/// The mistakes of type that authors make, and then a value of each type.
fn of_other_types(demand: &Demand, value: &Value) -> Vec<Value> {
    let mut all = match value {
        Value::Number(whole) => vec![
            value.to_string().as_str().into(),
            number(whole.as_f64() + 0.5),
        ],
        Value::Bool(_) => vec![value.to_string().as_str().into()],
        Value::String(_) => vec![number(42.0)],
        Value::Array(items) => {
            Vec::from_iter(items.first().filter(|it| it.as_array().is_none()).cloned())
        }
        _ => Vec::new(),
    };
    all.extend(TYPES.map(|name| sample(demand, name)));
    all
}

/// A value of one type that meets as much of a demand as it can.
fn sample(demand: &Demand, name: &str) -> Value {
    let all = samples::of_type(name, &possible(&demand.meet), &demand.path);
    let fitting = all.iter().find(|it| demand.is_met_by(it));
    demand.force(fitting.or(all.first()).unwrap_or(&Value::Null))
}

/// An object with one more member of each sort of name, or an array with one more item.
fn with_entries(demand: &Demand, value: &Value, nodes: &[Node]) -> Vec<Value> {
    if let Value::Array(items) = value {
        let grown = demand.resized(value, items.len() + 1);
        let others = of_other_types(&Demand::default(), &Value::Null).into_iter();
        let others = others.filter_map(|item| put(value, &items.len().into(), item));
        return [grown].into_iter().chain(others).collect();
    }
    let usual = samples::entry_names(nodes, &demand.path);
    let mut names = Vec::from(["color", "remark", "x-note"].map(String::from));
    names.extend(usual.iter().take(3).cloned());
    let mut stems = Vec::new();
    for &node in nodes {
        for matching in samples::names_by_pattern(node) {
            names.extend(matching.into_iter().take(30));
        }
        // A rule for names that has one of its own can lead back here without end.
        let is_flat =
            |rule: &Node| (possible(&[*rule]).iter()).all(|it| it.get("propertyNames").is_none());
        let rule = node.get("propertyNames").filter(is_flat);
        if let (Some(rule), Some(name)) = (rule, usual.first()) {
            let varied = by_all(&Demand::of(rule), &name.as_str().into(), 0);
            stems.extend(varied.iter().filter_map(Value::as_str).map(String::from));
        }
    }
    // A member that one subschema lists can be a stray to another.
    let possible = possible(&demand.meet);
    let names = stems.iter().chain(&names).map(String::as_str);
    let names = names.chain(listed_names(&possible).map(|name| -> &str { name }));
    let fresh = names.filter(|name| value.as_object().is_some_and(|it| it.get(name).is_none()));
    let added = |name: &str| {
        let larger = with_member(demand, value, name);
        // Where one entry is enough, the new one takes the place of the usual one.
        let alone = (larger.as_ref().zip(usual.first()))
            .and_then(|(larger, usual)| without(larger, &usual.as_str().into()));
        alone.filter(|it| it.get(name).is_some()).or(larger)
    };
    fresh.filter_map(added).collect()
}

/// Lists with none, one and more items that fit a subschema's `contains`, up to one past its bounds.
fn by_contains<'a>(demand: &Demand<'a>, value: &Value, node: Node<'a>) -> Vec<Value> {
    let (Some(contained), item) = (node.get("contains"), demand.of_child(value, &0.into())) else {
        return Vec::new();
    };
    let other = Demand {
        miss: vec![contained],
        ..item.clone()
    };
    let (item, other) = (item.and([contained]), other.build());
    let Some(first) = item.build() else {
        return Vec::new();
    };
    let numbered = |count| Some(samples::numbered(&first, count)).filter(|it| item.is_met_by(it));
    let items = (2..).map(|count| numbered(count).unwrap_or_else(|| first.clone()));
    let bounds = ["minContains", "maxContains"].map(|it| node.number(it).unwrap_or(1.0));
    let most = bounds[0].max(bounds[1]).min(50.0) as usize;
    let list = |count| items.clone().take(count).chain(other.clone()).collect();
    (0..=most + 1).map(list).collect()
}
