# What a server offers, and what it requires of a client. docs/checks.md has the format.

mcp.capabilities.extensions.protocol-version:
  - subject: Capabilities
    select: /extensions
    mcp: defined
    severity: warning
    message: "{name} {lifetime}; before that it is only a convention"
    help: keep it if the server really advertises it there, or else narrow `protocolVersions`

mcp.capabilities.logging.deprecated:
  - subject: Capabilities
    select: /logging
    mcp: not-deprecated
    message: the {name} capability is deprecated from MCP {since}
    help: remove it, or move it to a capabilities entry for the earlier versions

mcp.client-capabilities.deprecated:
  - subject: ClientRequirements
    select: /**
    mcp: not-deprecated
    message: the client capability {name} is deprecated from MCP {since}
    help: "clients may stop offering it: drop the requirement if the server can do without"

mcp.client-capabilities.protocol-shape:
  - subject: ClientRequirements
    select: /**
    examines: ""
    versions: {open: false}
    mcp: defined
    message: the client capability {name} {lifetime}
  # The document schema answers for the top level, where extensions may stand.
  - subject: ClientRequirements
    select: /*/**
    versions: {open: false}
    mcp: known
    message: the client capability {holder} has no member {name}
    help: use {fields}; custom requirements go in `experimental`
  - subject: ClientRequirements
    select: /**
    versions: {open: false}
    mcp: typed
    message: the client capability {name} must be {expected}

mcpdesc.extensions.catalog-maturity:
  - subject: Capabilities
    select: /extensions/*
    where-name: &reserved {pattern: '^[^./]*\.(mcp|modelcontextprotocol)(\.[^/]*)?/'}
    mcp: official-extension
    message: &unofficial "{name} has a prefix that MCP reserves, but is no known official extension"
    help: &own-prefix use a prefix of your own, such as `com.example/`, unless it is newly official
  # In earlier versions the whole map is an error of another rule.
  - subject: ClientRequirements
    select: /extensions/*
    where-name: *reserved
    versions: {with: /extensions}
    mcp: official-extension
    message: *unofficial
    help: *own-prefix
