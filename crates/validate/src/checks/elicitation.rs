//! Elicitations have distinct names, and use a mode that their versions have.

use super::availability::{require, require_kind};
use crate::check::{Check, Checker, Subject, check};
use crate::declaration::ByName;
use crate::wording::{Quoted, quote};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.elicitation.protocol-version",
        &["Elicitation", "ElicitationStep"],
        version,
    ),
    check(
        "mcpdesc.elicitation.name-unique",
        &["Primitive"],
        unique_names,
    ),
];

fn version<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let modes = checker.need(checker.types().get("ElicitRequest"))?;
    let first_mode = checker.need(modes.kinds.get("form"))?;
    let request = if subject.shape.counts_as("ElicitationStep") {
        let what = format_args!("elicitation");
        require(checker, subject.node.get("type")?, first_mode, what);
        checker.context.member(subject.node, "request")?
    } else {
        // A declaration only documents, and section 12.5 leaves it unchecked in earlier versions.
        subject.node
    };
    checker.narrow(|version| first_mode.defined.contains(version))?;
    let (at, mode) = request.string("mode")?;
    checker.examine(subject.node);
    let what = format_args!("elicitation in {} mode", Quoted(mode));
    require_kind(checker, (at, mode), modes, what);
    None
}

fn unique_names<'a>(checker: &mut Checker<'a, '_>, primitive: Subject<'a, '_>) -> Option<()> {
    let elicitations = primitive.node.get("elicitations")?;
    checker.examine(elicitations);
    for (name, repeat, first) in ByName::new(elicitations.items()).repeats() {
        let message = format!("two elicitations are named {}", quote(name));
        let help = "rename one of them";
        checker
            .error(repeat.get("name")?, message, help)
            .see_also(first.get("name")?, "the first is here");
    }
    None
}
