//! Server capabilities that are deprecated or ahead of their version, and extension identifiers.

use super::availability::lifetime;
use super::meta::has_reserved_prefix;
use super::{Check, check};
use crate::log::Judge;
use crate::mcp::{CLIENT_CAPABILITIES, SERVER_CAPABILITIES, V2026_07_28};
use crate::subject::{Kind, Subject};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.capabilities.extensions.protocol-version",
        &[Kind::Capabilities],
        early_extensions,
    ),
    check(
        "mcp.capabilities.logging.deprecated",
        &[Kind::Capabilities],
        logging,
    ),
    check(
        "mcpdesc.extensions.catalog-maturity",
        &[Kind::Capabilities, Kind::ClientRequirements],
        maturity,
    )
    .formerly("mcpdesc.extensions.catalogue-maturity"),
];

/// The official extensions on 2026-09-04, from modelcontextprotocol.io/extensions/overview.
/// None was experimental.
const OFFICIAL_EXTENSIONS: [&str; 4] = [
    "io.modelcontextprotocol/enterprise-managed-authorization",
    "io.modelcontextprotocol/oauth-client-credentials",
    "io.modelcontextprotocol/tasks",
    "io.modelcontextprotocol/ui",
];

fn early_extensions<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (extensions, field) = (
        subject.node.get("extensions")?,
        SERVER_CAPABILITIES.field("extensions")?,
    );
    judge.examine(extensions);
    let early = judge.among(|version| !field.exists_in(version))?;
    let message = format!(
        "`extensions` {}; before that it is only a convention",
        lifetime(field)
    );
    let help =
        "keep it if the server really advertises it there, or else narrow `protocolVersions`";
    judge
        .warning(extensions, message)
        .only(early)
        .on_name()
        .help(help);
    None
}

fn logging<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    let (logging, since) = (
        subject.node.get("logging")?,
        SERVER_CAPABILITIES.field("logging")?.deprecated?,
    );
    judge.examine(logging);
    let deprecated = judge.among(|version| version >= since)?;
    let message = format!("the `logging` capability is deprecated from MCP {since}");
    let help = "remove it, or move it to a capabilities entry for the earlier versions";
    judge
        .warning(logging, message)
        .only(deprecated)
        .on_name()
        .help(help);
    None
}

fn maturity<'a>(judge: &mut Judge<'a, '_>, subject: Subject<'a, '_>) -> Option<()> {
    if subject.kind == Kind::ClientRequirements {
        // In earlier versions the whole map is an error of another rule.
        judge.among(|version| CLIENT_CAPABILITIES.defines("extensions", version))?;
    }
    for (id, extension) in subject.node.members_of("extensions") {
        judge.examine(extension);
        if has_reserved_prefix(id, V2026_07_28) && !OFFICIAL_EXTENSIONS.contains(&id) {
            let message = format!(
                "{} has a prefix that MCP reserves, but is no known official extension",
                quote(id)
            );
            let advice =
                "use a prefix of your own, such as `com.example/`, unless it is newly official";
            let name = id.rsplit('/').next().unwrap_or(id);
            let official = OFFICIAL_EXTENSIONS
                .iter()
                .filter_map(|id| id.rsplit('/').next());
            judge
                .warning(extension, message)
                .on_name()
                .help(suggest(name, official, advice));
        }
    }
    None
}
