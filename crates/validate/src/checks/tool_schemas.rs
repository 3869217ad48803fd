//! A tool's schemas are valid in their dialect.

use crate::check::{Check, Checker, Subject, check};

pub(super) const CHECKS: &[Check] = &[check(
    "json-schema.tool-schema.valid",
    &["InputSchema", "OutputSchema"],
    valid,
)];

fn valid<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (root, name) = (subject.node, subject.member);
    let schema = subject.tool_schemas.get(checker.context, root);
    checker.examine(root);
    for fault in schema.faults() {
        let at = if fault.is_dialect {
            root.to(fault.at)
        } else {
            root
        };
        checker.defect(at, &format!("`{name}` is invalid:"), fault);
    }
    let valid = schema.declared().filter(|_| schema.faults().is_empty())?;
    for doubt in &valid.doubts {
        let lead = format!("in `{name}`, the pattern");
        checker.doubt(root, &lead, doubt);
    }
    for &reference in &valid.external {
        let message = format!(
            "the check of `{name}` is incomplete: it refers to another document, and nothing is fetched"
        );
        let help = "copy that schema under `$defs`";
        checker.advisory(root, message, help).focus(reference);
    }
    None
}
