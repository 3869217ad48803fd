//! Why a cell of a rule's table can change no finding.

use mcprules_model::Rule;
use mcprules_validate::{has_check, implements};

use crate::run::Run;

/// Why switching off one `applies` cell can change no finding, if it can't. `fires` is whether
/// a fixture makes the rule report for that version.
pub(super) fn explain(run: &Run, rule: &Rule, version: &str, fires: bool) -> Option<&'static str> {
    if has_check(run.spec, &rule.id) {
        let reason = "the check has nothing to report in that version";
        (!fires && !run.validator().check_can_report(&rule.id, version)).then_some(reason)
    } else if !rule.document_schema.is_empty() {
        Some("the table doesn't gate the document schema")
    } else {
        implements(run.spec, rule).then_some("the table doesn't gate views, merges and projections")
    }
}
