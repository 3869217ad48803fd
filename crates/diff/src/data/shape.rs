//! The edits to the shape.

use std::collections::BTreeSet;

use mcprules_conformance::witness::Place;
use mcprules_model::{Holds, Named, Path, Shape, Spec, SubjectShape};
use mcprules_validate::Validator;

use crate::comparison::Behavior::{self, Same, Unknown};
use crate::comparison::{Cause, CauseKind};
use crate::edit::Edit;
use crate::line::{became, text};
use crate::sides::Sides;

/// The rules that answer for some fields of a subject, by their built-in IDs.
const SCOPES: &str = "mcpdesc.protocol-scope.consistency";
const REFERENCES: &str = "mcpdesc.components.references";
const MERGE: &str = "mcpdesc.view.merge";

/// A field of a subject but `holds`.
struct Field {
    name: &'static str,
    /// Its value as the file has it, unless that is the default.
    show: fn(&SubjectShape) -> Option<String>,
    copy: fn(&mut SubjectShape, SubjectShape),
    /// The direction of setting it.
    when_set: Behavior,
    /// Without one, it bears on the checks of the subject and of all inside.
    rule: Option<&'static str>,
}

fn list(items: impl IntoIterator<Item = String>) -> Option<String> {
    let items = Vec::from_iter(items);
    (!items.is_empty()).then(|| format!("[{}]", items.join(", ")))
}

#[rustfmt::skip]
const FIELDS: [Field; 11] = {
    use Behavior::{Looser, Stricter};
    [
        Field { name: "list", show: |it| it.list.clone(), copy: |to, it| to.list = it.list, when_set: Stricter, rule: None },
        Field { name: "is", show: |it| list(it.is.clone()), copy: |to, it| to.is = it.is, when_set: Stricter, rule: None },
        Field { name: "type", show: |it| it.mcp_type.clone(), copy: |to, it| to.mcp_type = it.mcp_type, when_set: Stricter, rule: None },
        Field { name: "feature", show: |it| it.feature.clone(), copy: |to, it| to.feature = it.feature, when_set: Looser, rule: None },
        Field { name: "when", show: |it| list(it.when.iter().map(|(name, it)| format!("{name}: {it}"))), copy: |to, it| to.when = it.when, when_set: Looser, rule: None },
        Field { name: "scoped", show: |it| it.scoped.then(|| "true".into()), copy: |to, it| to.scoped = it.scoped, when_set: Unknown, rule: Some(SCOPES) },
        Field { name: "id", show: |it| it.id.clone(), copy: |to, it| to.id = it.id, when_set: Stricter, rule: Some(SCOPES) },
        Field { name: "single", show: |it| it.single.then(|| "true".into()), copy: |to, it| to.single = it.single, when_set: Stricter, rule: Some(SCOPES) },
        Field { name: "namespace", show: |it| it.namespace.clone(), copy: |to, it| to.namespace = it.namespace, when_set: Unknown, rule: Some(REFERENCES) },
        Field { name: "compare", show: |it| Some(format!("{:?}", it.compare).to_lowercase()), copy: |to, it| to.compare = it.compare, when_set: Unknown, rule: Some(MERGE) },
        Field { name: "order", show: |it| list(it.order.clone()), copy: |to, it| to.order = it.order, when_set: Same, rule: None },
    ]
};

