//! Attributes each finding that differs to the edits that explain it, and so gives each rule its
//! direction.

use std::collections::BTreeMap;

use mcprules_conformance::run::Document;
use mcprules_model::{APPLIES, Enforcement, Finding};

use crate::catalog::RulePair;
use crate::comparison::{Behavior, Cause, CauseKind, Change, Example, Extent, RecordEdit};
use crate::comparison::{FIRST_WITNESSES, MAX_WITNESSES, RuleChange, Witness};
use crate::example;
use crate::findings::Difference;
use crate::line::text;
use crate::record::{self, GlobalChanges};
use crate::schema::{Edit, SchemaDiff};
use crate::sides::Side;
use crate::uncataloged::UNATTRIBUTED;

/// The changes of all rules, while the documents are run.
pub(crate) struct Attribution {
    rules: BTreeMap<String, Attributed>,
    /// How many findings are kept in all.
    witnesses: usize,
}

/// What is known so far about one rule.
#[derive(Default)]
struct Attributed {
    /// Its causes are only the edits of the record, until the end.
    change: RuleChange,
    /// The index of each schema edit that concerns the rule, with the direction of the findings
    /// that it explains.
    schema_edits: BTreeMap<usize, Behavior>,
    /// The direction of the findings that no edit explains.
    unexplained: Behavior,
    /// The lengths of the example and of its document.
    example_size: Option<(usize, usize)>,
}

impl Attribution {
    pub fn new(pairs: &[RulePair], global: &GlobalChanges, schema_edits: &[Edit]) -> Self {
        let mut rules = BTreeMap::<String, Attributed>::new();
        for pair in pairs {
            let change = &mut rules.entry(pair.latest.id.clone()).or_default().change;
            *change = record::compare(pair, global);
            change.causes = record_causes(pair, change);
        }
        for (index, edit) in schema_edits.iter().enumerate() {
            (entry(&mut rules, edit.rule).schema_edits).insert(index, Behavior::Same);
        }
        let witnesses = 0;
        Self { rules, witnesses }
    }

    /// Counts a finding that only one side has, unless the other side just didn't look for it.
    pub fn add(&mut self, difference: &Difference, document: &Document, schema: &mut SchemaDiff) {
        let rule = entry(&mut self.rules, &difference.finding.rule);
        // What the record rules out would differ even if the other side had looked.
        let is_in_record = rule.blame_record(difference);
        if !difference.is_masked {
            if !rule.blame_schema(difference, schema) && !is_in_record {
                rule.unexplained = rule.unexplained.and(Behavior::of_finding(difference.side));
            }
        } else if !is_in_record {
            return;
        }
        let (count, kept) = match difference.side {
            Side::Old => (&mut rule.change.lost_count, &mut rule.change.lost),
            Side::New => (&mut rule.change.gained_count, &mut rule.change.gained),
        };
        *count += 1;
        if self.witnesses < MAX_WITNESSES || *count <= FIRST_WITNESSES {
            self.witnesses += 1;
            let finding = Finding {
                protocol_versions: difference.versions.to_vec(),
                ..difference.finding.clone()
            };
            kept.push(Witness {
                document: document.source.name.clone(),
                finding,
            });
            rule.offer_example(difference, document);
        }
    }

    /// Every rule, changed or not, in the order of their IDs.
    pub fn finish(self, schema_edits: &[Edit], extent: Extent) -> Vec<RuleChange> {
        let rules = self.rules.into_values();
        rules.map(|it| it.finish(schema_edits, extent)).collect()
    }
}

/// A rule's entry. Another validator may report a rule that neither catalog has.
fn entry<'r>(rules: &'r mut BTreeMap<String, Attributed>, id: &str) -> &'r mut Attributed {
    rules.entry(id.into()).or_insert_with(|| {
        let mut unknown = Attributed::default();
        unknown.change.id = id.into();
        unknown.change.title = match id {
            UNATTRIBUTED => "what no rule of the other side accounts for".into(),
            _ => "not in the catalog".into(),
        };
        unknown
    })
}

impl Attributed {
    /// Marks the edits of the record that explain a finding, and says whether any does.
    fn blame_record(&mut self, difference: &Difference) -> bool {
        let (finding, versions) = (difference.finding, &difference.versions);
        // The table doesn't gate schema findings.
        let is_in_cell =
            |cell: &_| finding.detail.is_none() && (versions.is_empty() || versions.contains(cell));
        let mut is_explained = false;
        for cause in &mut self.change.causes {
            if can_explain(cause, difference.side) && cause.location.iter().all(is_in_cell) {
                (cause.witnessed, is_explained) = (true, true);
            }
        }
        is_explained
    }

