//! Values that differ from a fitting one in one way: each just meets or just breaks a keyword.

use mcprules_model::{Step, Value};

use super::build::Demand;
use super::patterns;
use super::samples::{self, TYPES, number, resized};
use super::schema::{LONGEST, Node, applying, possible};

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
        let listed = nodes
            .iter()
            .flat_map(|it| it.value.members_of("properties"));
        let names = value.members().chain(listed).map(|(name, _)| name.into());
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
    put(value, step, Value::Null)?;
    let children = by_all(&inner, &child, depth).into_iter();
    children.map(|child| put(value, step, child)).collect()
}

/// An object with a member set, or an array with an item set or appended.
pub(super) fn put(value: &Value, step: &Step, child: Value) -> Option<Value> {
    let mut value = value.clone();
    match step {
        Step::Name(name) => value.as_object_mut()?.insert(name, child),
        Step::Index(index) if *index < value.as_array()?.len() => value.items_mut()[*index] = child,
        Step::Index(_) => value = value.items().iter().cloned().chain([child]).collect(),
    }
    Some(value)
}

/// An object or an array without one of its entries.
pub(super) fn without(value: &Value, step: &Step) -> Option<Value> {
    value.child(step)?;
    let mut value = value.clone();
    match step {
        Step::Name(name) => drop(value.as_object_mut()?.remove(name)),
        Step::Index(index) => {
            let (before, after) = value.items().split_at(*index);
            value = before.iter().chain(&after[1..]).cloned().collect();
        }
    }
    Some(value)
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
    let counts = [limit - 1.0, limit + 1.0, limit].into_iter();
    let counts = counts.filter(|count| (0.0..=LONGEST as f64).contains(count));
    let counts = counts.map(|count| count as usize);
    let text = value.as_str().unwrap_or("notes");
    let strings = |texts: Vec<String>| Vec::from_iter(texts.iter().map(|it| Value::from(&**it)));
    let meeting = |more: &[Node<'a>]| {
        let demand = demand.and(more.iter().copied());
        demand
            .mend(value, &[])
            .unwrap_or_else(|| demand.force(value))
    };
    match keyword {
        "type" => of_other_types(demand, value),
        "const" | "enum" => {
            let words = possible(&demand.meet).into_iter();
            let words = words.flat_map(|it| {
                it.value
                    .items_of("enum")
                    .iter()
                    .chain(it.value.get("const"))
            });
            let others = ["other".into(), samples::numbered(value, 2)].into_iter();
            let others = others.filter(|it| it.type_name() == value.type_name());
            let others = others
                .chain(words.cloned())
                .chain(of_other_types(demand, value));
            others.collect()
        }
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
            let near = [-1.0, 1.0, 0.0, -0.5, 0.5, -0.001, 0.001].map(|step| limit + step);
            let factor = demand.meet.iter().find_map(|it| it.number("multipleOf"));
            let far = [
                limit - factor.unwrap_or(10.0),
                limit + factor.unwrap_or(10.0),
            ];
            let scaled = [limit * 1.5, limit * 3.0];
            near.into_iter()
                .chain(far)
                .chain(scaled)
                .map(number)
                .collect()
        }
        "minLength" | "maxLength" => {
            let pattern = node.value.text("pattern").map(patterns::matching);
            let texts = [text.to_owned()]
                .into_iter()
                .chain(pattern.into_iter().flatten().take(8));
            let texts = texts.flat_map(|text| counts.clone().map(move |it| resized(&text, it)));
            strings(texts.collect())
        }
        "pattern" => {
            let matching = patterns::matching(argument.as_str().unwrap_or_default());
            let start = matching.first().filter(|it| !it.is_empty());
            let other_start = start.map(|start| text.replacen(&**start, "https://", 1));
            let other_start = other_start.filter(|_| text.contains("://"));
            let plain = ["notes", "https://example.com/notes"].map(String::from);
            let near = other_start
                .into_iter()
                .chain(patterns::near(text))
                .chain(plain);
            strings(near.chain(matching).collect())
        }
        "format" => {
            let listed = samples::of_format(node).iter().rev().cloned();
            listed.chain(strings(patterns::near(text))).collect()
        }
        "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
            let sized = counts.map(|count| demand.resized(value, count));
            let strays = with_entries(demand, value, &[node]);
            sized.chain(strays).collect()
        }
        "uniqueItems" => {
            let list = demand.resized(value, value.items().len().max(2));
            let first = list.items().first().cloned();
            Vec::from_iter(first.and_then(|first| put(&list, &1.into(), first)))
        }
        "contains" | "minContains" | "maxContains" => by_contains(demand, value, node),
        "required" => {
            let names = argument.items().iter().filter_map(Value::as_str);
            let lacking = Vec::from_iter(names.filter_map(|name| without(value, &name.into())));
            lacking
                .into_iter()
                .flat_map(|it| replenished(demand, it))
                .collect()
        }
        "dependentRequired" | "dependentSchemas" => {
            let mut all = Vec::new();
            for (name, needed) in argument.members() {
                all.extend(with_member(demand, value, name));
                let Some(whole) = all.last().map(|it| demand.force(it)) else {
                    continue;
                };
                let needed = needed.items().iter().filter_map(Value::as_str);
                all.extend(needed.filter_map(|it| without(&whole, &it.into())));
            }
            all
        }
        "properties" => {
            let names = argument.members().map(|(name, _)| name);
            names
                .filter_map(|name| with_member(demand, value, name))
                .collect()
        }
        "additionalProperties"
        | "unevaluatedProperties"
        | "patternProperties"
        | "propertyNames"
        | "items"
        | "unevaluatedItems"
        | "prefixItems" => {
            let entries = with_entries(demand, value, &applying(&demand.meet, value, 0));
            // In a union, only a misspelled selector leaves a stray that no variant reports.
            let misspelled = value.members().map(|(slip, _)| {
                let member = |(name, it): (&str, &Value)| {
                    (
                        if name == slip {
                            format!("{name}s")
                        } else {
                            name.into()
                        },
                        it.clone(),
                    )
                };
                Value::Object(value.members().map(member).collect())
            });
            entries.into_iter().chain(misspelled).collect()
        }
        "not" => {
            let forbidden = possible(&Vec::from_iter(node.get("not")));
            let listed = forbidden.iter().flat_map(|it| it.value.items_of("enum"));
            let words = samples::values(&forbidden, &demand.path).into_iter();
            let met = forbidden.iter().map(|&it| meeting(&[it]));
            met.chain(listed.cloned()).chain(words.take(8)).collect()
        }
        "if" => Vec::from_iter(node.get("if").map(|test| meeting(&[test]))),
        "anyOf" | "oneOf" => {
            let alternatives = Vec::from_iter(node.all(keyword));
            let mut all = Vec::new();
            for (index, &one) in alternatives.iter().enumerate() {
                let (met, only) = (meeting(&[one]), demand.and([one]));
                for part in applying(&[one], &met, 0)
                    .into_iter()
                    .filter(|it| it.id() != node.id())
                {
                    let keywords = part.value.members().map(|(keyword, _)| keyword);
                    let keywords = keywords.filter(|it| !it.ends_with("Of"));
                    all.extend(keywords.flat_map(|it| by_keyword(&only, &met, part, it)));
                }
                all.extend(only.build());
                all.push(met);
                all.extend((alternatives[..index].iter().take(4)).map(|&it| meeting(&[it, one])));
            }
            all.extend(of_other_types(demand, value));
            all
        }
        _ => Vec::new(),
    }
}

