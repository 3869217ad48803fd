//! Compares what two sides report: finds the edits, runs the documents, and generates more for the
//! edits that none of those shows.

use std::collections::BTreeSet;
use std::path::PathBuf;

use mcprules_conformance::external::External;
use mcprules_conformance::run::{Document, Engine};
use mcprules_model::text::{counted, listed};
use mcprules_model::{Diagnostic, Severity, Spec};
use mcprules_validate::{Validator, has_check, implements};

use crate::blame::{Blame, Trial};
use crate::catalog::{RulePair, owners, rule_renames};
use crate::causes::Attribution;
use crate::comparison::{Behavior, Cause, CauseKind, Comparison, Extent, RuleChange, SharedEdit};
use crate::data;
use crate::documents::Engines;
use crate::edit::Edit;
use crate::fixtures::ToRun;
use crate::impact::new_verdict;
use crate::line::text;
use crate::matching::Renames;
use crate::missing_checks::MissingChecks;
use crate::record::{self, GlobalChanges};
use crate::schema::SchemaDiff;
use crate::sides::{Side, Sides};
use crate::uncataloged::{self, Uncataloged};
use crate::witnesses::{Found, Search, open_sides, with_latest_ids};

type Result<T> = std::result::Result<T, Diagnostic>;

/// What a comparison uses besides the two specs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The files of documents to run besides the fixtures. They are read a few at a time.
    pub corpus: Vec<PathBuf>,
    /// Each side's own validator.
    pub validators: Sides<Option<External>>,
    /// A spec whose fixtures generated documents can start from, besides those of the sides.
    pub seeds: Option<Spec>,
    /// Whether to search for a document that turns invalid, if none does, even where fixtures show
    /// every edit. Without this, [`Comparison::can_turn_invalid`] is more often `None`.
    pub seeks_invalid: bool,
    /// What to call the old side in the name of a fixture that was edited or removed, as in
    /// `0.9.0:expected-valid/a.json`. Without this, the name tells where the file lies.
    pub old_name: Option<String>,
}

/// Two sides whose rules are lined up.
pub(crate) struct Lineup<'a> {
    pub specs: Sides<&'a Spec>,
    pub has_catalog: Sides<bool>,
    /// The side whose records are too old to own parts of the schema, and so take the other's.
    pub borrower: Option<Side>,
    pub pairs: &'a [RulePair<'a>],
    pub global: &'a GlobalChanges,
    pub options: &'a Options,
}

/// The state of a comparison while documents are run.
struct Run<'c, 'a> {
    comparison: &'c mut Comparison,
    engines: &'a Engines<'a>,
    blame: &'a Blame<'a>,
    attribution: Attribution<'a>,
    missing: MissingChecks,
}

