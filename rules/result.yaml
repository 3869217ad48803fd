# The MCP results that examples carry.

rules:
  - id: mcp.example-result.members
    owner: mcp
    title: An example result has the shape of its MCP type
    summary: >-
      A result has the main member of its MCP type (content, contents, messages or completion), and
      its known members have valid values.
    description: |-
      `result` is what the server would send, so it follows MCP's type. A tool returns a `content`
      list. A resource read returns a non-empty `contents` list. A prompt returns `messages`, each
      with just a `role` (`user` or `assistant`) and one `content` block. A completion returns
      `completion`.

      Add the missing member, or correct the value: `isError` is a boolean, `resultType` can only be
      `complete`, and `cacheScope` is `public` or `private`.
    surface: CallToolResult, ReadResourceResult, GetPromptResult, CompleteResult
    documentSchema:
      - "#/$defs/result"
      - "#/$defs/callResult"
      - "#/$defs/readResult"
      - "#/$defs/promptResult"
      - "#/$defs/completeResult"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 3.6, 9.3, 10.4, 11.3 and 11.4
        locations:
          - sections/03-document-structure.md#req-carried-defined-fields
          - sections/09-tools.md#req-tool-example-result-shape
          - sections/10-resources.md#req-resource-example-result-shape
          - sections/11-prompts.md#req-prompt-example-result-shape
          - sections/03-document-structure.md#req-completed-result-fields
          - sections/10-resources.md#req-resource-example-contents
          - sections/10-resources.md#req-template-completion-result
          - sections/11-prompts.md#req-prompt-completion-result
    sources:
      - tier: 1
        reference: >-
          The four result types, and PromptMessage (MCP 2025-11-25 and 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1104-L1130
          - validation/mcp-schemas/2025-11-25/schema.ts#L723-L725
          - validation/mcp-schemas/2025-11-25/schema.ts#L971-L977
          - validation/mcp-schemas/2025-11-25/schema.ts#L1032-L1035
          - validation/mcp-schemas/2025-11-25/schema.ts#L2042-L2057
          - validation/mcp-schemas/2026-07-28/schema.ts#L1809-L1838
          - validation/mcp-schemas/2026-07-28/schema.ts#L1229-L1231
          - validation/mcp-schemas/2026-07-28/schema.ts#L1634-L1640
          - validation/mcp-schemas/2026-07-28/schema.ts#L1704-L1707
          - validation/mcp-schemas/2026-07-28/schema.ts#L2644-L2661
    fixtures:
      - path: expected-invalid/result-tool-without-content.yaml
        pointer: /tools/0/examples/mild/result
        outcome: error
      - path: expected-valid/result-tool-with-content.yaml
        pointer: /tools/0/examples/mild/result
        outcome: passes
      - path: expected-invalid/result-prompt-system-role.yaml
        pointer: /prompts/0/examples/leek/result
        outcome: error
      - path: expected-valid/result-prompt-user-role.yaml
        pointer: /prompts/0/examples/leek/result
        outcome: passes

  - id: mcpdesc.example.completed-result-form
    owner: mcpdesc
    title: An example result is the finished payload alone
    summary: A result contains none of jsonrpc, id, error, task, inputRequests and requestState.
    description: |-
      An example shows the final answer to a request. `jsonrpc`, `id` and `error` belong to the
      JSON-RPC message around that answer, while `task`, `inputRequests` and `requestState` mean
      that the work is not done yet.

      If you pasted a whole response, keep only what is inside its `result`. Show a failed tool call
      with `isError: true`, and a call that stops to ask for input under `interactionExamples`.
    surface: Example result
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 9.3, 9.4, 10.4 and 11.3
        locations:
          - sections/09-tools.md#req-tool-example-completed-form
          - sections/10-resources.md#req-resource-example-completed-form
          - sections/11-prompts.md#req-prompt-example-completed-form
          - sections/09-tools.md#req-tool-example-not-interaction
    sources:
      - tier: 1
        reference: >-
          InputRequiredResult, and the resultType that tells it from a finished result (MCP
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L571-L595
          - validation/mcp-schemas/2026-07-28/schema.ts#L218-L236
      - tier: 1
        reference: CreateTaskResult, which answers with a task (MCP 2025-11-25, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1386-L1393
    fixtures:
      - path: expected-invalid/result-with-envelope.yaml
        pointer: /tools/0/examples/opened/result
        outcome: error
      - path: expected-valid/result-without-envelope.yaml
        pointer: /tools/0/examples/opened/result
        outcome: passes

  - id: mcpdesc.example.result.protocol-fidelity
    owner: mcpdesc
    title: A result needs all that its MCP versions require
    summary: >-
      An example result has every field required by each version in its scope, with a value that the
      version allows.
    description: |-
      An example claims to be a real answer in every version that its declaration covers. MCP
      2026-07-28 requires `resultType: "complete"` on every result, and `ttlMs` and `cacheScope` as
      well on a resource read. In 2025-06-18 and 2025-11-25, `structuredContent` must be an object.
      On any result and in any version, a `ttlMs` is an integer of at least zero, and a `cacheScope`
      is `public` or `private`.

      Add the missing fields, or correct the reported value. If older versions are in scope too,
      fields that they do not define will draw a warning for them. Split the declaration by
      `protocolVersions` to give each version an exact example.
    surface: Example result
    kind: mcpdesc-semantic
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
      - reference: MCP Description 0.9.0, sections 3.6, 9.3, 10.4 and 11.3
        locations:
          - sections/03-document-structure.md#req-carried-defined-fields
          - sections/09-tools.md#req-tool-example-result-shape
          - sections/10-resources.md#req-resource-example-result-shape
          - sections/11-prompts.md#req-prompt-example-result-shape
      - reference: The decision that a wrong example invalidates the document
        locations:
          - validation/README.md#examples-fail-fast
    sources:
      - tier: 1
        reference: >-
          Result requires resultType, and CacheableResult requires ttlMs and cacheScope (MCP
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L218-L236
          - validation/mcp-schemas/2026-07-28/schema.ts#L1076-L1110
    fixtures:
      - path: expected-invalid/result-without-result-type.yaml
        pointer: /tools/0/examples/opened/result
        outcome: error
      - path: expected-valid/result-with-result-type.yaml
        pointer: /tools/0/examples/opened/result
        outcome: passes
      - path: expected-invalid/result-without-cache-fields.yaml
        pointer: /resources/0/examples/spring/result
        outcome: error
      - path: expected-valid/result-with-cache-fields.yaml
        pointer: /resources/0/examples/spring/result
        outcome: passes
      - path: expected-invalid/tool-result-negative-ttl.yaml
        pointer: /tools/0/examples/morning/result
        outcome: error
      - path: expected-warning/tool-result-ttl.yaml
        pointer: /tools/0/examples/morning/result
        outcome: passes

  - id: mcp.result.additional-properties.preserve
    owner: mcp
    title: A result field means nothing in some MCP version
    summary: >-
      A field of an open result gets a warning for each version in scope that does not define it,
      and is kept.
    description: |-
      MCP results may carry extra fields, so this is valid, but clients of the version named give
      the field no meaning. It may be a typo, vendor data, or a later addition: `structuredContent`
      came in 2025-06-18, and `resultType`, `ttlMs` and `cacheScope` in 2026-07-28.

      Correct a typo, and move vendor data into `_meta`. For a field that a newer version needs,
      accept the warning, or split the declaration by `protocolVersions` with an example for each
      variant.
    surface: Result
    kind: preservation
    requirement: may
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
      - reference: MCP Description 0.9.0, section 3.6
        locations:
          - sections/03-document-structure.md#req-carried-open-preserve
    sources:
      - tier: 1
        reference: >-
          Result has an index signature, which its subtypes inherit (MCP 2024-11-05 to 2026-07-28,
          schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L42-L48
          - validation/mcp-schemas/2025-03-26/schema.ts#L61-L67
          - validation/mcp-schemas/2025-06-18/schema.ts#L60-L69
          - validation/mcp-schemas/2025-11-25/schema.ts#L88-L97
          - validation/mcp-schemas/2026-07-28/schema.ts#L218-L236
      - tier: 1
        reference: >-
          Sampling, elicitation and roots responses are subtypes of Result (MCP 2024-11-05 to
          2025-11-25, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L793-L805
          - validation/mcp-schemas/2025-03-26/schema.ts#L899-L911
          - validation/mcp-schemas/2025-06-18/schema.ts#L1067-L1081
          - validation/mcp-schemas/2025-11-25/schema.ts#L1649-L1674
          - validation/mcp-schemas/2025-06-18/schema.ts#L1538-L1557
          - validation/mcp-schemas/2025-11-25/schema.ts#L2466-L2486
          - validation/mcp-schemas/2024-11-05/schema.ts#L1032-L1039
          - validation/mcp-schemas/2025-03-26/schema.ts#L1173-L1180
          - validation/mcp-schemas/2025-06-18/schema.ts#L1404-L1413
          - validation/mcp-schemas/2025-11-25/schema.ts#L2100-L2109
    notes: >-
      Fields of a JSON-RPC envelope or an unfinished request are errors of
      mcpdesc.example.completed-result-form instead.
    fixtures:
      - path: expected-warning/result-with-own-field.yaml
        pointer: /tools/0/examples/opened/result
        outcome: warning
      - path: expected-valid/result-with-own-meta.yaml
        pointer: /tools/0/examples/opened/result
        outcome: passes
      - path: expected-warning/result-type-too-early.yaml
        pointer: /prompts/0/examples/leek/result
        outcome: warning
      - path: expected-valid/result-type-left-out.yaml
        pointer: /prompts/0/examples/leek/result
        outcome: passes

  - id: mcp.cacheable-result.ttl-ms
    owner: mcp
    title: ttlMs is a whole number, zero or more
    summary: >-
      The ttlMs of a resource read result is an integer that is not negative, whichever versions are
      in scope.
    description: |-
      `ttlMs` tells a client for how many milliseconds it may reuse the result, and MCP's JSON
      Schema makes it an integer of at least zero.

      Write a minute as `60000`, not as `"60s"`, and use `0` for a result that is stale at once. No
      negative value stands for "forever".
    surface: CacheableResult
    path: ttlMs
    documentSchema:
      - "#/$defs/cacheLifetime"
    kind: structural
    requirement: must
    enforcement: internal
    status: arbitrated
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 3.6 and 10.4
        locations:
          - sections/03-document-structure.md#req-mcp-integer-numbers
          - sections/10-resources.md#req-resource-example-result-shape
      - reference: Proposal 0029, on reading MCP's numbers as integers
        locations:
          - proposal-snapshots/0029-integer-mcp-numbers.md
    sources:
      - tier: 1
        reference: >-
          CacheableResult declares ttlMs as a plain number with minimum 0 (MCP 2026-07-28,
          schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L1081-L1094
      - tier: 3
        reference: ttlMs is an integer (MCP 2026-07-28, schema.json)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.json#L2625-L2629
      - tier: 3
        reference: MCP's schema generator turns a plain number into an integer
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/scripts/generate-schemas.ts#L95
    arbitrations:
      - protocolVersions: ["2026-07-28"]
        conflict: >-
          ttlMs is a number in MCP's TypeScript, which has no integer type, and an integer in the
          JSON Schema generated from it.
        authority: >-
          The generator's settings, which make every number an integer unless it is marked
          otherwise.
        behavior: A fraction or a negative value is an error.
        rationale: An example with a fraction would fail MCP's own JSON Schema.
        reviewTrigger: MCP changes the generator's default, or marks ttlMs as taking fractions.
        status: active
    notes: >-
      Only 2026-07-28 defines ttlMs. The value is checked for older versions too, so that they can
      share an example with it.
    fixtures:
      - path: expected-invalid/ttl-negative.yaml
        pointer: /resources/0/examples/spring/result
        outcome: error
      - path: expected-valid/ttl-zero.yaml
        pointer: /resources/0/examples/spring/result
        outcome: passes
