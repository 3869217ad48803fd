//! The steps of a comparison, in order.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use mcprules_conformance::expectations::Expectations;
use mcprules_conformance::external::External;
use mcprules_conformance::run::Engine;
use mcprules_model::text::{counted, listed};
use mcprules_model::{Catalog, Diagnostic, Rule, Spec, Unchecked};

use crate::catalog::{owners, pair_rules, predate_ownership, rule_renames, with_ownership};
use crate::causes::Attribution;
use crate::comparison::*;
use crate::documents::Engines;
use crate::fixtures::ToRun;
use crate::matching::{Renames, renamed};
use crate::record::GlobalChanges;
use crate::schema::{self, SchemaDiff};
use crate::sides::{Side, Sides};
use crate::uncataloged::{self, Uncataloged};
use crate::unchecked::MissingChecks;
use crate::version::{VersionBump, expected_version};
use crate::{entries, fixtures, record, requirements};

/// What a comparison uses besides the two specs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The files of documents to run besides the fixtures. They are read a few at a time.
    pub corpus: Vec<PathBuf>,
    /// Each side's own validator.
    pub validators: Sides<Option<External>>,
}

/// Compares two specs. Fails if a document can't be judged under one of them.
///
/// Either may lack a catalog, as one from [`Spec::open_any`] can.
pub fn compare(old: &Spec, new: &Spec, options: &Options) -> Result<Comparison, Diagnostic> {
    let given = Sides { old, new };
    let has_catalog = given.map(|it| !it.rules.is_empty());
    let completed = Sides::from_fn(|side| match has_catalog[side] {
        true => Cow::Borrowed(given[side]),
        false => Cow::Owned(uncataloged::with_catalog_of(
            given[side],
            given[side.other()],
        )),
    });
    let specs = completed.map(|it| &**it);
    // The schema's version may be raised a commit before the settings' is, or a commit after.
    let versions = match specs.map(|spec| expected_version(spec)) {
        expected if expected.old != expected.new => expected,
        _ => specs.map(|spec| &*spec.version),
    };
    let names = Sides::from_fn(|side| SideName {
        spec: specs[side].origin.clone(),
        version: Some(versions[side].into()),
        has_catalog: has_catalog[side],
    });
    let supported = specs.map(|spec| BTreeSet::from_iter(spec.protocol_versions.clone()));
    let (mut comparison, mut global) = compare_versions(names, &supported);
    comparison.compared = match options.validators.iter().flatten().count() {
        _ if Side::BOTH
            .into_iter()
            .any(|it| !has_catalog[it] && options.validators[it].is_none()) =>
        {
            Extent::SchemaAndFixtures
        }
        0 => Extent::RulesAndSchema,
        1 => Extent::OneValidator,
        _ => Extent::Validators,
    };

    let fixtures = Sides::try_in_parallel(|side| fixtures::read(specs[side]))?;
    comparison.fixtures = fixtures::compare(&fixtures, &global.bump);
    global.fixtures = entries::renames(&comparison.fixtures);
    let (requirements, note) = requirements::compare(specs, &global.bump)?;
    global.requirements = entries::renames(&requirements);
    comparison.requirements = requirements;
    comparison.notes.extend(note.map(String::from));
    comparison.compare_formats(specs.map(|it| &*it.rules), &mut global);
    comparison.compare_unchecked(specs.map(|it| (&*it.rules, &*it.unchecked)), &global);

    let rules = with_ownership(specs.map(|spec| &*spec.rules));
    let pairs = pair_rules(rules.map(Vec::as_slice));
    let renames = rule_renames(&pairs);
    comparison.compare_expectations(specs, &renames);

    let schemas = specs.map(|spec| global.bump.apply_inside(&spec.schema));
    let borrows = |side: &Side| !has_catalog[*side] || predate_ownership(&given[*side].rules);
    let borrower = Side::BOTH.into_iter().find(borrows);
    let mut schema = SchemaDiff::new(&schemas, owners(&pairs), borrower);
    comparison.schema_rearranged = schema.edits.is_empty() && schemas.old != schemas.new;

    let mut missing = MissingChecks::default();
    missing.shared_versions = &supported.old & &supported.new;
    for side in Side::BOTH {
        match &options.validators[side] {
            Some(_) => {}
            None if has_catalog[side] => missing.add_rules(side, specs[side], &pairs),
            None => missing.add_uncataloged(specs[side]),
        }
    }
    let mut attribution = Attribution::new(&pairs, &global, &schema.edits);
    let ToRun {
        documents: fixtures,
        folders,
    } = fixtures::to_run(old, fixtures, &comparison.fixtures);
    let engines = Engines {
        specs,
        engines: Sides::try_in_parallel(|side| {
            let (rules, spec) = (rules[side].clone(), specs[side].clone());
            let validator = options.validators[side].as_ref();
            Engine::new(
                &Spec { rules, ..spec },
                validator.filter(|_| has_catalog[side]),
            )
        })?,
        uncataloged: Sides::try_in_parallel(|side| {
            let validator = options.validators[side]
                .as_ref()
                .map(uncataloged::own_engine);
            let (folders, validator) = (folders[side].clone(), validator.transpose()?);
            Ok::<_, Diagnostic>((!has_catalog[side]).then_some(Uncataloged { folders, validator }))
        })?,
        renames: &renames,
    };
    engines.run(&options.corpus, &fixtures, &mut |document, reports, own| {
        comparison.add_verdicts(&document.source.name, reports);
        let lacking = Sides::from_fn(|side| missing.add(side, reports[side], &renames));
        for mut it in own {
            // A rule's part of the schema runs even where its check is missing.
            it.is_masked |=
                it.finding.detail.is_none() && lacking[it.side.other()].contains(&it.finding.rule);
            attribution.add(&it, document, &mut schema);
        }
    })?;

    let on_both = pairs.iter().filter(|it| it.active().both().is_some());
    let unknown = BTreeSet::from_iter(on_both.filter_map(|it| missing.rules.get(&it.latest.id)));
    let rules = attribution.finish(&schema.edits, comparison.compared);
    comparison.conclude(rules, &unknown);
    comparison.note_missing_checks(&missing.rules);
    Ok(comparison)
}

