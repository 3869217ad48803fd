//! Server capabilities that are deprecated or ahead of their version, and extension identifiers.

use super::availability::lifetime;
use super::meta::has_reserved_second_label;
use crate::check::{Check, Checker, Subject, check};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.capabilities.extensions.protocol-version",
        &["Capabilities"],
        early_extensions,
    ),
    check(
        "mcp.capabilities.logging.deprecated",
        &["Capabilities"],
        logging,
    ),
    check(
        "mcpdesc.extensions.catalog-maturity",
        &["Capabilities", "ClientRequirements"],
        maturity,
    )
    .formerly("mcpdesc.extensions.catalogue-maturity"),
];

fn early_extensions<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let extensions = subject.node.get("extensions")?;
    let field = checker.need_field(subject, "extensions")?;
    checker.examine(extensions);
    checker.narrow(|version| !field.defined.contains(version))?;
    let message = format!(
        "`extensions` {}; before that it is only a convention",
        lifetime(field)
    );
    let help =
        "keep it if the server really advertises it there, or else narrow `protocolVersions`";
    checker.warning(extensions, message, help).on_name();
    None
}

fn logging<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let logging = subject.node.get("logging")?;
    let when = &checker.need_field(subject, "logging")?.deprecated;
    checker.examine(logging);
    checker.narrow(|version| when.contains(version))?;
    let since = when.first();
    let message = format!("the `logging` capability is deprecated from MCP {since}");
    let help = "remove it, or move it to a capabilities entry for the earlier versions";
    checker.warning(logging, message, help).on_name();
    None
}

fn maturity<'a>(checker: &mut Checker<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    if subject.shape.counts_as("ClientRequirements") {
        // In earlier versions the whole map is an error of another rule.
        let of = checker.need(subject.mcp_type)?;
        checker.among(|version| of.defines("extensions", version))?;
    }
    let official = &checker.types().extensions;
    for (id, extension) in subject.node.members_of("extensions") {
        checker.examine(extension);
        if has_reserved_second_label(id) && !official.iter().any(|it| it == id) {
            let message = format!(
                "{} has a prefix that MCP reserves, but is no known official extension",
                quote(id)
            );
            let advice =
                "use a prefix of your own, such as `com.example/`, unless it is newly official";
            let name = id.rsplit('/').next().unwrap_or(id);
            let official = official.iter().filter_map(|id| id.rsplit('/').next());
            let help = suggest(name, official, advice);
            checker.warning(extension, message, help).on_name();
        }
    }
    None
}
