//! The facts and the words for one failed keyword of the document schema.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Failed;
use mcprules_model::text::{is_respelling, nearest};
use mcprules_model::{Detail, Edit, Fix, Order, Owners, Path, REFERENCE, Selector, Value};

use super::findings::SchemaFinding;
use super::sketch::Expected;
use crate::failure::{KeywordError, describe, is_closed, naming, plain_advice, type_names};
use crate::slips;
use crate::wording::{did_you_mean, names, quote, show, some_of};

/// A keyword that failed, and the value that it failed on.
pub(super) struct FailedKeyword<'a> {
    /// The whole document schema.
    root: &'a Value,
    /// The subschema that holds the keyword, and the rule that owns that.
    schema: &'a Value,
    rule: usize,
    failure: KeywordError<'a, 'a>,
    /// What messages call the value.
    subject: String,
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
        let failure = KeywordError::new(error, document);
        Self {
            root,
            schema: root.pointer(failure.holder).unwrap_or(&Value::Null),
            rule: owners.of(failure.holder),
            subject: naming(&failure.path, "the document"),
            failure,
        }
    }

    /// Adds its findings, but at most one more than `most`.
    pub fn explain(&self, findings: &mut Vec<SchemaFinding>, most: usize) {
        if let Some(names) = self.failure.unexpected() {
            return findings.extend(names.iter().take(most + 1).map(|it| self.unexpected(it)));
        }
        let forbidden = (self.schema.get("not")).filter(|not| not.get("required").is_some());
        findings.push(match (self.failure.kind, forbidden) {
            (Failed::PropertyNames { error }, _) => self.bad_name(error),
            (Failed::Required { property }, _) => {
                self.missing(property.as_str().unwrap_or_default())
            }
            (Failed::Not { .. }, Some(not)) => self.conflict(not),
            (Failed::AnyOf { .. }, _) => self.no_alternative(),
            _ => self.wrong_value(),
        });
    }

    /// A finding with a kind of detail, to which the caller adds the facts.
    fn finding(&self, kind: &str, message: String, help: impl Into<String>) -> SchemaFinding {
        SchemaFinding {
            path: self.failure.path.clone(),
            rule: self.rule,
            detail: Detail {
                kind: kind.into(),
                ..Detail::default()
            },
            message,
            help: help.into(),
            on_name: false,
            fix: None,
            depth: self.failure.holder.len() + self.failure.keyword.len(),
        }
    }

    /// A [finding](Self::finding) in the words that any failure of the keyword has.
    fn described(&self, kind: &str) -> SchemaFinding {
        let (failed, value) = (self.failure.kind, self.failure.value);
        if let Failed::Pattern { pattern } = failed
            && let Some(help) = pattern_help(pattern, &self.failure.path)
        {
            let message = format!("{} isn't a valid {}", show(value), self.subject);
            return self.finding(kind, message, help);
        }
        let defect = describe(failed, &self.subject, value);
        let help = defect.help.unwrap_or_else(|| plain_advice(failed).into());
        SchemaFinding {
            fix: defect.fix.map(|fix| *fix),
            ..self.finding(kind, defect.message, help)
        }
    }

    /// What the schema expects of the value.
    fn expected(&self) -> Expected<'a> {
        Expected::at(self.root, &self.failure.path, Some(self.schema))
    }

    /// Improves on the advice for any wrong type, by what else the schema says of the value.
    fn advise_on_type(&self, finding: &mut SchemaFinding) {
        let options = allowed_values(self.schema).into_iter().flatten();
        let options = Vec::from_iter(options.map(|it| it.to_serde()));
        let among = slips::among(&options, self.failure.value);
        if let (Some(help), Some(fix)) = (among.help, among.fix) {
            (finding.help, finding.fix) = (help, Some(fix));
        } else if let Some(sketch) = self.expected().sketch() {
            // A list of plain values is best shown by the one at hand.
            let is_wrapped = (finding.fix.iter()).any(|it| matches!(it.edits[..], [Edit::Wrap(_)]));
            finding.help = match self.failure.value.as_str() {
                Some(text) if is_wrapped && !sketch.contains('{') => {
                    format!("put it in a list, as in {}", quote(&format!("[{text}]")))
                }
                _ => format!("write it in the form `{sketch}`"),
            };
        }
    }

    fn wrong_value(&self) -> SchemaFinding {
        let mut finding = self.described("constraint");
        let detail = &mut finding.detail;
        match self.failure.kind {
            Failed::Enum { .. } | Failed::Constant { .. } => {
                detail.kind = "invalid-value".into();
                detail.allowed_values = allowed_values(self.schema).or(Some(Vec::new()));
            }
            Failed::Type { kind } => {
                detail.kind = "invalid-type".into();
                detail.expected_types = Some(type_names(kind));
                self.advise_on_type(&mut finding);
            }
            other => {
                let argument = self.schema.get(self.failure.keyword);
                let limit = argument.filter(|it| matches!(it, Value::Number(_) | Value::String(_)));
                (detail.keyword, detail.limit) = (Some(other.keyword().into()), limit.cloned());
            }
        }
        if self.is_template_as_resource() {
            finding.help = "a URI with variables is a template: move this entry to `resourceTemplates`, with `uriTemplate` for `uri`".into();
        }
        finding
    }

    fn is_template_as_resource(&self) -> bool {
        let [list, _, member] = &self.failure.path[..] else {
            return false;
        };
        let uri = self.failure.value.as_str().unwrap_or_default();
        (list.name(), member.name()) == (Some("resources"), Some("uri"))
            && uri.contains('{')
            && uri.contains('}')
    }

    /// The `if` whose `then` holds the keyword.
    fn guard(&self) -> Option<&'a Value> {
        let conditional = self.failure.holder.strip_suffix("/then")?;
        self.root.pointer(conditional)?.get("if")
    }

    /// The member whose value chose the variant that holds the keyword.
    fn selector(&self) -> Option<Selector> {
        let mut tested = self.guard()?.get("properties")?.members();
        let (member, _) = tested.find(|(_, test)| allowed_values(test).is_some())?;
        let value = self.failure.value.get(member)?.clone();
        Some(Selector {
            member: member.into(),
            value,
        })
    }

    fn names_under(&self, keyword: &str) -> Vec<&'a str> {
        let members = self.schema.members_of(keyword);
        let mut names: Vec<&str> = members.map(|(name, _)| name).collect();
        names.sort_unstable();
        names
    }

    /// The absent member that a stray one stands for.
    fn meant_by(&self, stray: &str) -> Option<&'a str> {
        let declared = self.names_under("properties").into_iter();
        let absent = declared.filter(|name| self.failure.value.get(name).is_none());
        nearest(stray, absent)
    }

    /// The member that is written in place of a missing one. In an open object, any name may be
    /// meant as it is, so only another spelling counts.
    fn written_for(&self, missing: &str) -> Option<&'a str> {
        let declared = self.schema.get("properties").unwrap_or(&Value::Null);
        let is_stray = |name: &&str| !name.starts_with("x-") && declared.get(name).is_none();
        let written = self.failure.value.members().map(|(name, _)| name);
        let stray = nearest(missing, written.filter(is_stray))?;
        let is_meant = is_respelling(stray, missing)
            || (is_closed(self.schema) && self.meant_by(stray) == Some(missing));
        is_meant.then_some(stray)
    }

    fn needs_its_only_member(&self) -> bool {
        self.failure.value.members().len() == 1 && self.schema.get("minProperties").is_some()
    }

    /// Says which `_meta` is nearest, if this object or the one around it can have one.
    fn owner_of_meta(&self) -> Option<String> {
        if self.expected().declares("_meta") {
            return Some("here".into());
        }
        let (_, parent) = self.failure.path.split_last()?;
        let around = Expected::at(self.root, parent, None);
        (around.declares("_meta")).then(|| format!("beside {}", self.subject))
    }

    /// What to do with an unexpected member that is no misspelling.
    fn advice_on_stray(&self, name: &str, allowed: &[&str], patterns: &[&str]) -> String {
        let only = match allowed.is_empty() {
            true => String::new(),
            false => format!(
                "; the only members here are {}",
                names(allowed.iter().copied(), "and")
            ),
        };
        match name {
            "$ref" if !self.failure.path.is_empty() => format!(
                "remove it; components are reused with `{REFERENCE}`, where a schema or an example stands"
            ),
            "<<" => "write the members out: an MCP description has no YAML merge keys".into(),
            _ if patterns.contains(&"^x-") => {
                "remove it, or start its name with `x-` to keep it as an extension".into()
            }
            _ if let Some(owner) = self.owner_of_meta() => {
                format!("remove it, or keep it under the `_meta` {owner}{only}")
            }
            _ => format!("remove it{only}"),
        }
    }

    fn unexpected(&self, name: &str) -> SchemaFinding {
        let allowed = self.names_under("properties");
        let patterns = self.names_under("patternProperties");
        let (selector, subject, member) = (self.selector(), &self.subject, quote(name));
        let message = format!("{subject} can't have a member {member}{}", when(&selector));
        let advice = self.advice_on_stray(name, &allowed, &patterns);
        let (help, fix) = match self.meant_by(name) {
            Some(meant) => (did_you_mean(meant), Some(slips::rename(name, meant))),
            // What these stand for must be written out.
            None if ["$ref", "<<"].contains(&name) => (advice, None),
            None if self.needs_its_only_member() => (advice, None),
            None => (advice, Some(slips::removal())),
        };
        let mut finding = self
            .finding("unexpected-member", message, help)
            .on_member(name);
        finding.fix = fix;
        finding.detail.allowed_members = owned(&allowed);
        finding.detail.allowed_member_patterns =
            self.schema.get("patternProperties").and(owned(&patterns));
        finding.detail.selector = selector;
        finding
    }

    fn missing(&self, name: &str) -> SchemaFinding {
        let mut finding = self.described("missing-member");
        let declared = self.schema.get("properties").and_then(|all| all.get(name));
        finding.message += &when(&self.selector());
        finding.detail.member = Some(name.into());
        finding.detail.allowed_values = declared.and_then(allowed_values);
        if let Some(values) = &finding.detail.allowed_values {
            finding.help += &format!(" as {}", some_of(values.iter().map(show), "or"));
        }
        if let Some(stray) = self.written_for(name) {
            finding.help = format!("rename {} to {}", quote(stray), quote(name));
            let fix = slips::rename(stray, name).under(&Path::from_iter([stray]));
            finding.fix = Some(Fix {
                title: finding.help.clone(),
                ..fix
            });
        } else if let Some([only]) = finding.detail.allowed_values.as_deref() {
            let edit = Edit::Insert(Path::from_iter([name]), only.clone(), Order::First);
            finding.fix = Some(Fix::guess(finding.help.clone(), [edit]));
        } else if let Some(sketch) =
            Expected::at(self.root, &self.failure.path.join(name), declared).sketch()
        {
            finding.help += &format!(", in the form `{sketch}`");
        }
        finding
    }

    fn conflict(&self, not: &'a Value) -> SchemaFinding {
        let tests = self.guard().into_iter().chain([not]);
        let members: Vec<&str> = tests.flat_map(|it| it.strings_of("required")).collect();
        let (selector, forbidden) = (self.selector(), names(not.strings_of("required"), "and"));
        let (fault, help) = match &selector {
            _ if self.failure.value.as_object().is_none() => (
                "fits none of the forms that it can take".into(),
                "write an object".into(),
            ),
            None if members.len() > 1 => {
                let together = names(members.iter().copied(), "and");
                let fault = format!("can't have {together} together");
                (fault, "keep one of them".into())
            }
            _ => (
                format!("can't have {forbidden}{}", when(&selector)),
                format!("remove {forbidden}"),
            ),
        };
        let message = format!("{} {fault}", self.subject);
        let mut finding = self.finding("conflicting-members", message, help);
        finding.detail.members = owned(&members);
        finding.detail.selector = selector;
        finding
    }

    fn no_alternative(&self) -> SchemaFinding {
        let alternatives = self.schema.items_of("anyOf").iter();
        let members = Vec::from_iter(alternatives.flat_map(|it| it.strings_of("required")));
        let mut finding = self.described("missing-alternative");
        finding.detail.members = owned(&members);
        if !members.is_empty() {
            let members = names(members, "or");
            finding.message = format!("{} needs at least one of {members}", self.subject);
        }
        finding
    }

    fn bad_name(&self, error: &ValidationError) -> SchemaFinding {
        let name = error.instance().as_str().unwrap_or_default();
        let help = match error.kind() {
            Failed::Pattern { pattern }
                if let Some(help) = pattern_help(pattern, &self.failure.path) =>
            {
                help.into()
            }
            other => describe(other, "the name", &name.into()).message,
        };
        let message = format!("{} isn't a valid name here", quote(name));
        (self.finding("invalid-member-name", message, help)).on_member(name)
    }
}

/// The clause that says which variant a message is about, if any.
fn when(selector: &Option<Selector>) -> String {
    let clause = |s: &Selector| format!(" when {} is {}", quote(&s.member), show(&s.value));
    selector.as_ref().map(clause).unwrap_or_default()
}

/// Says in words what the patterns of MCP Description ask of the value at a path, or of its names.
fn pattern_help(pattern: &str, path: &Path) -> Option<&'static str> {
    Some(match path.name() {
        _ if pattern == "^[A-Za-z0-9._-]+$" => "use only ASCII letters, digits, `.`, `_` and `-`",
        Some(REFERENCE) => {
            "write `#/components/<namespace>/<name>`, such as `#/components/schemas/Query`"
        }
        Some("_meta") => {
            "write a name that starts and ends with a letter or digit, after an optional prefix such as `com.example/`"
        }
        Some("extensions") => {
            "write a dotted prefix, a slash and a name, such as `com.example/search`"
        }
        _ => return None,
    })
}