/// Compares two named catalogs, such as published `rules.json` files. No document is run, so every
/// change of behavior is unwitnessed.
pub fn compare_catalogs(old: (&str, &Catalog), new: (&str, &Catalog)) -> Comparison {
    let named = Sides { old, new };
    let names = named.map(|&(name, catalog)| SideName {
        spec: name.into(),
        version: cited_version(&catalog.rules),
        has_catalog: true,
    });
    let catalogs = named.map(|(_, catalog)| catalog);
    let supported = catalogs.map(|catalog| {
        let active = catalog.rules.iter().filter(|it| it.is_active());
        let tables = active.filter_map(Rule::table);
        tables.flat_map(BTreeMap::keys).cloned().collect()
    });
    let (mut comparison, mut global) = compare_versions(names, &supported);
    let rules = with_ownership(catalogs.map(|catalog| &*catalog.rules));
    let pairs = pair_rules(rules.map(Vec::as_slice));
    comparison.compare_formats(catalogs.map(|it| &*it.rules), &mut global);
    comparison.fixtures = fixtures::cited_renames(&pairs);
    global.fixtures = entries::renames(&comparison.fixtures);
    let lists = catalogs.map(|it| (&*it.rules, &*it.unchecked_requirements));
    comparison.compare_unchecked(lists, &global);
    let edits = schema::handovers(&owners(&pairs));
    let rules = Attribution::new(&pairs, &global, &edits).finish(&edits, Extent::Catalogs);
    comparison.conclude(rules, &BTreeSet::new());
    comparison
}

/// Starts a comparison with the changes of the spec version and the protocol versions.
fn compare_versions(
    Sides { old, new }: Sides<SideName>,
    supported: &Sides<BTreeSet<String>>,
) -> (Comparison, GlobalChanges) {
    let versions = old.version.as_ref().zip(new.version.as_ref());
    let global = GlobalChanges {
        bump: (versions.map(|(old, new)| VersionBump::new(old, new))).unwrap_or_default(),
        protocol_versions: &supported.old ^ &supported.new,
        ..GlobalChanges::default()
    };
    let comparison = Comparison {
        old,
        new,
        added_protocol_versions: Vec::from_iter(&supported.new - &supported.old),
        removed_protocol_versions: Vec::from_iter(&supported.old - &supported.new),
        ..Comparison::default()
    };
    (comparison, global)
}

/// The version that most records cite, as in `MCP Description 0.9.0, Section 5`.
fn cited_version(rules: &[Rule]) -> Option<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for group in rules.iter().flat_map(|rule| &rule.specification) {
        let rest = group.reference.strip_prefix("MCP Description ");
        let word = rest.and_then(|rest| rest.split([' ', ',', ';']).next());
        if let Some(version) = word.filter(|it| it.starts_with(|c: char| c.is_ascii_digit())) {
            *counts.entry(version).or_default() += 1;
        }
    }
    let (version, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some(version.into())
}

impl Comparison {
    fn compare_formats(&mut self, rules: Sides<&[Rule]>, global: &mut GlobalChanges) {
        let fields = record::own_fields(rules);
        global.fields = fields.iter().flatten().cloned().collect();
        (self.removed_fields, self.added_fields) = (fields.old, fields.new);
    }

    fn compare_unchecked(&mut self, sides: Sides<(&[Rule], &[Unchecked])>, global: &GlobalChanges) {
        let is_old_format = sides.map(|(rules, list)| predate_ownership(rules) && list.is_empty());
        if is_old_format.old != is_old_format.new {
            let note = "One side's rule format is 1.1.0 or older, so schema ownership and unchecked \
                        requirements weren't compared.";
            return self.notes.push(note.into());
        }
        let entry = |it: &Unchecked| {
            let location = renamed(&it.location, &global.requirements);
            (location, format!("({}) {}", it.reason, it.note))
        };
        let texts = sides.map(|(_, list)| list.iter().map(entry).collect());
        self.unchecked_requirements = entries::compare_texts(&texts, &global.bump);
    }

    fn compare_expectations(&mut self, specs: Sides<&Spec>, rule_renames: &Renames) {
        match Sides::try_in_parallel(|side| Expectations::of(specs[side])) {
            Ok(files) => {
                let Some(files) = files.both() else { return };
                self.expectations = fixtures::expectations(files, &self.fixtures, rule_renames);
            }
            Err(error) => (self.notes).push(format!("Expectations weren't compared: {error}.")),
        }
    }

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
