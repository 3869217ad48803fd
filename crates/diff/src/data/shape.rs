//! The edits to the shape.

use std::collections::BTreeSet;

use mcprules_conformance::witness::Place;
use mcprules_model::{Holds, Named, Path, Shape, Spec, SubjectShape};
use mcprules_validate::Validator;

use crate::comparison::Behavior::{self, Same, Unknown};
use crate::comparison::{Cause, CauseKind};
use crate::edit::Edit;
use crate::line::{Line, became, text};
use crate::sides::Sides;

/// The rules that answer for some fields of a subject, by their built-in IDs.
const SCOPES: &str = "mcpdesc.protocol-scope.consistency";
const REFERENCES: &str = "mcpdesc.components.references";
const MERGE: &str = "mcpdesc.view.merge";

/// A field of a subject, other than `holds`.
struct Field {
    name: &'static str,
    /// Its value as the file has it, unless that is the default.
    show: fn(&SubjectShape) -> Option<String>,
    copy: fn(&mut SubjectShape, SubjectShape),
    /// The direction of setting it.
    when_set: Behavior,
    /// Without one, the field bears on the checks of the subject and of all inside it.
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

/// The edits between two sides' shapes. `validator` is the new side's.
pub(crate) fn edits<'a>(
    specs: Sides<&'a Spec>,
    validator: Option<&Validator>,
    own_members: &BTreeSet<&str>,
) -> Vec<Edit<'a>> {
    if specs.old.shape == specs.new.shape {
        return Vec::new();
    }
    let shapes = Shapes {
        specs,
        validator,
        own_members,
    };
    let all = specs.iter().flat_map(|spec| spec.shape.subjects());
    let mut edits = Vec::new();
    for name in BTreeSet::from_iter(all.map(SubjectShape::name)) {
        let subjects = specs.map(|spec| spec.shape.get(name));
        let Some(both) = subjects.both() else {
            edits.push(shapes.added_or_removed(name, subjects));
            continue;
        };
        edits.extend(FIELDS.iter().filter_map(|it| shapes.of_field(both, it)));
        let members = BTreeSet::from_iter(both.iter().flat_map(|it| it.holds.keys()));
        edits.extend(members.iter().filter_map(|it| shapes.of_member(both, it)));
    }
    edits
}

struct Shapes<'a, 's> {
    specs: Sides<&'a Spec>,
    validator: Option<&'s Validator>,
    /// The members that only one side's schema allows. The other has no findings inside them.
    own_members: &'s BTreeSet<&'s str>,
}

impl<'a> Shapes<'a, '_> {
    fn added_or_removed(
        &self,
        name: &'a str,
        subjects: Sides<Option<&'a SubjectShape>>,
    ) -> Edit<'a> {
        let words = text("the subject ")
            .code(name)
            .came_or_went(subjects.presence());
        let cause = cause(&[name], words, subjects.presence());
        let mut edit = self.edit(cause, name, move |all| {
            all.shift_remove(name);
            all.extend(subjects.old.map(|it| (name.into(), it.clone())));
        });
        match subjects.latest().and_then(|it| it.list.as_deref()) {
            // A subject without a list matters only through the edit of what holds it.
            None => edit.places.clear(),
            Some(list) if self.own_members.contains(list) => {}
            Some(_) => edit.rules = self.rules_inside(&[name]),
        }
        edit
    }

    fn of_field(&self, subjects: Sides<&'a SubjectShape>, field: &Field) -> Option<Edit<'a>> {
        let (name, copy) = (subjects.new.name(), field.copy);
        let values = subjects.map(|it| (field.show)(it));
        let direction = match (&values.old, &values.new) {
            (old, new) if old == new => return None,
            _ if field.when_set == Same => Same,
            (None, _) => field.when_set,
            (_, None) => field.when_set.reversed(),
            _ => Unknown,
        };
        let cause = cause(&[name, field.name], became(&values), direction);
        let mut edit = self.edit(cause, name, move |all| {
            copy(&mut all[name], subjects.old.clone());
        });
        let new = self.specs.new;
        edit.rules = match field.rule {
            _ if direction == Same => Vec::new(),
            Some(id) => Vec::from_iter(new.rule(new.own_id(id)).map(|it| it.id.clone())),
            None => self.rules_inside(&[name]),
        };
        // No validation shows how a subject is merged.
        if field.rule == Some(MERGE) {
            edit.places.clear();
        }
        Some(edit)
    }

    /// The edit to what one member of a subject holds.
    fn of_member(&self, subjects: Sides<&'a SubjectShape>, member: &'a str) -> Option<Edit<'a>> {
        let name = subjects.new.name();
        let held = subjects.map(|it| it.holds.get(member));
        if held.old == held.new {
            return None;
        }
        let words = became(&held.map(|it| it.map(show)));
        let cause = cause(
            &[name, "holds", member],
            words,
            held.presence().or_unknown(),
        );
        let inside = held.iter().flatten().flat_map(|it| it.names());
        let inside = Vec::from_iter(inside.map(String::as_str));
        let mut edit = self.edit(cause, inside.last().unwrap_or(&name), move |all| {
            let holds = &mut all[name].holds;
            holds.shift_remove(member);
            holds.extend(held.old.map(|it| (member.into(), it.clone())));
        });
        if !self.own_members.contains(member) {
            edit.rules = self.rules_inside(&inside);
        }
        Some(edit)
    }

    /// An edit that has no rules yet, and whose witness is looked for at a subject.
    fn edit(
        &self,
        cause: Cause,
        subject: &str,
        undo: impl Fn(&mut Named<SubjectShape>) + Send + Sync + 'a,
    ) -> Edit<'a> {
        let old = self.specs.old;
        let place = Place::Subject(subject.into());
        Edit::with_undo(cause, Vec::new(), place, move |spec| {
            let subjects = spec.shape.subjects();
            let mut all = Named::from_iter(subjects.map(|it| (it.name().into(), it.clone())));
            undo(&mut all);
            // Where the other edits need this one, all are taken back.
            spec.shape = Shape::try_from(all).map_or(old.shape.clone(), Into::into);
        })
    }

    /// The rules that check some subjects, or anything inside them.
    fn rules_inside(&self, names: &[&str]) -> Vec<String> {
        let Some(validator) = self.validator else {
            return Vec::new();
        };
        let is_named = |it: &&SubjectShape| names.iter().any(|name| it.counts_as(name));
        let mut rules = BTreeSet::new();
        for Spec { shape, .. } in self.specs.iter() {
            for subject in shape
                .subjects()
                .filter(is_named)
                .flat_map(|it| shape.within(it))
            {
                rules.extend(validator.rules_on(subject.name()));
            }
        }
        rules.into_iter().map(String::from).collect()
    }
}

fn cause(steps: &[&str], words: Line, direction: Behavior) -> Cause {
    let location = Path::from_iter(steps.iter().copied());
    Cause::new(CauseKind::Shape, words, direction).at(format!("#{location}"))
}

fn show(holds: &Holds) -> String {
    match holds {
        Holds::One(name) => name.clone(),
        Holds::List(names) => format!("[{}]", names.join(", ")),
        Holds::Map { each } => format!("{{\"*\": {each}}}"),
    }
}
