# Transports suit the versions that they serve. docs/checks.md has the format.

mcp.transport.legacy-sse.deprecated:
  - subject: Transport
    select: /type
    where: {const: sse}
    mcp: kind-not-deprecated
    message: Streamable HTTP replaces the `sse` transport from MCP {since}
    help: offer `streamable-http`, and limit this one with `protocolVersions`

mcp.transport.streamable-http.protocol-version:
  - subject: Transport
    select: /type
    where: {const: streamable-http}
    mcp: kind-defined
    message: the {value} transport {lifetime}
    help: limit it with `protocolVersions`, and serve the earlier version by `sse` or `stdio`
