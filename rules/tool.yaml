# Tool declarations, their annotations and their header mappings.

rules:
  - id: mcpdesc.tool.members
    owner: mcpdesc
    title: A tool needs a name and an inputSchema
    summary: >-
      A tool has a non-empty name and an inputSchema. It and its execution object hold only known
      members of the right type.
    description: |-
      A client calls a tool by `name` and builds the arguments from `inputSchema`, so both are
      required. For a tool without arguments, write
      `{"type": "object", "additionalProperties": false}`.

      An unknown member is often a misspelling, such as `input_schema`. Correct it, or prefix it
      with `x-` if it is your own. Leave out `tags` and `elicitations` when they are empty, and list
      each tag once.

      `execution` holds only `taskSupport`, which is `forbidden`, `optional` or `required`.
    surface: Tool, Execution
    documentSchema:
      - "#/$defs/tool"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 9.1, 9.2, 9.7, 12.1 and 13.3
        locations:
          - sections/09-tools.md#req-tool-fields
          - sections/09-tools.md#req-tool-input-schema-required
          - sections/09-tools.md#req-execution-fields
          - sections/12-elicitation.md#req-elicitations-non-empty
          - sections/13-tags.md#req-entity-tags-shape
          - sections/13-tags.md#req-entity-tags-unique
    fixtures:
      - path: expected-invalid/tool-without-input-schema.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/tool-with-input-schema.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-invalid/tool-unknown-task-support.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/tool-known-task-support.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcp.tool-annotations.members
    owner: mcp
    title: Tool annotations are a title and four boolean hints
    summary: >-
      A tool's annotations hold at most a string title and the booleans readOnlyHint,
      destructiveHint, idempotentHint and openWorldHint.
    description: |-
      These annotations go to clients as they stand, and MCP's type has room for just `title`,
      `readOnlyHint`, `destructiveHint`, `idempotentHint` and `openWorldHint`. The hints are `true`
      or `false`, without quotes.

      Remove anything else. `audience` and `priority` annotate resources and content, not tools. Put
      your own data in the tool's `_meta` if clients should receive it, or in an `x-` member of the
      tool itself if not.
    surface: ToolAnnotations
    documentSchema:
      - "#/$defs/toolHints"
    kind: structural
    requirement: must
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
      - reference: MCP Description 0.9.0, section 9.6
        locations:
          - sections/09-tools.md#req-tool-annotations-closed
          - sections/09-tools.md#req-tool-annotations-fields
    sources:
      - tier: 1
        reference: >-
          ToolAnnotations lists its members and has no index signature (MCP 2025-03-26 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-03-26/schema.ts#L727-L779
          - validation/mcp-schemas/2025-06-18/schema.ts#L869-L923
          - validation/mcp-schemas/2025-11-25/schema.ts#L1168-L1222
          - validation/mcp-schemas/2026-07-28/schema.ts#L1900-L1954
    notes: >-
      MCP 2024-11-05 has no tool annotations at all, which mcp.declaration.field.protocol-version
      reports.
    fixtures:
      - path: expected-invalid/tool-annotations-with-audience.yaml
        pointer: /tools/0/annotations
        outcome: error
      - path: expected-valid/tool-annotations-hints-only.yaml
        pointer: /tools/0/annotations
        outcome: passes

  - id: mcp.tool.output-schema.protocol-version
    owner: mcp
    title: outputSchema needs MCP 2025-06-18 or later
    summary: A tool with outputSchema has neither MCP 2024-11-05 nor 2025-03-26 in its scope.
    description: |-
      Structured tool output came with MCP 2025-06-18. The `Tool` type of the two earlier versions
      has no `outputSchema`, so a server cannot list one to their clients.

      Limit the tool's `protocolVersions` to 2025-06-18 and later. If older clients can call it too,
      add a second tool of the same name for their versions, without `outputSchema`.
    surface: Tool
    path: outputSchema
    kind: structural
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
      - reference: MCP Description 0.9.0, section 4.10
        locations:
          - sections/04-versioning.md#req-field-protocol-version-availability
    sources:
      - tier: 1
        reference: Tool before outputSchema (MCP 2025-03-26, schema.ts)
        locations:
          - validation/mcp-schemas/2025-03-26/schema.ts#L781-L810
      - tier: 1
        reference: Tool gains outputSchema (MCP 2025-06-18, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L947-L955
    fixtures:
      - path: expected-invalid/output-schema-too-early.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-warning/output-schema-scoped.yaml
        pointer: /tools/0
        outcome: not-applicable

  - id: mcp.tool.input-schema.x-mcp-header
    owner: mcp
    title: x-mcp-header needs a usable name and property
    summary: >-
      In MCP 2026-07-28, each x-mcp-header is an HTTP header token, used once per tool whatever its
      case, on a string, integer or boolean property that is reached through properties alone.
    description: |-
      In MCP 2026-07-28, `x-mcp-header` has the client copy an argument into an HTTP header, where
      proxies can route on it. That takes a legal name and a single simple value at a fixed place.

      Use a non-empty token such as `Region`, with no spaces or colons, and do not reuse it in the
      same tool, even in another case. Put it on a `string`, `integer` or `boolean` property that is
      reached from the root through `properties` only, never through `items`, `$ref`, `allOf`, `if`
      or the like.

      For earlier versions the keyword is `opaque`: it is kept, means nothing and is not checked.
    surface: Tool
    path: inputSchema properties x-mcp-header
    kind: semantic
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": opaque
        "2025-03-26": opaque
        "2025-06-18": opaque
        "2025-11-25": opaque
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-x-mcp-header
    sources:
      - tier: 1
        reference: Where x-mcp-header may stand and what it may hold (MCP 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/server/tools.mdx#L334-L402
      - tier: 1
        reference: The comment on inputSchema in Tool (MCP 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L1981-L1997
    fixtures:
      - path: expected-invalid/header-name-with-space.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/header-name-token.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-invalid/header-used-twice.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/header-used-once.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-valid/header-opaque-before-2026.yaml
        pointer: /tools/0/inputSchema
        outcome: not-applicable
