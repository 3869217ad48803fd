//! The facts and the words for one failed keyword of the document schema.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Failed;
use mcprules_model::{Detail, Owners, Path, REFERENCE, Selector, Value};

use super::findings::SchemaFinding;
use crate::checks::META_KEY_HELP;
use crate::failure::{Explanation, describe, plain_advice, subject, type_names};
use crate::wording::{names, quote, show, some_of, suggest};

/// A keyword that failed, and the value that it failed on.
pub(super) struct FailedKeyword<'a> {
    /// The whole document schema.
    root: &'a Value,
    owners: &'a Owners<usize>,
    /// The pointer of the subschema that holds the keyword.
    holder: &'a str,
    keyword: &'a str,
    schema: &'a Value,
    path: Path,
    value: &'a Value,
    subject: String,
}

fn detail(kind: &str) -> Detail {
    Detail {
        kind: kind.into(),
        ..Detail::default()
    }
}

fn required_by(schema: &Value) -> impl Iterator<Item = &str> {
    let required = schema.get("required").map_or(&[][..], Value::items);
    required.iter().filter_map(Value::as_str)
}

fn allowed_values(schema: &Value) -> Option<Vec<Value>> {
    let listed = schema.get("enum").map(|values| values.items().to_vec());
    listed.or_else(|| Some(vec![schema.get("const")?.clone()]))
}

fn owned(names: &[&str]) -> Option<Vec<String>> {
    Some(names.iter().map(|&name| name.into()).collect())
}

impl<'a> FailedKeyword<'a> {
    pub fn new(
        root: &'a Value,
        owners: &'a Owners<usize>,
        document: &'a Value,
        error: &'a ValidationError,
    ) -> Self {
        let pointer = error.schema_path().as_str();
        let path = Path::resolve(error.instance_path().as_str(), document).unwrap_or_default();
        let (holder, keyword) = pointer.rsplit_once('/').unwrap_or_default();
        Self {
            root,
            owners,
            holder,
            keyword,
            schema: root.pointer(holder).unwrap_or(&Value::Null),
            value: document.at(&path).unwrap_or(document),
            subject: subject(&path, "the document"),
            path,
        }
    }

    pub fn explain(&self, kind: &Failed, findings: &mut Vec<SchemaFinding>, most: usize) {
        let mut add = |member: Option<&str>, (detail, explanation)| {
            findings.push(SchemaFinding {
                path: member.map_or_else(|| self.path.clone(), |name| self.path.join(name)),
                rule: self.owners.of(self.holder),
                detail,
                explanation,
                depth: self.holder.len() + self.keyword.len(),
            });
        };
        let forbidden = self
            .schema
            .get("not")
            .filter(|not| not.get("required").is_some());
        match (kind, forbidden) {
            (
                Failed::AdditionalProperties { unexpected }
                | Failed::UnevaluatedProperties { unexpected },
                _,
            ) => {
                unexpected
                    .iter()
                    .take(most + 1)
                    .for_each(|name| add(Some(name), self.unexpected(name)));
            }
            // The engine reports a closed object that allows no member as one false schema.
            (Failed::FalseSchema, _) if self.keyword == "additionalProperties" => {
                self.value
                    .members()
                    .take(most + 1)
                    .for_each(|(name, _)| add(Some(name), self.unexpected(name)));
            }
            (Failed::PropertyNames { error }, _) => {
                let name = error.instance().as_str().unwrap_or_default();
                add(Some(name), bad_name(name, &self.path, error.kind()));
            }
            (Failed::Required { property }, _) => {
                add(
                    None,
                    self.missing(property.as_str().unwrap_or_default(), kind),
                );
            }
            (Failed::Not { .. }, Some(not)) => add(None, self.conflict(not)),
            (Failed::AnyOf { .. }, _) => add(None, self.no_alternative(kind)),
            _ => add(None, (self.facts_of(kind), self.describe(kind))),
        }
    }

    fn describe(&self, kind: &Failed) -> Explanation {
        let mut explanation = describe(kind, &self.subject, self.value);
        if let Failed::Pattern { pattern } = kind {
            explanation.help = pattern_help(pattern, &self.path).map(Into::into);
            if explanation.help.is_some() {
                explanation.message =
                    format!("{} isn't a valid {}", show(self.value), self.subject);
            }
        }
        explanation
            .help
            .get_or_insert_with(|| plain_advice(kind).into());
        explanation
    }

    fn facts_of(&self, kind: &Failed) -> Detail {
        let argument = self.schema.get(self.keyword);
        match kind {
            Failed::Enum { .. } | Failed::Constant { .. } => Detail {
                allowed_values: allowed_values(self.schema).or(Some(Vec::new())),
                ..detail("invalid-value")
            },
            Failed::Type { kind } => Detail {
                expected_types: Some(type_names(kind)),
                ..detail("invalid-type")
            },
            _ => Detail {
                keyword: Some(kind.keyword().into()),
                limit: argument
                    .filter(|a| matches!(a, Value::Number(_) | Value::String(_)))
                    .cloned(),
                ..detail("constraint")
            },
        }
    }