/// An object that has lost a member, and the same with another for it, lest it be too small as well.
fn replenished(demand: &Demand, object: Value) -> Vec<Value> {
    let nodes = applying(&demand.meet, &object, 0);
    let counted = nodes
        .iter()
        .any(|it| it.value.get("minProperties").is_some());
    let listed = nodes
        .iter()
        .flat_map(|it| it.value.members_of("properties"));
    let listed = listed.filter(|_| counted);
    let larger = Vec::from_iter(listed.filter_map(|(name, _)| with_member(demand, &object, name)));
    [object].into_iter().chain(larger).collect()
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
        for (pattern, entry) in node.under("patternProperties") {
            let pattern = pattern.as_ref().and_then(Step::name).unwrap_or_default();
            names.extend(
                samples::pattern_names(node, entry, pattern)
                    .into_iter()
                    .take(30),
            );
        }
        if let (Some(rule), Some(name)) = (node.get("propertyNames"), usual.first()) {
            let varied = by_all(&Demand::default().and([rule]), &name.as_str().into(), 0);
            stems.extend(varied.iter().filter_map(Value::as_str).map(String::from));
        }
    }
    // A member that one subschema lists can be a stray to another.
    let listed = possible(&demand.meet)
        .into_iter()
        .flat_map(|it| it.value.members_of("properties"));
    let names = stems.iter().chain(&names).map(String::as_str);
    let names = names.chain(listed.map(|(name, _)| name));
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

/// Lists with each number of items that a subschema's `contains` is about, up to one past its bounds.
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
