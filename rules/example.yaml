# Named examples, and how a tool's examples relate to its schemas.

rules:
  - id: mcpdesc.example.members
    owner: mcpdesc
    title: An example is a named request and its result
    summary: >-
      A map of examples is non-empty and validly named, and each example has the request members of
      its kind, a result, and otherwise only x- extensions.
    description: |-
      `examples` and `completionExamples` are maps, so that documentation and mocks can pick an
      entry by name. Use letters, digits, `.`, `_` and `-` in names, and leave out an empty map.

      Every example has a `result`. A tool's also needs `input` (`{}` for no arguments), and a
      template's needs `uri`. A prompt's may have `arguments`, all strings. A completion's needs
      `argument`, with `name` and `value`, and may have a `context` with non-empty `arguments`.

      There is no `summary` or `description`. Remove such members, or prefix them with `x-`.
    surface: Tool, Resource, Resource Template, Prompt, and completion examples
    documentSchema:
      - "#/$defs/exampleMap"
      - "#/$defs/toolCalls"
      - "#/$defs/toolCall"
      - "#/$defs/resourceReads"
      - "#/$defs/resourceRead"
      - "#/$defs/templateReads"
      - "#/$defs/templateRead"
      - "#/$defs/promptGets"
      - "#/$defs/promptGet"
      - "#/$defs/completions"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 9.3, 10.4, 11.3 and 11.4
        locations:
          - sections/09-tools.md#req-tool-example-fields
          - sections/10-resources.md#req-resource-example-fields
          - sections/10-resources.md#req-resource-template-example-fields
          - sections/11-prompts.md#req-prompt-example-fields
          - sections/09-tools.md#req-tool-examples-map
          - sections/09-tools.md#req-tool-example-closed
          - sections/10-resources.md#req-resource-examples-map
          - sections/10-resources.md#req-resource-example-closed
          - sections/10-resources.md#req-template-completion-examples-map
          - sections/10-resources.md#req-template-completion-example-closed
          - sections/10-resources.md#req-template-completion-context-shape
          - sections/11-prompts.md#req-prompt-examples-map
          - sections/11-prompts.md#req-prompt-example-closed
          - sections/11-prompts.md#req-prompt-example-arguments-shape
          - sections/11-prompts.md#req-prompt-completion-examples-map
          - sections/11-prompts.md#req-prompt-completion-example-closed
          - sections/11-prompts.md#req-prompt-completion-context-shape
    fixtures:
      - path: expected-invalid/example-without-input.yaml
        pointer: /tools/0/examples
        outcome: error
      - path: expected-valid/example-with-empty-input.yaml
        pointer: /tools/0/examples
        outcome: passes
      - path: expected-invalid/example-name-with-space.yaml
        pointer: /prompts/0/examples
        outcome: error
      - path: expected-valid/example-name-with-hyphen.yaml
        pointer: /prompts/0/examples
        outcome: passes

  - id: mcpdesc.tool.example.schema-conformance
    owner: mcpdesc
    title: A tool example must satisfy the tool's schemas
    summary: >-
      An example's input matches inputSchema, and its successful structuredContent matches
      outputSchema. Where that cannot be fully decided, there is a warning.
    description: |-
      People copy examples, so one that the tool's own schema rejects is an error. Change the
      reported value in `input` or `structuredContent`, or the schema if that is what is wrong.

      A warning can mean that the check was incomplete. Before MCP 2025-11-25 there is no dialect,
      so the warning always appears, and an example is an error only if every dialect that can read
      the schema rejects it, from draft-04 to 2020-12. Later, the cause is an external `$ref`, which
      you can copy into `$defs`, or a schema that loops or is too costly to evaluate.

      A value that breaks only a `format` also just warns, since JSON Schema treats `format` as an
      annotation.
    surface: Tool example
    path: examples, interactionExamples
    kind: mcpdesc-semantic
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
      - reference: MCP Description 0.9.0, section 9.3
        locations:
          - sections/09-tools.md#req-tool-example-input-valid
          - sections/09-tools.md#req-tool-example-incomplete-validation
    sources:
      - tier: 1
        reference: >-
          Structured results have to match the output schema (MCP 2025-06-18 to 2026-07-28,
          specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-06-18/server/tools.mdx#L309-L382
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/server/tools.mdx#L335-L408
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/server/tools.mdx#L509-L631
    notes: The input and result of an interaction example are checked in the same way.
    fixtures:
      - path: expected-invalid/example-input-wrong-type.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/example-input-matches.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-invalid/example-output-out-of-range.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/example-output-matches.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-warning/example-wrong-in-some-dialects.yaml
        pointer: /tools/0
        outcome: warning
      - path: expected-warning/example-breaks-only-a-format.yaml
        pointer: /tools/0
        outcome: warning
      - path: expected-valid/example-meets-the-format.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-warning/example-behind-external-reference.yaml
        pointer: /tools/0
        outcome: warning
      - path: expected-valid/example-behind-local-reference.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcp.tool.structured-content.output-schema
    owner: mcp
    title: A tool with outputSchema returns structuredContent
    summary: >-
      Every successful example result of a tool that has an outputSchema includes structuredContent.
    description: |-
      `outputSchema` promises clients a machine-readable result, and MCP holds the server to that
      promise. JSON written into a text block of `content` does not count.

      Add a `structuredContent` that matches the schema, and keep `content` beside it. If the
      example shows a failure, set `isError: true` instead. If the tool returns no structured data,
      remove `outputSchema`.
    surface: CallToolResult
    path: structuredContent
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
      - reference: MCP Description 0.9.0, section 9.3
        locations:
          - sections/09-tools.md#req-tool-example-structured-content
    sources:
      - tier: 1
        reference: >-
          A server that declares an output schema has to return matching results (MCP 2025-06-18 to
          2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-06-18/server/tools.mdx#L309-L382
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/server/tools.mdx#L335-L408
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/server/tools.mdx#L509-L631
    notes: Whether the value matches is a matter for mcpdesc.tool.example.schema-conformance.
    fixtures:
      - path: expected-invalid/structured-content-missing.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/structured-content-present.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcpdesc.tool.example.error-result
    owner: mcpdesc
    title: An error result has no structuredContent
    summary: A tool result with isError set to true leaves structuredContent out.
    description: |-
      `outputSchema` describes success only. Keeping `structuredContent` out of failed results lets
      a reader trust that any structured value in an example has that shape.

      Remove `structuredContent`, and explain the failure in a text block of `content`. If the call
      in fact succeeded, remove `isError` or set it to `false`.
    surface: Tool example
    path: result
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 9.3
        locations:
          - sections/09-tools.md#req-tool-example-error-result
          - sections/09-tools.md#req-tool-example-success
    notes: This limit comes from MCP Description. MCP itself allows the combination.
    fixtures:
      - path: expected-invalid/error-result-with-structured-content.yaml
        pointer: /tools/0/examples/offline/result
        outcome: error
      - path: expected-valid/error-result-with-text-only.yaml
        pointer: /tools/0/examples/offline/result
        outcome: passes
