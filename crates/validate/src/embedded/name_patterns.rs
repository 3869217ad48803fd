//! Makes `patternProperties` mean what it does in JavaScript.
//!
//! The library takes no keyword of ours in its place, as `additionalProperties` depends on it. So
//! for each value, every pattern is replaced by a list of the value's names that it matches.

use std::collections::{BTreeSet, HashMap};

use mcprules_model::keywords::Dialect::Draft202012;
use mcprules_model::{Value, escape_name, unescape_name};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value as Json;

use super::pattern::{Pattern, Unreadable};
use super::steps::spend;
use super::weight::size;

const KEYWORD: &str = "patternProperties";
/// The steps for compiling a list of names, and for each of its bytes.
const LIST_STEPS: usize = 10_000;
const LIST_STEPS_PER_BYTE: usize = 200;

/// A schema that takes or rejects `value` as `schema` does. `None` if the steps run out.
pub(super) fn spelled_out(schema: &Json, value: &Value) -> Option<Json> {
    let (mut lists, mut schema) = (Lists::default(), schema.clone());
    lists.add_names(value)?;
    lists.replace_in(&mut schema)?;
    Some(schema)
}

#[derive(Default)]
struct Lists<'v> {
    names: BTreeSet<&'v str>,
    by_pattern: HashMap<String, String>,
}

impl<'v> Lists<'v> {
    fn add_names(&mut self, value: &'v Value) -> Option<()> {
        spend(50 * value.members().len())?;
        self.names.extend(value.members().map(|(name, _)| name));
        value.children().try_for_each(|child| self.add_names(child))
    }

    /// An expression, in the syntax of the library's engine, for the names that a pattern matches.
    fn list(&mut self, source: &str) -> Option<&str> {
        if !self.by_pattern.contains_key(source) {
            let mut matching = Vec::new();
            match Pattern::new(source) {
                Ok(pattern) => {
                    for name in &self.names {
                        if pattern.is_match(name)? {
                            matching.push(regex_syntax::escape(name));
                        }
                    }
                }
                Err(Unreadable::TooDeep) => return None,
                // The schema is valid, so this is in no subschema.
                Err(Unreadable::Syntax) => {}
            }
            // The engine is quick with many alternatives only if none is empty.
            let has_empty = matching.first().is_some_and(String::is_empty);
            let names = match &matching[usize::from(has_empty)..] {
                // A class without a character.
                [] => "[a&&b]".into(),
                names => names.join("|"),
            };
            // The count matches nothing. It keeps the lists of two patterns apart, since they become keys.
            let (optional, count) = (if has_empty { "?" } else { "" }, self.by_pattern.len());
            let list = format!("^(?:{names}){optional}$(?:{count}){{0}}");
            spend(LIST_STEPS + LIST_STEPS_PER_BYTE.saturating_mul(list.len()))?;
            self.by_pattern.insert(source.into(), list);
        }
        self.by_pattern.get(source).map(String::as_str)
    }

    /// Goes into unknown keywords too, since a reference can lead there.
    fn replace_in(&mut self, schema: &mut Json) -> Option<()> {
        let keywords = match schema {
            Json::Array(list) => {
                return list.iter_mut().try_for_each(|inner| self.replace_in(inner));
            }
            Json::Object(keywords) => keywords,
            _ => return Some(()),
        };
        for (keyword, value) in keywords {
            match (keyword.as_str(), value) {
                ("const" | "enum", _) => {}
                ("$ref" | "$dynamicRef", Json::String(reference)) => {
                    *reference = self.redirected(reference)?
                }
                (KEYWORD, Json::Object(map)) => {
                    for (source, mut inner) in std::mem::take(map) {
                        self.replace_in(&mut inner)?;
                        let list = self.list(&source)?;
                        // The list becomes a part of each path below it.
                        spend(list.len().saturating_mul(2 * size(&inner)))?;
                        map.insert(list.into(), inner);
                    }
                }
                (_, Json::Object(map)) if Draft202012.holds_map(keyword) => {
                    map.values_mut()
                        .try_for_each(|inner| self.replace_in(inner))?;
                }
                (_, inner) => self.replace_in(inner)?,
            }
        }
        Some(())
    }

    /// A reference, with the lists in place of the patterns that its pointer goes through.
    fn redirected(&mut self, reference: &str) -> Option<String> {
        let (document, pointer) =
            reference.split_at(reference.find("#/").unwrap_or(reference.len()));
        // `map` is the last step, if that was a keyword whose members are names.
        let (mut steps, mut map) = (Vec::new(), None);
        for step in pointer.split('/') {
            if map == Some(KEYWORD) {
                let source = percent_decode_str(step).decode_utf8_lossy();
                let list = self.list(&unescape_name(&source))?;
                spend(list.len().saturating_mul(20))?;
                let escaped = escape_name(list);
                steps.push(utf8_percent_encode(&escaped, NON_ALPHANUMERIC).to_string());
            } else {
                steps.push(step.into());
            }
            map = (map.is_none() && Draft202012.holds_map(step)).then_some(step);
        }
        Some(format!("{document}{}", steps.join("/")))
    }
}
