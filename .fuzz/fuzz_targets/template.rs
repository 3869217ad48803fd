//! The URI template parser and matcher, on a template and a URI parted by a line feed.

#![no_main]

use std::sync::LazyLock;

use mcprules::Validator;
use mcprules::model::Value;
use serde_json::json;

/// It has no schema, so that any text reaches the matcher.
static VALIDATOR: LazyLock<Validator> = LazyLock::new(|| {
    let mut spec = mcprules::builtin();
    spec.schema = Value::Bool(true);
    Validator::new(&spec).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (template, uri) = text.split_once('\n').unwrap_or((text, text));
    let declared = json!({"uriTemplate": template, "examples": {"a": {"uri": uri}}});
    let document = json!({"resourceTemplates": [declared]});
    VALIDATOR.validate_value(&Value::from(&document)).unwrap();
});
