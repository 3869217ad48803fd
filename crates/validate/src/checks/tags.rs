//! Where a document lists its tags, each is listed once, and primitives use no others.

use mcprules_model::SubjectShape;

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::declaration::ByName;
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[check("mcpdesc.tags.references", &["Document"], references)];

fn references<'a>(checker: &mut Checker<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let list = document.node.get("tags")?;
    checker.examine(list);
    let tags = ByName::new(checker.context.items(document.node, "tags"));
    for (name, repeat, first) in tags.repeats() {
        let message = format!("the tag {} is declared twice", quote(name));
        let help = "remove one of them";
        checker
            .error(repeat.get("name")?, message, help)
            .see_also(first.get("name")?, "the first is here");
    }
    uses(checker, &tags, document.shape, document.node);
    None
}

/// Checks the tags of the primitives in a subject.
fn uses<'a>(checker: &mut Checker<'a, '_>, tags: &ByName<'a>, of: &SubjectShape, node: Cursor<'a>) {
    let context = checker.context;
    let used = context
        .member(node, "tags")
        .filter(|_| of.counts_as("Primitive"));
    for (at, name) in used.into_iter().flat_map(Cursor::strings) {
        checker.examine(at);
        if tags.get(name).is_none() {
            let help = suggest(name, tags.names(), "add it to the document's `tags`");
            checker.error(at, format!("the tag {} isn't declared", quote(name)), help);
        }
    }
    context.shape.each_child(of, node.value, |child| {
        if child.subject.leads_to_scope() {
            uses(checker, tags, child.subject, node.to(child.value));
        }
    });
}
