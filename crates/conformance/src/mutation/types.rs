//! The mutations that weaken one fact of the spec's own types file.

use mcprules_model::{Diagnostic, Field, McpType, Named, Path, Spec, Value, When};

use super::change::{Change, Mutation};
use super::report::Mutant;
use crate::witness::{Lost, Place};

/// A fact of the types that can be weakened.
#[derive(Clone, Copy, PartialEq)]
enum Fact {
    /// The versions that have a feature.
    Feature,
    Defined,
    Closed,
    Required,
    Deprecated,
    Belongs,
    Enum,
    Type,
}

/// How one fact is weakened.
struct Weakening {
    fact: Fact,
    /// What that means, as the end of a sentence.
    description: String,
    /// The fault that it lets pass, for a fixture's name.
    fault: &'static str,
}

/// An entry of the types file.
struct Entry<'a> {
    /// As reports call it.
    name: &'a str,
    path: Path,
    place: Place,
}

/// The mutations of one types file.
struct Mutations<'a> {
    file: &'a str,
    /// Its content. What the spec inherits has no mutants: the built-in fixtures answer for that.
    written: Value,
    all: Vec<Mutation<'a>>,
}

pub(super) fn mutations(spec: &Spec) -> Result<Vec<Mutation<'_>>, Diagnostic> {
    let (file, types) = (&*spec.layout.types, &spec.types);
    if !spec.files.exists(file) {
        return Ok(Vec::new());
    }
    let mut mutations = Mutations {
        file,
        written: spec.files.source(file)?.parse_yaml()?,
        all: Vec::new(),
    };
    for (name, when) in &types.features {
        let entry = Entry::new(name, &["features", name], Place::Anywhere);
        for (when, how) in widened(when, Fact::Feature) {
            mutations.add(&entry, how, Change::Feature(name, when), Lost::Unknown);
        }
    }
    for (key, field) in &types.meta {
        let entry = Entry::new(key, &["meta", key], Place::MetaKey(key.clone()));
        mutations.of_field(&entry, field, |it| Change::MetaKey(key, it.into()));
    }
    for of in types.types.values() {
        mutations.of_type(of);
        mutations.of_members(of, "fields", &of.fields, |it| &mut it.fields);
        mutations.of_members(of, "kinds", &of.kinds, |it| &mut it.kinds);
    }
    Ok(mutations.all)
}

impl<'a> Mutations<'a> {
    fn of_type(&mut self, of: &McpType) {
        let (name, member) = (of.name.clone(), None);
        let entry = Entry::new(&of.name, &["types", &of.name], Place::Type { name, member });
        for (defined, how) in widened(&of.defined, Fact::Defined) {
            let mut weaker = Box::new(of.clone());
            weaker.defined = defined;
            self.add(&entry, how, Change::Type(weaker), Lost::Unknown);
        }
        if !of.open.is_always() && of.kinds.is_empty() {
            let mut weaker = Box::new(of.clone());
            weaker.open = When::Always(true);
            let how = Weakening::new(Fact::Closed, "is no longer closed", "stray member");
            self.add(&entry, how, Change::Type(weaker), Lost::Unknown);
        }
    }

    /// The fields or the kinds of a type. `in_copy` finds them in a copy of it.
    fn of_members(
        &mut self,
        of: &McpType,
        part: &str,
        members: &Named<Field>,
        in_copy: fn(&mut McpType) -> &mut Named<Field>,
    ) {
        for (member, field) in members {
            let place = Place::Type {
                name: of.name.clone(),
                member: Some(member.clone()),
            };
            let name = format!("{}/{member}", of.name);
            let entry = Entry::new(&name, &["types", &of.name, part, member], place);
            self.of_field(&entry, field, |field| {
                let mut weaker = Box::new(of.clone());
                in_copy(&mut weaker).insert(member.clone(), field);
                Change::Type(weaker)
            });
        }
    }

