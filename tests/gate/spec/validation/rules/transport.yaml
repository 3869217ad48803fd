rules:
  - id: mcp.transport.legacy-sse.deprecated
    owner: mcp
    title: SSE is on its way out
    summary: SSE is deprecated from 2025-03-26.
    description: Offer Streamable HTTP.
    surface: Transport
    kind: semantic
    requirement: should
    applicability:
      protocolVersions: {2024-11-05: not-applicable, 2025-03-26: applies}
    specification: [{reference: SSE, locations: ["sections/01-rules.md#req-sse"]}]
    sources:
      - tier: 1
        reference: Types
        locations: ["validation/mcp-schemas/2025-03-26/schema.ts#L7"]
    enforcement: internal
    status: internal
    fixtures:
      - {path: expected-warning/sse.yaml, pointer: /transports/0, outcome: warning}
      - {path: expected-valid/tagged.yaml, pointer: /transports/0, outcome: not-applicable}

  - id: mcp.transport.streamable-http.protocol-version
    owner: mcp
    title: Streamable HTTP came second
    summary: Streamable HTTP starts with 2025-03-26.
    description: Narrow the transport's versions.
    surface: Transport
    kind: structural
    requirement: must
    applicability:
      protocolVersions:
        2024-11-05: applies
        2025-03-26: applies
    specification: [{reference: HTTP, locations: ["sections/01-rules.md#req-http"]}]
    sources:
      - tier: 3
        reference: Schema
        locations: ["validation/mcp-schemas/2025-03-26/schema.json#L1-L3"]
    enforcement: internal
    status: internal
    fixtures:
      - {path: expected-invalid/early-http.yaml, pointer: /transports/0, outcome: error}
      - {path: expected-valid/tagged.yaml, pointer: /transports/1, outcome: passes}
