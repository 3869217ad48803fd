//! A schema as the `jsonschema` crate is given it, and the keywords that we evaluate for it.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::{Arc, Mutex, PoisonError};

use jsonschema::{Draft, Keyword, PatternOptions, PatternSyntax, ValidationError, Validator};
use mcprules_model::{NodeId, Text, Value};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::contents::{Contents, Features};
use super::pattern::Pattern;
use super::recent_patterns;
use super::references::Elsewhere;
use super::steps::spend;
use crate::tree::Tree;
use crate::wording::quote;

/// The steps for checking a format, and for each byte of the text.
const FORMAT_STEPS: usize = 100;
const FORMAT_STEPS_PER_BYTE: usize = 20;

/// Whether a value has to meet `format`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Formats {
    Ignored,
    Asserted,
}

/// The schema for the library, which is told the dialect apart from it.
pub(super) fn json(schema: &Value, contents: &Contents) -> Json {
    // A reference could lead to any part, so only a schema without one is trimmed.
    let mut json = if contents.references.is_empty() && contents.respelled.is_empty() {
        without_prose(schema)
    } else {
        respelled(schema, &contents.respelled)
    };
    if let (Some(root), Some(Value::String(_))) = (json.as_object_mut(), schema.get("$schema")) {
        root.remove("$schema");
    }
    json
}

fn respelled(value: &Value, texts: &FxHashMap<NodeId, String>) -> Json {
    match (value, texts.get(&NodeId::of(value))) {
        (_, Some(text)) => text.as_str().into(),
        (Value::Array(items), _) => items.iter().map(|item| respelled(item, texts)).collect(),
        (Value::Object(object), _) => (object.iter())
            .map(|(name, member)| (name, respelled(member, texts)))
            .collect(),
        _ => value.to_serde(),
    }
}

/// A schema without its titles, descriptions and defaults, which are most of its size and of no effect.
fn without_prose(schema: &Value) -> Json {
    let Value::Object(schema) = schema else {
        return schema.to_serde();
    };
    // Collecting would sort the members first, which takes longer for so few.
    let mut kept = serde_json::Map::new();
    for (keyword, value) in schema.iter() {
        let value = match (keyword, value) {
            ("title" | "description", Value::String(_)) | ("default", _) => continue,
            ("properties", Value::Object(map)) => {
                let mut trimmed = serde_json::Map::new();
                trimmed
                    .extend((map.iter()).map(|(name, inner)| (name.into(), without_prose(inner))));
                trimmed.into()
            }
            ("items", _) => without_prose(value),
            _ => value.to_serde(),
        };
        kept.insert(keyword.into(), value);
    }
    kept.into()
}

/// `None` if the schema is invalid.
pub(super) fn compile(
    json: &Json,
    draft: Draft,
    has: Features,
    formats: Formats,
) -> Option<Validator<Tree>> {
    // The only patterns that its engine sees are the lists of names in `patternProperties`.
    let mut options = jsonschema::options_for::<Tree>()
        .with_draft(draft)
        .should_validate_formats(false)
        .with_pattern_options(PatternOptions::regex().syntax(PatternSyntax::Engine));
    if has.references {
        options = options.with_retriever(Elsewhere::default());
    }
    if has.patterns || has.references {
        options = options.with_keyword("pattern", |_, source, _| {
            let source = source.as_str().unwrap_or_default();
            Ok(Box::new(PatternKeyword(
                recent_patterns::read(source).ok(),
                source.into(),
            )))
        });
    }
    // Told to assert formats, the library would also hold the schema's own patterns to its syntax.
    if formats == Formats::Asserted {
        options = options.with_keyword("format", move |_, name, _| {
            Ok(match format(name.as_str().unwrap_or_default(), draft) {
                Some(check) => Box::new(FormatKeyword(check)),
                None => Box::new(Annotation),
            })
        });
    }
    if has.stray_dependencies && !has.dependencies {
        options = options.with_keyword("dependencies", |_, _, _| Ok(Box::new(Annotation)));
    }
    if has.content_keywords {
        options = options.without_content_media_type_support("application/json");
        let encodings = ["base64", "base64url", "base32", "base32hex", "base16"];
        options = encodings
            .into_iter()
            .fold(options, |o, name| o.without_content_encoding_support(name));
    }
    options.build(json).ok()
}

/// Stands in for a keyword that asserts nothing in the dialect.
struct Annotation;

impl<'i> Keyword<'i, Tree> for Annotation {
    fn validate(&self, _: &'i Value) -> Result<(), ValidationError<'i>> {
        Ok(())
    }

    fn is_valid(&self, _: &'i Value) -> bool {
        true
    }
}

/// A pattern, unless it nests too deeply to be read, and its source.
struct PatternKeyword(Option<Arc<Pattern>>, Text);

impl<'i> Keyword<'i, Tree> for PatternKeyword {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        let fault =
            || ValidationError::custom(format!("must match the pattern {}", quote(&self.1)));
        self.is_valid(value).then_some(()).ok_or_else(fault)
    }

    /// When the steps run out, the whole evaluation is void, so any answer will do.
    fn is_valid(&self, value: &'i Value) -> bool {
        value.as_str().is_none_or(|text| match &self.0 {
            Some(pattern) => pattern.is_match(text).unwrap_or(true),
            None => spend(usize::MAX).is_none(),
        })
    }
}

/// The library's own check of one format, with its steps counted.
struct FormatKeyword(Arc<Validator<Tree>>);

/// The check of a format, if the dialect has it. Each is compiled once.
fn format(name: &str, draft: Draft) -> Option<Arc<Validator<Tree>>> {
    type Checks = BTreeMap<(Draft, String), Arc<Validator<Tree>>>;
    static CHECKS: Mutex<Checks> = Mutex::new(Checks::new());
    let mut checks = CHECKS.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = match checks.entry((draft, name.into())) {
        Entry::Occupied(entry) => return Some(Arc::clone(entry.get())),
        Entry::Vacant(entry) => entry,
    };
    let options = jsonschema::options_for::<Tree>().with_draft(draft);
    options.is_known_format(draft, name).then_some(())?;
    let options = options.with_format("regex", |source: &str| Pattern::new(source).is_ok());
    let check = options
        .should_validate_formats(true)
        .build(&json!({"format": name}));
    Some(Arc::clone(entry.insert(check.ok()?.into())))
}

impl<'i> Keyword<'i, Tree> for FormatKeyword {
    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) {
            Ok(())
        } else {
            self.0.validate(value)
        }
    }

    fn is_valid(&self, value: &'i Value) -> bool {
        let steps = |text: &str| FORMAT_STEPS + FORMAT_STEPS_PER_BYTE.saturating_mul(text.len());
        value.as_str().and_then(|text| spend(steps(text))).is_none() || self.0.is_valid(value)
    }
}