/// The edits between two sides' shapes. `own_members` are those that only one side's schema allows:
/// the other has no findings inside them.
pub(crate) fn edits<'a>(specs: Sides<&'a Spec>, own_members: &BTreeSet<&str>) -> Vec<Edit<'a>> {
    let shapes = specs.map(|it| &*it.shape);
    if shapes.old == shapes.new {
        return Vec::new();
    }
    let validator = Validator::new(specs.new).ok();
    let rules_inside = |names: &[&str]| {
        let subjects = shapes.iter().flat_map(|shape| {
            let named = shape
                .subjects()
                .filter(|it| names.iter().any(|name| it.counts_as(name)));
            named.flat_map(|it| shape.within(it))
        });
        let rules = subjects
            .flat_map(|subject| validator.iter().flat_map(|it| it.rules_on(subject.name())));
        Vec::from_iter(BTreeSet::from_iter(rules).into_iter().map(String::from))
    };
    let mut edits = Vec::new();
    let names = BTreeSet::from_iter(
        shapes
            .iter()
            .flat_map(|it| it.subjects())
            .map(SubjectShape::name),
    );
    for name in names {
        let subjects = shapes.map(|it| it.get(name));
        let mut add = |steps: &[&str], words, direction, rules, place: &str, undo: Undo<'a>| {
            let location = Path::from_iter([name].into_iter().chain(steps.iter().copied()));
            let cause = Cause::new(CauseKind::Shape, words, direction).at(format!("#{location}"));
            let undo = move |spec: &mut Spec| {
                let mut all = Named::from_iter(
                    spec.shape
                        .subjects()
                        .map(|it| (it.name().into(), it.clone())),
                );
                undo(&mut all);
                // Where the other edits need this one, all are taken back.
                spec.shape = Shape::try_from(all).map_or(specs.old.shape.clone(), Into::into);
            };
            let mut edit = Edit::with_undo(cause, rules, Place::Subject(place.into()), undo);
            // No validation shows how a subject is merged, or one that only another edit puts to use.
            let is_unused =
                steps.is_empty() && subjects.latest().is_some_and(|it| it.list.is_none());
            if steps == ["compare"] || is_unused {
                edit.places.clear();
            }
            edits.push(edit);
        };
        let Some(both) = subjects.both().map(|it| it.map(|it| **it)) else {
            let direction = Behavior::of_presence(subjects.map(Option::is_some));
            let verb = if subjects.new.is_some() {
                " was added"
            } else {
                " was removed"
            };
            // A subject without a list matters only through the edit of what holds it.
            let list = subjects.latest().and_then(|it| it.list.as_deref());
            let rules = list
                .filter(|it| !own_members.contains(it))
                .map(|_| rules_inside(&[name]));
            let undo: Undo = Box::new(move |all| {
                all.shift_remove(name);
                all.extend(subjects.old.map(|it| (name.into(), it.clone())));
            });
            let words = text("the subject ").code(name).text(verb);
            add(&[], words, direction, rules.unwrap_or_default(), name, undo);
            continue;
        };
        for field in &FIELDS {
            let values = both.map(|it| (field.show)(it));
            let direction = match (&values.old, &values.new) {
                (old, new) if old == new => continue,
                _ if field.when_set == Same => Same,
                (None, _) => field.when_set,
                (_, None) => field.when_set.reversed(),
                _ => Unknown,
            };
            let rules = match field.rule {
                _ if direction == Same => Vec::new(),
                Some(id) => {
                    Vec::from_iter(specs.new.rule(specs.new.own_id(id)).map(|it| it.id.clone()))
                }
                None => rules_inside(&[name]),
            };
            let copy = field.copy;
            let undo: Undo = Box::new(move |all| copy(&mut all[name], both.old.clone()));
            add(
                &[field.name],
                became(values.old.as_ref(), values.new.as_ref()),
                direction,
                rules,
                name,
                undo,
            );
        }
        for member in BTreeSet::from_iter(both.iter().flat_map(|it| it.holds.keys())) {
            let held = both.map(|it| it.holds.get(member));
            let direction = match Behavior::of_presence(held.map(Option::is_some)) {
                _ if held.old == held.new => continue,
                Same => Unknown,
                one_way => one_way,
            };
            let inside = Vec::from_iter(
                held.iter()
                    .flatten()
                    .flat_map(|it| it.names())
                    .map(String::as_str),
            );
            let rules = (!own_members.contains(&**member)).then(|| rules_inside(&inside));
            let undo: Undo = Box::new(move |all| {
                all[name].holds.shift_remove(member);
                all[name]
                    .holds
                    .extend(held.old.map(|it| (member.clone(), it.clone())));
            });
            let shown = held.map(|it| it.map(show));
            let (words, place) = (
                became(shown.old.as_ref(), shown.new.as_ref()),
                inside.last().unwrap_or(&name),
            );
            add(
                &["holds", member],
                words,
                direction,
                rules.unwrap_or_default(),
                place,
                undo,
            );
        }
    }
    edits
}

/// Takes an edit back in the entries of a shape.
type Undo<'a> = Box<dyn Fn(&mut Named<SubjectShape>) + Send + Sync + 'a>;

fn show(holds: &Holds) -> String {
    match holds {
        Holds::One(name) => name.clone(),
        Holds::List(names) => format!("[{}]", names.join(", ")),
        Holds::Map { each } => format!("{{\"*\": {each}}}"),
    }
}
