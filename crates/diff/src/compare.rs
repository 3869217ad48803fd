//! The steps of a comparison, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use mcprules_model::{Catalog, Diagnostic, Rule, Spec, Unchecked};

use super::causes::{self, Ledger};
use super::documents::{Runner, Stamp};
use super::schema::{self, Schema, SchemaDiff};
use super::{Background, Comparison, RulePair, Scope, SideName, Versions};
use super::{documents, entries, fixtures, pair_rules, unchecked};
use mcprules_conformance::expectations::Expectations;
use mcprules_conformance::external::External;

/// What a comparison uses besides the two specs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The files of documents to run besides the fixtures. They are read a few at a time.
    pub corpus: Vec<PathBuf>,
    /// The old and the new side's own validator.
    pub validators: [Option<External>; 2],
}

/// Compares two specs. Fails if a document can't be judged under one of them.
pub fn compare(old: &Spec, new: &Spec, options: &Options) -> Result<Comparison, Diagnostic> {
    let specs = [old, new];
    // The schema's version may be raised a commit before the settings' is, or a commit after.
    let is_raised_in_schema = Stamp::of(old).version != Stamp::of(new).version;
    let name = |spec: &Spec| SideName {
        spec: spec.origin.clone(),
        version: Some(match is_raised_in_schema {
            true => Stamp::of(spec).version.into(),
            false => spec.version.clone(),
        }),
    };
    let supported = specs.map(|spec| BTreeSet::from_iter(&spec.protocol_versions));
    let shared = supported[0]
        .intersection(&supported[1])
        .copied()
        .cloned()
        .collect();
    let (mut comparison, mut background) = begin(specs.map(name), supported);
    comparison.compared = match options.validators.iter().flatten().count() {
        0 => Scope::RulesAndSchema,
        1 => Scope::OneValidator,
        _ => Scope::Validators,
    };

    let read = |spec| Ok::<_, Diagnostic>((fixtures::read(spec)?, entries::requirements(spec)?));
    let (before, after) = rayon::join(|| read(old), || read(new));
    let ((old_fixtures, old_texts), (new_fixtures, new_texts)) = (before?, after?);
    comparison.fixtures = fixtures::compare([&old_fixtures, &new_fixtures], &background.versions);
    background.fixtures = entries::renames(&comparison.fixtures);
    comparison.compare_requirements([&old_texts, &new_texts], &mut background);
    comparison.compare_unchecked(specs.map(|it| (&*it.rules, &*it.unchecked)), &background);

    let rules = with_ownership(specs.map(|spec| &*spec.rules));
    let pairs = pair_rules(&rules[0], &rules[1]);
    comparison.compare_expectations(specs, &pairs);
    let documents = fixtures::to_run(old, [old_fixtures, new_fixtures], &comparison.fixtures);

    let values = specs.map(|spec| schema::with_new_version(&spec.schema, &background.versions));
    let schemas = [0, 1].map(|side| Schema::new(&values[side], schema::owners(&pairs, side)));
    let schema = SchemaDiff::new(&schemas);
    comparison.schema_rearranged = schema.edits.is_empty() && values[0] != values[1];
    let mut ledger = Ledger::new(&pairs, &background, &schema.edits);
    let is_ours = options.validators.each_ref().map(Option::is_none);
    let mut unchecked = unchecked::Unchecked::new(&pairs, shared, is_ours);
    let renames = documents::rule_renames(&pairs);
    let runner = Runner::new(specs, &rules, &options.validators, &renames)?;
    runner.run(&options.corpus, documents, |run| {
        let outcome = run.outcome(&renames, &mut unchecked, &mut comparison);
        ledger.enter(outcome, &schema);
    })?;
    comparison.rules = ledger.close(comparison.compared);
    comparison.known_impact = comparison.weigh();
    comparison.impact = comparison.known_impact;
    unchecked.close(&pairs, &background, &mut comparison);
    Ok(comparison)
}

