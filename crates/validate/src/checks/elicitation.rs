//! Elicitations have distinct names, and use a mode that their versions have.

use super::availability::{require, require_kind};
use super::{Check, PRIMITIVES, check};
use crate::log::Judge;
use crate::mcp::ELICITATION_MODES;
use crate::subject::{Kind, Subject};
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.elicitation.protocol-version",
        &[Kind::Elicitation, Kind::ElicitationStep],
        version,
    ),
    check("mcpdesc.elicitation.name-unique", PRIMITIVES, unique_names),
];

fn version<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let first_mode = ELICITATION_MODES.field("form")?;
    let request = if subject.kind == Kind::ElicitationStep {
        require(judge, subject.node.get("type")?, first_mode, || {
            "elicitation".into()
        });
        subject.node.get("request")?
    } else {
        // A declaration only documents, and section 12.5 leaves it unchecked in earlier versions.
        subject.node
    };
    judge.versions = judge.among(|version| first_mode.exists_in(version))?;
    let (at, mode) = request.string("mode")?;
    judge.examine(subject.node);
    require_kind(judge, (at, mode), &ELICITATION_MODES, || {
        format!("elicitation in {} mode", quote(mode))
    });
    None
}

fn unique_names<'a>(judge: &mut Judge<'a, '_>, primitive: Subject<'a, '_>) -> Option<()> {
    judge.examine(primitive.node.get("elicitations")?);
    for (name, repeat, first) in primitive.owner.elicitations().repeats() {
        let message = format!("two elicitations are named {}", quote(name));
        let draft = judge
            .error(repeat.get("name")?, message)
            .help("rename one of them");
        draft.see_also(first.get("name")?, "the first is here");
    }
    None
}