    /// The same for schema edits. Another rule's edit, such as of a guard, counts if no own one does.
    fn blame_schema(&mut self, difference: &Difference, schema: &mut SchemaDiff) -> bool {
        let (finding, side) = (difference.finding, difference.side);
        let mut edits = schema.edits_behind(finding, side);
        edits.retain(|&index| can_explain(&schema.edits[index].cause, side));
        let is_own = |index: &usize| schema.edits[*index].rule == finding.rule;
        if finding.detail.is_none() || edits.iter().any(is_own) {
            edits.retain(is_own);
        }
        for &index in &edits {
            let seen = self.schema_edits.entry(index).or_default();
            *seen = seen.and(Behavior::of_finding(side));
        }
        !edits.is_empty()
    }

    /// Makes a finding the rule's example, if it is the smallest so far.
    fn offer_example(&mut self, difference: &Difference, document: &Document) {
        let Some((path, value)) = example::around(document.value(), difference.finding) else {
            return;
        };
        let size = (value.to_string().len(), document.bytes.len());
        if self.example_size.is_none_or(|smallest| size < smallest) {
            self.example_size = Some(size);
            self.change.example = Some(Example {
                document: document.source.name.clone(),
                path,
                value,
                gained: difference.side == Side::New,
            });
        }
    }

    fn finish(self, schema_edits: &[Edit], extent: Extent) -> RuleChange {
        let mut change = self.change;
        for (index, seen) in self.schema_edits {
            let Edit { rule, cause } = &schema_edits[index];
            // Only documents tell which way another rule's edit moves this rule.
            let is_known = cause.direction != Behavior::Unknown && *rule == change.id;
            change.causes.push(Cause {
                witnessed: seen != Behavior::Same,
                direction: match seen {
                    _ if is_known => cause.direction,
                    Behavior::Same => Behavior::Both,
                    seen => seen,
                },
                ..cause.clone()
            });
        }
        if self.unexplained != Behavior::Same {
            let words = text(match extent {
                Extent::OneValidator | Extent::Validators => "the check code differs",
                Extent::SchemaAndFixtures => "the side without a catalog files a fixture otherwise",
                _ => "an edit outside the rule changes what its check sees",
            });
            change.causes.push(Cause {
                witnessed: true,
                ..Cause::new(CauseKind::Unexplained, words, self.unexplained)
            });
        }
        let directions = change.causes.iter().map(|cause| cause.direction);
        change.behavior = directions.fold(Behavior::Same, Behavior::and);
        change
    }
}

/// Whether an edit goes the right way to explain a finding that only one side has.
fn can_explain(cause: &Cause, side: Side) -> bool {
    cause.direction.and(Behavior::of_finding(side)) == cause.direction
}

/// The edits of a record that bear on behavior.
fn record_causes(pair: &RulePair, record: &RuleChange) -> Vec<Cause> {
    use Behavior::{Looser, Stricter};
    use CauseKind::{Catalog, Retirement};
    let active = pair.active();
    let is_ours = active.map(|it| it.is_some_and(|it| it.enforcement != Enforcement::External));
    let (kind, words, direction) = match (record.change, Behavior::of_presence(is_ours)) {
        _ if active.latest().is_none() => return Vec::new(),
        (Change::Added, _) => (Catalog, "the rule is new", Stricter),
        (Change::Removed, _) => (Catalog, "the rule was removed", Looser),
        (Change::Retired, _) => (Retirement, "the rule was retired", Looser),
        (Change::Reinstated, _) => (Catalog, "the rule is no longer retired", Stricter),
        (_, Looser) => (Catalog, "the check is left to another operation", Looser),
        (_, Stricter) => (Catalog, "the check is now the validator's", Stricter),
        _ => return record.edits.iter().filter_map(switched_cell).collect(),
    };
    vec![Cause::new(kind, text(words), direction)]
}

fn switched_cell(edit: &RecordEdit) -> Option<Cause> {
    let RecordEdit::Cell {
        protocol_version,
        old,
        new,
    } = edit
    else {
        return None;
    };
    let is_on = |cell: &Option<String>| matches!(cell.as_deref(), Some(APPLIES | "independent"));
    let direction = Behavior::of(is_on(new), is_on(old));
    let cause = Cause::new(CauseKind::Table, edit.line(), direction);
    (is_on(old) != is_on(new)).then(|| cause.at(protocol_version))
}
