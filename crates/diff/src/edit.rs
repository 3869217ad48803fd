//! An edit that can change findings, with what it takes to tell which findings those are.

use std::sync::OnceLock;

use mcprules_conformance::witness::Place;
use mcprules_model::{Report, Spec, Value};
use mcprules_validate::Validator;

use crate::comparison::{Cause, CauseKind};
use crate::schema::SchemaEdit;

/// One edit. The direction of its cause may still be `Unknown`.
pub(crate) struct Edit<'a> {
    pub cause: Cause,
    /// The rules that it belongs to, as far as the specs alone tell.
    pub rules: Vec<String>,
    /// Where to look for a witness.
    pub places: Vec<Place>,
    pub test: Test<'a>,
    /// Whether it is listed only if a document shows it.
    pub is_doubtful: bool,
}

/// How to tell whether an edit is behind a finding.
pub(crate) enum Test<'a> {
    /// By the finding's rule and protocol versions.
    Record,
    /// By where the finding is in the schema.
    Schema,
    /// By running the document under the new side without the edit.
    Undo(Box<Undo<'a>>),
}

/// The way to take an edit back, and the validator of the new side without it.
pub(crate) struct Undo<'a> {
    undo: Box<dyn Fn(&mut Spec) + Send + Sync + 'a>,
    /// `None` if the spec is unusable without the edit.
    validator: OnceLock<Option<Validator>>,
}

impl<'a> Edit<'a> {
    pub fn new(cause: Cause, rules: Vec<String>, test: Test<'a>) -> Self {
        Self {
            cause,
            rules,
            places: Vec::new(),
            test,
            is_doubtful: false,
        }
    }

    pub fn of_schema(edit: &SchemaEdit) -> Self {
        Self {
            places: edit.pointers.iter().cloned().map(Place::Schema).collect(),
            ..Self::new(edit.cause.clone(), vec![edit.rule.into()], Test::Schema)
        }
    }

    /// An edit that a function takes back, in a copy of the new side.
    pub fn with_undo(
        cause: Cause,
        rules: Vec<String>,
        place: Place,
        undo: impl Fn(&mut Spec) + Send + Sync + 'a,
    ) -> Self {
        let (undo, validator) = (Box::new(undo), OnceLock::new());
        Self {
            places: vec![place],
            ..Self::new(cause, rules, Test::Undo(Undo { undo, validator }.into()))
        }
    }

    /// Whether it is to something that all rules can read, so that documents tell which it affects.
    pub fn is_shared(&self) -> bool {
        matches!(self.cause.kind, CauseKind::Types | CauseKind::Shape)
    }
}

impl Undo<'_> {
    /// What the new side would report without the edit. `compiled` is that side's validator.
    pub fn report(
        &self,
        new: &Spec,
        compiled: Option<&Validator>,
        document: &Value,
    ) -> Option<Report> {
        // Not inside `get_or_init`: a thread that waits in the validator takes on other work.
        let validator = self.validator.get().unwrap_or_else(|| {
            let mut spec = new.clone();
            (self.undo)(&mut spec);
            let validator = match compiled {
                Some(compiled) => compiled.for_edited(&spec),
                None => Validator::new(&spec),
            };
            self.validator.get_or_init(|| validator.ok())
        });
        validator.as_ref()?.validate_value(document).ok()
    }
}
