# The keys and values of _meta, wherever it appears.

rules:
  - id: mcp.meta.key-format
    owner: mcp
    title: A _meta key is an optional prefix and a name
    summary: >-
      _meta is an object, and each of its keys follows MCP's grammar for a dotted prefix, a slash
      and a name.
    description: |-
      MCP gives `_meta` keys a grammar so that vendors can keep out of each other's way. A typical
      key is `com.example/trace-id`.

      The prefix is optional: labels joined by dots, then one `/`. A label starts with a letter,
      ends with a letter or digit, and may have hyphens inside. The name, unless empty, starts and
      ends with a letter or digit, and may have `-`, `_` and `.` inside.

      Rename the key to fit. Spaces, a second slash and a leading underscore are the usual faults.
    surface: _meta
    documentSchema:
      - "#/$defs/meta"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 3.5
        locations:
          - sections/03-document-structure.md#req-meta-keys
    sources:
      - tier: 1
        reference: The grammar of _meta keys (MCP 2025-06-18 to 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-06-18/basic/index.mdx#L134-L147
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L201-L215
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L330-L446
    fixtures:
      - path: expected-invalid/meta-key-with-space.yaml
        pointer: /resources/0/_meta
        outcome: error
      - path: expected-valid/meta-key-well-formed.yaml
        pointer: /resources/0/_meta
        outcome: passes

  - id: mcp.meta.reserved-key-context
    owner: mcp
    title: A reserved _meta key has a set place and value
    summary: >-
      A _meta key that MCP defines is used only on the kind of object it is meant for, with the kind
      of value that MCP gives it.
    description: |-
      Clients act on these keys, so they cannot be reused. A description has declarations and
      results but no requests or subscriptions: remove `progressToken` and, in MCP 2026-07-28,
      `protocolVersion`, `clientInfo`, `clientCapabilities`, `logLevel` and `subscriptionId` under
      `io.modelcontextprotocol/`.

      Two keys under that prefix belong on results only: `related-task` (2025-11-25), with just a
      string `taskId`, and `serverInfo` (2026-07-28), which is an MCP `Implementation`: a `name` and a
      `version`, and at most a `title`, `description`, `websiteUrl` and `icons`. Move the key or correct
      its value.

      In 2026-07-28, `traceparent`, `tracestate` and `baggage` may stand anywhere, as non-empty
      strings.
    surface: _meta
    kind: semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 3.5
        locations:
          - sections/03-document-structure.md#req-meta-keys
    sources:
      - tier: 1
        reference: >-
          The _meta keys that MCP defines, and their places (MCP 2025-06-18 to 2026-07-28,
          specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-06-18/basic/index.mdx#L123-L147
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L190-L215
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L322-L446
    notes: MCP reserves no keys before 2025-06-18.
    fixtures:
      - path: expected-invalid/meta-progress-token-on-tool.yaml
        pointer: /tools/0/_meta
        outcome: error
      - path: expected-valid/meta-own-key-on-tool.yaml
        pointer: /tools/0/_meta
        outcome: passes
      - path: expected-invalid/meta-server-info-without-version.yaml
        pointer: /tools/0/examples/opened/result
        outcome: error
      - path: expected-valid/meta-server-info-complete.yaml
        pointer: /tools/0/examples/opened/result
        outcome: passes

  - id: mcp.meta.reserved-prefix
    owner: mcp
    title: Unknown _meta key under a prefix that MCP reserves
    summary: >-
      A _meta key with a reserved prefix gets a warning for each version in scope that does not
      define it, and is kept.
    description: |-
      A prefix belongs to MCP when its second label is `modelcontextprotocol` or `mcp`; in
      2025-06-18, when any label but the last is. The version named has no such key, so its clients
      will not know it, and a later version could give it another meaning.

      Check the spelling. Move your own data under a domain that you control, as in
      `com.example/region`. If the key comes from another MCP version, narrow the declaration's
      `protocolVersions` or accept the warning.
    surface: _meta
    kind: semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 3.5
        locations:
          - sections/03-document-structure.md#req-meta-reserved-prefix
    sources:
      - tier: 1
        reference: Which prefixes are reserved (MCP 2025-06-18 to 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-06-18/basic/index.mdx#L140-L142
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L208-L210
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L337-L339
    fixtures:
      - path: expected-warning/meta-reserved-prefix.yaml
        pointer: /resources/0/_meta
        outcome: warning
      - path: expected-valid/meta-own-prefix.yaml
        pointer: /resources/0/_meta
        outcome: passes
