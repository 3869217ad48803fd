//! The keywords of JSON Schema, from draft-04 to 2020-12: what each holds, and what it applies to.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{NodeId, Step, Value};
use Dialect::*;
use Role::*;
use Target::*;

/// A version of JSON Schema, oldest first. A document schema is in 2020-12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Dialect {
    Draft4,
    Draft6,
    Draft7,
    Draft201909,
    Draft202012,
}

/// What a keyword applies its subschemas to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The same value.
    Here,
    /// A child of the value, each subschema to another one.
    OwnChild,
    /// Any child of the value.
    AnyChild,
    /// Nothing: they are there to be referred to.
    Nothing,
}

/// What a keyword holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// One subschema, or a list of them.
    Schemas(Target),
    /// An object whose members are subschemas.
    SchemaMap(Target),
    /// The URI of another schema for the same value.
    Reference,
    /// The allowed values or types.
    Allowed,
    /// The names of members that must be there.
    Required,
    /// The least of some measure. The number is the bound that holds without the keyword.
    Minimum(f64),
    /// The most of some measure.
    Maximum,
    /// Any other assertion. Two values of one can't be ordered by strictness.
    Assertion,
    /// A description, which no value fails.
    Annotation,
}

const ALL: RangeInclusive<Dialect> = Draft4..=Draft202012;
const SINCE_6: RangeInclusive<Dialect> = Draft6..=Draft202012;
const SINCE_7: RangeInclusive<Dialect> = Draft7..=Draft202012;
const SINCE_2019: RangeInclusive<Dialect> = Draft201909..=Draft202012;
const SINCE_2020: RangeInclusive<Dialect> = Draft202012..=Draft202012;

/// Keywords with their role, and the dialects in which they have it. Bounds share a row only if
/// they bound the same measure.
#[rustfmt::skip]
pub const TABLE: &[(&[&str], Role, RangeInclusive<Dialect>)] = &[
    (&["type", "enum"], Allowed, ALL),
    (&["const"], Allowed, SINCE_6),
    (&["properties"], SchemaMap(OwnChild), ALL),
    (&["patternProperties"], SchemaMap(AnyChild), ALL),
    (&["items", "additionalProperties"], Schemas(AnyChild), ALL),
    (&["additionalItems"], Schemas(AnyChild), Draft4..=Draft201909),
    (&["prefixItems"], Schemas(OwnChild), SINCE_2020),
    (&["contains", "propertyNames"], Schemas(AnyChild), SINCE_6),
    (&["unevaluatedItems", "unevaluatedProperties"], Schemas(AnyChild), SINCE_2019),
    (&["allOf", "anyOf", "oneOf", "not"], Schemas(Here), ALL),
    (&["if", "then", "else"], Schemas(Here), SINCE_7),
    (&["dependencies"], SchemaMap(Here), Draft4..=Draft7),
    (&["dependentSchemas"], SchemaMap(Here), SINCE_2019),
    (&["definitions"], SchemaMap(Nothing), ALL),
    (&["$defs", "dependencies"], SchemaMap(Nothing), SINCE_2019),
    (&["contentSchema"], Schemas(Nothing), SINCE_2019),
    (&["required"], Required, ALL),
    (&["dependentRequired"], Required, SINCE_2019),
    (&["minimum", "exclusiveMinimum"], Minimum(f64::NEG_INFINITY), ALL),
    (&["maximum", "exclusiveMaximum"], Maximum, ALL),
    (&["minLength"], Minimum(0.0), ALL),
    (&["maxLength"], Maximum, ALL),
    (&["minItems"], Minimum(0.0), ALL),
    (&["maxItems"], Maximum, ALL),
    (&["minProperties"], Minimum(0.0), ALL),
    (&["maxProperties"], Maximum, ALL),
    (&["minContains"], Minimum(1.0), SINCE_2019),
    (&["maxContains"], Maximum, SINCE_2019),
    (&["pattern", "format", "multipleOf", "uniqueItems"], Assertion, ALL),
    (&["$ref"], Reference, ALL),
    (&["$recursiveRef"], Reference, Draft201909..=Draft201909),
    (&["$dynamicRef"], Reference, SINCE_2020),
    (&["title", "description", "$comment", "default", "examples", "deprecated"], Annotation, ALL),
];

