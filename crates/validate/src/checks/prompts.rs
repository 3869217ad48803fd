//! A prompt example gives every required argument, and no undeclared one.

use crate::check::{Check, Checker, Subject, check_with_owner};
use crate::declaration::Declaration;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[check_with_owner(
    "mcpdesc.prompt.example.arguments",
    &["PromptExample"],
    &["arguments"],
    arguments,
)];

fn arguments<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let declared = owner.arguments(checker.context);
    let given = example.node.get("arguments");
    checker.examine(example.node);
    for (name, at) in example.node.members_of("arguments") {
        if declared.get(name).is_none() {
            let help = "remove it, or declare it in the prompt's `arguments`";
            let message = format!("the prompt has no argument {}", quote(name));
            checker
                .violation(at, message, help)
                .on_name()
                .suggest(name, declared.names());
        }
    }
    for &(name, required) in owner.required_arguments(checker.context) {
        if !given.is_some_and(|given| given.has(name)) {
            let message = format!("the example lacks the required argument {}", quote(name));
            let help = "add it to the example's `arguments`";
            checker
                .violation(given.unwrap_or(example.node), message, help)
                .see_also(required, "required here");
        }
    }
    None
}