    /// The `if` whose `then` holds the keyword.
    fn guard(&self) -> Option<&'a Value> {
        let conditional = self.holder.strip_suffix("/then")?;
        self.root.pointer(conditional)?.get("if")
    }

    fn selector(&self) -> Option<Selector> {
        let mut tested = self.guard()?.get("properties")?.members();
        let (member, _) = tested.find(|(_, test)| allowed_values(test).is_some())?;
        let value = self.value.get(member)?.clone();
        Some(Selector {
            member: member.into(),
            value,
        })
    }

    fn names_under(&self, keyword: &str) -> Vec<&'a str> {
        let members = self
            .schema
            .get(keyword)
            .into_iter()
            .flat_map(Value::members);
        let mut names: Vec<&str> = members.map(|(name, _)| name).collect();
        names.sort_unstable();
        names
    }

    fn unexpected(&self, name: &str) -> (Detail, Explanation) {
        let (allowed, patterns) = (
            self.names_under("properties"),
            self.names_under("patternProperties"),
        );
        let selector = self.selector();
        let message = format!(
            "{} can't have a member {}{}",
            self.subject,
            quote(name),
            when(&selector)
        );
        let advice = match name {
            "$ref" if !self.path.is_empty() => format!(
                "remove it; components are reused with `{REFERENCE}`, where a schema or an example stands"
            ),
            "<<" => "write the members out: an MCP description has no YAML merge keys".into(),
            _ if patterns.contains(&"^x-") => {
                "remove it, or start its name with `x-` to keep it as an extension".into()
            }
            _ if allowed.is_empty() => "remove it".into(),
            _ => format!(
                "remove it: the only members here are {}",
                names(allowed.iter().copied(), "and")
            ),
        };
        let unused = allowed
            .iter()
            .copied()
            .filter(|name| self.value.get(name).is_none());
        let help = suggest(name, unused, advice);
        let detail = Detail {
            member: Some(name.into()),
            allowed_members: owned(&allowed),
            allowed_member_patterns: self.schema.get("patternProperties").and(owned(&patterns)),
            selector,
            ..detail("unexpected-member")
        };
        (detail, Explanation::new(message, help))
    }

    fn missing(&self, name: &str, kind: &Failed) -> (Detail, Explanation) {
        let declared = self.schema.get("properties").and_then(|all| all.get(name));
        let allowed_values = declared.and_then(allowed_values);
        let help = match &allowed_values {
            Some(values) => format!(
                "add {} as {}",
                quote(name),
                some_of(values.iter().map(show), "or")
            ),
            None => format!("add {}", quote(name)),
        };
        let message = self.describe(kind).message + &when(&self.selector());
        let detail = Detail {
            member: Some(name.into()),
            allowed_values,
            ..detail("missing-member")
        };
        (detail, Explanation::new(message, help))
    }

    fn conflict(&self, not: &'a Value) -> (Detail, Explanation) {
        let members: Vec<&str> = self
            .guard()
            .into_iter()
            .chain([not])
            .flat_map(required_by)
            .collect();
        let (selector, subject) = (self.selector(), &self.subject);
        let forbidden = names(required_by(not), "and");
        let explanation = match &selector {
            _ if self.value.as_object().is_none() => Explanation::new(
                format!("{subject} fits none of the forms that it can take"),
                "write an object",
            ),
            None if members.len() > 1 => {
                let together = names(members.iter().copied(), "and");
                Explanation::new(
                    format!("{subject} can't have {together} together"),
                    "keep one of them",
                )
            }
            _ => Explanation::new(
                format!("{subject} can't have {forbidden}{}", when(&selector)),
                format!("remove {forbidden}"),
            ),
        };
        (
            Detail {
                members: owned(&members),
                selector,
                ..detail("conflicting-members")
            },
            explanation,
        )
    }

    fn no_alternative(&self, kind: &Failed) -> (Detail, Explanation) {
        let alternatives = self.schema.get("anyOf").map_or(&[][..], Value::items);
        let members: Vec<&str> = alternatives.iter().flat_map(required_by).collect();
        let mut explanation = self.describe(kind);
        if !members.is_empty() {
            let members = names(members.iter().copied(), "or");
            explanation.message = format!("{} needs at least one of {members}", self.subject);
        }
        (
            Detail {
                members: owned(&members),
                ..detail("missing-alternative")
            },
            explanation,
        )
    }
}

fn when(selector: &Option<Selector>) -> String {
    let clause = |s: &Selector| format!(" when {} is {}", quote(&s.member), show(&s.value));
    selector.as_ref().map(clause).unwrap_or_default()
}

fn bad_name(name: &str, object: &Path, cause: &Failed) -> (Detail, Explanation) {
    let help = match cause {
        Failed::Pattern { pattern } => pattern_help(pattern, object).map(String::from),
        _ => None,
    };
    let help = help.unwrap_or_else(|| describe(cause, "the name", &name.into()).message);
    let detail = Detail {
        member: Some(name.into()),
        ..detail("invalid-member-name")
    };
    (
        detail,
        Explanation::new(format!("{} isn't a valid name here", quote(name)), help),
    )
}

/// Says in words what the patterns of MCP Description ask of the value at a path, or of its names.
fn pattern_help(pattern: &str, path: &Path) -> Option<&'static str> {
    Some(match path.name() {
        _ if pattern == "^[A-Za-z0-9._-]+$" => "use only ASCII letters, digits, `.`, `_` and `-`",
        Some(REFERENCE) => {
            "write `#/components/<namespace>/<name>`, such as `#/components/schemas/Query`"
        }
        Some("_meta") => META_KEY_HELP,
        Some("extensions") => {
            "write a dotted prefix, a slash and a name, such as `com.example/search`"
        }
        _ => return None,
    })
}
