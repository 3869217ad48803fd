//! The wording of findings.

use std::collections::BTreeMap;

use crate::{FIXTURES, VALIDATOR};

#[test]
fn every_finding_is_lowercase_without_a_full_stop_and_has_help() {
    for source in FIXTURES.iter() {
        for finding in VALIDATOR.validate(source).unwrap().findings {
            let help = finding
                .help
                .unwrap_or_else(|| panic!("no help for: {}", finding.message));
            for text in [finding.message, help] {
                let is_name = ["MCP", "JSON", "YAML", "Streamable"]
                    .iter()
                    .any(|name| text.starts_with(name));
                assert!(
                    !text.ends_with('.') && (is_name || !text.starts_with(char::is_uppercase)),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn one_message_of_each_rule_and_severity() {
    let mut samples = BTreeMap::new();
    for finding in FIXTURES
        .iter()
        .flat_map(|source| VALIDATOR.validate(source).unwrap().findings)
    {
        let text = format!(
            "{}\n    {}",
            finding.message,
            finding.help.unwrap_or_default()
        );
        samples
            .entry(format!("{} ({})", finding.rule, finding.severity))
            .or_insert(text);
    }
    let samples: Vec<String> = samples
        .iter()
        .map(|(rule, text)| format!("{rule}\n    {text}"))
        .collect();
    insta::assert_snapshot!(samples.join("\n"));
}
