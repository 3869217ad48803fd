//! A schema of the spec's own, which is compiled once for all documents.

use mcprules_model::Value;

use super::{DEFAULT_DIALECT, Evaluator, Fit, Formats, Schema, Use, Work};
use crate::failure::Defect;

/// The formats that are asserted.
pub(crate) const FORMATS: [&str; 17] = [
    "date",
    "date-time",
    "duration",
    "email",
    "hostname",
    "ipv4",
    "ipv6",
    "iri",
    "iri-reference",
    "json-pointer",
    "regex",
    "relative-json-pointer",
    "time",
    "uri",
    "uri-reference",
    "uri-template",
    "uuid",
];

/// A valid schema that refers to nothing outside itself. It has the bounds of a tool's schema.
pub(crate) struct Lasting(Evaluator);

impl Lasting {
    pub fn new(root: &Value) -> Result<Self, Defect<'_>> {
        let work = Work::default();
        let schema = Schema::new(
            root,
            DEFAULT_DIALECT,
            Use::WithExamples,
            || "it".into(),
            &work,
        )
        .ok_or_else(|| Defect::new(root, work.refusal().unwrap_or_default()))?;
        if let Some(fault) = schema.faults.into_iter().next() {
            return Err(fault);
        }
        if let Some(reference) = schema.external.first() {
            let defect = Defect::new(
                reference,
                "it refers to another document, and nothing is fetched".into(),
            );
            return Err(defect.help("copy that schema under `$defs`"));
        }
        let lasting = Self(schema.evaluator);
        match lasting.fit(&Value::Null, "", &work) {
            Fit::Unknown(reason) => Err(Defect::new(root, reason.into()).help("simplify it")),
            _ => Ok(lasting),
        }
    }

    fn formats(&self) -> Formats {
        match self.0.has.formats {
            true => Formats::Asserted,
            false => Formats::Ignored,
        }
    }

    /// Whether a value fits, or why that can't be told.
    pub fn accepts(&self, value: &Value, work: &Work) -> Result<bool, &'static str> {
        self.0
            .accepts_if_plain(value, self.formats(), work)
            .unwrap_or_else(|| match self.fit(value, "", work) {
                Fit::Unknown(reason) => Err(reason),
                fit => Ok(matches!(fit, Fit::Fits)),
            })
    }

    pub fn fit<'v>(&self, value: &'v Value, name: &str, work: &Work) -> Fit<'v> {
        // The evaluator keeps what it works out, which one document's lack of steps must not spoil.
        work.apart(|own| self.0.fit(value, name, self.formats(), own))
            .unwrap_or(Fit::Unknown("the document takes too many steps"))
    }
}