    fn of_field(&mut self, entry: &Entry, field: &Field, change: impl Fn(Field) -> Change<'a>) {
        for (weaker, how) in weaker_fields(field) {
            let lost = match how.fact {
                Fact::Required => Lost::Requirement,
                // The name of a type also leads the checks to all the facts inside the value.
                Fact::Enum | Fact::Type if field.type_name().is_none() => Lost::Form,
                _ => Lost::Unknown,
            };
            self.add(entry, how, change(weaker), lost);
        }
    }

    /// Adds a mutation, if the file states its fact.
    fn add(&mut self, entry: &Entry, how: Weakening, change: Change<'a>, lost: Lost) {
        let path = how.fact.path_in(&entry.path, &self.written);
        if self.written.at(&path).is_none() {
            return;
        }
        let description = format!("`{}` {}", entry.name, how.description);
        self.all.push(Mutation {
            mutant: Mutant::new("type", "", description.clone()),
            change,
            written_at: (self.file, path),
            place: entry.place.clone(),
            lost,
            can_add_findings: matches!(how.fact, Fact::Feature | Fact::Defined),
            title: format!("{} {}", entry.name, how.fault),
            identity: description,
        });
    }
}

impl<'a> Entry<'a> {
    fn new(name: &'a str, steps: &[&str], place: Place) -> Self {
        let path = steps.iter().copied().collect();
        Self { name, path, place }
    }
}

impl Fact {
    /// Where an entry of a file would state it.
    fn path_in(self, entry: &Path, file: &Value) -> Path {
        let key = match self {
            Self::Feature => return entry.clone(),
            // A type can be closed by saying nothing.
            Self::Closed if file.at(&entry.join("open")).is_none() => return entry.clone(),
            Self::Closed => "open",
            Self::Defined => "defined",
            Self::Required => "required",
            Self::Deprecated => "deprecated",
            Self::Belongs => "belongs",
            Self::Enum => "enum",
            Self::Type => "type",
        };
        entry.join(key)
    }
}

impl Weakening {
    fn new(fact: Fact, description: &str, fault: &'static str) -> Self {
        Self {
            fact,
            description: description.into(),
            fault,
        }
    }
}

fn weaker_fields(field: &Field) -> Vec<(Field, Weakening)> {
    let mut all = Vec::new();
    let mut add = |how: Weakening, edit: &dyn Fn(&mut Field)| {
        let mut weaker = field.clone();
        edit(&mut weaker);
        if weaker != *field {
            all.push((weaker, how));
        }
    };
    for (defined, how) in widened(&field.defined, Fact::Defined) {
        add(how, &|it| it.defined = defined.clone());
    }
    let how = Weakening::new(Fact::Required, "is no longer required", "missing");
    add(how, &|it| it.required = When::default());
    let how = Weakening::new(Fact::Deprecated, "is no longer deprecated", "deprecated");
    add(how, &|it| it.deprecated = When::default());
    let how = Weakening::new(Fact::Belongs, "belongs on any message", "misplaced");
    add(how, &|it| it.belongs = None);
    let how = Weakening::new(Fact::Enum, "loses its `enum`", "wrong value");
    add(how, &|it| it.words.clear());
    let how = Weakening::new(Fact::Type, "loses its `type`", "wrong type");
    add(how, &|it| it.value_type = None);
    all
}

/// Some versions, with one end of one of their ranges left open.
fn widened(when: &When, fact: Fact) -> Vec<(When, Weakening)> {
    let mut all = Vec::new();
    for index in 0..when.ranges().len() {
        let mut ranges = when.ranges().to_vec();
        if let Some(first) = ranges[index].from.take() {
            let how = Weakening::new(fact, &format!("exists before {first}"), "too early");
            all.push((When::Ranges(ranges), how));
        }
        let mut ranges = when.ranges().to_vec();
        if let Some(last) = ranges[index].until.take() {
            let how = Weakening::new(fact, &format!("exists after {last}"), "too late");
            all.push((When::Ranges(ranges), how));
        }
    }
    all
}