impl Lineup<'_> {
    /// Fills in a comparison's rules, documents and impact.
    pub fn compare(&self, fixtures: ToRun, comparison: &mut Comparison) -> Result<()> {
        let (specs, pairs) = (self.specs, self.pairs);
        let supported = specs.map(|spec| BTreeSet::from_iter(spec.protocol_versions.clone()));
        let shared_versions = &supported.old & &supported.new;
        let schemas = specs.map(|spec| self.global.bump.apply_inside(&spec.schema));
        let renames = rule_renames(pairs);
        let (schema, engines) = rayon::join(
            || SchemaDiff::new(&schemas, owners(pairs), self.borrower),
            || self.engines(&fixtures, &renames),
        );
        let engines = &engines?;
        comparison.schema_rearranged = schema.edits.is_empty() && schemas.old != schemas.new;
        let records = Vec::from_iter(pairs.iter().map(|it| record::compare(it, self.global)));
        let validators = engines.validators();
        let edits = self.edits(&records, &schema, validators, &shared_versions);

        let mut run = Run {
            comparison,
            engines,
            blame: &Blame::new(&edits, &schema, specs.new, validators.new),
            attribution: Attribution::new(records, &edits),
            missing: self.missing_checks(&shared_versions),
        };
        run.written(&self.options.corpus, &fixtures.documents)?;
        run.generated(self.options)?;

        let Run {
            attribution,
            missing,
            ..
        } = run;
        let (rules, others) = attribution.finish(comparison.compared);
        comparison.other_edits = others;
        self.describe_types(&edits, validators.new, comparison);
        let on_both = pairs.iter().filter(|it| it.active().both().is_some());
        let unknown =
            BTreeSet::from_iter(on_both.filter_map(|it| missing.rules.get(&it.latest.id)));
        comparison.conclude(rules, &unknown, |id, cause| {
            let was_searched = self.options.seeks_invalid && !cause.is_unwitnessed();
            !was_searched && can_reject(specs.new, validators.new, id, cause)
        });
        comparison.note_missing_checks(&missing.rules);
        Ok(())
    }

    fn edits<'e>(
        &'e self,
        records: &[RuleChange],
        schema: &SchemaDiff,
        validators: Sides<Option<&Validator>>,
        shared_versions: &'e BTreeSet<String>,
    ) -> Vec<Edit<'e>> {
        let mut edits = Vec::new();
        for (pair, record) in self.pairs.iter().zip(records) {
            edits.extend(record::behavior_edits(pair, record));
            if let Some(rules) = pair.active().both() {
                edits.extend(data::check_edits(self.specs, rules, shared_versions));
            }
        }
        edits.extend(schema.edits.iter().map(Edit::of_schema));
        edits.extend(data::type_edits(self.specs, validators, shared_versions));
        edits.extend(data::shape_edits(
            self.specs,
            validators.new,
            &schema.own_members,
        ));
        edits
    }

    fn missing_checks(&self, shared_versions: &BTreeSet<String>) -> MissingChecks {
        let mut missing = MissingChecks::default();
        missing.shared_versions.clone_from(shared_versions);
        for side in Side::BOTH {
            match &self.options.validators[side] {
                Some(_) => {}
                None if self.has_catalog[side] => {
                    missing.add_rules(side, self.specs[side], self.pairs)
                }
                None => missing.add_uncataloged(self.specs[side]),
            }
        }
        missing
    }

    fn engines<'e>(&'e self, fixtures: &ToRun, renames: &'e Renames) -> Result<Engines<'e>> {
        let validator = |side: Side| self.options.validators[side].as_ref();
        let external = |side| validator(side).filter(|_| self.has_catalog[side]);
        let engine = |side| Engine::new(self.specs[side], external(side));
        let spare = |side| external(side).and_then(|_| Validator::new(self.specs[side]).ok());
        let uncataloged = |side| match self.has_catalog[side] {
            true => Result::Ok(None),
            false => Ok(Some(Uncataloged {
                folders: fixtures.folders[side].clone(),
                validator: validator(side).map(uncataloged::own_engine).transpose()?,
            })),
        };
        Ok(Engines {
            specs: self.specs,
            engines: Sides::try_in_parallel(engine)?,
            spare: Sides::from_fn(spare),
            uncataloged: Sides::try_in_parallel(uncataloged)?,
            renames,
        })
    }

    /// Adds what the types say of other protocol versions than the shared ones.
    fn describe_types(
        &self,
        edits: &[Edit],
        validator: Option<&Validator>,
        comparison: &mut Comparison,
    ) {
        let Sides { old, new } = self.specs;
        let added = comparison.added_protocol_versions.iter();
        comparison.new_versions = added
            .filter_map(|it| data::new_version(new, validator, it))
            .collect();
        let is_listed = |it: &Edit| it.cause.kind == CauseKind::Types && !it.is_doubtful;
        let is_told = old.protocol_versions != new.protocol_versions || edits.iter().any(is_listed);
        if old.types != new.types && !is_told {
            let words = text("edited, but not in what the protocol versions define");
            let edit = SharedEdit::of(
                Cause::new(CauseKind::Types, words, Behavior::Same),
                Vec::new(),
            );
            comparison.other_edits.push(edit);
        }
    }
}

