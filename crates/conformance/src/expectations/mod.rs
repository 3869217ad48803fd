//! `expectations.yaml`: the findings that each fixture must yield.

mod append;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use mcprules_model::text::is_unprintable;
use mcprules_model::{Diagnostic, Finding, Severity, Source, Spec};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

pub use append::append;

/// A file of expectations.
#[derive(Clone, Debug)]
pub struct Expectations {
    /// The file's name and text.
    pub source: Source,
    /// The expectation of each fixture, under a name such as `expected-valid/minimal.json`.
    pub entries: BTreeMap<String, Expectation>,
}

impl Expectations {
    /// Reads a file of expectations. An empty one has no entries.
    pub fn parse(source: Source) -> Result<Self, Diagnostic> {
        let entries: Option<BTreeMap<String, Option<Expectation>>> = source.parse_yaml()?;
        let entries = entries.into_iter().flatten();
        let entries = entries.map(|(name, entry)| (name, entry.unwrap_or_default()));
        Ok(Self {
            entries: entries.collect(),
            source,
        })
    }

    /// A spec's own expectations, if it has any. A file that the settings name must be there.
    pub fn of(spec: &Spec) -> Result<Option<Self>, Diagnostic> {
        let path = &spec.layout.expectations;
        if spec.files.exists(path) {
            return Self::parse(spec.files.source(path)?).map(Some);
        }
        if *path == format!("{}/expectations.yaml", spec.layout.fixtures) {
            return Ok(None);
        }
        let cause = "`paths.expectations` names this file, which doesn't exist; \
                     `mcprules conform --record` would create it";
        Err(spec.files.error(path, cause))
    }
}

/// The findings that one fixture must yield.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// The rules that report errors.
    pub errors: ExpectedRules,
    /// The rules that report warnings.
    pub warnings: ExpectedRules,
}

/// Rule IDs, each with the JSON Pointers of its findings where those are pinned.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ExpectedRules(pub BTreeMap<String, Option<BTreeSet<String>>>);

/// One way in which findings differ from their expectation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mismatch {
    /// The rule.
    pub rule: String,
    /// The severity.
    pub severity: Severity,
    /// The location, when the rule is both expected and reported, but not at the same places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
}

impl Expectation {
    /// The expectation that some findings meet exactly, with every location pinned.
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut expectation = Self::default();
        for finding in findings {
            let rules = match finding.severity {
                Severity::Error => &mut expectation.errors,
                Severity::Warning => &mut expectation.warnings,
            };
            let locations = rules.0.entry(finding.rule.clone()).or_default();
            (locations.get_or_insert_default()).insert(finding.path.to_string());
        }
        expectation
    }

    /// The errors, then the warnings.
    pub fn by_severity(&self) -> [(Severity, &ExpectedRules); 2] {
        [Severity::Error, Severity::Warning].map(|it| (it, self.rules(it)))
    }

    /// The rules that report one severity.
    pub fn rules(&self, severity: Severity) -> &ExpectedRules {
        match severity {
            Severity::Error => &self.errors,
            Severity::Warning => &self.warnings,
        }
    }

    /// What this has and `other` lacks. Locations count where both sides pin them.
    pub fn without(&self, other: &Self) -> Vec<Mismatch> {
        let mut mismatches = Vec::new();
        for (severity, ours) in self.by_severity() {
            let theirs = other.rules(severity);
            for (rule, locations) in &ours.0 {
                let at = |location: Option<&String>| Mismatch {
                    rule: rule.clone(),
                    severity,
                    location: location.cloned(),
                };
                match (locations, theirs.0.get(rule)) {
                    (_, None) => mismatches.push(at(None)),
                    (Some(ours), Some(Some(theirs))) => {
                        mismatches.extend(ours.difference(theirs).map(Some).map(at));
                    }
                    _ => {}
                }
            }
        }
        mismatches
    }

    /// Whether some findings are exactly the expected ones.
    pub fn is_met_by(&self, findings: &[Finding]) -> bool {
        self.first_mismatch(findings).is_none()
    }

    /// The first expected finding that is missing, or else the first that is unexpected.
    pub(crate) fn first_mismatch<'a>(
        &self,
        findings: impl IntoIterator<Item = &'a Finding>,
    ) -> Option<Mismatch> {
        let actual = Self::of(findings);
        let missing = self.without(&actual).into_iter().next();
        missing.or_else(|| actual.without(self).into_iter().next())
    }

    /// The entry for a fixture, as lines of YAML.
    pub fn entry(&self, fixture: &str) -> String {
        if *self == Self::default() {
            return format!("{}: {{}}\n", scalar(fixture));
        }
        let mut entry = format!("{}:\n", scalar(fixture));
        for (severity, rules) in self.by_severity() {
            if !rules.0.is_empty() {
                let _ = writeln!(entry, "  {severity}s:");
            }
            for (rule, locations) in &rules.0 {
                let _ = match locations {
                    None => writeln!(entry, "    - {}", scalar(rule)),
                    Some(locations) => {
                        let locations: Vec<_> = locations.iter().map(|at| scalar(at)).collect();
                        writeln!(entry, "    {}: [{}]", scalar(rule), locations.join(", "))
                    }
                };
            }
        }
        entry
    }
}

