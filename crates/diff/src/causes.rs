//! Classes each rule: joins the edits that can change its behavior with the findings that show them.

use std::collections::BTreeMap;

use mcprules_model::{APPLIES, Enforcement, Finding, Rule};

use super::documents::Outcome;
use super::schema::{self, Edit, SchemaDiff};
use super::{Background, Behavior, Cause, CauseKind, Example, Fate, Line, RecordChange};
use super::{
    FIRST_WITNESSES, MAX_WITNESSES, RecordEdit, RuleChange, RulePair, Scope, Witness, example,
};

/// The changes of all rules, while the evidence comes in.
pub(super) struct Ledger {
    rules: BTreeMap<String, Account>,
    /// How many findings the accounts hold.
    witnesses: usize,
}

struct Account {
    change: RuleChange,
    /// The edits of the record that bear on behavior.
    own: Vec<Suspect>,
    /// The schema edits, under their index in the schema's diff.
    schema: BTreeMap<usize, Suspect>,
    /// Which way the findings go that no edit explains.
    unexplained: Behavior,
    /// The sizes of the example and of its document.
    example_size: (usize, usize),
}

/// An edit, and which way the findings go that it explains.
struct Suspect {
    kind: CauseKind,
    location: Option<String>,
    description: Line,
    /// `None` if the edit doesn't tell.
    direction: Option<Behavior>,
    seen: Behavior,
}

impl Suspect {
    fn new(kind: CauseKind, description: Line, direction: Behavior) -> Self {
        Self {
            kind,
            location: None,
            description,
            direction: Some(direction),
            seen: Behavior::Same,
        }
    }

    fn cause(self) -> Cause {
        let witnessed = self.seen != Behavior::Same;
        let guess = if witnessed { self.seen } else { Behavior::Both };
        Cause {
            kind: self.kind,
            location: self.location,
            description: self.description,
            direction: self.direction.unwrap_or(guess),
            witnessed,
        }
    }
}

impl From<&Edit> for Suspect {
    fn from(edit: &Edit) -> Self {
        Self {
            location: Some(edit.location.clone()),
            direction: edit.direction,
            ..Self::new(edit.kind, edit.description.clone(), Behavior::Same)
        }
    }
}

impl Ledger {
    pub fn new(pairs: &[RulePair], background: &Background, schema_edits: &[Edit]) -> Self {
        let account = |pair: &RulePair| {
            let record = pair.change(background);
            let own = suspects(pair, &record);
            (record.id.clone(), Account::new(record, own))
        };
        let rules = pairs.iter().map(account).collect();
        let mut ledger = Self {
            rules,
            witnesses: 0,
        };
        for (index, edit) in schema_edits.iter().enumerate() {
            (ledger.account(&edit.rule).schema).insert(index, edit.into());
        }
        ledger
    }

    /// A rule's account. Another validator may report a rule that neither catalog has.
    fn account(&mut self, id: &str) -> &mut Account {
        self.rules.entry(id.into()).or_insert_with(|| {
            let record = RecordChange {
                id: id.into(),
                renamed_from: None,
                title: "not in the catalog".into(),
                fate: Fate::Kept,
                edits: Vec::new(),
            };
            Account::new(record, Vec::new())
        })
    }

    /// Enters what the sides make of one document.
    pub fn enter(&mut self, outcome: Outcome, schema: &SchemaDiff) {
        for difference in outcome.differences {
            let has_room = self.witnesses < MAX_WITNESSES;
            let (finding, gained) = (difference.finding, difference.is_gained);
            let way = Behavior::of(gained, !gained);
            let account = self.account(&finding.rule);
            // What the record rules out would differ even if the other side had got as far.
            if !account.blame_record(&finding, way) {
                if difference.is_hidden {
                    continue;
                }
                if !account.blame_schema(&finding, way, schema) {
                    account.unexplained = account.unexplained.and(way);
                }
            } else if !difference.is_hidden {
                account.blame_schema(&finding, way, schema);
            }
            let count = match gained {
                true => &mut account.change.gained_count,
                false => &mut account.change.lost_count,
            };
            *count += 1;
            if !has_room && *count > FIRST_WITNESSES {
                continue;
            }
            let document = outcome.document.clone();
            if let Some((path, value)) = example::around(&outcome.tree, &finding) {
                let size = (value.to_string().len(), outcome.size);
                if size < account.example_size {
                    let document = document.clone();
                    account.example_size = size;
                    account.change.example = Some(Example {
                        document,
                        path,
                        value,
                        gained,
                    });
                }
            }
            let change = &mut account.change;
            if gained {
                &mut change.gained
            } else {
                &mut change.lost
            }
            .push(Witness { document, finding });
            self.witnesses += 1;
        }
    }

    /// The rules that changed in any way.
    pub fn close(self, scope: Scope) -> Vec<RuleChange> {
        let changes = self.rules.into_values().map(|account| account.close(scope));
        changes
            .filter(|it| !it.record.is_empty() || !it.causes.is_empty())
            .collect()
    }
}

