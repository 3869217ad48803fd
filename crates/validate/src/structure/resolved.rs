//! The document schema again, with components in the place of their references.
//!
//! Substituting every reference would be quadratic. Each component is put in at its first use in
//! each role, and what is found there is repeated at the others.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use mcprules_model::{NodeId, Path, UseSite, Value};
use rustc_hash::FxHashMap;

use super::reached::{RulesByValue, by_value};
use super::{Evaluation, Structure};
use crate::context::Context;
use crate::cursor::Cursor;
use crate::log::Log;

/// The uses of one component in one role.
struct Uses<'a, 's> {
    component: &'a Value,
    sites: Vec<&'s UseSite<'a>>,
}

impl Uses<'_, '_> {
    fn first(&self) -> &Path {
        &self.sites[0].path
    }
}

impl Structure {
    /// `None` if the findings are past their limit.
    pub fn check_resolved<'a>(&self, context: &Context<'a>, log: &mut Log<'a>) -> Option<()> {
        let (document, groups) = (context.root.value, group(context));
        let Some(longest_site) = groups.iter().map(|uses| uses.first().len()).max() else {
            return Some(());
        };
        let mut resolved = document.clone();
        for uses in &groups {
            if let Some(site) = resolved.at_mut(uses.first()) {
                *site = uses.component.clone();
            }
        }
        // Only findings need it.
        let by_path = LazyCell::new(|| {
            HashMap::<_, _>::from_iter(groups.iter().map(|uses| (&uses.first()[..], uses)))
        });
        let split = |path: &Path| {
            let mut splits = (0..=longest_site).map_while(|length| path.split_at_checked(length));
            splits.find_map(|(site, rest)| Some((by_path.get(site)?, Path(rest.to_vec()))))
        };

        let Evaluation {
            findings,
            mut reached,
        } = self.evaluate(&resolved)?;
        for finding in findings {
            let Some((uses, rest)) = split(&finding.path) else {
                log.findings.push(finding.as_written(context));
                continue;
            };
            let value = uses.component.at(&rest).unwrap_or(uses.component);
            for site in &uses.sites {
                if log.is_full() {
                    return None;
                }
                let at = Cursor::through(site.reference, value);
                log.findings
                    .push(finding.at(at, context.scope_at(&site.path)));
            }
        }

        if log.trace.is_none() {
            // Without a trace, a rule that has passed for every version can learn nothing more.
            reached.retain(|it| log.examined[it.rule] != Some(context.declared.bits));
        }
        let reached = by_value(reached);
        for uses in groups.iter().filter(|_| !reached.is_empty()) {
            let mut rules = BTreeSet::new();
            let copy = resolved.at(uses.first()).unwrap_or(&Value::Null);
            add_rules(copy, &reached, &mut rules);
            for site in &uses.sites {
                let at = Cursor::through(site.reference, uses.component);
                let versions = context.scope_at(&site.path).bits;
                (rules.iter()).for_each(|&rule| log.examine(rule, at, versions));
            }
        }
        Some(())
    }
}

fn add_rules(value: &Value, reached: &RulesByValue, rules: &mut BTreeSet<usize>) {
    rules.extend(reached.get(&NodeId::of(value)).into_iter().flatten());
    value
        .children()
        .for_each(|child| add_rules(child, reached, rules));
}

/// The groups of uses, in the order of their first ones.
fn group<'a, 's>(context: &'s Context<'a>) -> Vec<Uses<'a, 's>> {
    let (mut groups, mut indexes) = (Vec::new(), FxHashMap::default());
    for site in &context.sites {
        let Ok(component) = context.components.resolve(site.namespace, site.reference) else {
            continue;
        };
        let key = (NodeId::of(component), site.role);
        let index = *indexes.entry(key).or_insert(groups.len());
        if index == groups.len() {
            let sites = Vec::with_capacity(1);
            groups.push(Uses { component, sites });
        }
        groups[index].sites.push(site);
    }
    groups
}
