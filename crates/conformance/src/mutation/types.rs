//! The mutations that weaken one fact of the spec's own types file.

use mcprules_model::{Diagnostic, Field, McpType, Path, Spec, Value, VersionRange, When};

use super::change::{Change, Mutation};
use super::report::Mutant;
use crate::witness::Place;

/// A weaker value, the key that it is written under, what it means, and a fault that it lets pass.
struct Weakening<T> {
    weaker: T,
    key: &'static str,
    description: String,
    fault: &'static str,
}

/// What is inherited has no mutants: the built-in spec's own fixtures answer for it.
pub(super) fn mutations(spec: &Spec) -> Result<Vec<Mutation<'_>>, Diagnostic> {
    let (file, types) = (&*spec.layout.types, &spec.types);
    if !spec.files.exists(file) {
        return Ok(Vec::new());
    }
    let written = spec.files.source(file)?.parse_yaml::<Value>()?;
    let mut all = Vec::new();
    let mut add = |steps: &[&str], name: &str, place: &Place, it: Weakening<_>| {
        let holder = Path::from_iter(steps.iter().copied());
        let path = Some(holder.join(it.key)).filter(|path| written.at(path).is_some());
        // A type is closed by saying nothing, and a feature is nothing but its range.
        let implied = matches!(it.key, "open" | "") && written.at(&holder).is_some();
        let description = format!("`{name}` {}", it.description);
        all.extend(path.or(implied.then_some(holder)).map(|path| Mutation {
            mutant: Mutant::new("type", "", description.clone()),
            change: it.weaker,
            written_at: (file, path),
            place: place.clone(),
            can_add_findings: matches!(it.key, "defined" | ""),
            title: format!("{name} {}", it.fault),
            identity: description,
        }));
    };
    for (name, when) in &types.features {
        for it in widened(when, "") {
            let it = it.map(|when| Change::Feature(name, when));
            add(&["features", name], name, &Place::Anywhere, it);
        }
    }
    for (key, field) in &types.meta {
        for it in of_field(field) {
            let it = it.map(|field| Change::MetaKey(key, field.into()));
            add(&["meta", key], key, &Place::MetaKey(key.clone()), it);
        }
    }
    for (name, of) in &types.types {
        let place = |member: Option<&String>| Place::Type {
            name: name.clone(),
            member: member.cloned(),
        };
        for it in of_type(of) {
            add(
                &["types", name],
                name,
                &place(None),
                it.map(|of| Change::Type(of.into())),
            );
        }
        for (part, members) in [("fields", &of.fields), ("kinds", &of.kinds)] {
            for (member, field) in members {
                let change = |field| {
                    let mut of = Box::new(of.clone());
                    let members = if part == "fields" {
                        &mut of.fields
                    } else {
                        &mut of.kinds
                    };
                    members.insert(member.clone(), field);
                    Change::Type(of)
                };
                let (steps, place) = (["types", name, part, member], place(Some(member)));
                for it in of_field(field) {
                    add(&steps, &format!("{name}/{member}"), &place, it.map(change));
                }
            }
        }
    }
    Ok(all)
}

impl<T> Weakening<T> {
    fn new(
        weaker: T,
        key: &'static str,
        description: impl Into<String>,
        fault: &'static str,
    ) -> Self {
        let description = description.into();
        Self {
            weaker,
            key,
            description,
            fault,
        }
    }

    fn map<U>(self, change: impl FnOnce(T) -> U) -> Weakening<U> {
        Weakening::new(change(self.weaker), self.key, self.description, self.fault)
    }
}

fn of_type(of: &McpType) -> Vec<Weakening<McpType>> {
    let defined = widened(&of.defined, "defined").into_iter();
    let mut all = Vec::from_iter(defined.map(|it| {
        it.map(|defined| McpType {
            defined,
            ..of.clone()
        })
    }));
    if !of.open.is_always() && of.kinds.is_empty() {
        let open = McpType {
            open: When::Always(true),
            ..of.clone()
        };
        all.push(Weakening::new(
            open,
            "open",
            "is no longer closed",
            "stray member",
        ));
    }
    all
}

fn of_field(field: &Field) -> Vec<Weakening<Field>> {
    let defined = widened(&field.defined, "defined").into_iter();
    let mut all = Vec::from_iter(defined.map(|it| {
        it.map(|defined| Field {
            defined,
            ..field.clone()
        })
    }));
    let mut add = |key, description: &str, fault, edit: &dyn Fn(&mut Field)| {
        let mut weaker = field.clone();
        edit(&mut weaker);
        if weaker != *field {
            all.push(Weakening::new(weaker, key, description, fault));
        }
    };
    add("required", "is no longer required", "missing", &|it| {
        it.required = When::default()
    });
    add(
        "deprecated",
        "is no longer deprecated",
        "deprecated",
        &|it| it.deprecated = When::default(),
    );
    add("belongs", "belongs on any message", "misplaced", &|it| {
        it.belongs = None
    });
    add("enum", "loses its `enum`", "wrong value", &|it| {
        it.words.clear()
    });
    add("type", "loses its `type`", "wrong type", &|it| {
        it.value_type = None
    });
    all
}

/// Some versions, with one end of one of their ranges left open.
fn widened(when: &When, key: &'static str) -> Vec<Weakening<When>> {
    let mut all = Vec::new();
    for (index, VersionRange { from, until }) in when.ranges().iter().enumerate() {
        let with = |from: Option<&String>, until: Option<&String>| {
            let mut ranges = when.ranges().to_vec();
            (ranges[index].from, ranges[index].until) = (from.cloned(), until.cloned());
            When::Ranges(ranges)
        };
        all.extend(from.iter().map(|first| {
            Weakening::new(
                with(None, until.as_ref()),
                key,
                format!("exists before {first}"),
                "too early",
            )
        }));
        all.extend(until.iter().map(|last| {
            Weakening::new(
                with(from.as_ref(), None),
                key,
                format!("exists after {last}"),
                "too late",
            )
        }));
    }
    all
}
