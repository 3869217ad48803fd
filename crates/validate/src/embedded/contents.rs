//! One walk over a schema, for its patterns, its references and what it may cost to compile.

use std::collections::{HashMap, HashSet};

use jsonschema::Draft;
use mcprules_model::{NodeId, Value};
use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::keywords::{self, dialect_of, is_reference, subschemas};
use super::pattern::{Fault, Pattern, Unreadable, fault};
use super::steps::{self, BYTES_PER_VALUE};
use super::{recent_patterns, uris};
use crate::failure::Defect;
use crate::slips;
use crate::wording::quote;

/// So many bytes of a pattern cost as much as one value.
const PATTERN_BYTES_PER_VALUE: usize = 8;

/// The root, or a subschema with an identifier of its own.
struct Resource<'a> {
    schema: &'a Value,
    uri: String,
    draft: Draft,
}

/// What evaluating a schema has to provide for.
#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    pub identifiers: bool,
    pub references: bool,
    pub formats: bool,
    pub patterns: bool,
    pub name_patterns: bool,
    pub content_keywords: bool,
    pub unevaluated: bool,
    /// Whether `dependencies` stands in a dialect where it is a keyword.
    pub dependencies: bool,
    /// Whether it stands in one where it is none.
    pub stray_dependencies: bool,
}

impl Features {
    /// Whether there are references to follow, or identifiers to check.
    pub fn links(self) -> bool {
        self.references || self.identifiers
    }

    /// Whether compiling needs neither an estimate of its cost nor the value to be evaluated.
    pub fn compiles_as_it_is(self) -> bool {
        !self.links() && !self.unevaluated && !self.name_patterns
    }
}

