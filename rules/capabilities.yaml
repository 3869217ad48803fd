# The capabilities that the server offers.

rules:
  - id: mcp.server-capabilities.members
    owner: mcp
    title: Server capabilities are a fixed set
    summary: >-
      A capabilities entry holds only capabilities that MCP defines, with values of the right shape,
      and extension identifiers have the form prefix/name.
    description: |-
      Clients negotiate features by name, and the names that MCP knows are `tools`, `resources`,
      `prompts`, `completions`, `logging`, `tasks`, `extensions` and `experimental`. Each value is
      an object: write `"logging": {}`, not `true`. Flags such as `listChanged` are booleans inside
      it.

      Put a capability of your own under `experimental`, or from MCP 2026-07-28 under `extensions`.
      An `extensions` map, here or in `clientRequirements`, needs at least one key such as
      `com.example/audit`, with an object as its value.
    surface: ServerCapabilities
    documentSchema:
      - "#/$defs/serverCapabilities"
      - "#/$defs/listCapability"
      - "#/$defs/extensionMap"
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
      - reference: MCP Description 0.9.0, sections 8.4 and 14.2
        locations:
          - sections/08-capabilities.md#req-capabilities-closed
          - sections/08-capabilities.md#req-extensions-identifier-form
          - sections/14-specification-extensions.md#req-extension-ineligible-locations
    sources:
      - tier: 1
        reference: >-
          ServerCapabilities lists its members and has no index signature (MCP 2024-11-05 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L205-L248
          - validation/mcp-schemas/2025-03-26/schema.ts#L225-L272
          - validation/mcp-schemas/2025-06-18/schema.ts#L253-L302
          - validation/mcp-schemas/2025-11-25/schema.ts#L381-L457
          - validation/mcp-schemas/2026-07-28/schema.ts#L788-L883
      - tier: 1
        reference: >-
          The comment on ServerCapabilities, which invites servers to add their own (MCP 2024-11-05
          to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L205-L207
          - validation/mcp-schemas/2025-03-26/schema.ts#L225-L227
          - validation/mcp-schemas/2025-06-18/schema.ts#L253-L257
          - validation/mcp-schemas/2025-11-25/schema.ts#L381-L385
          - validation/mcp-schemas/2026-07-28/schema.ts#L788-L792
    arbitrations:
      - protocolVersions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]
        conflict: >-
          MCP's ServerCapabilities type admits only the members that it lists, yet its comment tells
          servers that they may add more, without saying where.
        authority: The type, since MCP takes message structure from schema.ts.
        behavior: >-
          An unknown capability is an error. Custom ones go under experimental, or under extensions
          from 2026-07-28.
        rationale: >-
          MCP already has places for custom capabilities. And a closed object can be opened later
          without breaking a document, which is not true the other way round.
        reviewTrigger: MCP settles the upstream issue, rewrites the comment, or opens the type.
        upstream: https://github.com/modelcontextprotocol/modelcontextprotocol/issues/1898
        status: active
    notes: An x- member annotates the description. It is not a capability, and no client sees it.
    fixtures:
      - path: expected-invalid/capability-unknown.yaml
        pointer: /capabilities/0
        outcome: error
      - path: expected-valid/capability-experimental.yaml
        pointer: /capabilities/0
        outcome: passes

  - id: mcp.capabilities.tasks.protocol-version
    owner: mcp
    title: The tasks capability is for MCP 2025-11-25 only
    summary: A capabilities entry with tasks has MCP 2025-11-25 as its whole scope.
    description: |-
      Tasks were part of core MCP for one version. Earlier versions do not have them, and 2026-07-28
      moved them into an extension with its own rules.

      Keep `tasks` in a `capabilities` entry with `protocolVersions: ["2025-11-25"]`, and describe
      other versions in separate entries. If the server supports the extension in 2026-07-28,
      declare `io.modelcontextprotocol/tasks` under `extensions` there.
    surface: ServerCapabilities
    path: tasks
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
      - reference: MCP Description 0.9.0, sections 4.10 and 8.4
        locations:
          - sections/08-capabilities.md#req-capabilities-tasks-distinct
          - sections/04-versioning.md#req-field-protocol-version-availability
    sources:
      - tier: 1
        reference: >-
          ServerCapabilities with tasks in 2025-11-25, and without it on either side (MCP 2025-06-18
          to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L430-L456
          - validation/mcp-schemas/2025-06-18/schema.ts#L253-L302
          - validation/mcp-schemas/2026-07-28/schema.ts#L788-L883
    fixtures:
      - path: expected-invalid/capability-tasks-too-late.yaml
        pointer: /capabilities/0
        outcome: error
      - path: expected-valid/capability-tasks-scoped.yaml
        pointer: /capabilities/0
        outcome: passes

  - id: mcp.capabilities.logging.deprecated
    owner: mcp
    title: The logging capability is deprecated in MCP 2026-07-28
    summary: >-
      A capabilities entry with logging gets a warning when its scope includes MCP 2026-07-28.
    description: |-
      MCP 2026-07-28 still defines `logging`, but marks it as deprecated, so a later version may
      remove it and new clients may ignore it.

      If the server no longer advertises it in that version, split the `capabilities` entry by
      `protocolVersions` and keep `logging` for the earlier ones. If it still does, the description
      is accurate and stays valid.
    surface: ServerCapabilities
    path: logging
    kind: semantic
    requirement: should
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": not-applicable
        "2025-11-25": not-applicable
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 8.4
        locations:
          - sections/08-capabilities.md#req-capabilities-logging-deprecated
    sources:
      - tier: 1
        reference: Logging is marked as deprecated (MCP 2026-07-28, schema.ts and specification)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L798-L808
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/server/utilities/logging.mdx#L8-L18
    fixtures:
      - path: expected-warning/capability-logging-deprecated.yaml
        pointer: /capabilities/0
        outcome: warning
      - path: expected-valid/capability-logging-removed.yaml
        pointer: /capabilities/0
        outcome: not-applicable

  - id: mcp.capabilities.extensions.protocol-version
    owner: mcp
    title: Server extensions are standard from MCP 2026-07-28
    summary: >-
      A capabilities entry with extensions gets a warning for each version in its scope before MCP
      2026-07-28.
    description: |-
      `extensions` joined MCP's server capabilities in 2026-07-28. Some servers advertised it
      earlier by convention, so it is accepted for older versions, but their clients are not bound
      to understand it.

      If the server sends it only in 2026-07-28, move it to a `capabilities` entry scoped to that
      version. Otherwise keep it and accept the warning. There is no such allowance for `extensions`
      in `clientRequirements`.
    surface: ServerCapabilities
    path: extensions
    kind: structural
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
      - reference: >-
          MCP Description 0.9.0, section 8.4; Proposal 0021, on extensions advertised before they
          were standard
        locations:
          - sections/08-capabilities.md#req-capabilities-extensions-pre-standard
          - ../../proposals/0021-pre-standard-extension-capabilities.md
    sources:
      - tier: 1
        reference: >-
          ServerCapabilities gains extensions in 2026-07-28 (MCP 2024-11-05 to 2026-07-28,
          schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L205-L248
          - validation/mcp-schemas/2025-03-26/schema.ts#L225-L272
          - validation/mcp-schemas/2025-06-18/schema.ts#L253-L302
          - validation/mcp-schemas/2025-11-25/schema.ts#L381-L457
          - validation/mcp-schemas/2026-07-28/schema.ts#L871-L882
    arbitrations:
      - protocolVersions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
        conflict: >-
          Before 2026-07-28, MCP's closed ServerCapabilities type has no extensions, yet servers in
          use send it.
        authority: Proposal 0021 of MCP Description.
        behavior: >-
          A server's extensions map is kept, with a warning for each earlier version. Client
          requirements get no such exception.
        rationale: >-
          An error would force authors to misdescribe real servers, and silence would hide that they
          go beyond the protocol.
        reviewTrigger: The convention falls out of use, or MCP Description stops allowing for it.
        status: active
    fixtures:
      - path: expected-warning/capability-extensions-too-early.yaml
        pointer: /capabilities/0
        outcome: warning
      - path: expected-valid/capability-extensions-scoped.yaml
        pointer: /capabilities/0
        outcome: passes

  - id: mcpdesc.extensions.catalog-maturity
    owner: mcpdesc
    title: Unknown extension under a prefix that MCP reserves
    summary: >-
      An extension identifier with a reserved prefix gets a warning unless it is a known official
      extension.
    description: |-
      A prefix whose second label is `modelcontextprotocol` or `mcp` belongs to the MCP project, and
      this identifier is not one that it is known to have published. Check the spelling, or move
      your own extension under a domain that you control, as in `com.example/audit`. An official
      extension newer than the list below can stay.

      The known extensions, all under `io.modelcontextprotocol/`, are `tasks`, `ui`,
      `oauth-client-credentials` and `enterprise-managed-authorization`. All four are official and
      none is experimental. Source:
      [MCP's overview of extensions](https://modelcontextprotocol.io/extensions/overview), as of
      2026-09-04.
    surface: Extension identifier
    path: capabilities.extensions, clientRequirements.extensions
    kind: mcpdesc-semantic
    requirement: should
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 8.4
        locations:
          - sections/08-capabilities.md#req-extensions-reserved-identifiers
          - sections/08-capabilities.md#req-extensions-catalog-maturity
          - sections/08-capabilities.md#req-extensions-official-no-warning
    sources:
      - tier: 1
        reference: Which prefixes are reserved (MCP 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L337-L339
    notes: Only the identifier is looked up. An extension's settings are not checked.
    fixtures:
      - path: expected-warning/extension-reserved-unknown.yaml
        pointer: /capabilities/0/extensions
        outcome: warning
      - path: expected-valid/extension-official.yaml
        pointer: /capabilities/0/extensions
        outcome: passes
