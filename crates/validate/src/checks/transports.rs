//! Transports cover every declared version, and each suits the versions that it serves.

use super::availability::require;
use crate::check::{Check, Checker, Subject, check};

pub(super) const CHECKS: &[Check] = &[
    check("mcp.transport.legacy-sse.deprecated", &["Transport"], sse),
    check(
        "mcp.transport.streamable-http.protocol-version",
        &["Transport"],
        streamable_http,
    ),
    check("mcpdesc.transports.coverage", &["Document"], coverage),
];

fn sse<'a>(checker: &mut Checker<'a, '_>, transport: Subject<'a, '_>) -> Option<()> {
    let (at, kind) = transport
        .node
        .string("type")
        .filter(|(_, kind)| *kind == "sse")?;
    checker.examine(at);
    let when = &transport.mcp_type?.kinds.get(kind)?.deprecated;
    let (versions, since) = (
        checker.among(|version| when.contains(version))?,
        when.first(),
    );
    let message = format!("Streamable HTTP replaces the `sse` transport from MCP {since}");
    let help = "offer `streamable-http`, and limit this one with `protocolVersions`";
    checker.warning(at, message).only(versions).help(help);
    None
}

fn streamable_http<'a>(checker: &mut Checker<'a, '_>, transport: Subject<'a, '_>) -> Option<()> {
    let (at, kind) = transport
        .node
        .string("type")
        .filter(|(_, kind)| *kind == "streamable-http")?;
    let finding = require(checker, at, transport.mcp_type?.kinds.get(kind)?, || {
        format!("the `{kind}` transport")
    })?;
    finding.help(
        "limit it with `protocolVersions`, and serve the earlier version by `sse` or `stdio`",
    );
    None
}

fn coverage<'a>(checker: &mut Checker<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let (transports, declared) = (document.node.get("transports")?, document.versions);
    checker.examine(transports);
    let scopes = transports
        .items()
        .map(|transport| declared.scope_of(transport.value));
    let uncovered = scopes
        .fold(declared, |left, scope| left.without(scope))
        .any()?;
    let message = format!("no transport serves {}", uncovered.prose());
    let finding = checker.error(document.node.get("protocolVersions")?, message);
    finding.see_also(transports, "the transports are here");
    finding.help("widen a transport's `protocolVersions`, add a transport, or drop the version");
    None
}
