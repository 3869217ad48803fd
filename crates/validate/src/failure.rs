//! Words for a failed JSON Schema keyword, be it in the document schema or in an embedded one.

use jsonschema::ValidationError;
use jsonschema::error::{TypeKind, ValidationErrorKind as Failed};
use mcprules_model::text::{counted, listed};
use mcprules_model::{Fix, Number, Path, Step, Value};

use crate::slips::{self, Advice};
use crate::wording::{a, names, quote, show, some_of};

/// One way in which a value fails a schema, or in which a schema is invalid or doubtful.
pub(crate) struct Defect<'a> {
    pub at: &'a Value,
    pub message: String,
    pub help: Option<String>,
    /// Its paths start at `at`.
    pub fix: Option<Box<Fix>>,
    /// Whether the fault is in the member's name and not in its value.
    pub on_name: bool,
    /// Whether it is a schema's choice of dialect that is wrong.
    pub is_dialect: bool,
}

impl<'a> Defect<'a> {
    pub fn new(at: &'a Value, message: String) -> Self {
        Self {
            at,
            message,
            help: None,
            fix: None,
            on_name: false,
            is_dialect: false,
        }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// This defect, with other advice.
    pub fn advised(self, Advice { help, fix }: Advice) -> Self {
        let fix = fix.map(Box::new);
        Self { help, fix, ..self }
    }
}

/// The parts of an error of the library: the keyword that failed, and the value that it failed on.
pub(crate) struct KeywordError<'v, 'e> {
    pub kind: &'e Failed,
    /// The pointer of the subschema that holds the keyword.
    pub holder: &'e str,
    pub keyword: &'e str,
    pub path: Path,
    pub value: &'v Value,
}

impl<'v, 'e> KeywordError<'v, 'e> {
    pub fn new(error: &'e ValidationError, root: &'v Value) -> Self {
        let (keyword, value) = (error.schema_path(), error.instance_path());
        Self::at(error.kind(), keyword.as_str(), value.as_str(), root)
    }

    /// From the pointers of the keyword and of the value.
    pub fn at(kind: &'e Failed, keyword: &'e str, value: &str, root: &'v Value) -> Self {
        let (holder, keyword) = keyword.rsplit_once('/').unwrap_or_default();
        let path = Path::resolve(value, root).unwrap_or_default();
        Self {
            kind,
            holder,
            keyword,
            value: root.at(&path).unwrap_or(root),
            path,
        }
    }

    /// The members that a closed object can't have, if that is what failed.
    pub fn unexpected(&self) -> Option<Vec<&str>> {
        match self.kind {
            Failed::AdditionalProperties { unexpected }
            | Failed::UnevaluatedProperties { unexpected } => {
                Some(unexpected.iter().map(String::as_str).collect())
            }
            // The library reports a closed object that allows no member as one false schema.
            Failed::FalseSchema if self.keyword == "additionalProperties" => {
                Some(self.value.members().map(|(name, _)| name).collect())
            }
            _ => None,
        }
    }
}

/// Whether a schema allows only the members that it lists.
pub(crate) fn is_closed(schema: &Value) -> bool {
    schema.get("additionalProperties") == Some(&Value::Bool(false))
}

/// How a message names the value at a path below `whole`.
pub(crate) fn naming(path: &Path, whole: &str) -> String {
    match &path[..] {
        [.., Step::Name(name)] => quote(name),
        [.., Step::Name(name), Step::Index(index)] => quote(&format!("{name}[{index}]")),
        [.., Step::Index(index)] => format!("item {index}"),
        [] => whole.into(),
    }
}

/// The type names of a `type` failure.
pub(crate) fn type_names(kind: &TypeKind) -> Vec<String> {
    match kind {
        TypeKind::Single(single) => vec![single.to_string()],
        TypeKind::Multiple(set) => set.iter().map(|one| one.to_string()).collect(),
    }
}

/// The advice for a failure that has none of its own.
pub(crate) fn plain_advice(kind: &Failed) -> &'static str {
    match kind {
        Failed::Enum { .. } | Failed::Constant { .. } => "use an allowed value",
        Failed::Type { .. } => "replace it with a value of that type",
        Failed::MaxItems { .. } | Failed::MaxProperties { .. } => "remove what is too much",
        Failed::AnyOf { .. } => "add one of them",
        _ => "change the value to meet that",
    }
}

