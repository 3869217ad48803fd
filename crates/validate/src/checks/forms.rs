//! An elicitation form agrees with itself.

use std::collections::HashSet;

use mcprules_model::Value;
use mcprules_model::text::counted;

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::form::choices;
use crate::wording::{quote, show};

pub(super) const CHECKS: &[Check] = &[check(
    "mcpdesc.elicitation.form-schema.consistency",
    &["Form"],
    consistency,
)];

const RANGES: [(&str, &str); 3] = [
    ("minimum", "maximum"),
    ("minLength", "maxLength"),
    ("minItems", "maxItems"),
];

fn consistency<'a>(checker: &mut Checker<'a, '_>, form: Subject<'a, '_>) -> Option<()> {
    let properties = form.node.get("properties")?;
    checker.examine(form.node);
    let required = (form.node.get("required").into_iter()).flat_map(Cursor::strings);
    for (at, name) in required.filter(|(_, name)| !properties.has(name)) {
        let message = format!(
            "the form requires {}, which is not one of its properties",
            quote(name)
        );
        let declared = properties.members().map(|(name, _)| name);
        let help = "add the property, or remove the name";
        checker.violation(at, message, help).suggest(name, declared);
    }
    for (_, property) in properties.members() {
        enum_names(checker, property);
        default(checker, property);
        for (low, high) in RANGES {
            range(checker, property, low, high);
        }
    }
    None
}

fn enum_names<'a>(checker: &mut Checker<'a, '_>, property: Cursor<'a>) -> Option<()> {
    let (labels, values) = (property.get("enumNames")?, property.get("enum")?);
    let given = labels.value.as_array()?.len();
    let needed = values.value.as_array()?.len();
    if given != needed {
        let message = format!(
            "`enumNames` has {} for {}",
            counted(given, "name"),
            counted(needed, "value")
        );
        let help = "give one name for each value, in the same order";
        checker
            .violation(labels, message, help)
            .see_also(values, "the values are here");
    }
    None
}

fn default<'a>(checker: &mut Checker<'a, '_>, property: Cursor<'a>) -> Option<()> {
    let default = property.get("default")?;
    let (offered, chosen) = match property.get("items") {
        Some(items) => (choices(items.value)?, default.value.items()),
        None => (
            choices(property.value)?,
            std::slice::from_ref(default.value),
        ),
    };
    let lookup: HashSet<&Value> = offered.iter().copied().collect();
    for stray in chosen.iter().filter(|value| !lookup.contains(value)) {
        let message = format!("the default {} is not among the choices", show(stray));
        let words = offered.iter().filter_map(|value| value.as_str());
        let help = "pick one of them, or add this one";
        let finding = checker.violation(default, message, help).focus(stray);
        if let Some(written) = stray.as_str() {
            finding.suggest(written, words);
        }
    }
    None
}

fn range<'a>(
    checker: &mut Checker<'a, '_>,
    property: Cursor<'a>,
    low: &str,
    high: &str,
) -> Option<()> {
    let (minimum, maximum) = (property.get(low)?, property.get(high)?);
    if minimum.value.as_number()?.as_f64() > maximum.value.as_number()?.as_f64() {
        let message = format!("`{low}` is greater than `{high}`, so no answer can be valid");
        let help = "swap the two, or correct one";
        checker
            .violation(minimum, message, help)
            .see_also(maximum, "the upper bound");
    }
    None
}
