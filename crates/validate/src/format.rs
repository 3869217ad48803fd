//! Holds a file that is no description, such as a rule record, to the JSON Schema of its format.

use std::collections::HashSet;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Failed;
use mcprules_model::text::nearest;
use mcprules_model::{Diagnostic, Path, Value};

use crate::failure::{KeywordError, describe, is_closed};
use crate::tree::Tree;
use crate::wording::{names, show};

/// A compiled JSON Schema. Its `errorMessage` can give the words for each keyword beside it, in
/// which `{value}` is the failing value.
pub struct Format {
    /// The schema.
    pub schema: Value,
    compiled: jsonschema::Validator<Tree>,
}

impl Format {
    /// Compiles a schema. The error has a path in it, and no file.
    pub fn new(schema: Value) -> Result<Self, Diagnostic> {
        let options = jsonschema::options_for::<Tree>().should_validate_formats(true);
        let compiled = options.build(&schema.to_serde()).map_err(|error| {
            let path = Path::resolve(error.instance_path().as_str(), &schema);
            Diagnostic::new("", error.masked()).at(path.unwrap_or_default())
        })?;
        Ok(Self { schema, compiled })
    }

    /// Whether a value has the format.
    pub fn accepts(&self, value: &Value) -> bool {
        self.compiled.is_valid(value)
    }

    /// How a value breaks the format. Each diagnostic has a path and no file, and its message
    /// lacks the subject: `must be a string`.
    pub fn check(&self, root: &Value) -> Vec<Diagnostic> {
        if self.compiled.is_valid(root) {
            return Vec::new();
        }
        let errors = self.compiled.iter_errors(root);
        errors.flat_map(|it| self.explain(root, &it)).collect()
    }

    fn explain(&self, root: &Value, error: &ValidationError) -> Vec<Diagnostic> {
        let failure = KeywordError::new(error, root);
        let (path, value) = (&failure.path, failure.value);
        let schema = self.schema.pointer(failure.holder).unwrap_or(&Value::Null);
        let fault = |message: &str| Diagnostic::new("", message).at(path.clone());
        let fields = schema.members_of("properties").map(|(name, _)| name);
        let meant = |name: &str| nearest(name, fields.clone().filter(|it| value.get(it).is_none()));
        let words = (schema.get("errorMessage")).and_then(|it| it.text(failure.keyword));
        if let Some(words) = words {
            return vec![fault(&words.replace("{value}", &show(value)))];
        }
        if let Some(unexpected) = failure.unexpected() {
            let help = format!("the fields here are {}", names(fields.clone(), "and"));
            let unknown = fault("is not a field of the format").help(help);
            let at = |name: &str| unknown.clone().at(path.join(name)).suggest(meant(name));
            return unexpected.into_iter().map(at).collect();
        }
        let fault = match error.kind() {
            Failed::Required { property } => {
                // Where the field is only misspelled, that is the one fault.
                let is_stray = |name: &&str| !fields.clone().any(|it| it == *name);
                let mut strays = value.members().map(|(name, _)| name).filter(is_stray);
                if is_closed(schema) && strays.any(|name| meant(name) == property.as_str()) {
                    return Vec::new();
                }
                let name = show(&property.into());
                fault(&format!("lacks the required field {name}"))
            }
            Failed::PropertyNames { error } => {
                let name = error.instance().as_str().unwrap_or_default();
                let faults = self.explain(&name.into(), error).into_iter();
                return faults.map(|fault| fault.at(path.join(name))).collect();
            }
            Failed::UniqueItems => {
                let mut seen = HashSet::new();
                let repeat = value.items().iter().position(|item| !seen.insert(item));
                fault("repeats an earlier entry").at(path.join(repeat.unwrap_or_default()))
            }
            Failed::MaxLength { limit } => {
                let length = value.as_str().unwrap_or_default().chars().count();
                let message = format!("has {length} characters, and the limit is {limit}");
                fault(&message)
            }
            Failed::Pattern { pattern } => {
                let message = format!("must match `{pattern}`, but it is {}", show(value));
                let help = schema.text("description").map(Into::into);
                Diagnostic {
                    help,
                    ..fault(&message)
                }
            }
            Failed::AnyOf { context } | Failed::OneOfNotValid { context }
                if let Some(errors) = only_candidate(context, error) =>
            {
                let faults = errors.iter().flat_map(|it| self.explain(root, it));
                return faults.collect();
            }
            kind => {
                let defect = describe(kind, "", value);
                Diagnostic {
                    help: defect.help,
                    ..fault(defect.message.trim_start())
                }
            }
        };
        vec![fault]
    }
}

/// The errors of the one alternative that is for a value of this sort, if just one is.
fn only_candidate<'a, 'e>(
    alternatives: &'a [Vec<ValidationError<'e>>],
    whole: &ValidationError,
) -> Option<&'a [ValidationError<'e>]> {
    let rules_out = |error: &ValidationError| {
        let is_of_sort = matches!(error.kind(), Failed::Type { .. } | Failed::Constant { .. });
        is_of_sort && error.instance_path().as_str() == whole.instance_path().as_str()
    };
    let mut candidates = alternatives.iter().filter(|it| !it.iter().any(rules_out));
    match (candidates.next(), candidates.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}
