//! Lines up the rules of two catalogs: which rule became which.

use std::collections::{BTreeMap, BTreeSet};

use mcprules_model::{Owners, Rule};
use mcprules_validate::DOCUMENT_SCHEMA;

use crate::matching::{Features, Renames, find_renames, renamed};
use crate::sides::Sides;

/// One rule on both sides. At least one side has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RulePair<'a> {
    pub records: Sides<Option<&'a Rule>>,
    /// The new record, or else the old one.
    pub latest: &'a Rule,
}

impl<'a> RulePair<'a> {
    fn new(old: Option<&'a Rule>, new: Option<&'a Rule>) -> Option<Self> {
        let (records, latest) = (Sides { old, new }, new.or(old)?);
        Some(Self { records, latest })
    }

    /// The record of each side on which the rule isn't retired.
    pub fn active(&self) -> Sides<Option<&'a Rule>> {
        self.records.map(|rule| rule.filter(|it| it.is_active()))
    }
}

/// The rules of both sides, in the order of their latest IDs. A removed rule and an added one are
/// the same rule if `aliases` say so, or if they share most of their wording, citations and subject.
pub(crate) fn pair_rules<'a>(
    rules: Sides<&'a [Rule]>,
    aliases: Sides<&Renames>,
) -> Vec<RulePair<'a>> {
    // Of two records with one ID, the first counts.
    let by_id = rules.map(|rules| BTreeMap::from_iter(rules.iter().rev().map(|it| (&*it.id, it))));
    let mut former_ids = aliased(&by_id, aliases);
    let taken = BTreeSet::from_iter(former_ids.keys().chain(former_ids.values()).cloned());
    // A retired record that is dropped as its successor arrives isn't renamed to it.
    for active in [true, false] {
        let renames = find_renames(&by_id, |id, it| {
            (it.is_active() == active && !taken.contains(id)).then(|| features(it))
        });
        former_ids.extend((renames.into_iter()).map(|(old, new)| (new.to_owned(), old.to_owned())));
    }
    let Sides { mut old, new } = by_id;
    let mut pairs = Vec::new();
    for (id, rule) in new {
        let former = old.remove(&*renamed(id, &former_ids));
        pairs.extend(RulePair::new(former, Some(rule)));
    }
    pairs.extend(old.values().filter_map(|it| RulePair::new(Some(it), None)));
    pairs.sort_by_key(|pair| &pair.latest.id);
    pairs
}

/// The former ID of each added rule that runs the same built-in check as a removed one.
fn aliased(by_id: &Sides<BTreeMap<&str, &Rule>>, aliases: Sides<&Renames>) -> Renames {
    let by_check = Sides::from_fn(|side| {
        let own = by_id[side]
            .values()
            .filter(|it| !by_id[side.other()].contains_key(&*it.id));
        let key = |it: &Rule| (renamed(&it.id, aliases[side]), it.is_active());
        BTreeMap::from_iter(own.rev().map(|it| (key(it), it.id.clone())))
    });
    let former = |(check, id): (_, &String)| Some((id.clone(), by_check.old.get(check)?.clone()));
    by_check.new.iter().filter_map(former).collect()
}

fn features(rule: &Rule) -> Features {
    let subject = [&rule.surface].into_iter().chain(&rule.path);
    let anchors = rule.specification.iter().flat_map(|group| &group.locations);
    let citations = (rule.fixtures.iter()).map(|it| format!("{}#{}", it.path, it.pointer));
    Features::new([&rule.title, &rule.summary, &rule.description])
        .with_words(1.0, &rule.id)
        .with_words(1.0, &rule.title)
        .with_words(2.0, &rule.summary)
        .with_words(1.0, &rule.description)
        .with(2.0, subject)
        .with(3.0, anchors.map(|at| at.rsplit('#').next().unwrap_or(at)))
        .with(3.0, citations)
        .with(3.0, &rule.document_schema)
}

pub(crate) fn rule_renames(pairs: &[RulePair]) -> Renames {
    let kept = pairs.iter().filter_map(|pair| pair.records.both());
    let ids = kept.map(|Sides { old, new }| (old.id.clone(), new.id.clone()));
    ids.filter(|(old, new)| old != new).collect()
}

/// The owners of each side's schema, under their latest IDs.
pub(crate) fn owners<'a>(pairs: &[RulePair<'a>]) -> Sides<Owners<&'a str>> {
    Sides::from_fn(|side| {
        let rule = |pair: &RulePair<'a>| Some((pair.records[side]?, &*pair.latest.id));
        Owners::new(pairs.iter().filter_map(rule), DOCUMENT_SCHEMA)
    })
}

/// Whether records are in rule format 1.1.0, which has neither `documentSchema` nor a list of
/// unchecked requirements.
pub(crate) fn predate_ownership(rules: &[Rule]) -> bool {
    rules.iter().all(|rule| rule.document_schema.is_empty())
}

/// Both sides' rules. A side whose format has no `documentSchema` gets that of the other side.
pub(crate) fn with_ownership(rules: Sides<&[Rule]>, aliases: Sides<&Renames>) -> Sides<Vec<Rule>> {
    Sides::from_fn(|side| {
        if !predate_ownership(rules[side]) {
            return rules[side].to_vec();
        }
        let complete = |pair: &RulePair| {
            let mut rule = pair.records[side]?.clone();
            let other = pair.records[side.other()];
            rule.document_schema = other.map_or(Vec::new(), |it| it.document_schema.clone());
            Some(rule)
        };
        let mut rules = Vec::from_iter(pair_rules(rules, aliases).iter().filter_map(complete));
        rules.sort_by(|a, b| a.id.cmp(&b.id));
        rules
    })
}