/// What there is in a schema.
#[derive(Default)]
pub(super) struct Contents<'a> {
    /// Its [`steps::size`], and more for its patterns and long identifiers.
    pub size: usize,
    pub has: Features,
    /// The patterns that don't parse, and the dialects that aren't allowed.
    pub faults: Vec<Defect<'a>>,
    /// The patterns that not everyone can read.
    pub doubts: Vec<Defect<'a>>,
    /// Each reference, with the resource that it stands in.
    pub references: Vec<(&'a Value, usize)>,
    /// The subschemas that only a reference makes such, as under an unknown keyword.
    pub outliers: Vec<(&'a Value, Draft)>,
    /// The URIs that the library needs in another spelling, by the values that hold them.
    pub respelled: FxHashMap<NodeId, String>,
    /// How many subschemas name a dialect.
    pub inner_dialects: usize,
    largest: usize,
    resources: Vec<Resource<'a>>,
    /// The subschemas so far. Only the search for outliers needs them as a set.
    fresh: Vec<NodeId>,
    scanned: FxHashSet<NodeId>,
}

impl<'a> Contents<'a> {
    /// `None` if the schema's size is more than `largest`.
    pub fn of(root: &'a Value, draft: Draft, largest: usize) -> Option<Self> {
        let uri = uris::BASE.into();
        let mut contents = Self {
            resources: vec![Resource {
                schema: root,
                uri,
                draft,
            }],
            largest,
            fresh: Vec::with_capacity(16),
            ..Self::default()
        };
        contents.grow(steps::size(root))?;
        contents.scan(root, draft, 0)?;
        if contents.has.references {
            contents.scan_outliers()?;
        }
        Some(contents)
    }

    pub fn distinct_references(&self) -> usize {
        self.references.iter().collect::<HashSet<_>>().len()
    }

    fn grow(&mut self, size: usize) -> Option<()> {
        self.size += size;
        (self.size <= self.largest).then_some(())
    }

    fn scan_outliers(&mut self) -> Option<()> {
        let uris = self.resources.iter().map(|resource| resource.uri.clone());
        let (by_uri, mut next) = (uris.zip(0..).collect(), 0);
        while let Some(&(reference, from)) = self.references.get(next) {
            next += 1;
            self.scanned.extend(self.fresh.drain(..));
            if let Some((target @ Value::Object(_), resource)) =
                self.target(reference, from, &by_uri)
                && !self.scanned.contains(&NodeId::of(target))
            {
                let draft = dialect_of(target, self.resources[resource].draft);
                self.outliers.push((target, draft));
                self.scan(target, draft, resource)?;
            }
        }
        Some(())
    }

    /// What a reference leads to, and in which resource, if it is a pointer into this schema.
    fn target(
        &self,
        reference: &Value,
        from: usize,
        by_uri: &HashMap<String, usize>,
    ) -> Option<(&'a Value, usize)> {
        let (document, fragment) = reference.as_str()?.split_once('#')?;
        let resource = match document {
            "" => from,
            _ => *by_uri.get(&uris::resolve(&self.resources[from].uri, document)?)?,
        };
        let pointer = percent_decode_str(fragment).decode_utf8().ok()?;
        Some((self.resources[resource].schema.pointer(&pointer)?, resource))
    }

    fn respell(&mut self, at: &Value, written: &str, resource: usize) {
        let respelled = uris::respelled(&self.resources[resource].uri, written);
        self.respelled
            .extend(respelled.map(|uri| (NodeId::of(at), uri)));
    }

    /// The resource that a schema's keywords stand in.
    fn enter(&mut self, schema: &'a Value, draft: Draft, outer: usize) -> usize {
        let keyword = if draft == Draft::Draft4 { "id" } else { "$id" };
        let Some((at, written)) = schema.get(keyword).and_then(|at| Some((at, at.as_str()?)))
        else {
            return outer;
        };
        self.has.identifiers = true;
        let (document, _) = written.split_once('#').unwrap_or((written, ""));
        if document.is_empty() || (draft <= Draft::Draft7 && schema.get("$ref").is_some()) {
            return outer;
        }
        self.respell(at, written, outer);
        // An identifier that is no URI is reported when the references are followed.
        let uri = uris::resolve(&self.resources[outer].uri, document).unwrap_or_default();
        self.resources.push(Resource { schema, uri, draft });
        self.resources.len() - 1
    }

    fn scan(&mut self, schema: &'a Value, draft: Draft, outer: usize) -> Option<()> {
        if self.scanned.contains(&NodeId::of(schema)) {
            return Some(());
        }
        let is_root = NodeId::of(schema) == NodeId::of(self.resources[0].schema);
        self.fresh.push(NodeId::of(schema));
        let resource = self.enter(schema, draft, outer);
        let length = |resource: usize| self.resources[resource].uri.len();
        self.grow(length(resource).max(length(outer)) / BYTES_PER_VALUE)?;
        for (keyword, value) in schema.members() {
            match (keyword, value.as_str()) {
                ("$schema", Some(_)) if !is_root => {
                    self.inner_dialects += 1;
                    self.faults.extend(unknown_dialect(schema));
                }
                ("pattern", Some(pattern)) => {
                    self.has.patterns = true;
                    self.scan_pattern(value, pattern)?;
                }
                ("format", Some(_)) => self.has.formats = true,
                ("contentEncoding" | "contentMediaType", _) => self.has.content_keywords = true,
                (_, Some(written)) if is_reference(keyword, draft) => {
                    self.has.references = true;
                    self.references.push((value, resource));
                    self.respell(value, written, resource);
                }
                (_, Some(_)) => {}
                ("unevaluatedItems" | "unevaluatedProperties", _) => self.has.unevaluated = true,
                ("dependencies", _) if draft <= Draft::Draft7 => self.has.dependencies = true,
                ("dependencies", _) => self.has.stray_dependencies = true,
                ("patternProperties", _) => {
                    self.has.name_patterns = true;
                    for (pattern, at) in value.members() {
                        self.scan_pattern(at, pattern)?;
                    }
                }
                _ => {}
            }
            if matches!(value, Value::Array(_) | Value::Object(_)) {
                for inner in subschemas(keyword, value, draft) {
                    self.scan(inner, dialect_of(inner, draft), resource)?;
                }
            }
        }
        Some(())
    }

    fn scan_pattern(&mut self, at: &'a Value, pattern: &str) -> Option<()> {
        self.grow(pattern.len() / PATTERN_BYTES_PER_VALUE)?;
        let (list, message, help) = match recent_patterns::read(pattern) {
            Ok(pattern) if pattern.is_unicode => return Some(()),
            Ok(_) => {
                let Fault { cause, help } = fault(pattern, true);
                let message = format!(
                    "is valid only without the `u` flag: {cause}, so clients such as Ajv will refuse it"
                );
                (&mut self.doubts, message, help)
            }
            Err(Unreadable::TooDeep) => (
                &mut self.doubts,
                "nests too deeply to be read, so its check is incomplete".into(),
                "use fewer groups inside each other".into(),
            ),
            Err(Unreadable::Syntax) => {
                let Fault { cause, help } = fault(pattern, false);
                (
                    &mut self.faults,
                    format!("is not a regular expression of ECMA-262: {cause}"),
                    help,
                )
            }
        };
        let mut defect = Defect::new(at, format!("{} {message}", quote(pattern))).help(help);
        // The keys of `patternProperties` are patterns too.
        defect.on_name = at.as_str() != Some(pattern);
        let respelled = pattern.replace("(?P<", "(?<");
        if !defect.on_name && respelled != pattern && Pattern::new(&respelled).is_ok() {
            // The server that this describes may need Python's spelling.
            defect.fix = Some(slips::set(respelled.as_str().into(), false).into());
        }
        list.push(defect);
        Some(())
    }
}

/// The fault of a schema whose `$schema` names a dialect that isn't allowed.
pub(super) fn unknown_dialect(schema: &Value) -> Option<Defect<'_>> {
    let at = schema.get("$schema")?;
    let uri = at.as_str().filter(|uri| keywords::dialect(uri).is_none())?;
    let message = format!(
        "the dialect {} is neither JSON Schema 2020-12 nor draft-07",
        quote(uri)
    );
    let help = "remove `$schema` to use 2020-12, and adapt the keywords that differ";
    Some(Defect {
        is_dialect: true,
        ..Defect::new(at, message).help(help)
    })
}
