# The keys of `_meta`. docs/checks.md has the format.

mcp.meta.key-format:
  - subject: &holders [Primitive, Result, Response, Root, ContentBlock, ResourceContents]
    select: /_meta/*
    where-name:
      not:
        pattern: '^([A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?(\.[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?)*/)?([A-Za-z0-9]([\w.-]*[A-Za-z0-9])?)?$'
    examines: /_meta
    schema: false
    message: "{name} isn't a valid `_meta` key"
    help: write a name that starts and ends with a letter or digit, after an optional prefix such as `com.example/`

mcp.meta.reserved-prefix:
  # A prefix is reserved by its second label.
  - subject: *holders
    select: /_meta/*
    where-name: {pattern: '^[^./]*\.(mcp|modelcontextprotocol)(\.[^/]*)?/'}
    versions: {with: reverse-dns-prefixes}
    mcp: reserved-key
    severity: warning
    message: &undefined "{name} has a prefix that MCP reserves, but MCP doesn't define the key"
    help: &own-prefix use a prefix of your own, such as `com.example/`
  # Before that, by any label but its last.
  - subject: *holders
    select: /_meta/*
    where-name: {pattern: '^([^./]*\.)*(mcp|modelcontextprotocol)\.[^/]*/'}
    versions: {without: reverse-dns-prefixes}
    mcp: reserved-key
    severity: warning
    message: *undefined
    help: *own-prefix
