//! Transports cover every declared version, and each suits the versions that it serves.

use mcprules_model::{Field, SCOPE};

use super::availability::require;
use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;

pub(super) const CHECKS: &[Check] = &[
    check("mcp.transport.legacy-sse.deprecated", &["Transport"], sse),
    check(
        "mcp.transport.streamable-http.protocol-version",
        &["Transport"],
        streamable_http,
    ),
    check("mcpdesc.transports.coverage", &["Document"], coverage),
];

/// A transport's `type` with what MCP says of it, if it is of a kind.
fn of_kind<'a>(
    checker: &mut Checker<'a, '_>,
    transport: Subject<'a, '_>,
    kind: &str,
) -> Option<(Cursor<'a>, &'a Field)> {
    let at = (transport.node.get("type")).filter(|at| at.str() == Some(kind))?;
    let field = transport.mcp_type.and_then(|of| of.kinds.get(kind));
    Some((at, checker.need(field)?))
}

fn sse<'a>(checker: &mut Checker<'a, '_>, transport: Subject<'a, '_>) -> Option<()> {
    let (at, sse) = of_kind(checker, transport, "sse")?;
    checker.examine(at);
    checker.narrow(|version| sse.deprecated.contains(version))?;
    let since = sse.deprecated.first();
    let message = format!("Streamable HTTP replaces the `sse` transport from MCP {since}");
    let help = "offer `streamable-http`, and limit this one with `protocolVersions`";
    checker.warning(at, message, help);
    None
}

fn streamable_http<'a>(checker: &mut Checker<'a, '_>, transport: Subject<'a, '_>) -> Option<()> {
    let (at, http) = of_kind(checker, transport, "streamable-http")?;
    let finding = require(
        checker,
        at,
        http,
        format_args!("the `streamable-http` transport"),
    )?;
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
    let help = "widen a transport's `protocolVersions`, add a transport, or drop the version";
    checker
        .error(document.node.get(SCOPE)?, message, help)
        .see_also(transports, "the transports are here");
    None
}
