//! Completion examples complete a declared argument or variable, in a version that has them.

use super::availability::RESCOPE;
use super::{Check, check};
use crate::cursor::Cursor;
use crate::log::{Draft, Judge};
use crate::mcp::COMPLETION_EXAMPLES_SINCE;
use crate::subject::{Declaration, Kind, Subject};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.completion.protocol-version",
        &[Kind::CompletionExample],
        version,
    ),
    check(
        "mcpdesc.completion-example.target",
        &[Kind::CompletionExample],
        target,
    ),
];

fn version<'a>(judge: &mut Judge<'a, '_>, example: Subject<'a, '_>) -> Option<()> {
    judge.examine(example.node);
    let early = judge.among(|version| version < COMPLETION_EXAMPLES_SINCE)?;
    let message =
        format!("completion examples can be given only from MCP {COMPLETION_EXAMPLES_SINCE}");
    judge.error(example.node, message).only(early).help(RESCOPE);
    None
}

fn target<'a>(judge: &mut Judge<'a, '_>, example: Subject<'a, '_>) -> Option<()> {
    let (argument, completed) = example.node.get("argument")?.string("name")?;
    // A template that doesn't parse has no variables to compare with, and is an error of its own.
    if !matches!(example.owner.template(), Some(Err(_))) {
        judge.examine(example.node);
    }
    undeclared(judge, example.owner, argument, completed);
    for (name, given) in example.node.get("context")?.members_of("arguments") {
        if name == completed {
            let message = format!(
                "{} is being completed, so it can't be in the context too",
                quote(name)
            );
            let draft = judge
                .error(given, message)
                .on_name()
                .see_also(argument, "completed here");
            draft.help("remove it from `context.arguments`");
        } else if let Some(draft) = undeclared(judge, example.owner, given, name) {
            draft.on_name();
        }
    }
    None
}

fn undeclared<'a, 'j>(
    judge: &'j mut Judge<'a, '_>,
    owner: &Declaration<'a, '_>,
    at: Cursor<'a>,
    name: &str,
) -> Option<&'j mut Draft<'a>> {
    let (fault, help) = match owner.template() {
        Some(Ok(template)) if !template.has_variable(name) => {
            let advice = "name a variable of `uriTemplate`, without its operator or modifier";
            (
                "the template has no variable",
                suggest(name, template.variables(), advice),
            )
        }
        None if owner.arguments().get(name).is_none() => {
            let advice = "declare it in the prompt's `arguments`";
            (
                "the prompt has no argument",
                suggest(name, owner.arguments().names(), advice),
            )
        }
        _ => return None,
    };
    Some(
        judge
            .error(at, format!("{fault} {}", quote(name)))
            .help(help),
    )
}
