//! The mutations that switch off a rule, or one cell of its table.

use mcprules_model::{APPLIES, Rule, Spec};
use mcprules_validate::{has_check, implements};

use super::change::{Change, Mutation};
use super::report::Mutant;
use crate::records::Record;
use crate::run::Run;
use crate::witness::{Lost, Place};

pub(super) fn mutations<'a>(spec: &'a Spec, records: &[Record<'a>]) -> Vec<Mutation<'a>> {
    let mut all = Vec::from_iter(records.iter().map(|it| switched_off(spec, it, None)));
    for record in records {
        let cells = record.rule.table().into_iter().flatten();
        let applying = cells.filter(|(_, cell)| *cell == APPLIES);
        all.extend(applying.map(|(version, _)| switched_off(spec, record, Some(version))));
    }
    all
}

fn switched_off<'a>(spec: &Spec, record: &Record<'a>, version: Option<&'a str>) -> Mutation<'a> {
    let id = &record.rule.id;
    let (kind, change, path) = match version {
        None => ("rule", Change::Rule(record.rule), record.path("id")),
        Some(version) => {
            let cell = record.path("applicability/protocolVersions").join(version);
            ("cell", Change::Cell(record.rule, version), cell)
        }
    };
    let when = version.map_or(String::new(), |version| format!(" for {version}"));
    let version = version.map(String::from);
    Mutation {
        mutant: Mutant {
            protocol_version: version.clone(),
            ..Mutant::new(kind, id, format!("`{id}` is switched off{when}"))
        },
        change,
        written_at: (record.file, path),
        lost: Lost::Unknown,
        can_add_findings: false,
        title: format!(
            "{} {}",
            without_owner(id),
            version.as_deref().unwrap_or_default()
        ),
        identity: format!("{}{when}", spec.check_id(id)),
        place: Place::Rule {
            id: id.clone(),
            version,
        },
    }
}

/// Why switching off one cell can change no finding, if it can't. `fires` is whether a fixture makes
/// the rule report for that version.
pub(super) fn why_inert(
    run: &Run,
    rule: &Rule,
    version: &str,
    fires: bool,
) -> Option<&'static str> {
    if has_check(run.spec, &rule.id) {
        let reason = "the check has nothing to report in that version";
        (!fires && !run.validator().check_can_report(&rule.id, version)).then_some(reason)
    } else if !rule.document_schema.is_empty() {
        Some("the table doesn't gate the document schema")
    } else {
        implements(run.spec, rule).then_some("the table doesn't gate views, merges and projections")
    }
}

/// A rule's ID without its first word, which only says whose rule it is.
pub(super) fn without_owner(id: &str) -> &str {
    id.split_once('.').map_or(id, |(_, rest)| rest)
}
