//! Native MCP projection (section 4.14).

use std::collections::HashMap;
use std::io::{self, Write};

use mcprules_model::text::{listed, nearest};
use mcprules_model::{
    COMPONENTS, Diagnostic, MAX_BYTES, McpType, McpTypes, NodeId, Path, SCOPE, Shape, Source, Step,
    SubjectShape, Syntax, Value, Violation,
};
use mcprules_validate::Validator;
use rayon::prelude::*;

use crate::checked::read_for_version;
use crate::components::{Targets, components_of};
use crate::members::applies;
use crate::{Error, Failure, Output, format};

const SOURCE_INVALID: &str = "projection-source-invalid";
const NOT_DECLARED: &str = "projection-protocol-version-not-declared";
const NOT_APPLICABLE: &str = "projection-declaration-not-applicable";
const POSTCONDITION_FAILED: &str = "projection-postcondition-failed";

/// The identifiers of the ways in which native projection fails.
pub const PROJECTION_FAILURES: [&str; 4] = [
    SOURCE_INVALID,
    NOT_DECLARED,
    NOT_APPLICABLE,
    POSTCONDITION_FAILED,
];

/// A kind of declaration that a server lists: one of the root's with an identifier and an MCP type.
#[derive(Clone, Copy, Debug)]
struct ListedKind<'a> {
    subject: &'a SubjectShape,
    list: &'a str,
    id: &'a str,
    mcp_type: &'a McpType,
}

impl<'a> ListedKind<'a> {
    fn all(shape: &'a Shape, types: &'a McpTypes) -> impl Iterator<Item = Self> {
        shape.declarations().filter_map(|(list, subject)| {
            let id = subject.id.as_deref()?;
            let mcp_type = types.of_subject(subject)?;
            Some(Self {
                subject,
                list,
                id,
                mcp_type,
            })
        })
    }

    /// Its subject's name with a small first letter, as cases and `--kind` write it.
    fn name(self) -> String {
        let mut letters = self.subject.name().chars();
        let first = letters.next().into_iter().flat_map(char::to_lowercase);
        first.chain(letters).collect()
    }

    fn identifier_of(self, declaration: &Value) -> Option<&str> {
        declaration.text(self.id)
    }
}

/// Fails, saying which there are, unless [`project`] takes a kind.
pub fn check_kind(shape: &Shape, types: &McpTypes, kind: &str) -> Result<(), String> {
    find_kind(shape, types, kind).map(drop)
}

/// The kinds that [`project`] takes and that a protocol version has.
pub fn kinds_in(shape: &Shape, types: &McpTypes, version: &str) -> Vec<String> {
    let defined = ListedKind::all(shape, types).filter(|it| it.mcp_type.defined.contains(version));
    defined.map(ListedKind::name).collect()
}

fn find_kind<'a>(
    shape: &'a Shape,
    types: &'a McpTypes,
    kind: &str,
) -> Result<ListedKind<'a>, String> {
    let names = ListedKind::all(shape, types).map(ListedKind::name);
    let found = ListedKind::all(shape, types).find(|it| it.name() == kind);
    found.ok_or_else(|| format!("the kind must be {}", listed(names, "or")))
}

/// One MCP value or a list of them, all known to meet the postcondition.
///
/// The values are built one at a time, because spelling out a much-used component can make the
/// list far larger than its source.
#[derive(Clone, Debug)]
pub struct Projection<'a> {
    shape: &'a Shape,
    types: &'a McpTypes,
    kind: ListedKind<'a>,
    document: Value,
    version: String,
    /// The indexes of the chosen declarations, in order.
    chosen: Vec<usize>,
    is_list: bool,
}

/// Gives what a server of one protocol version lists for the declaration with an identifier, or
/// without one for all declarations of a kind, such as `tool` or `resourceTemplate`.
pub fn project<'a>(
    validator: &'a Validator,
    source: &Source,
    version: &str,
    kind: &str,
    identifier: Option<&str>,
) -> Result<Output<Projection<'a>>, Error> {
    let (shape, types) = (validator.shape()?, validator.types());
    let kind = find_kind(shape, types, kind).map_err(|cause| Diagnostic::new(kind, cause))?;
    let input = read_for_version(validator, source, version, SOURCE_INVALID, NOT_DECLARED)?;
    let (document, warnings) = (input.result, input.warnings);
    if !types.knows(version) {
        let cause =
            format!("can't project to MCP {version}, which the spec's types don't describe");
        return Err(Diagnostic::new(&source.name, cause).into());
    }
    let is_chosen = |declaration: &Value| {
        applies(declaration, version)
            && (identifier.is_none() || kind.identifier_of(declaration) == identifier)
    };
    let declarations = document.items_of(kind.list);
    let chosen: Vec<_> = (0..declarations.len())
        .filter(|at| is_chosen(&declarations[*at]))
        .collect();
    if let (Some(identifier), []) = (identifier, &chosen[..]) {
        return Err(not_applicable(source, declarations, version, kind, identifier).into());
    }
    let (version, is_list) = (version.into(), identifier.is_none());
    let result = Projection {
        shape,
        types,
        kind,
        document,
        version,
        chosen,
        is_list,
    };
    result.check(source)?;
    Ok(Output { result, warnings })
}