/// Compares two named catalogs, such as published `rules.json` files. No document is run, so every
/// change of behavior is unwitnessed.
pub fn compare_catalogs(old: (&str, &Catalog), new: (&str, &Catalog)) -> Comparison {
    let catalogs = [old.1, new.1];
    let name = |(name, catalog): (&str, &Catalog)| SideName {
        spec: name.into(),
        version: cited_version(&catalog.rules),
    };
    let supported = catalogs.map(|catalog| {
        let tables = catalog
            .rules
            .iter()
            .filter(|it| it.is_active())
            .filter_map(Rule::table);
        tables.flat_map(BTreeMap::keys).collect()
    });
    let (mut comparison, mut background) = begin([old, new].map(name), supported);
    let rules = with_ownership(catalogs.map(|catalog| &*catalog.rules));
    let pairs = pair_rules(&rules[0], &rules[1]);
    comparison.fixtures = entries::cited_renames(&pairs);
    background.fixtures = entries::renames(&comparison.fixtures);
    let lists = catalogs.map(|it| (&*it.rules, &*it.unchecked_requirements));
    comparison.compare_unchecked(lists, &background);
    let ledger = Ledger::new(&pairs, &background, &causes::handovers(&pairs));
    comparison.rules = ledger.close(Scope::Catalogs);
    comparison.known_impact = comparison.weigh();
    comparison.impact = comparison.known_impact;
    comparison
}

/// The changes of versions, which are reported once.
fn begin([old, new]: [SideName; 2], supported: [BTreeSet<&String>; 2]) -> (Comparison, Background) {
    let [removed, added] = [0, 1].map(|side| -> Vec<String> {
        let own = supported[side].difference(&supported[1 - side]);
        own.copied().cloned().collect()
    });
    let versions = old.version.as_ref().zip(new.version.as_ref());
    let background = Background {
        versions: versions
            .map(|(old, new)| Versions::new(old, new))
            .unwrap_or_default(),
        protocol_versions: added.iter().chain(&removed).cloned().collect(),
        ..Background::default()
    };
    let comparison = Comparison {
        old,
        new,
        added_protocol_versions: added,
        removed_protocol_versions: removed,
        ..Comparison::default()
    };
    (comparison, background)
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

/// Whether records are in rule format 1.1.0, which has neither `documentSchema` nor a list of
/// unchecked requirements.
fn predate_ownership(rules: &[Rule]) -> bool {
    rules.iter().all(|rule| rule.document_schema.is_empty())
}

/// Both sides' rules. Where a side's format can't say who owns what, it is as on the other side.
fn with_ownership(sides: [&[Rule]; 2]) -> [Vec<Rule>; 2] {
    [0, 1].map(|side| {
        if !predate_ownership(sides[side]) {
            return sides[side].to_vec();
        }
        let lend = |pair: RulePair| {
            let both = [pair.old, pair.new];
            let pointers = both[1 - side].map(|other| other.document_schema.clone());
            Some(Rule {
                document_schema: pointers.unwrap_or_default(),
                ..both[side]?.clone()
            })
        };
        pair_rules(sides[0], sides[1])
            .into_iter()
            .filter_map(lend)
            .collect()
    })
}

impl Comparison {
    fn compare_requirements(
        &mut self,
        texts: [&BTreeMap<String, String>; 2],
        background: &mut Background,
    ) {
        if texts[0].is_empty() != texts[1].is_empty() {
            let note =
                "Only one side has the specification's text, so requirements weren't compared.";
            return self.notes.push(note.into());
        }
        self.requirements = entries::compare_texts(texts, &background.versions);
        background.requirements = entries::renames(&self.requirements);
    }

    fn compare_unchecked(&mut self, sides: [(&[Rule], &[Unchecked]); 2], background: &Background) {
        let is_old_format = sides.map(|(rules, list)| predate_ownership(rules) && list.is_empty());
        if is_old_format[0] != is_old_format[1] {
            let note = "One side is in rule format 1.1.0, so schema ownership and unchecked \
                        requirements weren't compared.";
            return self.notes.push(note.into());
        }
        let lists = sides.map(|(_, list)| entries::unchecked(list, &background.requirements));
        self.unchecked_requirements =
            entries::compare_texts(lists.each_ref(), &background.versions);
    }

    fn compare_expectations(&mut self, specs: [&Spec; 2], pairs: &[RulePair]) {
        match specs.map(Expectations::of) {
            [Ok(Some(old)), Ok(Some(new))] => {
                let renames = documents::rule_renames(pairs);
                self.expectations = fixtures::expectations([&old, &new], &self.fixtures, &renames);
            }
            [Err(error), _] | [_, Err(error)] => {
                (self.notes).push(format!("Expectations weren't compared: {error}."));
            }
            _ => {}
        }
    }
}
