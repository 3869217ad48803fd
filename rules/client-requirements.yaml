# The capabilities that a declaration requires of clients.

rules:
  - id: mcp.client-capabilities.members
    owner: mcp
    title: clientRequirements names MCP client capabilities
    summary: >-
      clientRequirements is a non-empty object whose members are MCP client capabilities with object
      values, or x- extensions.
    description: |-
      Requirements are compared with the capabilities that a client announces, so they use the same
      names: `roots`, `sampling`, `elicitation`, `tasks`, `extensions` and `experimental`. Each
      value is an object, as in `"sampling": {}`.

      Put a custom requirement under `experimental`, or from MCP 2026-07-28 under `extensions`.
      Leave `clientRequirements` out when nothing is required. It takes no `protocolVersions`,
      because it has the scope of its declaration.
    surface: ClientCapabilities
    path: clientRequirements
    documentSchema:
      - "#/$defs/clientRequirements"
    kind: structural
    requirement: must
    enforcement: internal
    status: arbitrated
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 8.5
        locations:
          - sections/08-capabilities.md#req-client-requirements-closed
          - sections/08-capabilities.md#req-client-requirements-shape
    sources:
      - tier: 1
        reference: >-
          ClientCapabilities lists its members and has no index signature (MCP 2024-11-05 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L182-L203
          - validation/mcp-schemas/2025-03-26/schema.ts#L202-L223
          - validation/mcp-schemas/2025-06-18/schema.ts#L224-L251
          - validation/mcp-schemas/2025-11-25/schema.ts#L305-L379
          - validation/mcp-schemas/2026-07-28/schema.ts#L711-L786
      - tier: 1
        reference: >-
          The comment on ClientCapabilities, which invites clients to add their own (MCP 2024-11-05
          to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L182-L184
          - validation/mcp-schemas/2025-03-26/schema.ts#L202-L204
          - validation/mcp-schemas/2025-06-18/schema.ts#L224-L228
          - validation/mcp-schemas/2025-11-25/schema.ts#L305-L309
          - validation/mcp-schemas/2026-07-28/schema.ts#L711-L715
    arbitrations:
      - protocolVersions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]
        conflict: >-
          MCP's ClientCapabilities type admits only the members that it lists, yet its comment tells
          clients that they may add more.
        authority: The type, since MCP takes message structure from schema.ts.
        behavior: >-
          An unknown requirement is an error. Custom ones go under experimental, or under extensions
          from 2026-07-28.
        rationale: >-
          Client and server capabilities should be read alike, and a closed object can be opened
          later without breaking a document.
        reviewTrigger: MCP settles the upstream issue, rewrites the comment, or opens the type.
        upstream: https://github.com/modelcontextprotocol/modelcontextprotocol/issues/1898
        status: active
    fixtures:
      - path: expected-invalid/requirement-unknown.yaml
        pointer: /tools/0/clientRequirements
        outcome: error
      - path: expected-valid/requirement-experimental.yaml
        pointer: /tools/0/clientRequirements
        outcome: passes

  - id: mcp.client-capabilities.protocol-shape
    owner: mcp
    title: A client requirement must exist in every version
    summary: >-
      Every capability in clientRequirements is one that clients of each version in scope can
      announce. Where a version defines a capability's settings, each is one of them and has its type.
    description: |-
      No client can meet a requirement that its MCP version has no words for. `elicitation` starts
      in 2025-06-18. From 2025-11-25 it takes only the settings `form` and `url`, and `sampling`
      only `context` and `tools`. `tasks` exists only in 2025-11-25, and `extensions` starts in
      2026-07-28, where `roots` must be empty.

      Before 2025-11-25, `sampling` and `elicitation` are objects with any members, which mean
      nothing and aren't checked. All other settings are objects, apart from the boolean
      `roots.listChanged`. Correct or remove the reported member, or split the declaration by
      `protocolVersions` and give each variant the requirements of its versions.
    surface: ClientCapabilities
    path: clientRequirements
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
      - reference: MCP Description 0.9.0, section 8.5
        locations:
          - sections/08-capabilities.md#req-client-requirements-protocol-version-valid
          - sections/08-capabilities.md#req-client-requirements-values
          - sections/08-capabilities.md#req-client-requirements-extensions
    sources:
      - tier: 1
        reference: >-
          What ClientCapabilities holds in each version (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L182-L203
          - validation/mcp-schemas/2025-03-26/schema.ts#L202-L223
          - validation/mcp-schemas/2025-06-18/schema.ts#L224-L251
          - validation/mcp-schemas/2025-11-25/schema.ts#L305-L379
          - validation/mcp-schemas/2026-07-28/schema.ts#L711-L786
    fixtures:
      - path: expected-invalid/requirement-elicitation-too-early.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-warning/requirement-elicitation-scoped.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-invalid/requirement-list-changed-not-boolean.yaml
        pointer: /tools/0/clientRequirements
        outcome: error
      - path: expected-valid/requirement-list-changed-boolean.yaml
        pointer: /tools/0/clientRequirements
        outcome: passes

  - id: mcp.client-capabilities.deprecated
    owner: mcp
    title: A required client capability is deprecated
    summary: >-
      Requiring sampling.context in MCP 2025-11-25, or roots or sampling in MCP 2026-07-28, gets a
      warning.
    description: |-
      MCP 2025-11-25 discourages adding server context to sampling, which is what `sampling.context`
      stands for. MCP 2026-07-28 deprecates `roots` and `sampling` altogether. As clients drop
      these, a declaration that requires them will stop working.

      Remove the requirement if the server can do without it, for instance by taking paths as tool
      arguments. If it cannot, keep it: the description is accurate and stays valid.
    surface: ClientCapabilities
    path: clientRequirements
    kind: semantic
    requirement: should
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": not-applicable
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 8.5
        locations:
          - sections/08-capabilities.md#req-client-requirements-deprecated
    sources:
      - tier: 1
        reference: >-
          The includeContext values that depend on sampling.context are discouraged (MCP 2025-11-25,
          schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1588-L1595
      - tier: 1
        reference: >-
          The roots and sampling capabilities are marked as deprecated (MCP 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L732-L732
          - validation/mcp-schemas/2026-07-28/schema.ts#L733-L759
    fixtures:
      - path: expected-warning/requirement-roots-deprecated.yaml
        pointer: /tools/0/clientRequirements
        outcome: warning
      - path: expected-valid/requirement-roots-replaced.yaml
        pointer: /tools/0/clientRequirements
        outcome: not-applicable
      - path: expected-warning/requirement-sampling-context-deprecated.yaml
        pointer: /prompts/0/clientRequirements
        outcome: warning
      - path: expected-valid/requirement-sampling-without-context.yaml
        pointer: /prompts/0/clientRequirements
        outcome: passes
