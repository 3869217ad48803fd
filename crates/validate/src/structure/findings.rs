//! Turns the schema engine's errors into the findings of section 16.6.

use std::cmp::Reverse;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use mcprules_model::{Detail, Path, Selector, Severity, Value};

use super::Structure;
use crate::components::REFERENCE;
use crate::cursor::Cursor;
use crate::failure::{Failure, describe, plain_advice, subject, type_names};
use crate::log::Draft;
use crate::versions::Versions;
use crate::wording::{names, quote, show, some_of, suggest};

/// One schema-derived finding.
pub(super) struct Fact {
    pub path: Path,
    rule: usize,
    detail: Detail,
    failure: Failure,
    /// The length of the failing keyword's pointer, which decides among duplicates.
    depth: usize,
}

impl Fact {
    pub fn draft<'a>(&self, at: Cursor<'a>, versions: Versions) -> Draft<'a> {
        Draft {
            versions: versions.bits,
            help: self.failure.help.clone(),
            detail: Some(Box::new(self.detail.clone())),
            on_name: matches!(
                &*self.detail.kind,
                "unexpected-member" | "invalid-member-name"
            ),
            ..Draft::new(self.rule, Severity::Error, at, self.failure.message.clone())
        }
    }

    /// What duplicates have in common.
    fn identity(&self) -> impl Ord + use<'_> {
        let Detail {
            kind,
            member,
            members,
            keyword,
            ..
        } = &self.detail;
        (&self.path, self.rule, kind, member, members, keyword)
    }
}

impl Structure {
    pub(super) fn facts<'e>(
        &self,
        document: &Value,
        errors: impl Iterator<Item = ValidationError<'e>>,
    ) -> Vec<Fact> {
        let mut facts = Vec::new();
        for error in errors {
            let pointer = error.schema_path().as_str();
            let path = Path::resolve(error.instance_path().as_str(), document).unwrap_or_default();
            let (holder, keyword) = pointer.rsplit_once('/').unwrap_or_default();
            let site = Site {
                structure: self,
                holder,
                keyword,
                schema: self.schema.pointer(holder).unwrap_or(&Value::Null),
                value: document.at(&path).unwrap_or(document),
                subject: subject(&path, "the document"),
                path,
            };
            site.explain(error.kind(), &mut facts);
        }
        facts.sort_by(|a, b| {
            (a.identity(), Reverse(a.depth)).cmp(&(b.identity(), Reverse(b.depth)))
        });
        facts.dedup_by(|later, earlier| later.identity() == earlier.identity());
        facts
    }

    fn owner(&self, pointer: &str) -> usize {
        let mut prefixes = std::iter::successors(Some(pointer), |p| Some(p.rsplit_once('/')?.0));
        let owner = prefixes.find_map(|prefix| self.owners.get(prefix));
        owner.copied().unwrap_or(self.default_owner)
    }
}

/// A keyword that failed, and the value that it failed on.
struct Site<'a> {
    structure: &'a Structure,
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

