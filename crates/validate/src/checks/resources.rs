//! URI templates are valid, and resource examples agree with their declarations.

use mcprules_model::{Edit, Fix, Path, Value};

use crate::check::{Check, Checker, Subject, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::template::Misfit;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[
    check_with_owner(
        "mcp.resource-template.uri-template",
        &["ResourceTemplate"],
        &["uriTemplate"],
        syntax,
    ),
    check_with_owner(
        "mcpdesc.resource-template.example.expansion",
        &["ResourceTemplateExample"],
        &["uriTemplate"],
        expansion,
    ),
    check_with_owner(
        "mcpdesc.resource.example.consistency",
        &["ResourceExample", "ResourceTemplateExample"],
        &["uri", "mimeType", "size"],
        consistency,
    ),
];

/// The steps that a document is charged for each step in matching a template.
const TEMPLATE_STEP: usize = 20;

fn syntax<'a>(
    checker: &mut Checker<'a, '_>,
    template: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let (at, _) = template.node.string("uriTemplate")?;
    checker.examine(at);
    let error = owner.template()?.as_ref().err()?;
    let message = format!("this is not a URI template: {}", error.cause);
    checker.violation(at, message, error.help);
    None
}

fn expansion<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    // A template that doesn't parse is an error of its own.
    let template = owner.template()?.as_ref().ok()?;
    let (at, uri) = example.node.string("uri")?;
    checker.examine(at);
    let (expands, steps) = template.expands_to(uri);
    checker.context.work.add(steps * TEMPLATE_STEP)?;
    let finding = match expands {
        Some(true) => return None,
        Some(false) => {
            let (Misfit { cause, help, meant }, steps) = template.misfit(uri);
            checker.context.work.add(steps * TEMPLATE_STEP)?;
            let cause = cause.map(|it| format!(": {it}")).unwrap_or_default();
            let message = format!("no values expand the template to {}{cause}", quote(uri));
            let finding = checker.violation(at, message, help);
            if let Some(meant) = meant {
                let example = example.node.value;
                finding.fix(example, other_uri(example, uri, &meant));
            }
            finding
        }
        None => {
            let message =
                "the check is incomplete: the URI can be matched to the template in too many ways";
            let help = "put literal text between the template's variables";
            checker.advisory(at, message, help)
        }
    };
    finding.see_also(owner.node.get("uriTemplate")?, "the template");
    None
}

/// Changes the URI that an example asks for, and that of the contents which answer it.
fn other_uri(example: &Value, old: &str, new: &str) -> Fix {
    let contents = Path::from_iter(["result", "contents"]);
    let entries = example.at(&contents).unwrap_or(&Value::Null).items();
    let answers = (0..entries.len()).filter(|&index| entries[index].text("uri") == Some(old));
    let holders = answers.map(|index| contents.join(index));
    let holders = holders.chain([Path::default()]);
    let edits = holders.map(|holder| Edit::Set(holder.join("uri"), new.into()));
    Fix::guess(format!("write {}", quote(new)), edits)
}

fn consistency<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let declaration = owner.node;
    let (asked_at, uri) = match example.shape.counts_as("ResourceExample") {
        true => declaration.string("uri")?,
        false => example.node.string("uri")?,
    };
    let contents = example.node.get("result")?.get("contents")?;
    checker.examine(example.node);
    // A component's entries are gone through again at each of its uses.
    let longest = declaration.text("mimeType").map_or(0, str::len) + uri.len();
    let steps = (3 * contents.value.items().len()).saturating_mul(4 + longest / 64);
    checker.context.work.add(steps)?;
    let mut returned = contents
        .items()
        .filter(|entry| entry.text("uri") == Some(uri))
        .peekable();
    if returned.peek().is_none() {
        let message = format!(
            "no entry of `contents` has the requested URI {}",
            quote(uri)
        );
        let help = "return it, unless the resource is a collection or stands for another";
        checker
            .violation(contents, message, help)
            .see_also(asked_at, "requested here");
    }
    for entry in returned {
        mime_type(checker, declaration, entry);
        size(checker, declaration, entry);
    }
    None
}

fn mime_type<'a>(
    checker: &mut Checker<'a, '_>,
    declaration: Cursor<'a>,
    entry: Cursor<'a>,
) -> Option<()> {
    let (declared_at, declared) = declaration.string("mimeType")?;
    let (at, given) = entry.string("mimeType")?;
    if !declared.eq_ignore_ascii_case(given) {
        let message = format!(
            "the content is {}, but {} is declared",
            quote(given),
            quote(declared)
        );
        let help = "use one type, unless this content really is more specific";
        checker
            .violation(at, message, help)
            .see_also(declared_at, "declared here");
    }
    None
}

fn size<'a>(
    checker: &mut Checker<'a, '_>,
    declaration: Cursor<'a>,
    entry: Cursor<'a>,
) -> Option<()> {
    let declared_at = declaration.get("size")?;
    let declared = declared_at.value.as_number()?;
    let bytes = match entry.text("text") {
        Some(text) => text.len(),
        None => decoded_length(entry.text("blob")?)?,
    };
    if declared.as_f64() != bytes as f64 {
        let message = format!("the content's size in bytes is {bytes}, but {declared} is declared");
        let help = "correct `size`, unless the example shows the resource at another time";
        checker
            .violation(entry, message, help)
            .see_also(declared_at, "declared here");
    }
    None
}

/// `None` if a blob can't be base64, which is an error of another rule.
fn decoded_length(blob: &str) -> Option<usize> {
    let padding = blob.bytes().rev().take(2).filter(|&it| it == b'=').count();
    (blob.len().is_multiple_of(4)).then(|| blob.len() / 4 * 3 - padding)
}
