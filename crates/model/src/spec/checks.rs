//! A spec's checks and aliases: its own, and for the other rules the built-in ones.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::inherited::built_in;
use super::{Settings, Spec};
use crate::checks::Names;
use crate::text::nearest;
use crate::{CheckEntry, Checks, DataCheck, Diagnostic, Named, Path};

const CHECKS: &str = include_str!(concat!(env!("OUT_DIR"), "/checks.json"));
const ALIASES: &str = include_str!(concat!(env!("OUT_DIR"), "/aliases.json"));
const RULE_IDS: &str = include_str!(concat!(env!("OUT_DIR"), "/rule-ids.json"));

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
        BUILT_IN
            .get(&self.key)
            .is_some_and(|it| it.entries == self.entries)
    }

    /// An error with a path from one of the entries, at its line in the spec's file.
    pub fn error_in(&self, spec: &Spec, index: usize, error: Diagnostic) -> Diagnostic {
        let entry = Path::from_iter([&*self.key]).join(index);
        let below = error.path.iter().flat_map(|path| path.iter());
        let path = entry.iter().chain(below).cloned().collect();
        let file = self.file.as_ref().unwrap_or(&spec.layout.checks);
        spec.files.error_in(file, error.at(path))
    }
}

impl Spec {
    /// The ID under which a rule's check is built in: its alias, or else its own.
    pub fn check_id<'a>(&'a self, rule: &'a str) -> &'a str {
        self.aliases.get(rule).map_or(rule, String::as_str)
    }

    /// The ID that this spec has for a built-in rule: the first with it as its alias, or else that ID.
    pub fn own_id<'a>(&'a self, built_in: &'a str) -> &'a str {
        let mut renamed = (self.aliases.iter()).filter(|(_, target)| *target == built_in);
        let own = renamed.find(|(id, _)| self.rule(id).is_some() && self.rule(built_in).is_none());
        own.map_or(built_in, |(id, _)| id)
    }

    /// The built-in rules for which this spec has no record, by that ID or an alias.
    pub fn unrecorded_ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = built_in(RULE_IDS);
        ids.retain(|id| self.rule(self.own_id(id)).is_none());
        ids
    }

    /// Fills in the aliases and the checks, once all else is read.
    pub(super) fn read_checks(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        let (built_in_ids, own): (Vec<String>, _) =
            (built_in(RULE_IDS), self.own_checks(settings)?);
        self.aliases = built_in::<BTreeMap<_, _>>(ALIASES);
        for (id, target) in &settings.aliases {
            let target = self.check_id(target).to_owned();
            if !built_in_ids.contains(&target)
                && !own.contains_key(&target)
                && !own.contains_key(id)
            {
                let error = settings.error_at(
                    ["aliases", id],
                    format!("no built-in rule has the ID `{target}`"),
                );
                let help =
                    "an alias gives the built-in ID for the spec's own: `its.id: built-in.id`";
                return Err(error
                    .help(help)
                    .suggest(nearest(&target, built_in_ids.iter().map(String::as_str))));
            }
            self.aliases.insert(id.clone(), target);
        }
        let ids = || self.rules.iter().map(|rule| rule.id.as_str());
        let mut unused_checks = Vec::new();
        for (key, check) in &own {
            if !ids().any(|id| id == key || self.check_id(id) == key) {
                let error = Diagnostic::new("", format!("no rule has the ID `{key}`"))
                    .help(format!("add its record under {}", self.layout.rules))
                    .suggest(nearest(key, ids()));
                let file = check.file.as_deref().unwrap_or_default();
                let error = (self.files).error_in(file, error.at(Path::from_iter([&**key])));
                // A copy of a built-in check can outlive its rule, as the built-in one does.
                if !built_in_ids.contains(key) {
                    return Err(error);
                }
                unused_checks.extend((!check.is_built_in()).then_some(error));
            }
        }
        let inherited = built_in::<BTreeMap<String, String>>(ALIASES);
        let is_unused = |id: &&String| self.rule(id).is_none() && !inherited.contains_key(*id);
        let unused_aliases = settings.aliases.keys().filter(is_unused).map(|id| {
            let message = format!("`{id}` has an alias, but no record");
            let error = settings.error_at(["aliases", id], message);
            (error.help("remove the alias")).suggest(nearest(id, ids()))
        });
        (self.unused_checks, self.unused_aliases) = (unused_checks, unused_aliases.collect());
        let in_force = |id: &str| {
            let alias = self.check_id(id);
            let check = own.get(id).or(own.get(alias)).or(BUILT_IN.get(alias))?;
            Some((id.to_owned(), check.clone()))
        };
        self.checks = Arc::new(ids().filter_map(in_force).collect());
        Ok(())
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
                    let error = Diagnostic::new("", cause).help(help);
                    Err(self
                        .files
                        .error_in(&file, error.at(Path::from_iter([&*check.key]))))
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
