//! Completion examples complete a declared argument or variable.

use crate::check::{Check, Checker, Subject, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::log::RawFinding;
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[check_with_owner(
    "mcpdesc.completion-example.target",
    &["CompletionExample"],
    &["arguments", "uriTemplate"],
    target,
)];

fn target<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let context = checker.context;
    let (argument, completed) = context.member(example.node, "argument")?.string("name")?;
    // A template that doesn't parse has no variables to compare with, and is an error of its own.
    if !matches!(owner.template(), Some(Err(_))) {
        checker.examine(example.node);
    }
    undeclared(checker, owner, argument, completed);
    let others = context.member(example.node, "context")?;
    for (name, given) in others.members_of("arguments") {
        if name == completed {
            let message = format!(
                "{} is being completed, so it can't be in the context too",
                quote(name)
            );
            let help = "remove it from `context.arguments`";
            checker
                .violation(given, message, help)
                .on_name()
                .see_also(argument, "completed here");
        } else if let Some(finding) = undeclared(checker, owner, given, name) {
            finding.on_name();
        }
    }
    None
}

/// Reports a name that is no variable of the owner's template, or no argument of its prompt.
fn undeclared<'a, 'c>(
    checker: &'c mut Checker<'a, '_>,
    owner: &Declaration<'a>,
    at: Cursor<'a>,
    name: &str,
) -> Option<&'c mut RawFinding<'a>> {
    let arguments = owner.arguments(checker.context);
    let (fault, help) = match owner.template() {
        Some(Ok(template)) if !template.has_variable(name) => {
            let advice = "name a variable of `uriTemplate`, without its operator or modifier";
            let help = suggest(name, template.variables(), advice);
            ("template has no variable", help)
        }
        None if arguments.get(name).is_none() => {
            let advice = "declare it in the prompt's `arguments`";
            let help = suggest(name, arguments.names(), advice);
            ("prompt has no argument", help)
        }
        _ => return None,
    };
    Some(checker.violation(at, format!("the {fault} {}", quote(name)), help))
}
