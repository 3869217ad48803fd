//! The steps of a comparison, in order.

use std::collections::{BTreeMap, BTreeSet};

use mcprules_conformance::expectations::Expectations;
use mcprules_model::{Catalog, Diagnostic, Rule, Spec, Unchecked};

use crate::behavior::{Lineup, Options};
use crate::catalog::{owners, pair_rules, predate_ownership, rule_renames, with_ownership};
use crate::causes::Attribution;
use crate::comparison::*;
use crate::edit::Edit;
use crate::matching::{Renames, renamed};
use crate::record::GlobalChanges;
use crate::sides::{Side, Sides};
use crate::version::{VersionBump, expected_version};
use crate::{entries, fixtures, record, requirements, schema, uncataloged};

/// Compares two specs. Fails if a document can't be judged under one of them.
///
/// Either may lack a catalog, as one from [`Spec::open_any`] can.
pub fn compare(old: &Spec, new: &Spec, options: &Options) -> Result<Comparison, Diagnostic> {
    let given = Sides { old, new };
    let has_catalog = given.map(|it| !it.rules.is_empty());
    let mut completed = Sides::from_fn(|side| match has_catalog[side] {
        true => given[side].clone(),
        false => uncataloged::with_catalog_of(given[side], given[side.other()]),
    });
    let specs = completed.as_ref();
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
    let is_known = |side| has_catalog[side] || options.validators[side].is_some();
    comparison.compared = match options.validators.iter().flatten().count() {
        _ if !Side::BOTH.into_iter().all(is_known) => Extent::SchemaAndFixtures,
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

    let rules = with_ownership(specs.map(|it| &*it.rules), specs.map(|it| &it.aliases));
    (completed.old.rules, completed.new.rules) = (rules.old, rules.new);
    let specs = completed.as_ref();
    let pairs = pair_rules(specs.map(|it| &*it.rules), specs.map(|it| &it.aliases));
    comparison.compare_expectations(specs, &rule_renames(&pairs));
    let lineup = Lineup {
        specs,
        has_catalog,
        borrower: Side::BOTH
            .into_iter()
            .find(|&side| predate_ownership(&given[side].rules)),
        pairs: &pairs,
        global: &global,
        options,
    };
    let name_in_old = |name: &str| match &options.old_name {
        Some(side) => format!("{side}:{name}"),
        None => old.files.display(&old.fixture_path(name)),
    };
    let fixtures = fixtures::to_run(fixtures, &comparison.fixtures, name_in_old);
    lineup.compare(fixtures, &mut comparison)?;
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
    let no_aliases = Sides::<Renames>::default();
    let rules = with_ownership(catalogs.map(|it| &*it.rules), no_aliases.as_ref());
    let pairs = pair_rules(rules.map(Vec::as_slice), no_aliases.as_ref());
    comparison.compare_formats(catalogs.map(|it| &*it.rules), &mut global);
    comparison.fixtures = fixtures::cited_renames(&pairs);
    global.fixtures = entries::renames(&comparison.fixtures);
    let lists = catalogs.map(|it| (&*it.rules, &*it.unchecked_requirements));
    comparison.compare_unchecked(lists, &global);
    let records = Vec::from_iter(pairs.iter().map(|it| record::compare(it, &global)));
    let in_records =
        (pairs.iter().zip(&records)).flat_map(|(pair, it)| record::behavior_edits(pair, it));
    let handovers = schema::handovers(&owners(&pairs));
    let edits = Vec::from_iter(in_records.chain(handovers.iter().map(Edit::of_schema)));
    let (rules, _) = Attribution::new(records, &edits).finish(Extent::Catalogs);
    comparison.conclude(rules, &BTreeSet::new(), |_, _| true);
    // No schema was read, so anything may have changed there.
    comparison.can_turn_invalid.take_if(|it| !*it);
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
            (location, format!("{} ({})", it.note, it.reason))
        };
        let texts = sides.map(|(_, list)| list.iter().map(entry).collect());
        self.unchecked_requirements = entries::compare_texts(&texts, &global.bump);
    }

    fn compare_expectations(&mut self, specs: Sides<&Spec>, rule_renames: &Renames) {
        match Sides::try_in_parallel(|side| Expectations::of(specs[side])) {
            Ok(files) => {
                let Some(files) = files.as_refs().both() else {
                    return;
                };
                self.expectations = fixtures::expectations(files, &self.fixtures, rule_renames);
            }
            Err(error) => (self.notes).push(format!("Expectations weren't compared: {error}.")),
        }
    }
}
