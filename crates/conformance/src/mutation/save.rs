//! Adds new fixtures to a spec's folders, with their expectations and the citations that they need.

use std::collections::BTreeMap;
use std::path::Path;

use mcprules_model::{Diagnostic, Edit, Object, Order, Rule, Severity, Spec, Value};

use super::report::NewFixture;
use crate::citations::outcome_of;
use crate::expectations;
use crate::records::Record;
use crate::transaction::{all_or_none, stored};

/// Writes fixtures, and adds their entries to a file of expectations. No file is overwritten, and
/// on an error all is as it was.
///
/// The gate wants a record to cite each severity that its rule reports. Where a new fixture is the
/// first with one, the record gains a citation. The result is the IDs of those rules.
pub fn save(
    spec: &Spec,
    expectations: &Path,
    fixtures: &[NewFixture],
) -> Result<Vec<String>, Diagnostic> {
    if fixtures.is_empty() {
        return Ok(Vec::new());
    }
    let (mut cited, mut edits) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for record in Record::all(spec) {
        for severity in [Severity::Error, Severity::Warning] {
            if let Some(citation) = new_citation(record.rule, severity, fixtures) {
                let end = record.path("fixtures").join(record.rule.fixtures.len());
                let edit = Edit::Insert(end, citation, Order::Last);
                edits.entry(record.file).or_default().push(edit);
                cited.push(record.rule.id.clone());
            }
        }
    }
    all_or_none(spec, |transaction| {
        for fixture in fixtures {
            transaction.create(&spec.fixture_path(&fixture.name), fixture.text.as_bytes())?;
        }
        for (file, edits) in &edits {
            transaction.write(file, &stored(spec, file)?.edited(edits)?)?;
        }
        // This can't be undone, so it comes last.
        let entries = fixtures.iter().map(|it| (&*it.name, &it.expectation));
        expectations::append(expectations, &Vec::from_iter(entries))
    })?;
    cited.dedup();
    Ok(cited)
}

/// A citation of the first new fixture in which a rule reports a severity, if the record has
/// citations and none of them shows that.
fn new_citation(rule: &Rule, severity: Severity, fixtures: &[NewFixture]) -> Option<Value> {
    let outcome = outcome_of(severity);
    if rule.fixtures.is_empty() || rule.fixtures.iter().any(|it| it.outcome == outcome) {
        return None;
    }
    let (name, pointer) = fixtures.iter().find_map(|it| {
        let locations = it.expectation.rules(severity).0.get(&rule.id)?.as_ref()?;
        Some((&it.name, locations.first()?))
    })?;
    let outcome = outcome.to_string();
    let members = [("path", name), ("pointer", pointer), ("outcome", &outcome)];
    Some(Object::from_iter(members.map(|(key, it)| (key, it.as_str().into()))).into())
}
