# Which MCP versions a document and its declarations cover.

rules:
  - id: mcpdesc.protocol-versions.values
    owner: mcpdesc
    title: protocolVersions lists known versions, once each
    summary: >-
      Every protocolVersions list has at least one entry, no repeats, and only MCP versions that MCP
      Description 0.9.0 covers.
    description: |-
      The listed versions decide which checks run, so each must be one whose rules are known:
      `2024-11-05`, `2025-03-26`, `2025-06-18`, `2025-11-25` or `2026-07-28`. A newer MCP version
      needs a newer edition of MCP Description.

      Correct the date, or delete the repeated entry. To make a declaration apply to all of its
      parent's versions, leave its `protocolVersions` out; an empty list is an error.
    surface: Document, scoped declarations
    documentSchema:
      - "#/$defs/versionList"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 4.9
        locations:
          - sections/04-versioning.md#req-protocol-versions-values
    fixtures:
      - path: expected-invalid/protocol-version-unknown.yaml
        pointer: /protocolVersions
        outcome: error
      - path: expected-valid/protocol-version-known.yaml
        pointer: /protocolVersions
        outcome: passes

  - id: mcpdesc.protocol-scope.consistency
    owner: mcpdesc
    title: Scopes must nest, and variants must not overlap
    summary: >-
      A declaration's protocolVersions is a subset of its parent's. For any one version there is at
      most one capabilities entry, and one declaration per tool name, prompt name, resource URI and
      URI template.
    description: |-
      A client speaks one MCP version and must find exactly one answer for it. That fails when a
      declaration claims a version that its parent lacks, or when two declarations of the same thing
      share a version.

      For a version outside the parent's scope, add it to the parent or drop it from the child. The
      parent of an elicitation is the declaration that holds it; for everything else it is the root.

      For an overlap, rename or delete the duplicate, or give each variant its own
      `protocolVersions`. A variant without that list covers every root version, so it collides with
      all the others.
    surface: Document
    path: protocolVersions
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 4.10, 8.6, 9.5, 10.5, 11.5 and 12.5
        locations:
          - sections/04-versioning.md#req-scope-subset
          - sections/08-capabilities.md#req-capability-scopes-disjoint
          - sections/09-tools.md#req-tool-names-disjoint
          - sections/12-elicitation.md#req-elicitation-scope
          - sections/04-versioning.md#req-scope-root-subset
          - sections/10-resources.md#req-resource-scopes-disjoint
          - sections/11-prompts.md#req-prompt-scopes-disjoint
    fixtures:
      - path: expected-invalid/scope-outside-root.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/scope-inside-root.yaml
        pointer: ""
        outcome: passes
      - path: expected-invalid/scope-tool-variants-overlap.yaml
        pointer: /tools
        outcome: error
      - path: expected-valid/scope-tool-variants-disjoint.yaml
        pointer: /tools
        outcome: passes

  - id: mcp.declaration.field.protocol-version
    owner: mcp
    title: A field must exist in every version in scope
    summary: Declarations and capabilities use a field only if all of their MCP versions have it.
    description: |-
      MCP's types grew over time, and a declaration has to fit each version that it covers. Tool
      `annotations` and the `completions` capability arrived in 2025-03-26; `title` and `_meta` in
      2025-06-18; `icons`, and `$schema` in a tool's schemas, in 2025-11-25. Tool `execution` exists
      in 2025-11-25 alone.

      Remove the field, or write the declaration twice, with separate `protocolVersions`, and keep
      the field in the variant that may have it. A declaration with no `protocolVersions` covers
      every version at the root.
    surface: Tool, Resource, ResourceTemplate, Prompt, PromptArgument, ServerCapabilities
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
      - reference: MCP Description 0.9.0, sections 4.10 and 9.2
        locations:
          - sections/04-versioning.md#req-field-protocol-version-availability
          - sections/09-tools.md#req-tool-schema-dialect-keyword
    sources:
      - tier: 1
        reference: >-
          The fields of each declaration type and of ServerCapabilities (MCP 2024-11-05 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L684-L704
          - validation/mcp-schemas/2025-03-26/schema.ts#L781-L810
          - validation/mcp-schemas/2025-06-18/schema.ts#L925-L968
          - validation/mcp-schemas/2025-11-25/schema.ts#L1244-L1297
          - validation/mcp-schemas/2026-07-28/schema.ts#L1956-L2015
          - validation/mcp-schemas/2025-06-18/schema.ts#L304-L324
          - validation/mcp-schemas/2025-11-25/schema.ts#L523-L543
          - validation/mcp-schemas/2026-07-28/schema.ts#L949-L969
          - validation/mcp-schemas/2025-11-25/schema.ts#L503-L521
          - validation/mcp-schemas/2026-07-28/schema.ts#L929-L947
          - validation/mcp-schemas/2024-11-05/schema.ts#L414-L450
          - validation/mcp-schemas/2025-03-26/schema.ts#L442-L483
          - validation/mcp-schemas/2025-06-18/schema.ts#L521-L562
          - validation/mcp-schemas/2025-11-25/schema.ts#L797-L838
          - validation/mcp-schemas/2026-07-28/schema.ts#L1433-L1474
          - validation/mcp-schemas/2024-11-05/schema.ts#L452-L481
          - validation/mcp-schemas/2025-03-26/schema.ts#L485-L519
          - validation/mcp-schemas/2025-06-18/schema.ts#L564-L598
          - validation/mcp-schemas/2025-11-25/schema.ts#L840-L874
          - validation/mcp-schemas/2026-07-28/schema.ts#L1476-L1507
          - validation/mcp-schemas/2024-11-05/schema.ts#L558-L574
          - validation/mcp-schemas/2025-03-26/schema.ts#L596-L612
          - validation/mcp-schemas/2025-06-18/schema.ts#L696-L715
          - validation/mcp-schemas/2025-11-25/schema.ts#L979-L999
          - validation/mcp-schemas/2026-07-28/schema.ts#L1654-L1671
          - validation/mcp-schemas/2024-11-05/schema.ts#L576-L592
          - validation/mcp-schemas/2025-03-26/schema.ts#L614-L630
          - validation/mcp-schemas/2025-06-18/schema.ts#L717-L731
          - validation/mcp-schemas/2025-11-25/schema.ts#L1001-L1015
          - validation/mcp-schemas/2026-07-28/schema.ts#L1673-L1687
          - validation/mcp-schemas/2024-11-05/schema.ts#L205-L248
          - validation/mcp-schemas/2025-03-26/schema.ts#L225-L272
          - validation/mcp-schemas/2025-06-18/schema.ts#L253-L302
          - validation/mcp-schemas/2025-11-25/schema.ts#L381-L457
          - validation/mcp-schemas/2026-07-28/schema.ts#L788-L883
    notes: >-
      Separate rules cover outputSchema, lastModified, and the tasks and extensions capabilities.
    fixtures:
      - path: expected-invalid/field-title-too-early.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-warning/field-title-scoped.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-invalid/field-execution-too-late.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/field-execution-scoped.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcpdesc.legacy-protocol.validation-scope
    owner: mcpdesc
    title: The two oldest MCP versions are only partly checked
    summary: >-
      A document that covers MCP 2024-11-05 or 2025-03-26 gets a warning that not every semantic
      check exists for those versions.
    description: |-
      MCP Description defines complete validation from MCP 2025-06-18 on. For 2024-11-05 and
      2025-03-26 the structure is checked, along with the semantic rules that are safe there. This
      warning keeps a clean run from being read as more than that.

      Nothing in the document is wrong. If the server no longer speaks those versions, remove them
      from `protocolVersions`. If it does, keep them and accept the warning.
    surface: Document
    path: protocolVersions
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": not-applicable
        "2025-11-25": not-applicable
        "2026-07-28": not-applicable
    specification:
      - reference: MCP Description 0.9.0, sections 12.5 and 16.2; Proposal 0024, section 4.1
        locations:
          - sections/16-conformance.md#req-legacy-validation-scope
          - proposal-snapshots/0024-validation-rule-identity-and-provenance.md
          - sections/12-elicitation.md#req-elicitation-legacy-incomplete
    fixtures:
      - path: expected-warning/legacy-2025-03-26.yaml
        pointer: /protocolVersions
        outcome: warning
      - path: expected-valid/legacy-versions-dropped.yaml
        pointer: /protocolVersions
        outcome: not-applicable
