//! The document schema again, with components in the place of their references.
//!
//! Substituting every reference would be quadratic. Each component is put in at its first use of
//! each kind, and what is found there is replayed at the others.

use std::collections::{BTreeSet, HashMap};

use mcprules_model::{Path, Step, Value};

use super::{ByValue, Scopes, Structure};
use crate::components::{Components, UseSite};
use crate::cursor::{Cursor, address};
use crate::log::{Log, Look};

/// The uses of one component in one kind of place.
struct Uses<'a, 's> {
    component: &'a Value,
    sites: Vec<&'s UseSite<'a>>,
}

/// The longest path of a use site: a declaration, an elicitation and its `requestedSchema`.
const LONGEST_SITE: usize = 5;

impl Structure {
    pub fn check_resolved<'a>(
        &self,
        scopes: Scopes<'a>,
        components: &Components<'a>,
        sites: &[UseSite<'a>],
        log: &mut Log<'a>,
    ) -> Option<()> {
        let groups = group(components, sites);
        if groups.is_empty() {
            return Some(());
        }
        let mut resolved = scopes.document.clone();
        for uses in groups.values() {
            if let Some(site) = resolved.at_mut(&uses.sites[0].path) {
                *site = uses.component.clone();
            }
        }
        let split = |path: &Path| {
            let mut prefixes = (0..=LONGEST_SITE).map_while(|length| path.split_at_checked(length));
            prefixes.find_map(|(site, rest)| Some((groups.get(site)?, Path(rest.to_vec()))))
        };

        let (facts, mut reached) = self.evaluate(&resolved)?;
        for fact in facts {
            let Some((uses, rest)) = split(&fact.path) else {
                let at = Cursor::new(scopes.document.at(&fact.path).unwrap_or(scopes.document));
                log.drafts.push(fact.draft(at, scopes.at(&fact.path)));
                continue;
            };
            let value = uses.component.at(&rest).unwrap_or(uses.component);
            for site in &uses.sites {
                if log.is_full() {
                    return None;
                }
                let at = Cursor {
                    value,
                    via: Some(site.reference),
                };
                log.drafts.push(fact.draft(at, scopes.at(&site.path)));
            }
        }

        if log.looks.is_none() {
            // Without a trace, a rule that has passed for every version can learn nothing more.
            reached.retain(|&(rule, _)| log.examined[rule] != Some(scopes.declared.bits));
        }
        let reached = ByValue::new(reached);
        for (&first, uses) in &groups {
            let mut rules = BTreeSet::new();
            if let Some(component) = first.iter().try_fold(&resolved, Value::child) {
                reached.within(component, &mut |rule, _| _ = rules.insert(rule));
            }
            for (&rule, site) in rules
                .iter()
                .flat_map(|r| uses.sites.iter().map(move |s| (r, s)))
            {
                let at = Cursor {
                    value: uses.component,
                    via: Some(site.reference),
                };
                let versions = scopes.at(&site.path).bits;
                log.look(Look { rule, at, versions });
            }
        }
        Some(())
    }
}

/// The groups of uses, each under the path of its first.
fn group<'a, 's>(
    components: &Components<'a>,
    sites: &'s [UseSite<'a>],
) -> HashMap<&'s [Step], Uses<'a, 's>> {
    let mut groups = HashMap::new();
    for site in sites {
        if let Some(component) = components.resolve(site.namespace, site.reference) {
            let kind = (site.path.first(), site.path.get(2));
            let empty = || Uses {
                component,
                sites: Vec::new(),
            };
            let uses = groups
                .entry((address(component), kind))
                .or_insert_with(empty);
            uses.sites.push(site);
        }
    }
    (groups
        .into_values()
        .map(|uses| (&uses.sites[0].path[..], uses)))
    .collect()
}
