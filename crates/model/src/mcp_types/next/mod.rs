//! Brings the types up to a new version's pinned schema.

mod change;
mod entries;
mod form;
mod pins;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

pub use change::{Change, TypeChange};

use super::pinned::{Member, kind_of, places};
use super::{Field, McpType, McpTypes, PinnedSchema, ValueType, When};
use crate::text::capitalized;
use crate::{Object, Value};
use entries::{of_field, of_when, of_words, put, turned};
use form::Form;
use pins::{Objects, Pins};

/// What the types need in order to describe one more version.
#[derive(Clone, Debug, Default)]
pub struct NextTypes {
    /// The entries to lay over them, but for the list of versions.
    pub entries: Object,
    /// What the version changes.
    pub changes: Vec<TypeChange>,
    /// The definitions that its schema adds, and that no type stands for.
    pub other_definitions: Vec<String>,
}

impl McpTypes {
    /// Compares these types with the schema of a version that none of theirs comes after.
    /// `earlier` has the schemas that are pinned for the others.
    pub fn next(
        &self,
        version: &str,
        pinned: PinnedSchema,
        earlier: &BTreeMap<&str, PinnedSchema>,
    ) -> NextTypes {
        let before = self.versions.iter().filter(|it| it.as_str() < version);
        let last = before.max().map_or("", String::as_str);
        let mut follower = Follower {
            types: self.clone(),
            version,
            last,
            pins: Pins {
                new: pinned,
                last: earlier.get(last).copied(),
                earlier: earlier.values().copied().collect(),
            },
            by_objects: FxHashMap::default(),
            waiting: VecDeque::new(),
            next: NextTypes::default(),
        };
        for of in self.types.values() {
            follower.enqueue(&of.name, pinned.schemas_of(of), !of.kinds.is_empty(), false);
        }
        while let Some(found) = follower.waiting.pop_front() {
            follower.follow(&found);
        }
        follower.finish()
    }
}

/// A type that the new schema has.
struct Found<'a> {
    name: String,
    schemas: Vec<&'a Value>,
    is_union: bool,
    /// Whether the types lacked it before this version.
    is_new: bool,
}

/// Compares each type with the new schema, and adds the types that new fields lead to.
struct Follower<'a> {
    /// The types, with the changes so far.
    types: McpTypes,
    version: &'a str,
    last: &'a str,
    pins: Pins<'a>,
    /// The type that stands for some objects of the new schema.
    by_objects: FxHashMap<Objects, String>,
    waiting: VecDeque<Found<'a>>,
    next: NextTypes,
}

impl<'a> Follower<'a> {
    /// Notes which objects a type stands for, and queues it. A type without schemas is gone.
    fn enqueue(&mut self, name: &str, schemas: Vec<&'a Value>, is_union: bool, is_new: bool) {
        if schemas.is_empty() {
            return;
        }
        // A union can gather its kinds from several places, while a field has those of just one.
        let one_by_one = schemas.chunks(1).filter(|_| is_union);
        for schemas in one_by_one.chain([&schemas[..]]) {
            let objects = self.pins.objects(schemas);
            if !objects.is_empty() {
                self.by_objects.entry(objects).or_insert(name.into());
            }
        }
        self.waiting.push_back(Found {
            name: name.into(),
            schemas,
            is_union,
            is_new,
        });
    }

