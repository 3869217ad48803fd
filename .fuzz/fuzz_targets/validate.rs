//! Whole validation, up to the source spans of the findings.

#![no_main]

use std::sync::LazyLock;

use mcprules::{Source, Validator};

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(&mcprules::builtin()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::new("-", bytes);
    if let Ok(report) = VALIDATOR.validate(&source) {
        for marks in source.mark(&report.findings) {
            assert!(
                source
                    .text
                    .get(marks.location)
                    .and(source.text.get(marks.focus))
                    .is_some()
            );
        }
    }
});