impl Account {
    fn new(record: RecordChange, own: Vec<Suspect>) -> Self {
        Self {
            change: RuleChange::new(record),
            own,
            schema: BTreeMap::new(),
            unexplained: Behavior::Same,
            example_size: (usize::MAX, usize::MAX),
        }
    }

    /// Credits a finding to the edits of the record that explain it, and says whether any does.
    fn blame_record(&mut self, finding: &Finding, way: Behavior) -> bool {
        let versions = &finding.protocol_versions;
        let explains = |suspect: &&mut Suspect| {
            // The table doesn't gate schema findings.
            let in_cell =
                |cell| finding.detail.is_none() && (versions.is_empty() || versions.contains(cell));
            can_move(suspect.direction, way) && suspect.location.as_ref().is_none_or(in_cell)
        };
        let suspects = self.own.iter_mut().filter(explains);
        suspects.map(|suspect| suspect.seen = way).count() > 0
    }

    /// The same for schema edits. Another rule's edit, such as of a guard, counts if no own one does.
    fn blame_schema(&mut self, finding: &Finding, way: Behavior, schema: &SchemaDiff) -> bool {
        let behind = schema.behind(finding, usize::from(way.gains())).into_iter();
        let edits = behind.filter_map(|index| Some((index, schema.edits.get(index)?)));
        let (own, others): (Vec<_>, Vec<_>) = edits
            .filter(|(_, edit)| can_move(edit.direction, way))
            .partition(|(_, edit)| edit.rule == finding.rule);
        let culprits = if own.is_empty() && finding.detail.is_some() {
            others
        } else {
            own
        };
        for &(index, edit) in &culprits {
            let suspect = self.schema.entry(index).or_insert_with(|| Suspect {
                direction: None,
                ..edit.into()
            });
            suspect.seen = suspect.seen.and(way);
        }
        !culprits.is_empty()
    }

    fn close(self, scope: Scope) -> RuleChange {
        let mut change = self.change;
        let suspects = self.own.into_iter().chain(self.schema.into_values());
        change.causes = suspects.map(Suspect::cause).collect();
        if self.unexplained != Behavior::Same {
            change.causes.push(Cause {
                kind: CauseKind::Unexplained,
                location: None,
                description: Line::new(match scope {
                    Scope::OneValidator | Scope::Validators => "the check code differs",
                    _ => "an edit outside the rule changes what its check sees",
                }),
                direction: self.unexplained,
                witnessed: true,
            });
        }
        let directions = change.causes.iter().map(|cause| cause.direction);
        change.behavior = directions.fold(Behavior::Same, Behavior::and);
        change
    }
}

/// Whether an edit in some direction can explain a finding that goes one way.
fn can_move(direction: Option<Behavior>, way: Behavior) -> bool {
    direction.is_none_or(|direction| direction.and(way) == direction)
}

/// The edits of a record that bear on behavior.
fn suspects(pair: &RulePair, record: &RecordChange) -> Vec<Suspect> {
    let [was_active, is_active] = [pair.old, pair.new].map(|it| it.is_some_and(Rule::is_active));
    let whole = |kind, words: &str, gains: bool| {
        vec![Suspect::new(
            kind,
            Line::new(words),
            Behavior::of(gains, !gains),
        )]
    };
    let [was_delegated, is_delegated] =
        [pair.old, pair.new].map(|it| it.is_some_and(|it| it.enforcement == Enforcement::External));
    match record.fate {
        _ if !was_active && !is_active => Vec::new(),
        Fate::Added => whole(CauseKind::Catalog, "the rule is new", true),
        Fate::Removed => whole(CauseKind::Catalog, "the rule was removed", false),
        Fate::Retired => whole(CauseKind::Retirement, "the rule was retired", false),
        Fate::Reinstated => whole(CauseKind::Catalog, "the rule is no longer retired", true),
        Fate::Kept if is_delegated && !was_delegated => whole(
            CauseKind::Catalog,
            "the check is left to another operation",
            false,
        ),
        Fate::Kept if was_delegated && !is_delegated => {
            whole(CauseKind::Catalog, "the check is now the validator's", true)
        }
        Fate::Kept => record.edits.iter().filter_map(switched_cell).collect(),
    }
}

fn switched_cell(edit: &RecordEdit) -> Option<Suspect> {
    let RecordEdit::Cell {
        protocol_version,
        old,
        new,
    } = edit
    else {
        return None;
    };
    let [was_on, is_on] =
        [old, new].map(|it| matches!(it.as_deref(), Some(APPLIES | "independent")));
    (was_on != is_on).then(|| Suspect {
        location: Some(protocol_version.clone()),
        ..Suspect::new(CauseKind::Table, edit.line(), Behavior::of(is_on, was_on))
    })
}

/// The pointers that pass from one rule to another, for when there is no schema to read.
pub(super) fn handovers(pairs: &[RulePair]) -> Vec<Edit> {
    let [old, new] = [0, 1].map(|side| schema::owners(pairs, side));
    let moved = new.iter().filter_map(|new| {
        let old = old.get_key_value(new.0).filter(|old| old.1 != new.1)?;
        Some(schema::handover(old, new))
    });
    moved.flatten().collect()
}