fn failure(message: String, help: impl Into<String>) -> Failure {
    Failure {
        message,
        help: Some(help.into()),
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

impl<'a> Site<'a> {
    fn explain(&self, kind: &Kind, facts: &mut Vec<Fact>) {
        let mut add = |member: Option<&str>, (detail, failure)| {
            facts.push(Fact {
                path: member.map_or_else(|| self.path.clone(), |name| self.path.join(name)),
                rule: self.structure.owner(self.holder),
                detail,
                failure,
                depth: self.holder.len() + self.keyword.len(),
            });
        };
        let forbidden = self
            .schema
            .get("not")
            .filter(|not| not.get("required").is_some());
        match (kind, forbidden) {
            (
                Kind::AdditionalProperties { unexpected }
                | Kind::UnevaluatedProperties { unexpected },
                _,
            ) => {
                unexpected
                    .iter()
                    .for_each(|name| add(Some(name), self.unexpected(name)));
            }
            // The engine reports a closed object that allows no member as one false schema.
            (Kind::FalseSchema, _) if self.keyword == "additionalProperties" => {
                self.value
                    .members()
                    .for_each(|(name, _)| add(Some(name), self.unexpected(name)));
            }
            (Kind::PropertyNames { error }, _) => {
                let name = error.instance().as_str().unwrap_or_default();
                add(Some(name), bad_name(name, error.kind()));
            }
            (Kind::Required { property }, _) => {
                add(
                    None,
                    self.missing(property.as_str().unwrap_or_default(), kind),
                );
            }
            (Kind::Not { .. }, Some(not)) => add(None, self.conflict(not)),
            (Kind::AnyOf { .. }, _) => add(None, self.no_alternative(kind)),
            _ => add(None, (self.facts_of(kind), self.describe(kind))),
        }
    }

    fn describe(&self, kind: &Kind) -> Failure {
        let mut failure = describe(kind, &self.subject, self.value);
        if let Kind::Pattern { pattern } = kind {
            failure.help = pattern_help(pattern).map(Into::into);
            if failure.help.is_some() {
                failure.message = format!("{} isn't a valid {}", show(self.value), self.subject);
            }
        }
        failure
            .help
            .get_or_insert_with(|| plain_advice(kind).into());
        failure
    }

    fn facts_of(&self, kind: &Kind) -> Detail {
        let argument = self.schema.get(self.keyword);
        match kind {
            Kind::Enum { .. } | Kind::Constant { .. } => Detail {
                allowed_values: allowed_values(self.schema).or(Some(Vec::new())),
                ..detail("invalid-value")
            },
            Kind::Type { kind } => Detail {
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
        self.structure.schema.pointer(conditional)?.get("if")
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

    fn unexpected(&self, name: &str) -> (Detail, Failure) {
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
        (detail, failure(message, help))
    }

    fn missing(&self, name: &str, kind: &Kind) -> (Detail, Failure) {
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
        (detail, failure(message, help))
    }

    fn conflict(&self, not: &'a Value) -> (Detail, Failure) {
        let members: Vec<&str> = self
            .guard()
            .into_iter()
            .chain([not])
            .flat_map(required_by)
            .collect();
        let (selector, subject) = (self.selector(), &self.subject);
        let forbidden = names(required_by(not), "and");
        let failure = match &selector {
            _ if self.value.as_object().is_none() => failure(
                format!("{subject} fits none of the forms that it can take"),
                "write an object",
            ),
            None if members.len() > 1 => {
                let together = names(members.iter().copied(), "and");
                failure(
                    format!("{subject} can't have {together} together"),
                    "keep one of them",
                )
            }
            _ => failure(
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
            failure,
        )
    }

    fn no_alternative(&self, kind: &Kind) -> (Detail, Failure) {
        let alternatives = self.schema.get("anyOf").map_or(&[][..], Value::items);
        let members: Vec<&str> = alternatives.iter().flat_map(required_by).collect();
        let mut failure = self.describe(kind);
        if !members.is_empty() {
            let members = names(members.iter().copied(), "or");
            failure.message = format!("{} needs at least one of {members}", self.subject);
        }
        (
            Detail {
                members: owned(&members),
                ..detail("missing-alternative")
            },
            failure,
        )
    }
}

fn when(selector: &Option<Selector>) -> String {
    let clause = |s: &Selector| format!(" when {} is {}", quote(&s.member), show(&s.value));
    selector.as_ref().map(clause).unwrap_or_default()
}

fn bad_name(name: &str, cause: &Kind) -> (Detail, Failure) {
    let help = match cause {
        Kind::Pattern { pattern } => pattern_help(pattern).map(String::from),
        _ => None,
    };
    let help = help.unwrap_or_else(|| describe(cause, "the name", &name.into()).message);
    let detail = Detail {
        member: Some(name.into()),
        ..detail("invalid-member-name")
    };
    (
        detail,
        failure(format!("{} isn't a valid name here", quote(name)), help),
    )
}

/// Says in words what the patterns of MCP Description ask for. The spec may spell each in its own
/// way, so they are known by what they accept.
fn pattern_help(pattern: &str) -> Option<&'static str> {
    thread_local! {
        static HELPS: std::cell::RefCell<std::collections::HashMap<String, Option<&'static str>>> = Default::default();
    }
    let classify = || {
        let compiled =
            jsonschema::validator_for(&serde_json::json!({ "pattern": pattern })).ok()?;
        let probes = [
            "#/components/schemas/A",
            "a-b.c_D",
            "_a",
            "com.example/a",
            "a b",
        ];
        Some(match probes.map(|probe| compiled.is_valid(&probe.into())) {
            [true, false, false, false, false] => {
                "write `#/components/<namespace>/<name>`, such as `#/components/schemas/Query`"
            }
            [false, true, true, false, false] => "use only ASCII letters, digits, `.`, `_` and `-`",
            [false, true, false, true, false] => crate::checks::META_KEY_HELP,
            [false, false, false, true, false] => {
                "write a dotted prefix, a slash and a name, such as `com.example/search`"
            }
            _ => return None,
        })
    };
    HELPS.with_borrow_mut(|helps| *helps.entry(pattern.into()).or_insert_with(classify))
}