/// A fixture name, rule ID or pointer as YAML: plain where that is safe even inside brackets.
fn scalar(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "/.-_$~".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into();
    }
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if is_unprintable(character) || character == '\u{FEFF}' => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

impl<'de> Deserialize<'de> for ExpectedRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrMap;
        impl<'de> Visitor<'de> for ListOrMap {
            type Value = ExpectedRules;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of rule IDs, or a map from rule IDs to lists of locations")
            }

            fn visit_unit<E: Error>(self) -> Result<ExpectedRules, E> {
                Ok(ExpectedRules::default())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<ExpectedRules, A::Error> {
                let ids = Vec::<String>::deserialize(SeqAccessDeserializer::new(list))?;
                Ok(ExpectedRules(
                    ids.into_iter().map(|id| (id, None)).collect(),
                ))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ExpectedRules, A::Error> {
                let rules = BTreeMap::<String, _>::deserialize(MapAccessDeserializer::new(map))?;
                let pinned = rules.into_iter().map(|(id, places)| (id, Some(places)));
                Ok(ExpectedRules(pinned.collect()))
            }
        }
        deserializer.deserialize_any(ListOrMap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Expectations, Diagnostic> {
        Expectations::parse(Source::new("expectations.yaml", text))
    }

    fn error_at(name: &str) -> Finding {
        Finding::new("mcp.a", Severity::Error, [name].into_iter().collect(), "")
    }

    #[test]
    fn a_list_pins_rules_and_a_map_pins_locations() {
        let file = parse("list: {errors: [mcp.a]}\nmap: {errors: {mcp.a: [/x]}}\nnone:\n").unwrap();
        let met = |name: &str, at| file.entries[name].is_met_by(&[error_at(at)]);
        assert!(met("list", "x") && met("list", "y") && met("map", "x"));
        assert!(!met("map", "y") && !met("none", "x"));
        assert!(!file.entries["list"].is_met_by(&[]));
    }

    #[test]
    fn a_list_that_has_lost_its_last_line_is_empty() {
        let file = parse("a:\n  errors:\n  warnings:\n").unwrap();
        assert_eq!(file.entries["a"], Expectation::default());
    }

    #[test]
    fn an_entry_reads_back_whatever_its_locations() {
        let names = ["a, b", "]", "é", "\u{1b}\n\u{85}", "\"\\", "a: b", " #", ""];
        let mut findings = names.map(error_at).to_vec();
        findings.push(Finding::new("mcp.b", Severity::Warning, <_>::default(), ""));
        let expectation = Expectation::of(&findings);
        let file = parse(&expectation.entry("expected-invalid/a b.json")).unwrap();
        assert_eq!(file.entries["expected-invalid/a b.json"], expectation);
    }

    #[test]
    fn a_repeated_fixture_is_an_error_at_its_line() {
        let error = parse("a: {}\nb: {}\na: {}\n").unwrap_err();
        assert_eq!(
            error.to_string(),
            "expectations.yaml:3:1: `a` is listed twice"
        );
    }
}
