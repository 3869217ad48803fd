//! What several places claim about a release, and where they disagree.

use mcprules_model::{Diagnostic, Path, Source, Value};

use super::fault::{DOCUMENT_VERSION, FaultKind, caused_by};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    Version,
    /// The tag, without any `+editorial.N`.
    Tag,
    /// The whole tag.
    Edition,
    /// Released or not.
    State,
    Date,
    RuleFormat,
}

/// What one place says of one fact.
struct Claim {
    fact: Fact,
    value: String,
    place: Place,
}

#[derive(Clone)]
pub(super) struct Place {
    /// What messages call it.
    name: String,
    /// A fault at this place, without a message. A git tag or a folder has no line to point at.
    fault: Option<Diagnostic>,
}

/// A file, or an object in it, whose fields make claims.
pub(super) struct Fields<'a> {
    name: &'a str,
    source: &'a Source,
    pub value: &'a Value,
    path: Path,
}

#[derive(Default)]
pub(super) struct Claims {
    all: Vec<Claim>,
    /// How many claims at the start of `all` are right, whatever the others say.
    trusted: usize,
    /// Whether the status file names the tag. Only then must the others be complete.
    pub is_release: bool,
    pub faults: Vec<Diagnostic>,
}

impl Claims {
    pub fn add(&mut self, fact: Fact, value: impl ToString, place: &Place) {
        let (value, place) = (value.to_string(), place.clone());
        self.all.push(Claim { fact, value, place });
    }

    pub fn field(&mut self, fact: Fact, fields: &Fields, name: &str) {
        if let Some((value, place)) = fields.get(name) {
            self.add(fact, value, &place);
        }
    }

    /// Takes the claims so far for right.
    pub fn trust(&mut self) {
        self.trusted = self.all.len();
    }

    pub fn fail(&mut self, place: Place, problem: &str) {
        let message = format!("{} {problem}", place.name);
        (self.faults).extend(place.fault.map(|it| Diagnostic { message, ..it }));
    }

    /// A fault for each claim that differs from a trusted one, or else from the most common.
    pub fn disagreements(&self, fact: Fact) -> Vec<Diagnostic> {
        let claims = || self.all.iter().filter(move |it| it.fact == fact);
        let votes = |claim: &&Claim| claims().filter(|it| it.value == claim.value).count();
        let trusted = self.all[..self.trusted].iter().find(|it| it.fact == fact);
        // In a tie the first claim wins, and `max_by_key` takes the last.
        let Some(right) = trusted.or(claims().rev().max_by_key(votes)) else {
            return Vec::new();
        };
        let noun = match fact {
            Fact::Version => "version",
            Fact::Tag | Fact::Edition => "tag",
            Fact::State => "state",
            Fact::Date => "date",
            Fact::RuleFormat => "rule format",
        };
        let fault = |wrong: &Claim| {
            let message = format!(
                "the {noun} is `{}` by {}, but `{}` by {}",
                wrong.value, wrong.place.name, right.value, right.place.name
            );
            let elsewhere = || claims().find_map(|it| it.place.fault.clone());
            let fault = wrong.place.fault.clone().or_else(elsewhere);
            let fault = fault.unwrap_or_else(|| FaultKind::Identity.in_file("mcprules.yaml", ""));
            let cause = if fact == Fact::Version {
                DOCUMENT_VERSION
            } else {
                noun
            };
            caused_by(Diagnostic { message, ..fault }, cause)
        };
        (claims().filter(|it| it.value != right.value).map(fault)).collect()
    }
}

impl Place {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            fault: None,
        }
    }
}

impl<'a> Fields<'a> {
    pub fn new(name: &'a str, source: &'a Source, value: &'a Value) -> Self {
        let path = Path::default();
        Self {
            name,
            source,
            value,
            path,
        }
    }

    pub fn object(&self, name: &str) -> Self {
        Self {
            value: self.value.get(name).unwrap_or(&Value::Null),
            path: self.path.join(name),
            ..*self
        }
    }

    /// A field's value as text, with its place.
    pub fn get(&self, name: &str) -> Option<(String, Place)> {
        let value = self.value.get(name).filter(|it| **it != Value::Null)?;
        let text = value.unquoted();
        Some((text, self.place(name)))
    }

    /// The place of a field, or without a name that of the whole.
    pub fn place(&self, field: &str) -> Place {
        let (name, path) = match field {
            "" => (self.name.into(), self.path.clone()),
            _ => (format!("`{field}` in {}", self.name), self.path.join(field)),
        };
        let fault = Some(FaultKind::Identity.of(self.source.error_at(&path, "")));
        Place { name, fault }
    }
}
