//! Where a document lists its tags, each is listed once, and primitives use no others.

use crate::check::{Check, Checker, Subject, check};
use crate::declaration::ByName;
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[check("mcpdesc.tags.references", &["Document"], references)];

fn references<'a>(checker: &mut Checker<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let list = document.node.get("tags")?;
    checker.examine(list);
    let tags = ByName::new(list.items());
    for (name, repeat, first) in tags.repeats() {
        let finding = checker.error(
            repeat.get("name")?,
            format!("the tag {} is declared twice", quote(name)),
        );
        finding
            .see_also(first.get("name")?, "the first is here")
            .help("remove one of them");
    }
    let primitives = (checker.context.shape.declarations())
        .filter(|(_, subject)| subject.counts_as("Primitive"))
        .flat_map(|(list, _)| document.node.items_of(list));
    for (at, name) in primitives.flat_map(|primitive| primitive.strings_of("tags")) {
        checker.examine(at);
        if tags.get(name).is_none() {
            let help = suggest(name, tags.names(), "add it to the document's `tags`");
            checker
                .error(at, format!("the tag {} isn't declared", quote(name)))
                .help(help);
        }
    }
    None
}