/// Says how `value`, which messages call `subject`, fails a keyword.
pub(crate) fn describe<'v>(kind: &Failed, subject: &str, value: &'v Value) -> Defect<'v> {
    let size = |limit: &u64, noun| match usize::try_from(*limit) {
        Ok(limit) => counted(limit, noun),
        Err(_) => format!("{limit} {noun}s"),
    };
    let mut advice = Advice::default();
    let fault = match kind {
        Failed::Type { kind } => {
            let expected = type_names(kind);
            advice = slips::of_type(&expected, value);
            let found = match value {
                // Quoting it could mislead: `1.10` would show as `1.1`.
                Value::Number(Number::Float(_)) if expected == ["string"] => a("number"),
                _ => with_type(value),
            };
            let expected = listed(expected.iter().map(|name| a(name)), "or");
            format!("must be {expected}, but it is {found}")
        }
        Failed::Enum { options } => {
            let options = options.as_array().map_or(&[][..], Vec::as_slice);
            advice = slips::among(options, value);
            not_among(options, value)
        }
        Failed::Constant { expected_value } => {
            let options = std::slice::from_ref(&**expected_value);
            advice = slips::among(options, value);
            not_among(options, value)
        }
        Failed::Required { property } => {
            let name = show(&property.into());
            advice = Advice::new(format!("add {name}"), None);
            format!("lacks the required member {name}")
        }
        Failed::AdditionalProperties { unexpected }
        | Failed::UnevaluatedProperties { unexpected } => {
            let unexpected = names(unexpected.iter().map(String::as_str), "or");
            format!("can't have {unexpected}")
        }
        Failed::MinItems { limit: 1 }
        | Failed::MinProperties { limit: 1 }
        | Failed::MinLength { limit: 1 } => {
            let help = "fill it in, or leave it out if it is optional";
            advice = Advice::new(help, slips::removal());
            "must not be empty".into()
        }
        Failed::MaxItems { limit: 0 } | Failed::MaxProperties { limit: 0 } => {
            "must be empty".into()
        }
        Failed::MinItems { limit } => format!("must have at least {}", size(limit, "item")),
        Failed::MaxItems { limit } => format!("must have at most {}", size(limit, "item")),
        Failed::MinProperties { limit } => format!("must have at least {}", size(limit, "member")),
        Failed::MaxProperties { limit } => format!("must have at most {}", size(limit, "member")),
        Failed::MinLength { limit } => format!("must have at least {}", size(limit, "character")),
        Failed::MaxLength { limit } => format!("must have at most {}", size(limit, "character")),
        Failed::Minimum { limit } => format!("must be at least {limit}"),
        Failed::Maximum { limit } => format!("must be at most {limit}"),
        Failed::ExclusiveMinimum { limit } => format!("must be greater than {limit}"),
        Failed::ExclusiveMaximum { limit } => format!("must be less than {limit}"),
        Failed::MultipleOf { multiple_of } => format!("must be a multiple of {multiple_of}"),
        Failed::UniqueItems => {
            advice = slips::repeats(value);
            "repeats an item".into()
        }
        Failed::Pattern { pattern } => format!("must match the pattern {}", quote(pattern)),
        Failed::Custom { message, .. } => message.clone(),
        Failed::Format { format } => {
            let (noun, help) = format_words(format).unzip();
            let uri = value.as_str().filter(|_| format == "uri");
            advice.help = uri.and_then(stray_in_uri).or(help.map(Into::into));
            let noun = noun.map_or_else(|| quote(format), Into::into);
            format!("is not a valid {noun}")
        }
        Failed::PropertyNames { .. } => "has a member whose name isn't allowed".into(),
        Failed::AnyOf { .. } | Failed::OneOfNotValid { .. } => {
            "fits none of its alternatives".into()
        }
        Failed::OneOfMultipleValid { .. } => "fits more than one alternative of `oneOf`".into(),
        Failed::Not { .. } => "is what `not` forbids".into(),
        Failed::FalseSchema => "isn't allowed".into(),
        other => format!("fails {}", quote(other.keyword())),
    };
    Defect::new(value, format!("{subject} {fault}")).advised(advice)
}

/// Says that a value is none of some options.
fn not_among(options: &[serde_json::Value], value: &Value) -> String {
    if options.is_empty() {
        return "can have no value: its `enum` is empty".into();
    }
    let written = show(value);
    // `null` and "null" look the same in backticks.
    let looks_the_same = |option: &&serde_json::Value| {
        !option.is_object()
            && !option.is_array()
            && option.is_string() != value.as_str().is_some()
            && show(&(*option).into()) == written
    };
    if let Some(option) = options.iter().find(looks_the_same) {
        let (allowed, found) = (with_type(&option.into()), with_type(value));
        return format!("is {found}, which is not the same as {allowed}");
    }
    let allowed = some_of(options.iter().map(|option| show(&option.into())), "or");
    format!("must be {allowed}, but it is {written}")
}

/// A value in words such as "the number `3`".
fn with_type(value: &Value) -> String {
    match value {
        Value::Null | Value::Array(_) | Value::Object(_) => a(value.type_name()),
        Value::String(text) if text.is_empty() => "an empty string".into(),
        _ => format!("the {} {}", value.type_name(), show(value)),
    }
}

/// The advice for a text that has a scheme, and a character that no URI has.
fn stray_in_uri(text: &str) -> Option<String> {
    let is_stray = |it: &char| !it.is_ascii_graphic() || "\"<>\\^`{|}".contains(*it);
    let stray = text.split_once(':')?.1.chars().find(is_stray)?.to_string();
    let encoded = percent_encoding::utf8_percent_encode(&stray, percent_encoding::NON_ALPHANUMERIC);
    let shown = if stray == " " {
        "a space".into()
    } else {
        quote(&stray)
    };
    Some(format!("a URI can't have {shown}: write it as `{encoded}`"))
}

/// What a `format` is called, and how to meet it.
fn format_words(format: &str) -> Option<(&'static str, &'static str)> {
    Some(match format {
        "uri" => (
            "URI",
            "write an absolute URI with a scheme, and percent-encode spaces and non-ASCII letters",
        ),
        "email" => (
            "email address",
            "write an address such as `team@example.com`",
        ),
        "date" => ("date", "write a date such as `2026-07-28`"),
        "date-time" => (
            "time",
            "write a time with its offset, such as `2026-07-28T09:30:00Z`",
        ),
        _ => return None,
    })
}
