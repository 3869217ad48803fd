//! A spec's checks and aliases: its own, and for the other rules the built-in ones.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::inherited::built_in;
use super::{Settings, Spec};
use crate::checks::Names;
use crate::text::nearest;
use crate::{CheckEntry, Checks, DataCheck, Diagnostic, Named};

const CHECKS: &str = include_str!(concat!(env!("OUT_DIR"), "/checks.json"));
const ALIASES: &str = include_str!(concat!(env!("OUT_DIR"), "/aliases.json"));
const RULE_IDS: &str = include_str!(concat!(env!("OUT_DIR"), "/rule-ids.json"));

type Aliases = BTreeMap<String, String>;
type CheckFile = Named<Vec<CheckEntry>>;

fn checks_in(file: Option<&str>, written: CheckFile) -> impl Iterator<Item = DataCheck> {
    (written.into_iter()).map(move |(key, entries)| DataCheck {
        entries,
        file: file.map(Into::into),
        key,
    })
}

static BUILT_IN: LazyLock<Arc<Checks>> = LazyLock::new(|| {
    let checks = checks_in(None, built_in(CHECKS));
    Arc::new(checks.map(|check| (check.key.clone(), check)).collect())
});

pub(super) fn built_in_checks() -> Arc<Checks> {
    BUILT_IN.clone()
}

impl DataCheck {
    /// The IDs under which entries are built in.
    pub fn built_in_ids<'a>() -> impl Iterator<Item = &'a str> {
        BUILT_IN.keys().map(String::as_str)
    }

    /// Whether its entries are those that are built in under its key, wherever they are written.
    pub fn is_built_in(&self) -> bool {
        (BUILT_IN.get(&self.key)).is_some_and(|it| it.entries == self.entries)
    }

    /// Places an error, whose path starts at the entry with an index, in the spec's file.
    pub fn error_in(&self, spec: &Spec, index: usize, error: Diagnostic) -> Diagnostic {
        self.place(spec, error.under(index))
    }

    /// Places an error, whose path starts at the list of entries, in the spec's file.
    fn place(&self, spec: &Spec, error: Diagnostic) -> Diagnostic {
        let file = self.file.as_ref().unwrap_or(&spec.layout.checks);
        spec.files.error_in(file, error.under(&*self.key))
    }
}

impl Spec {
    /// The ID under which a rule's check is built in: its alias, or else its own.
    pub fn check_id<'a>(&'a self, rule: &'a str) -> &'a str {
        self.aliases.get(rule).map_or(rule, String::as_str)
    }

    /// The ID that this spec has for a built-in rule: the same one, unless it has renamed the rule.
    pub fn own_id<'a>(&'a self, built_in: &'a str) -> &'a str {
        let mut aliases = self.aliases.iter();
        match aliases.find(|(id, target)| *target == built_in && self.rule(id).is_some()) {
            Some((renamed, _)) if self.rule(built_in).is_none() => renamed,
            _ => built_in,
        }
    }

    /// The built-in rules for which this spec has no record, by that ID or an alias.
    pub fn unrecorded_ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = built_in(RULE_IDS);
        ids.retain(|id| self.rule(self.own_id(id)).is_none());
        ids
    }

    /// Fills in the aliases and the checks, once all else is read.
    pub(super) fn read_checks(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        let own = self.own_checks(settings)?;
        let built_in_ids: Vec<String> = built_in(RULE_IDS);
        let inherited: Aliases = built_in(ALIASES);
        self.unused_aliases = self.aliases_without_record(settings, &inherited);
        self.aliases = with_own_aliases(inherited, settings, &own, &built_in_ids)?;
        self.unused_checks = self.checks_without_record(&own, &built_in_ids)?;
        let in_force = |id: &str| {
            let alias = self.check_id(id);
            let check = own.get(id).or(own.get(alias)).or(BUILT_IN.get(alias))?;
            Some((id.to_owned(), check.clone()))
        };
        self.checks = Arc::new(self.ids().filter_map(in_force).collect());
        Ok(())
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| rule.id.as_str())
    }

    fn aliases_without_record(&self, settings: &Settings, inherited: &Aliases) -> Vec<Diagnostic> {
        let is_unused = |id: &&String| self.rule(id).is_none() && !inherited.contains_key(*id);
        let errors = settings.aliases.keys().filter(is_unused).map(|id| {
            let message = format!("`{id}` has an alias, but no record");
            let error = settings.error_at(["aliases", id], message);
            (error.help("remove the alias")).suggest(nearest(id, self.ids()))
        });
        errors.collect()
    }

    /// An error for each check of a built-in rule that has no record. Fails at one of any other ID.
    fn checks_without_record(
        &self,
        own: &Checks,
        built_in_ids: &[String],
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut errors = Vec::new();
        for (key, check) in own {
            // A copy of a built-in check can outlive its rule, as the built-in one does.
            if self.ids().any(|id| id == key || self.check_id(id) == key) || check.is_built_in() {
                continue;
            }
            let error = Diagnostic::new("", format!("no rule has the ID `{key}`"))
                .help(format!("add its record under {}", self.layout.rules))
                .suggest(nearest(key, self.ids()));
            let error = check.place(self, error);
            if !built_in_ids.contains(key) {
                return Err(error);
            }
            errors.push(error);
        }
        Ok(errors)
    }

    fn own_checks(&self, settings: &Settings) -> Result<Checks, Diagnostic> {
        let names = Names {
            shape: &self.shape,
            types: &self.types,
            protocol_versions: &self.protocol_versions,
        };
        let mut own = Checks::new();
        for file in settings.files_of("checks", "check", &self.files)? {
            let written: Option<CheckFile> = self.files.source(&file)?.parse_yaml()?;
            for check in checks_in(Some(&file), written.unwrap_or_default()) {
                let refuse = |cause: String, help: &str| {
                    Err(check.place(self, Diagnostic::new("", cause).help(help)))
                };
                if let Some(other) = own.get(&check.key).and_then(|it| it.file.as_ref()) {
                    let cause = format!("`{}` has entries in {other} too", check.key);
                    return refuse(cause, "keep them in one list");
                }
                if check.entries.is_empty() {
                    let help = "add one; to stop checking a rule, retire it in its record";
                    return refuse(format!("`{}` has no entries", check.key), help);
                }
                for (index, entry) in check.entries.iter().enumerate() {
                    (names.check(entry)).map_err(|error| check.error_in(self, index, error))?;
                }
                own.insert(check.key.clone(), check);
            }
        }
        Ok(own)
    }
}

/// The inherited aliases and the spec's own. Fails at one that leads to no check.
fn with_own_aliases(
    mut aliases: Aliases,
    settings: &Settings,
    own: &Checks,
    built_in_ids: &[String],
) -> Result<Aliases, Diagnostic> {
    for (id, written) in &settings.aliases {
        let target = aliases.get(written).unwrap_or(written).clone();
        if !built_in_ids.contains(&target) && !own.contains_key(&target) && !own.contains_key(id) {
            let cause = format!("no built-in rule has the ID `{target}`");
            let error = (settings.error_at(["aliases", id], cause))
                .help("an alias gives the built-in ID for the spec's own: `its.id: built-in.id`")
                .suggest(nearest(&target, built_in_ids.iter().map(String::as_str)));
            return Err(error);
        }
        aliases.insert(id.clone(), target);
    }
    Ok(aliases)
}
