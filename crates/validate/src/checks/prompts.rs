//! A prompt example gives every required argument, and no undeclared one.

use crate::check::{Check, Checker, Subject, check_with_owner};
use crate::declaration::Declaration;
use crate::wording::{quote, suggest};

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
    let (declared, given) = (owner.arguments(), example.node.get("arguments"));
    checker.examine(example.node);
    for (name, at) in example.node.members_of("arguments") {
        if declared.get(name).is_none() {
            let help = suggest(
                name,
                declared.names(),
                "remove it, or declare it in the prompt's `arguments`",
            );
            checker
                .error(at, format!("the prompt has no argument {}", quote(name)))
                .on_name()
                .help(help);
        }
    }
    for &(name, required) in owner.required_arguments() {
        if !given.is_some_and(|given| given.has(name)) {
            let message = format!("the example lacks the required argument {}", quote(name));
            let finding = checker.error(given.unwrap_or(example.node), message);
            finding
                .see_also(required, "required here")
                .help("add it to the example's `arguments`");
        }
    }
    None
}
