//! Transports cover every declared version.

use mcprules_model::SCOPE;

use crate::check::{Check, Checker, Subject, check};

pub(super) const CHECKS: &[Check] = &[check(
    "mcpdesc.transports.coverage",
    &["Document"],
    coverage,
)];

fn coverage<'a>(checker: &mut Checker<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let (transports, declared) = (document.node.get("transports")?, document.versions);
    checker.examine(transports);
    let mut uncovered = declared;
    for transport in transports.items() {
        uncovered = uncovered.without(declared.scope_of(transport.value));
    }
    let uncovered = uncovered.any()?;
    let message = format!("no transport serves {}", uncovered.prose());
    let help = "widen a transport's `protocolVersions`, add a transport, or drop the version";
    checker
        .violation(document.node.get(SCOPE)?, message, help)
        .see_also(transports, "the transports are here");
    None
}