fn not_applicable(
    source: &Source,
    declarations: &[Value],
    version: &str,
    kind: ListedKind,
    identifier: &str,
) -> Failure {
    let (name, id) = (kind.name(), kind.id);
    let message = format!("no {name} with the {id} `{identifier}` applies to MCP {version}");
    let mut failure = Failure::new(NOT_APPLICABLE, message);
    let is_named = |declaration| kind.identifier_of(declaration) == Some(identifier);
    if let Some(at) = declarations.iter().position(is_named) {
        let scope = Path::from_iter([kind.list]).join(at).join(SCOPE);
        return failure.at(source.label_at(&scope, "it is declared for other versions"));
    }
    let applicable = declarations.iter().filter(|one| applies(one, version));
    let identifiers = applicable.filter_map(|one| kind.identifier_of(one));
    failure.diagnostic = failure.diagnostic.suggest(nearest(identifier, identifiers));
    failure
}

impl Projection<'_> {
    /// The MCP value, or the array of them.
    pub fn to_value(&self) -> Value {
        let mut values = self.values();
        if self.is_list {
            values.collect()
        } else {
            values.next().unwrap_or_default()
        }
    }

    /// Writes what [`Projection::to_value`] gives, without holding a whole list in memory.
    pub fn write(&self, out: &mut impl Write, syntax: Syntax) -> io::Result<()> {
        if self.is_list {
            format::write_list(out, syntax, self.values())
        } else {
            format::write(out, syntax, &self.to_value())
        }
    }

    fn targets(&self) -> Targets<'_> {
        Targets::new(components_of(&self.document))
    }

    fn values(&self) -> impl ExactSizeIterator<Item = Value> {
        let targets = self.targets();
        self.chosen.iter().map(move |&at| self.value(at, &targets))
    }

    fn value(&self, at: usize, targets: &Targets) -> Value {
        let declaration = &self.document.items_of(self.kind.list)[at];
        let mut value = self.fields(self.kind.mcp_type, declaration, targets);
        self.spell_out(self.kind.subject, &mut value, targets);
        value
    }

    /// The members of an object that its MCP type defines. The entries of a list are cut likewise.
    fn fields(&self, of: &McpType, object: &Value, targets: &Targets) -> Value {
        let object = targets.get(object).unwrap_or(object);
        let fields = object.members().filter_map(|(name, value)| {
            let field = of
                .fields
                .get(name)
                .filter(|it| it.defined.contains(&self.version))?;
            let copy = match (self.types.type_of(field), value) {
                (Some(of), Value::Array(entries)) if of.kinds.is_empty() => entries
                    .iter()
                    .map(|entry| self.fields(of, entry, targets))
                    .collect(),
                _ => value.clone(),
            };
            Some((name, copy))
        });
        Value::Object(fields.collect())
    }

    /// Puts components in the place of the references in a value.
    fn spell_out(&self, of: &SubjectShape, value: &mut Value, targets: &Targets) {
        if of.namespace.is_some()
            && let Some(component) = targets.get(value)
        {
            *value = component.clone();
        } else if of.leads_to_reference() && self.has_components() {
            (self.shape).each_child_mut(of, value, |inner, value| {
                self.spell_out(inner, value, targets)
            });
        }
    }

    fn has_components(&self) -> bool {
        self.document.get(COMPONENTS).is_some()
    }

    /// Fails if the result is too large, or if a value isn't of its MCP type.
    fn check(&self, source: &Source) -> Result<(), Error> {
        let targets = self.targets();
        if self.has_components() && self.bytes_of_components(&targets) > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let cause = format!(
                "with its components spelled out, the result is larger than the limit of {limit} MiB"
            );
            return Err(Diagnostic::new(&source.name, cause).into());
        }
        // Validation has asserted the formats.
        let typing = self.types.typing(&self.version).lenient();
        let rejected = self.chosen.par_iter().find_map_first(|&at| {
            let value = self.value(at, &targets);
            let violation = typing.object(self.kind.mcp_type, &value).err()?;
            Some(self.rejection(source, at, &value, &violation))
        });
        rejected.map_or(Ok(()), |failure| Err(failure.into()))
    }

    fn rejection(
        &self,
        source: &Source,
        at: usize,
        value: &Value,
        violation: &Violation,
    ) -> Failure {
        let (kind, version) = (self.kind, &self.version);
        let (name, identifier) = (kind.name(), kind.identifier_of(value).unwrap_or_default());
        let message = format!(
            "the {name} `{identifier}` is not a `{}` of MCP {version}",
            kind.mcp_type.name
        );
        let mut path = Path::from_iter([kind.list]).join(at);
        path.0.extend_from_slice(&violation.path);
        Failure::new(POSTCONDITION_FAILED, message)
            .at(source.label_at(&path, &violation.to_string()))
            .help(
                "change the declaration, or scope it to other versions: projection repairs nothing",
            )
    }

    /// How much text the references in the chosen declarations' MCP fields stand for.
    fn bytes_of_components(&self, targets: &Targets) -> u64 {
        let is_projected = |path: &Path| match &path[..] {
            [Step::Name(list), Step::Index(at), Step::Name(field), ..] => {
                list == self.kind.list
                    && self.chosen.binary_search(at).is_ok()
                    && self.kind.mcp_type.defines(field, &self.version)
            }
            _ => false,
        };
        let (mut total, mut sizes) = (0, HashMap::new());
        for site in self.shape.use_sites(&self.document) {
            if is_projected(&site.path)
                && let Some(target) = targets.get(site.reference)
            {
                let size = sizes.entry(NodeId::of(target));
                total += *size.or_insert_with(|| format::indented_length(target, MAX_BYTES));
            }
        }
        total
    }
}