/// The table by keyword and dialect, since a large document asks very often.
static ROLES: LazyLock<FxHashMap<&str, [Option<Role>; 5]>> = LazyLock::new(|| {
    let mut roles = FxHashMap::<_, [_; 5]>::default();
    for (names, role, has) in TABLE {
        for &name in *names {
            roles.entry(name).or_default()[*has.start() as usize..=*has.end() as usize]
                .fill(Some(*role));
        }
    }
    roles
});

impl Dialect {
    /// A keyword's role. `None` if the dialect doesn't have the keyword, or it only names a schema.
    pub fn role(self, keyword: &str) -> Option<Role> {
        ROLES.get(keyword)?[self as usize]
    }

    /// Whether a keyword's members are names, each with a subschema.
    pub fn holds_map(self, keyword: &str) -> bool {
        matches!(self.role(keyword), Some(SchemaMap(_)))
    }

    /// The subschemas in a keyword's value, each with the step to it unless it is the value itself.
    pub fn subschemas<'a>(
        self,
        keyword: &str,
        value: &'a Value,
    ) -> impl Iterator<Item = (Option<Step>, &'a Value)> + use<'a> {
        let (single, several) = match (self.role(keyword), value) {
            (Some(SchemaMap(_)), Value::Object(_)) | (Some(Schemas(_)), Value::Array(_)) => {
                (None, value)
            }
            (Some(Schemas(_)), _) => (Some((None, value)), &Value::Null),
            _ => (None, &Value::Null),
        };
        let members = several.members().map(|(name, it)| (Some(name.into()), it));
        let items = several.items().iter().enumerate();
        let items = items.map(|(index, it)| (Some(index.into()), it));
        single.into_iter().chain(members).chain(items)
    }
}

/// The subschemas of `root` that a schema applies to its own value, through references and through
/// the keywords that are `followed`.
pub(crate) fn applied_by<'a>(
    root: &'a Value,
    schema: &'a Value,
    followed: &[&str],
) -> Vec<&'a Value> {
    let parts = schema.members().flat_map(|(keyword, value)| {
        let is_reference = Draft202012.role(keyword) == Some(Reference);
        let held = followed
            .contains(&keyword)
            .then(|| Draft202012.subschemas(keyword, value));
        let held = held.into_iter().flatten().map(|(_, inner)| inner);
        held.chain(is_reference.then(|| target(root, value)).flatten())
    });
    parts.collect()
}

/// Some schemas, and all that they lead to through [`applied_by`].
pub(crate) fn with_applied<'a>(
    root: &'a Value,
    schemas: &[&'a Value],
    followed: &[&str],
) -> Vec<&'a Value> {
    let (mut all, mut waiting, mut seen) = (Vec::new(), schemas.to_vec(), FxHashSet::default());
    while let Some(schema) = waiting.pop() {
        if seen.insert(NodeId::of(schema)) {
            all.push(schema);
            waiting.extend(applied_by(root, schema, followed));
        }
    }
    all
}

/// The subschema of `root` that the value of a reference leads to.
pub fn target<'a>(root: &'a Value, reference: &Value) -> Option<&'a Value> {
    let reference = percent_decode_str(reference.as_str()?).decode_utf8_lossy();
    let (base, fragment) = reference.split_once('#').unwrap_or((&reference, ""));
    let is_resource = |it: &Value| it.text("$id").is_some_and(|id| id.ends_with(base));
    let resource = match base {
        "" => root,
        _ => search(root, &is_resource).unwrap_or(root),
    };
    let is_anchor =
        |it: &Value| [it.text("$anchor"), it.text("$dynamicAnchor")].contains(&Some(fragment));
    (resource.pointer(fragment)).or_else(|| search(resource, &is_anchor))
}

fn search<'v>(value: &'v Value, is_wanted: &dyn Fn(&Value) -> bool) -> Option<&'v Value> {
    let below = || value.children().find_map(|child| search(child, is_wanted));
    Some(value).filter(|value| is_wanted(value)).or_else(below)
}
