//! Native MCP projection (section 4.14).

mod postcondition;
mod primitive;

use std::collections::HashMap;
use std::io::{self, Write};

use mcprules_model::text::nearest;
use mcprules_model::{Diagnostic, MAX_BYTES, Path, Source, Syntax, Value};
use mcprules_validate::Validator;
use mcprules_validate::components::{Components, SCHEMAS};
use mcprules_validate::mcp::{self, Shape, Type};

use self::postcondition::Postcondition;
pub use self::postcondition::{Violation, postcondition};
pub use self::primitive::Primitive;
use crate::checked::read_for_version;
use crate::shape::{SCOPE, applies, items, reference_in};
use crate::{Error, Failure, Output, format};

const SOURCE_INVALID: &str = "projection-source-invalid";
const VERSION_NOT_DECLARED: &str = "projection-protocol-version-not-declared";
const NOT_APPLICABLE: &str = "projection-declaration-not-applicable";
const POSTCONDITION_FAILED: &str = "projection-postcondition-failed";

/// The identifiers of the ways in which native projection fails.
pub const PROJECTION_FAILURES: [&str; 4] = [
    SOURCE_INVALID,
    VERSION_NOT_DECLARED,
    NOT_APPLICABLE,
    POSTCONDITION_FAILED,
];

/// One MCP value or a list of them, all known to meet the postcondition.
///
/// The values are built one at a time, because spelling out a much-used component can make the
/// list far larger than its source.
#[derive(Clone, Debug)]
pub struct Projection {
    document: Value,
    version: String,
    kind: Primitive,
    /// The indexes of the chosen declarations.
    chosen: Vec<usize>,
    is_list: bool,
}

/// Gives what a server of one protocol version lists for the declaration with an identifier, or
/// without one for all declarations of a kind.
pub fn project(
    validator: &Validator,
    source: &Source,
    version: &str,
    kind: Primitive,
    identifier: Option<&str>,
) -> Result<Output<Projection>, Error> {
    let ids = [SOURCE_INVALID, VERSION_NOT_DECLARED];
    let Output {
        result: document,
        warnings,
    } = read_for_version(validator, source, version, ids)?;
    if !mcp::is_known(version) {
        let cause = format!("can't project to MCP {version}, whose types mcprules doesn't know");
        return Err(Diagnostic::new(&source.name, cause).into());
    }
    let is_chosen = |declaration: &Value| {
        applies(declaration, version)
            && (identifier.is_none() || kind.identifier_of(declaration) == identifier)
    };
    let declarations = items(&document, kind.collection());
    let chosen: Vec<_> = (0..declarations.len())
        .filter(|at| is_chosen(&declarations[*at]))
        .collect();
    if let (Some(identifier), []) = (identifier, &chosen[..]) {
        return Err(not_applicable(source, declarations, version, kind, identifier).into());
    }
    let (version, is_list) = (version.into(), identifier.is_none());
    let result = Projection {
        document,
        version,
        kind,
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
    kind: Primitive,
    identifier: &str,
) -> Failure {
    let key = kind.key();
    let message = format!("no {kind} with the {key} `{identifier}` applies to MCP {version}");
    let failure = Failure::new(NOT_APPLICABLE, message);
    let is_named = |declaration| kind.identifier_of(declaration) == Some(identifier);
    if let Some(at) = declarations.iter().position(is_named) {
        let scope = Path::from_iter([kind.collection()]).join(at).join(SCOPE);
        return failure.at(source.label_at(&scope, "it is declared for other versions"));
    }
    let applicable = declarations.iter().filter(|one| applies(one, version));
    match nearest(
        identifier,
        applicable.filter_map(|one| kind.identifier_of(one)),
    ) {
        Some(meant) => failure.help(format!("did you mean `{meant}`?")),
        None => failure,
    }
}

impl Projection {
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

    fn declarations(&self) -> impl ExactSizeIterator<Item = (usize, &Value)> {
        let all = items(&self.document, self.kind.collection());
        self.chosen.iter().map(|at| (*at, &all[*at]))
    }

    fn values(&self) -> impl ExactSizeIterator<Item = Value> {
        let components = Components::new(&self.document);
        (self.declarations())
            .map(move |(_, one)| self.fields(self.kind.mcp_type(), one, &components))
    }

    /// The members of an object that its MCP type defines.
    fn fields<'a>(&self, of: &Type, object: &'a Value, components: &Components<'a>) -> Value {
        let fields = object.members().filter_map(|(name, value)| {
            let field = of
                .field(name)
                .filter(|field| field.exists_in(&self.version))?;
            let copy = match (field.shape, value) {
                (Shape::ToolSchema(_), _) => resolved(components, value).clone(),
                (Shape::List(Shape::Type(of)), Value::Array(entries)) => (entries
                    .iter()
                    .map(|entry| self.fields(of, entry, components)))
                .collect(),
                _ => value.clone(),
            };
            Some((name, copy))
        });
        Value::Object(fields.collect())
    }

    fn check(&self, source: &Source) -> Result<(), Error> {
        let components = Components::new(&self.document);
        let mut postcondition = Postcondition::new(&self.version, &components);
        for (at, declaration) in self.declarations() {
            if let Err(violation) = postcondition.fields(self.kind.mcp_type(), declaration) {
                return Err(self.rejection(source, at, declaration, violation).into());
            }
        }
        if self.bytes_of_components(&components) > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let cause = format!(
                "with its components spelled out, the result is larger than the limit of {limit} MiB"
            );
            return Err(Diagnostic::new(&source.name, cause).into());
        }
        Ok(())
    }

    fn rejection(
        &self,
        source: &Source,
        at: usize,
        declaration: &Value,
        violation: Violation,
    ) -> Failure {
        let (kind, version) = (self.kind, &self.version);
        let identifier = kind.identifier_of(declaration).unwrap_or_default();
        let message = format!(
            "the {kind} `{identifier}` is not a `{}` of MCP {version}",
            kind.mcp_type().name
        );
        let mut path = Path::from_iter([kind.collection()]).join(at);
        path.0.extend_from_slice(&violation.path);
        Failure::new(POSTCONDITION_FAILED, message)
            .at(source.label_at(&path, &violation.to_string()))
            .help(
                "change the declaration, or scope it to other versions: projection repairs nothing",
            )
    }

    /// How much text the references to schemas stand for.
    fn bytes_of_components<'a>(&'a self, components: &Components<'a>) -> u64 {
        let members = self.declarations().flat_map(|(_, one)| one.members());
        let is_schema = |name| {
            let field = self.kind.mcp_type().field(name);
            field.is_some_and(|field| matches!(field.shape, Shape::ToolSchema(_)))
        };
        let mut sizes = HashMap::new();
        (members.filter(|(name, value)| reference_in(value).is_some() && is_schema(name)))
            .map(|(_, reference)| {
                let schema = resolved(components, reference);
                let size = sizes.entry(std::ptr::from_ref(schema));
                *size.or_insert_with(|| format::indented_length(schema, MAX_BYTES))
            })
            .sum()
    }
}

/// The schema that stands at a use site.
fn resolved<'a>(components: &Components<'a>, schema: &'a Value) -> &'a Value {
    components.resolve(SCHEMAS, schema).unwrap_or(schema)
}
