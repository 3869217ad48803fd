//! Brings the types up to a new version's pinned schema.

mod change;
mod entries;
mod form;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

pub use change::{Change, TypeChange};

use super::pinned::{Member, kind_of, places};
use super::{Field, McpType, McpTypes, PinnedSchema, ValueType, When};
use crate::{Named, NodeId, Object, Value};
use entries::{of_field, of_when, of_words, put, turned};
use form::Form;

/// How far below an untyped object two versions are compared.
const INNER_DEPTH: usize = 4;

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
            pinned,
            earlier,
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
    is_new: bool,
}

struct Follower<'a> {
    /// The types, with the changes so far.
    types: McpTypes,
    version: &'a str,
    last: &'a str,
    pinned: PinnedSchema<'a>,
    earlier: &'a BTreeMap<&'a str, PinnedSchema<'a>>,
    /// The type that stands for some objects of the new schema.
    by_objects: FxHashMap<BTreeSet<NodeId>, String>,
    waiting: VecDeque<Found<'a>>,
    next: NextTypes,
}

impl<'a> Follower<'a> {
    fn objects(&self, schemas: &[&'a Value]) -> BTreeSet<NodeId> {
        objects_in(self.pinned, schemas)
    }

    fn enqueue(&mut self, name: &str, schemas: Vec<&'a Value>, is_union: bool, is_new: bool) {
        if schemas.is_empty() {
            return;
        }
        // A union may gather its kinds from several places, and a field have those of one.
        let one_by_one = schemas.chunks(1).filter(|_| is_union);
        for schemas in one_by_one.chain([&schemas[..]]) {
            let objects = self.objects(schemas);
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

    fn write(&mut self, of: &str, steps: &[&str], value: Value) {
        put(
            &mut self.next.entries,
            &[&["types", of], steps].concat(),
            value,
        );
    }

    /// Has a fact hold, or not, from the new version on. True if that is news.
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

    fn follow(&mut self, found: &Found<'a>) {
        self.define_type(&found.name, true);
        let mut of = self.types.types[&found.name].clone();
        let (noun, part, ours) = match found.is_union {
            true => ("kind", "kinds", &mut of.kinds),
            false => ("field", "fields", &mut of.fields),
        };
        let (holder, theirs) = (&*found.name, self.members(found));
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
                let changes = [Change::Optional, Change::Required];
                self.note(holder, at, changes[usize::from(is_required)].clone());
            }
            self.follow_move(found, name, field, member);
            if !found.is_union {
                self.follow_value(holder, name, field, member);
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

    fn members(&self, found: &Found<'a>) -> Named<Member<'a>> {
        self.pinned.members(&found.schemas, found.is_union)
    }

    /// Finds a type whose definition has a new name, through the field that holds it.
    fn follow_move(&mut self, holder: &Found, name: &str, field: &Field, member: &Member<'a>) {
        let Some(of) = self.types.type_of(field) else {
            return;
        };
        let is_lost = !places(of).is_empty() && !self.pinned.has(of);
        if is_lost
            && !self.objects(&member.schemas).is_empty()
            && let Some(place) = self.place_of(holder, name, member, places(of))
        {
            let (moved, is_union) = (of.name.clone(), !of.kinds.is_empty());
            let all = [places(of), std::slice::from_ref(&place)].concat();
            self.write(&moved, &["pinned"], of_words(&all));
            self.types.types[&moved].pinned = Some(all);
            self.enqueue(&moved, self.pinned.at(&place), is_union, false);
            self.note(&moved, None, Change::Moved(place));
        }
    }

    /// The types give a field one form for all versions, so one with another form loses its check.
    fn follow_value(&mut self, holder: &str, name: &str, field: &mut Field, member: &Member<'a>) {
        let (ours, theirs) = (Form::from(&*field), Form::of(self.pinned, &member.schemas));
        let is_same_type = (self.types.type_of(field)).is_none_or(|of| self.is_of(of, member));
        let fits = ours.accepts(&theirs) && is_same_type;
        let at = Some(("field", name));
        let before = self.before(holder, name);
        let form_before = (before.as_ref()).map(|(pinned, schemas)| Form::of(*pinned, schemas));
        let differs = match &form_before {
            Some(form) => *form != theirs,
            None => !ours.words.is_empty() && ours.words != theirs.words,
        };
        if self.turn(
            holder,
            &["fields", name, "untyped"],
            &mut field.untyped,
            !fits,
        ) && !fits
        {
            let form = match ours.accepts(&theirs) {
                true => "an object of another type".into(),
                false => theirs.to_string(),
            };
            self.note(holder, at, Change::Retyped(form));
        } else if differs {
            self.note(holder, at, Change::Retyped(theirs.to_string()));
        } else if let (Some((pinned, schemas)), None) = (before, field.type_name()) {
            let mut paths = Vec::new();
            self.compare_inside((pinned, &schemas), &member.schemas, &[], &mut paths);
            if !paths.is_empty() {
                self.note(holder, at, Change::Inside(paths));
            }
        }
    }

    /// Whether a field's value has the members of a type. MCP may spell one out in several places.
    fn is_of(&self, of: &McpType, member: &Member<'a>) -> bool {
        let is_union = !of.kinds.is_empty();
        let [ours, theirs] = [&self.pinned.schemas_of(of), &member.schemas]
            .map(|schemas| self.pinned.members(schemas, is_union));
        match is_union {
            _ if places(of).is_empty() => true,
            true => !theirs.is_empty() && theirs.keys().all(|kind| ours.contains_key(kind)),
            false => ours.keys().eq(theirs.keys()),
        }
    }

    /// A field in the schema of the last version, if that is pinned and has it.
    fn before(&self, holder: &str, name: &str) -> Option<(PinnedSchema<'a>, Vec<&'a Value>)> {
        let pinned = *self.earlier.get(self.last)?;
        let schemas = pinned.schemas_of(self.types.get(holder)?);
        let member = pinned.members(&schemas, false).swap_remove(name)?;
        Some((pinned, member.schemas))
    }

    /// Lists where two versions differ below an object that has no type.
    fn compare_inside(
        &self,
        (pinned, before): (PinnedSchema<'a>, &[&'a Value]),
        now: &[&'a Value],
        above: &[&str],
        paths: &mut Vec<String>,
    ) {
        if above.len() == INNER_DEPTH || self.by_objects.contains_key(&self.objects(now)) {
            return;
        }
        let (before, now) = (
            pinned.members(before, false),
            self.pinned.members(now, false),
        );
        for name in BTreeSet::from_iter(before.keys().chain(now.keys())) {
            let path = [above, &[name]].concat();
            match (before.get(name), now.get(name)) {
                (Some(old), Some(new))
                    if old.is_required == new.is_required
                        && Form::of(pinned, &old.schemas)
                            == Form::of(self.pinned, &new.schemas) =>
                {
                    self.compare_inside((pinned, &old.schemas), &new.schemas, &path, paths);
                }
                _ => paths.push(path.join(".")),
            }
        }
    }

    fn new_field(&mut self, holder: &Found, name: &str, member: &Member<'a>) -> Field {
        let form = Form::of(self.pinned, &member.schemas);
        let objects = self.objects(&member.schemas);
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

    fn new_type(&mut self, holder: &Found, field: &str, member: &Member<'a>) -> String {
        let own_name = self.definition_of(member).map(String::from);
        let mut name = own_name.unwrap_or_else(|| holder.name.clone() + &capitalized(field));
        while self.types.get(&name).is_some() {
            name += "Next";
        }
        let place = self.place_of(holder, field, member, &[]);
        let pinned = (place.as_ref() != Some(&name)).then(|| Vec::from_iter(place));
        if let Some(places) = &pinned {
            self.write(&name, &["pinned"], of_words(places));
        }
        let objects = self.pinned.objects(&member.schemas);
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

    /// The definition that a member is, or that it or its items refer to.
    fn definition_of(&self, member: &Member<'a>) -> Option<&'a str> {
        let schema = *member.schemas.first()?;
        let reference = schema.get("items").unwrap_or(schema).text("$ref");
        let wanted = reference.and_then(|it| it.rsplit('/').next());
        let mut all = self.pinned.definitions.members();
        let found = all.find(|&(name, it)| wanted == Some(name) || std::ptr::eq(it, schema));
        found.map(|(name, _)| name)
    }

    /// A place of a member's value. The gate looks there in earlier schemas too, so they must have
    /// nothing there but what they have at the `known` places of its type.
    fn place_of(
        &self,
        holder: &Found,
        name: &str,
        member: &Member<'a>,
        known: &[String],
    ) -> Option<String> {
        let adds_nothing = |earlier: &PinnedSchema, place: &str| {
            let known = Vec::from_iter(known.iter().flat_map(|it| earlier.at(it)));
            let (there, known) = (earlier.at(place), objects_in(*earlier, &known));
            let objects = objects_in(*earlier, &there);
            there.is_empty() || (!objects.is_empty() && objects.is_subset(&known))
        };
        let above = places(&self.types.types[&holder.name]).iter();
        let below = (above.filter(|_| !holder.is_union)).map(|place| format!("{place}/{name}"));
        let own = self.definition_of(member).map(String::from);
        own.into_iter().chain(below).find(|place| {
            self.objects(&self.pinned.at(place)) == self.objects(&member.schemas)
                && (self.earlier.values()).all(|it| adds_nothing(it, place))
        })
    }

    fn finish(mut self) -> NextTypes {
        let is_gone =
            |of: &&McpType| !self.pinned.has(of) && self.types.needs(of, self.version, self.pinned);
        let gone = self.types.types.values().filter(is_gone);
        for name in Vec::from_iter(gone.map(|of| of.name.clone())) {
            self.define_type(&name, false);
        }
        if let Some(before) = self.earlier.get(self.last) {
            let is_other = |&(name, schema): &(&str, &'a Value)| {
                before.definitions.get(name).is_none()
                    && !self.by_objects.contains_key(&self.objects(&[schema]))
            };
            let others = self.pinned.definitions.members().filter(is_other);
            self.next.other_definitions = others.map(|(name, _)| name.into()).collect();
        }
        self.next
    }
}

fn objects_in<'a>(pinned: PinnedSchema<'a>, schemas: &[&'a Value]) -> BTreeSet<NodeId> {
    pinned
        .objects(schemas)
        .into_iter()
        .map(NodeId::of)
        .collect()
}

fn presence(exists: bool) -> Change {
    if exists {
        Change::Added
    } else {
        Change::Removed
    }
}

/// `tool_use` as `ToolUse`.
fn capitalized(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words.filter_map(|word| word.split_at_checked(1));
    (words.map(|(first, rest)| first.to_ascii_uppercase() + rest)).collect()
}