impl Run<'_, '_> {
    /// Runs the corpus and the fixtures.
    fn written(&mut self, corpus: &[PathBuf], fixtures: &[Document]) -> Result<()> {
        let engines = self.engines;
        engines.run(corpus, fixtures, &mut |document, reports, own| {
            self.comparison.add_verdicts(&document.source.name, reports);
            let lacking =
                Sides::from_fn(|side| self.missing.add(side, reports[side], engines.renames));
            // To take an edit back, the trial needs the document as the new side got it.
            let may_undo = own.iter().any(|it| !it.is_masked && it.is_beyond_schema());
            let copy = may_undo
                .then(|| engines.retargeted(Side::New, document, false))
                .flatten();
            let mut trial = Trial::new(copy.as_ref().unwrap_or(document).value(), reports.new);
            for mut it in own {
                // A rule's part of the schema runs even where its check is missing.
                it.lacks_check = it.finding.detail.is_none()
                    && lacking[it.side.other()].contains(&it.finding.rule);
                self.attribution.add(&it, document, &mut trial, self.blame);
            }
        })
    }

    /// Generates and runs documents for the edits that are left.
    fn generated(&mut self, options: &Options) -> Result<()> {
        let (edits, known) = (self.blame.edits, self.attribution.effects());
        let is_open = |(edit, known)| !open_sides(edit, known).is_empty();
        let has_open_edit = edits.iter().zip(&known).any(is_open);
        let seeks_invalid =
            options.seeks_invalid && !edits.is_empty() && !self.comparison.has_turned_invalid();
        if !has_open_edit && !seeks_invalid {
            return Ok(());
        }
        let Sides { old, new } = self.engines.specs;
        let old = &with_latest_ids(old, self.engines.renames);
        let seeds = Vec::from_iter(&options.seeds);
        let search = Search::new(Sides { old, new }, &seeds, self.blame)?;
        let has_invalid = self.confirm(&search.for_unshown(known));
        if seeks_invalid && !has_invalid {
            self.confirm(search.turning_invalid().as_slice());
        }
        Ok(())
    }

    /// Runs generated documents as any others, with each side's own validator if it has one, and
    /// keeps those that show their edit. Says whether one turns invalid.
    fn confirm(&mut self, found: &[Found]) -> bool {
        let texts = found
            .iter()
            .map(|(_, witness)| witness.document.to_string());
        let documents =
            Vec::from_iter(texts.map(|it| Document::new("generated.mcpdesc.json", it.into())));
        let (engines, mut found, mut has_invalid) = (self.engines, found.iter(), false);
        let done = engines.compare(&documents, true, &mut |_, reports, mut own| {
            let Some((index, witness)) = found.next() else {
                return;
            };
            let mut trial = Trial::new(&witness.document, reports.new);
            own.retain(|it| self.blame.is_behind(*index, it, &mut trial));
            let verdict = new_verdict(reports);
            has_invalid |=
                !own.is_empty() && verdict.is_some_and(|it| self.comparison.turns_invalid(it));
            self.attribution
                .add_generated(*index, witness, &own, verdict);
        });
        if let Err(error) = done {
            let note = format!("The generated documents were left out: {}.", error.message);
            self.comparison.notes.push(note);
        }
        has_invalid
    }
}

/// Whether an edit that makes a rule stricter can bring an error.
fn can_reject(spec: &Spec, validator: Option<&Validator>, id: &str, cause: &Cause) -> bool {
    let Some(rule) = spec.rule(id).filter(|_| cause.kind != CauseKind::Schema) else {
        return true;
    };
    if cause.kind == CauseKind::Table
        && validator.is_some_and(|it| !it.can_report(rule, cause.location.as_deref()))
    {
        return false;
    }
    let is_error = |it: Option<Severity>| it.unwrap_or(rule.severity()) == Severity::Error;
    match spec.checks.get(id) {
        Some(check) => check.entries.iter().any(|it| is_error(it.severity)),
        // A rule that is only a part of the schema has its edits there.
        None => is_error(None) && (has_check(spec, id) || !implements(spec, rule)),
    }
}

impl Comparison {
    fn note_missing_checks(&mut self, rules: &BTreeSet<String>) {
        if !rules.is_empty() && self.compared != Extent::SchemaAndFixtures {
            let ids = listed(rules, "or");
            let note =
                format!("A side has no check for {ids}, so documents can't show every change.");
            self.notes.push(note);
        }
        if self.without_verdict > 0 {
            let documents = counted(self.without_verdict, "document");
            let note = format!("A side has no verdict on {documents}, for want of a check.");
            self.notes.push(note);
        }
    }
}
