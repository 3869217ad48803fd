//! Where a document lists its tags, each is listed once, and primitives use no others.

use super::{Check, check};
use crate::components::PRIMITIVES;
use crate::log::Judge;
use crate::subject::{Kind, Named, Subject};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[check(
    "mcpdesc.tags.references",
    &[Kind::Document],
    references,
)];

fn references<'a>(judge: &mut Judge<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let list = document.node.get("tags")?;
    judge.examine(list);
    let tags = Named::new(list.items());
    for (name, repeat, first) in tags.repeats() {
        let draft = judge.error(
            repeat.get("name")?,
            format!("the tag {} is declared twice", quote(name)),
        );
        draft
            .see_also(first.get("name")?, "the first is here")
            .help("remove one of them");
    }
    let primitives = PRIMITIVES
        .iter()
        .flat_map(|(list, _)| document.node.items_of(list));
    for (at, name) in primitives.flat_map(|primitive| primitive.strings_of("tags")) {
        judge.examine(at);
        if tags.get(name).is_none() {
            let help = suggest(name, tags.names(), "add it to the document's `tags`");
            judge
                .error(at, format!("the tag {} isn't declared", quote(name)))
                .help(help);
        }
    }
    None
}
