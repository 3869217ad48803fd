# The completion examples of prompts and resource templates.

rules:
  - id: mcpdesc.completion-example.target
    owner: mcpdesc
    title: A completion example must name real arguments
    summary: >-
      argument.name and the keys of context.arguments are arguments of the prompt or variables of
      the template, and the one being completed is not also in the context.
    description: |-
      Completion suggests values for one prompt argument or template variable, given the others that
      the user has already filled in.

      Set `argument.name` to a declared name. For a template, leave off operators and modifiers: the
      variable in `{+path}` is `path`. In `context.arguments`, keep only other declared names, and
      remove the one being completed.
    surface: Completion example
    path: argument, context
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 10.4 and 11.4
        locations:
          - sections/10-resources.md#req-template-completion-target
          - sections/11-prompts.md#req-prompt-completion-target
    sources:
      - tier: 1
        reference: >-
          The context of CompleteRequest holds the values chosen so far (MCP 2025-06-18 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L1307-L1340
          - validation/mcp-schemas/2025-11-25/schema.ts#L1995-L2025
          - validation/mcp-schemas/2026-07-28/schema.ts#L2582-L2618
    fixtures:
      - path: expected-invalid/completion-unknown-variable.yaml
        pointer: /resourceTemplates/0
        outcome: error
      - path: expected-valid/completion-known-variable.yaml
        pointer: /resourceTemplates/0
        outcome: passes
      - path: expected-invalid/completion-context-repeats-argument.yaml
        pointer: /prompts/0
        outcome: error
      - path: expected-valid/completion-context-other-argument.yaml
        pointer: /prompts/0
        outcome: passes

  - id: mcp.completion.protocol-version
    owner: mcp
    title: Completion examples need MCP 2025-03-26 or later
    summary: >-
      A prompt or resource template with completionExamples does not have MCP 2024-11-05 in its
      scope.
    description: |-
      MCP 2024-11-05 has the `completion/complete` request, though not yet the `completions`
      capability, and MCP Description chooses not to cover examples of it for that version.

      Take `2024-11-05` out of the declaration's `protocolVersions`. If the server offers the prompt
      or template there too, add a variant for that version without `completionExamples`.
    surface: CompleteResult
    kind: structural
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
      - reference: MCP Description 0.9.0, sections 10.4 and 11.4
        locations:
          - sections/10-resources.md#req-template-completion-protocol-versions
          - sections/11-prompts.md#req-prompt-completion-protocol-versions
    sources:
      - tier: 1
        reference: >-
          Completion exists from the first version, and its capability from 2025-03-26 (MCP
          2024-11-05 and 2025-03-26, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L951-L972
          - validation/mcp-schemas/2024-11-05/schema.ts#L974-L992
          - validation/mcp-schemas/2025-03-26/schema.ts#L237-L240
    gaps:
      - protocolVersions: ["2024-11-05"]
        behavior: >-
          A completion that a 2024-11-05 server really performs cannot be given as an example. The
          specification leaves that version out on purpose.
        resolution: not-fixed
    fixtures:
      - path: expected-invalid/completion-too-early.yaml
        pointer: /resourceTemplates/0
        outcome: error
      - path: expected-warning/completion-scoped.yaml
        pointer: /resourceTemplates/0
        outcome: passes

  - id: mcp.completion.context.protocol-version
    owner: mcp
    title: Completion context needs MCP 2025-06-18 or later
    summary: A completion example with context does not have MCP 2025-03-26 in its scope.
    description: |-
      Only since MCP 2025-06-18 can a completion request tell the server which other arguments are
      already filled in. A 2025-03-26 client could not send this example.

      Remove `context`, or split the prompt or template by `protocolVersions` and keep the example
      in the variant for 2025-06-18 and later.
    surface: CompleteRequest
    path: context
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
      - reference: MCP Description 0.9.0, sections 10.4 and 11.4
        locations:
          - sections/10-resources.md#req-template-completion-context-protocol-version
          - sections/11-prompts.md#req-prompt-completion-context-protocol-version
    sources:
      - tier: 1
        reference: >-
          CompleteRequest gains context in 2025-06-18 (MCP 2025-03-26 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-03-26/schema.ts#L1092-L1113
          - validation/mcp-schemas/2025-06-18/schema.ts#L1307-L1340
          - validation/mcp-schemas/2025-11-25/schema.ts#L1995-L2025
          - validation/mcp-schemas/2026-07-28/schema.ts#L2582-L2618
    notes: For 2024-11-05, mcp.completion.protocol-version rejects the whole example.
    fixtures:
      - path: expected-invalid/completion-context-too-early.yaml
        pointer: /prompts/0
        outcome: error
      - path: expected-warning/completion-context-scoped.yaml
        pointer: /prompts/0
        outcome: passes

  - id: mcp.completion.result-closed
    owner: mcp
    title: A completion holds values, total and hasMore
    summary: >-
      The completion object of a result has up to 100 strings in values, and may add only a
      non-negative integer total and a boolean hasMore.
    description: |-
      MCP fixes what `completion` holds. `values` is required and lists at most 100 strings. When
      there are more candidates, say so with the integer `total` or the boolean `hasMore`; there is
      no cursor.

      Correct the type or shorten the list, and remove other members. Data of your own can go in the
      `_meta` of the result, one level up.
    surface: CompleteResult
    path: completion
    documentSchema:
      - "#/$defs/candidates"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 3.6
        locations:
          - sections/03-document-structure.md#req-carried-nested-closed
          - sections/03-document-structure.md#req-carried-closed-reject
    sources:
      - tier: 1
        reference: >-
          The completion object of CompleteResult has no index signature (MCP 2024-11-05 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L974-L992
          - validation/mcp-schemas/2025-03-26/schema.ts#L1115-L1133
          - validation/mcp-schemas/2025-06-18/schema.ts#L1342-L1362
          - validation/mcp-schemas/2025-11-25/schema.ts#L2037-L2057
          - validation/mcp-schemas/2026-07-28/schema.ts#L2633-L2661
    fixtures:
      - path: expected-invalid/completion-with-cursor.yaml
        pointer: /resourceTemplates/0/completionExamples/br/result
        outcome: error
      - path: expected-valid/completion-with-has-more.yaml
        pointer: /resourceTemplates/0/completionExamples/br/result
        outcome: passes
