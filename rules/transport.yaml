# How clients connect to the server.

rules:
  - id: mcpdesc.transport.members
    owner: mcpdesc
    title: A transport has the members of its type
    summary: >-
      A transport's type is streamable-http, stdio or sse, and it has the members which that type
      needs and none that belong to another.
    description: |-
      A client must be able to connect from this entry alone. `streamable-http` and `sse` need a
      full `url`. `stdio` needs a `command`, and may add `args` and `env`, whose values are all
      strings.

      Any transport may also have `protocolVersions`, `security` and `x-` extensions. Add what is
      missing and remove what belongs to another type. A server that is reachable in two ways gets
      two entries.
    surface: Transport
    documentSchema:
      - "#/$defs/transport"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 6.2, 6.6 and 15.6
        locations:
          - sections/06-transports.md#req-transport-streamable-http-fields
          - sections/06-transports.md#req-transport-stdio-fields
          - sections/06-transports.md#req-transport-sse-fields
          - sections/06-transports.md#req-transport-type
          - sections/06-transports.md#req-transport-closed
          - sections/15-serialization.md#req-serialization-value-formats
    fixtures:
      - path: expected-invalid/transport-stdio-with-url.yaml
        pointer: /transports/0
        outcome: error
      - path: expected-valid/transport-stdio-with-command.yaml
        pointer: /transports/0
        outcome: passes
      - path: expected-invalid/transport-unknown-type.yaml
        pointer: /transports/0
        outcome: error
      - path: expected-valid/transport-known-type.yaml
        pointer: /transports/0
        outcome: passes

  - id: mcpdesc.transports.coverage
    owner: mcpdesc
    title: Every protocol version needs a transport
    summary: >-
      If transports is present, each version in the root protocolVersions is in the scope of some
      transport.
    description: |-
      The document claims an MCP version, but all of its transports are limited to other versions,
      so a client of that version has no way in.

      Add the version to a transport's `protocolVersions`, add a transport for it, or remove it from
      the root. A transport without `protocolVersions` serves every version, and a document with no
      `transports` at all is not checked.
    surface: Document
    path: transports
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 6.5
        locations:
          - sections/06-transports.md#req-transport-coverage
          - sections/06-transports.md#req-transport-coverage-omitted
    fixtures:
      - path: expected-invalid/transport-version-uncovered.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/transport-versions-covered.yaml
        pointer: ""
        outcome: passes

  - id: mcp.transport.streamable-http.protocol-version
    owner: mcp
    title: Streamable HTTP needs MCP 2025-03-26 or later
    summary: The scope of a streamable-http transport leaves out MCP 2024-11-05.
    description: |-
      MCP 2024-11-05 has only stdio and HTTP with SSE. Streamable HTTP came one version later, so a
      2024-11-05 client cannot use this transport.

      Give the transport a `protocolVersions` list without `2024-11-05`. Then serve that version
      with an `sse` or `stdio` transport, or remove it from the root if the server does not speak
      it.
    surface: Transport
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 6.2
        locations:
          - sections/06-transports.md#req-transport-streamable-http-protocol-versions
    sources:
      - tier: 1
        reference: Streamable HTTP is introduced (MCP 2025-03-26, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-03-26/basic/transports.mdx#L50-L277
    fixtures:
      - path: expected-invalid/transport-http-too-early.yaml
        pointer: /transports/1
        outcome: error
      - path: expected-warning/transport-http-scoped.yaml
        pointer: /transports/1
        outcome: passes

  - id: mcp.transport.legacy-sse.deprecated
    owner: mcp
    title: The SSE transport is deprecated
    summary: An sse transport gets a warning for each MCP version in its scope from 2025-03-26 on.
    description: |-
      MCP 2025-03-26 replaced HTTP with SSE by Streamable HTTP. Newer clients need not support the
      old transport, so they may be unable to connect.

      If the endpoint really speaks Streamable HTTP, set `type` to `streamable-http`. If you keep
      SSE for old clients, limit it with `protocolVersions: ["2024-11-05"]` and declare another
      transport for the later versions. The document is valid either way.
    surface: Transport
    kind: semantic
    requirement: should
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 6.2
        locations:
          - sections/06-transports.md#req-transport-legacy-sse-warning
    sources:
      - tier: 1
        reference: Staying compatible with the deprecated transport (MCP 2025-03-26, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-03-26/basic/transports.mdx#L250-L277
    fixtures:
      - path: expected-warning/transport-sse-deprecated.yaml
        pointer: /transports/0
        outcome: warning
      - path: expected-valid/transport-sse-replaced.yaml
        pointer: /transports/0
        outcome: not-applicable