    fn note(&mut self, of: &str, member: Option<(&'static str, &str)>, change: Change) {
        self.next.changes.push(TypeChange {
            of: of.into(),
            member: member.map(|(noun, name)| (noun, name.into())),
            change,
        });
    }

    /// Adds a fact to the entry of a type.
    fn write(&mut self, of: &str, steps: &[&str], value: Value) {
        put(
            &mut self.next.entries,
            &[&["types", of], steps].concat(),
            value,
        );
    }

    /// Makes a fact hold, or cease to, from the new version on. Tells whether that changed it.
    fn turn(&mut self, of: &str, steps: &[&str], when: &mut When, holds: bool) -> bool {
        let is_news = when.contains(self.version) != holds;
        if is_news {
            *when = turned(when, holds, self.last, self.version);
            self.write(of, steps, of_when(when));
        }
        is_news
    }

    fn define_type(&mut self, name: &str, exists: bool) {
        let mut defined = self.types.types[name].defined.clone();
        if self.turn(name, &["defined"], &mut defined, exists) {
            self.types.types[name].defined = defined;
            self.note(name, None, presence(exists));
        }
    }

    /// Brings the fields or kinds of one type up to the new schema.
    fn follow(&mut self, found: &Found<'a>) {
        self.define_type(&found.name, true);
        let mut of = self.types.types[&found.name].clone();
        let (noun, part, ours) = match found.is_union {
            true => ("kind", "kinds", &mut of.kinds),
            false => ("field", "fields", &mut of.fields),
        };
        let holder = &*found.name;
        let theirs = self.pins.new.members(&found.schemas, found.is_union);
        for (name, field) in ours.iter_mut() {
            let (at, member) = (Some((noun, &**name)), theirs.get(name));
            let exists = member.is_some();
            let is_news = self.turn(holder, &[part, name, "defined"], &mut field.defined, exists);
            if is_news {
                self.note(holder, at, presence(exists));
            }
            let Some(member) = member else {
                continue;
            };
            let (steps, is_required) = ([part, name, "required"], member.is_required);
            if self.turn(holder, &steps, &mut field.required, is_required) && !is_news {
                let change = if is_required {
                    Change::Required
                } else {
                    Change::Optional
                };
                self.note(holder, at, change);
            }
            self.follow_move(found, name, field, member);
            if !found.is_union {
                self.follow_value(holder, name, field, member);
                continue;
            }
            let left = self.pins.places_left(&self.types.types[holder], name);
            if !left.is_empty() {
                self.note(holder, at, Change::Left(left));
            }
        }
        for (name, member) in &theirs {
            if !ours.contains_key(name) {
                let field = self.new_field(found, name, member);
                self.write(holder, &[part, name], of_field(&field));
                ours.insert(name.clone(), field);
                if !found.is_new {
                    self.note(holder, Some((noun, name)), Change::Added);
                }
            }
        }
        let followed = &mut self.types.types[holder];
        (followed.fields, followed.kinds) = (of.fields, of.kinds);
    }

    /// Finds a type whose definition has a new name, through the field that holds it.
    fn follow_move(&mut self, holder: &Found, name: &str, field: &Field, member: &Member<'a>) {
        let Some(of) = self.types.type_of(field) else {
            return;
        };
        let is_lost = !places(of).is_empty() && !self.pins.new.has(of);
        if is_lost
            && !self.pins.objects(&member.schemas).is_empty()
            && let Some(place) =
                self.pins
                    .place_of(&self.types.types[&holder.name], name, member, places(of))
        {
            let (moved, is_union) = (of.name.clone(), !of.kinds.is_empty());
            let all = [places(of), std::slice::from_ref(&place)].concat();
            self.write(&moved, &["pinned"], of_words(&all));
            self.types.types[&moved].pinned = Some(all);
            self.enqueue(&moved, self.pins.new.at(&place), is_union, false);
            self.note(&moved, None, Change::Moved(place));
        }
    }

    /// The types give a field one form for all versions, so one with another form loses its check.
    fn follow_value(&mut self, holder: &str, name: &str, field: &mut Field, member: &Member<'a>) {
        let ours = Form::from(&*field);
        let theirs = Form::of(self.pins.new, &member.schemas);
        let is_same_type = (self.types.type_of(field)).is_none_or(|of| self.pins.is_of(of, member));
        let fits = ours.accepts(&theirs) && is_same_type;
        let at = Some(("field", name));
        let before = self.pins.before(&self.types.types[holder], name);
        let differs = match self.pins.last.zip(before.as_ref()) {
            Some((last, schemas)) => Form::of(last, schemas) != theirs,
            None => !ours.words.is_empty() && ours.words != theirs.words,
        };
        let steps = ["fields", name, "untyped"];
        if self.turn(holder, &steps, &mut field.untyped, !fits) && !fits {
            let form = match ours.accepts(&theirs) {
                true => "an object of another type".into(),
                false => theirs.to_string(),
            };
            self.note(holder, at, Change::Retyped(form));
        } else if differs {
            self.note(holder, at, Change::Retyped(theirs.to_string()));
        } else if let (Some(before), None) = (before, field.type_name()) {
            let has_type = |it: &Objects| self.by_objects.contains_key(it);
            let paths = (self.pins).differences([&before, &member.schemas], &[], &has_type);
            if !paths.is_empty() {
                self.note(holder, at, Change::Inside(paths));
            }
        }
    }

    fn new_field(&mut self, holder: &Found, name: &str, member: &Member<'a>) -> Field {
        let form = Form::of(self.pins.new, &member.schemas);
        let objects = self.pins.objects(&member.schemas);
        // The keys of `_meta` are no fields: the types list them apart.
        let is_typed = form.value_type == Some(ValueType::Object) || holder.is_union;
        let type_name = (is_typed && !objects.is_empty() && name != "_meta").then(|| {
            let known = self.by_objects.get(&objects).cloned();
            known.unwrap_or_else(|| self.new_type(holder, name, member))
        });
        Field {
            value_type: type_name.map(ValueType::Named).or(form.value_type),
            words: form.words.into_iter().collect(),
            list: form.list,
            map: form.map,
            required: When::Always(member.is_required),
            defined: match holder.is_new {
                true => When::Always(true),
                false => turned(&When::Always(false), true, self.last, self.version),
            },
            ..Field::default()
        }
    }

    /// Adds a type for the objects that a new field holds, and gives its name.
    fn new_type(&mut self, holder: &Found, field: &str, member: &Member<'a>) -> String {
        let own_name = self.pins.definition_of(member).map(String::from);
        let mut name = own_name.unwrap_or_else(|| holder.name.clone() + &pascal_case(field));
        while self.types.get(&name).is_some() {
            name += "Next";
        }
        let place = self
            .pins
            .place_of(&self.types.types[&holder.name], field, member, &[]);
        let pinned = (place.as_ref() != Some(&name)).then(|| Vec::from_iter(place));
        if let Some(places) = &pinned {
            self.write(&name, &["pinned"], of_words(places));
        }
        let objects = self.pins.new.objects(&member.schemas);
        let is_open = |it: &&Value| {
            (it.get("additionalProperties")).is_some_and(|others| others.as_bool() != Some(false))
        };
        let open = When::Always(objects.iter().any(is_open));
        if open.is_always() {
            self.write(&name, &["open"], of_when(&open));
        }
        let of = McpType {
            name: name.clone(),
            pinned,
            open,
            defined: When::Always(false),
            ..McpType::default()
        };
        self.types.types.insert(name.clone(), of);
        let kinds = Option::<BTreeSet<_>>::from_iter(objects.into_iter().map(kind_of));
        let is_union = kinds.is_some_and(|kinds| kinds.len() > 1);
        self.enqueue(&name, member.schemas.clone(), is_union, true);
        name
    }

    /// Ends the types that are gone, and lists the new definitions that no field leads to.
    fn finish(mut self) -> NextTypes {
        let is_gone = |of: &&McpType| {
            !self.pins.new.has(of) && self.types.needs(of, self.version, self.pins.new)
        };
        let gone = self.types.types.values().filter(is_gone);
        for name in Vec::from_iter(gone.map(|of| of.name.clone())) {
            self.define_type(&name, false);
        }
        if let Some(before) = self.pins.last {
            let is_other = |&(name, schema): &(&str, &'a Value)| {
                before.definitions.get(name).is_none()
                    && !self.by_objects.contains_key(&self.pins.objects(&[schema]))
            };
            let others = self.pins.new.definitions.members().filter(is_other);
            self.next.other_definitions = others.map(|(name, _)| name.into()).collect();
        }
        self.next
    }
}

fn presence(exists: bool) -> Change {
    if exists {
        Change::Added
    } else {
        Change::Removed
    }
}

/// `tool_use` as `ToolUse`.
fn pascal_case(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    words.map(capitalized).collect()
}
