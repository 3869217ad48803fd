//! A prompt example gives every required argument, and no undeclared one.

use super::{Check, check};
use crate::log::Judge;
use crate::subject::{Kind, Subject};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[check(
    "mcpdesc.prompt.example.arguments",
    &[Kind::PromptExample],
    arguments,
)];

fn arguments<'a>(judge: &mut Judge<'a, '_>, example: Subject<'a, '_>) -> Option<()> {
    let (declared, given) = (example.owner.arguments(), example.node.get("arguments"));
    judge.examine(example.node);
    for (name, at) in example.node.members_of("arguments") {
        if declared.get(name).is_none() {
            let help = suggest(
                name,
                declared.names(),
                "remove it, or declare it in the prompt's `arguments`",
            );
            judge
                .error(at, format!("the prompt has no argument {}", quote(name)))
                .on_name()
                .help(help);
        }
    }
    for &(name, required) in example.owner.required_arguments() {
        if !given.is_some_and(|given| given.has(name)) {
            let message = format!("the example lacks the required argument {}", quote(name));
            let draft = judge.error(given.unwrap_or(example.node), message);
            draft
                .see_also(required, "required here")
                .help("add it to the example's `arguments`");
        }
    }
    None
}
