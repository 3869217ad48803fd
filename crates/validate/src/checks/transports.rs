//! Transports cover every declared version, and each suits the versions that it serves.

use super::availability::require;
use super::{Check, check};
use crate::log::Judge;
use crate::mcp::TRANSPORTS;
use crate::subject::{Kind, Subject};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.transport.legacy-sse.deprecated",
        &[Kind::Transport],
        sse,
    ),
    check(
        "mcp.transport.streamable-http.protocol-version",
        &[Kind::Transport],
        streamable_http,
    ),
    check("mcpdesc.transports.coverage", &[Kind::Document], coverage),
];

fn sse<'a>(judge: &mut Judge<'a, '_>, transport: Subject<'a, '_>) -> Option<()> {
    let (at, kind) = transport
        .node
        .string("type")
        .filter(|(_, kind)| *kind == "sse")?;
    judge.examine(at);
    let since = TRANSPORTS.field(kind)?.deprecated?;
    let versions = judge.among(|version| version >= since)?;
    let message = format!("Streamable HTTP replaces the `sse` transport from MCP {since}");
    let help = "offer `streamable-http`, and limit this one with `protocolVersions`";
    judge.warning(at, message).only(versions).help(help);
    None
}

fn streamable_http<'a>(judge: &mut Judge<'a, '_>, transport: Subject<'a, '_>) -> Option<()> {
    let (at, kind) = transport
        .node
        .string("type")
        .filter(|(_, kind)| *kind == "streamable-http")?;
    let draft = require(judge, at, TRANSPORTS.field(kind)?, || {
        format!("the `{kind}` transport")
    })?;
    draft.help(
        "limit it with `protocolVersions`, and serve the earlier version by `sse` or `stdio`",
    );
    None
}

fn coverage<'a>(judge: &mut Judge<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let (transports, declared) = (document.node.get("transports")?, document.versions);
    judge.examine(transports);
    let scopes = transports
        .items()
        .map(|transport| declared.scope_of(transport.value));
    let uncovered = scopes
        .fold(declared, |left, scope| left.without(scope))
        .any()?;
    let message = format!("no transport serves {}", uncovered.prose());
    let draft = judge.error(document.node.get("protocolVersions")?, message);
    draft.see_also(transports, "the transports are here");
    draft.help("widen a transport's `protocolVersions`, add a transport, or drop the version");
    None
}
