//! The steps of a comparison, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use mcprules_conformance::expectations::Expectations;
use mcprules_conformance::external::External;
use mcprules_conformance::run::Engine;
use mcprules_conformance::sections::Sections;
use mcprules_model::text::{counted, listed};
use mcprules_model::{Catalog, Diagnostic, Report, Rule, Spec, Unchecked};

use crate::catalog::{owners, pair_rules, predate_ownership, rule_renames, with_ownership};
use crate::causes::Attribution;
use crate::comparison::*;
use crate::documents::Engines;
use crate::matching::{Renames, renamed};
use crate::record::GlobalChanges;
use crate::schema::{self, SchemaDiff};
use crate::sides::{Side, Sides};
use crate::unchecked::MissingChecks;
use crate::version::{VersionBump, expected_version};
use crate::{entries, fixtures};

/// What a comparison uses besides the two specs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The files of documents to run besides the fixtures. They are read a few at a time.
    pub corpus: Vec<PathBuf>,
    /// Each side's own validator.
    pub validators: Sides<Option<External>>,
}

/// Compares two specs. Fails if a document can't be judged under one of them.
pub fn compare(old: &Spec, new: &Spec, options: &Options) -> Result<Comparison, Diagnostic> {
    let specs = Sides { old, new };
    // The schema's version may be raised a commit before the settings' is, or a commit after.
    let versions = match specs.map(|spec| expected_version(spec)) {
        expected if expected.old != expected.new => expected,
        _ => specs.map(|spec| &*spec.version),
    };
    let names = Sides::from_fn(|side| SideName {
        spec: specs[side].origin.clone(),
        version: Some(versions[side].into()),
    });
    let supported = specs.map(|spec| BTreeSet::from_iter(spec.protocol_versions.clone()));
    let (mut comparison, mut global) = compare_versions(names, &supported);
    comparison.compared = match options.validators.iter().flatten().count() {
        0 => Extent::RulesAndSchema,
        1 => Extent::OneValidator,
        _ => Extent::Validators,
    };

    let fixtures = Sides::try_in_parallel(|side| fixtures::read(specs[side]))?;
    comparison.fixtures = fixtures::compare(&fixtures, &global.bump);
    global.fixtures = entries::renames(&comparison.fixtures);
    comparison.compare_requirements(specs, &mut global)?;
    comparison.compare_unchecked(specs.map(|it| (&*it.rules, &*it.unchecked)), &global);

    let rules = with_ownership(specs.map(|spec| &*spec.rules));
    let pairs = pair_rules(rules.map(Vec::as_slice));
    let renames = rule_renames(&pairs);
    comparison.compare_expectations(specs, &renames);

    let schemas = specs.map(|spec| global.bump.apply_inside(&spec.schema));
    let mut schema = SchemaDiff::new(&schemas, owners(&pairs));
    comparison.schema_rearranged = schema.edits.is_empty() && schemas.old != schemas.new;

    let mut missing = MissingChecks::default();
    missing.shared_versions = &supported.old & &supported.new;
    for side in Side::BOTH {
        if options.validators[side].is_none() {
            missing.add_rules(side, specs[side], &pairs);
        }
    }
    let mut attribution = Attribution::new(&pairs, &global, &schema.edits);
    let fixtures = fixtures::to_run(old, fixtures, &comparison.fixtures);
    let engines = Engines {
        specs,
        engines: Sides::try_in_parallel(|side| {
            let (rules, spec) = (rules[side].clone(), specs[side].clone());
            Engine::new(&Spec { rules, ..spec }, options.validators[side].as_ref())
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
    fn compare_requirements(
        &mut self,
        specs: Sides<&Spec>,
        global: &mut GlobalChanges,
    ) -> Result<(), Diagnostic> {
        let texts = Sides::try_in_parallel(|side| {
            let sections = Sections::load(specs[side])?;
            let all = sections.requirements();
            let all = all.map(|(page, it)| (page.location(it), it.text.clone()));
            Ok::<_, Diagnostic>(BTreeMap::from_iter(all))
        })?;
        if texts.old.is_empty() == texts.new.is_empty() {
            self.requirements = entries::compare_texts(&texts, &global.bump);
            global.requirements = entries::renames(&self.requirements);
        } else {
            let note =
                "Only one side has the specification's text, so requirements weren't compared.";
            self.notes.push(note.into());
        }
        Ok(())
    }

    fn compare_unchecked(&mut self, sides: Sides<(&[Rule], &[Unchecked])>, global: &GlobalChanges) {
        let is_old_format = sides.map(|(rules, list)| predate_ownership(rules) && list.is_empty());
        if is_old_format.old != is_old_format.new {
            let note = "One side is in rule format 1.1.0, so schema ownership and unchecked \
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

    /// Counts a document, and lists it if only one side rejects it.
    fn add_verdicts(&mut self, document: &str, reports: Sides<&Report>) {
        let lacks_verdict = reports.iter().any(|it| !it.has_errors() && !it.is_valid());
        self.documents += 1;
        self.without_verdict += usize::from(lacks_verdict);
        let now_invalid = reports.new.has_errors();
        if reports.old.has_errors() == now_invalid {
            return;
        }
        let errors = reports.iter().flat_map(|it| it.errors());
        let rules: BTreeSet<_> = errors.map(|error| &error.rule).collect();
        let (list, verdict) = match lacks_verdict {
            true => (&mut self.undecided, NewVerdict::NowInvalid(now_invalid)),
            false => (&mut self.flips, NewVerdict::NowValid(!now_invalid)),
        };
        list.push(Flip {
            document: document.into(),
            verdict,
            rules: rules.into_iter().cloned().collect(),
        });
    }

    /// Lists the rules that changed and those whose change is `unknown`, and works out the impact.
    fn conclude(&mut self, mut rules: Vec<RuleChange>, unknown: &BTreeSet<&String>) {
        let is_changed = |it: &RuleChange| {
            let is_same_rule = it.change == Change::Kept && it.renamed_from.is_none();
            !(is_same_rule && it.edits.is_empty() && it.causes.is_empty())
        };
        let behavior = (rules.iter().map(|it| it.behavior)).fold(Behavior::Same, Behavior::and);
        self.known_impact = if behavior.gains() || !self.removed_protocol_versions.is_empty() {
            Impact::Breaking
        } else if behavior.loses() || !self.added_protocol_versions.is_empty() {
            Impact::Compatible
        } else if rules.iter().any(is_changed) || !self.summary().is_empty() {
            Impact::Editorial
        } else {
            Impact::None
        };
        self.impact = self.known_impact;
        if !unknown.is_empty() {
            self.impact = self.impact.max(Impact::Unknown);
        }
        for rule in &mut rules {
            if rule.behavior == Behavior::Same && unknown.contains(&rule.id) {
                rule.behavior = Behavior::Unknown;
            }
        }
        rules.retain(|it| is_changed(it) || it.behavior == Behavior::Unknown);
        self.rules = rules;
    }

    fn note_missing_checks(&mut self, rules: &BTreeSet<String>) {
        if !rules.is_empty() {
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
