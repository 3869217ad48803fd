# The JSON Schemas that a tool embeds: inputSchema and outputSchema.

rules:
  - id: json-schema.tool-schema.valid
    owner: json-schema
    title: A tool's schemas must be valid JSON Schema
    summary: >-
      From MCP 2025-11-25, inputSchema and outputSchema are valid JSON Schema 2020-12, or valid
      draft-07 if their $schema says so.
    description: |-
      Clients check arguments and results against these schemas, so a broken one can make the tool
      unusable. Common faults are `required: true` on a property (list its name in the parent's
      `required`), a `pattern` that JavaScript rejects, and a local `$ref` that leads nowhere.
      `$schema` may name only draft-07 or 2020-12, the default, which all MCP clients must support.

      A pattern that JavaScript accepts only without the `u` flag, such as `^[\w-.]+$`, is valid and
      is read that way. It gets a warning, because clients such as Ajv refuse it: write `^[\w.-]+$`.

      A `$ref` to another document is never fetched, and warns that the check is incomplete. Copy
      its target into `$defs` to clear the warning.
    surface: Tool
    path: inputSchema, outputSchema
    kind: embedded-standard
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": not-applicable
        "2025-11-25": applies
        "2026-07-28": applies
      schemaDialects:
        - https://json-schema.org/draft/2020-12/schema
        - http://json-schema.org/draft-07/schema#
    specification:
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-output-schema-valid
          - sections/09-tools.md#req-tool-schema-dialect-valid
          - sections/09-tools.md#req-tool-schema-dialect-set
          - sections/09-tools.md#req-tool-schema-external-ref
    sources:
      - tier: 1
        reference: >-
          Which JSON Schema dialects an implementation has to support (MCP 2025-11-25 and
          2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L140-L186
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L251-L297
      - tier: 1
        reference: >-
          A tool schema without $schema is read as 2020-12 (MCP 2025-11-25 and 2026-07-28,
          schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1257-L1265
          - validation/mcp-schemas/2026-07-28/schema.ts#L1981-L1997
          - validation/mcp-schemas/2025-11-25/schema.ts#L1272-L1284
          - validation/mcp-schemas/2026-07-28/schema.ts#L1999-L2005
      - tier: 2
        reference: >-
          The two dialects: JSON Schema 2020-12 and draft-07
        locations:
          - https://json-schema.org/draft/2020-12/json-schema-core
          - https://json-schema.org/draft/2020-12/json-schema-validation
          - https://json-schema.org/draft-07/json-schema-core
          - https://json-schema.org/draft-07/json-schema-validation
    notes: >-
      Unknown keywords are annotations, and a relative $ref is resolved against any $id, a URN too.
      Versions before 2025-11-25 name no dialect, and get mcp.tool.schema.legacy-shape instead.
    fixtures:
      - path: expected-invalid/tool-schema-unknown-type.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/tool-schema-known-type.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-invalid/tool-schema-unsupported-dialect.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/tool-schema-supported-dialect.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-warning/tool-schema-external-reference.yaml
        pointer: /tools/0/inputSchema
        outcome: warning
      - path: expected-valid/tool-schema-local-reference.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-warning/tool-schema-pattern-without-u-flag.yaml
        pointer: /tools/0/inputSchema
        outcome: warning
      - path: expected-valid/tool-schema-pattern-with-u-flag.yaml
        pointer: /tools/0/inputSchema
        outcome: passes

  - id: mcp.tool.input-schema.object-root
    owner: mcp
    title: inputSchema must describe an object
    summary: >-
      The root of inputSchema says type "object" before MCP 2025-11-25. From then on, its type, if
      it has one, is or includes "object".
    description: |-
      `tools/call` passes arguments as an object of named values, so no call could match a schema
      for a string or an array.

      Set `"type": "object"` at the root, and make each argument an entry of `properties`. Before
      MCP 2025-11-25 that exact value is required. Later versions accept a root with no `type`, or
      with a list that includes `object`, but `mcp.tool.schema.native-shape` then warns.
    surface: Tool
    path: inputSchema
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
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-input-schema-object-root
    sources:
      - tier: 1
        reference: >-
          Tool fixes the type of inputSchema as "object" (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L696-L703
          - validation/mcp-schemas/2025-03-26/schema.ts#L797-L804
          - validation/mcp-schemas/2025-06-18/schema.ts#L938-L945
          - validation/mcp-schemas/2025-11-25/schema.ts#L1257-L1265
          - validation/mcp-schemas/2026-07-28/schema.ts#L1981-L1997
      - tier: 1
        reference: inputSchema has to be a schema object (MCP 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/server/tools.mdx#L293-L293
      - tier: 1
        reference: A schema is judged by its dialect (MCP 2025-11-25 and 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L140-L186
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L251-L297
      - tier: 4
        reference: SEP-2106, which widens tool schemas but keeps the object root for input
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/seps/2106-json-schema-2020-12.md
    arbitrations:
      - protocolVersions: ["2025-11-25", "2026-07-28"]
        conflict: >-
          MCP's text lets the dialect decide what a valid schema is, so a root made of $ref or allOf
          is fine. Its Tool type insists on a literal type "object".
        authority: MCP's text on dialects, together with the fact that arguments are an object.
        behavior: >-
          A root type that rules out objects is an error. Any other valid root is accepted, and
          mcp.tool.schema.native-shape warns if it is not the literal.
        rationale: >-
          Following Proposal 0032, what MCP demands of the data is enforced, and what its types
          demand only of a schema's spelling is a warning.
        reviewTrigger: MCP settles the upstream issue, or changes the type of inputSchema.
        upstream: https://github.com/modelcontextprotocol/modelcontextprotocol/issues/3238
        status: active
    fixtures:
      - path: expected-invalid/input-schema-is-an-array.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/input-schema-wraps-the-array.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-invalid/input-schema-untyped-too-early.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/input-schema-typed.yaml
        pointer: /tools/0/inputSchema
        outcome: passes

  - id: mcp.tool.output-schema.object-root
    owner: mcp
    title: outputSchema describes an object until MCP 2026-07-28
    summary: >-
      The root of outputSchema says type "object" in MCP 2025-06-18. In 2025-11-25, its type, if it
      has one, is or includes "object".
    description: |-
      In MCP 2025-06-18 and 2025-11-25, `structuredContent` is always an object, so no result could
      match a schema for anything else. MCP 2026-07-28 lifts that limit.

      If the tool returns an object, set `"type": "object"` at the root; 2025-06-18 requires that
      exact value. If it returns an array or a scalar, scope it with
      `protocolVersions: ["2026-07-28"]`, and add a second variant for what the server returns to
      older clients.
    surface: Tool
    path: outputSchema
    kind: structural
    requirement: must
    enforcement: internal
    status: arbitrated
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": not-applicable
    specification:
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-output-schema-object-root
    sources:
      - tier: 1
        reference: >-
          Tool fixes the type of outputSchema as "object" (MCP 2025-06-18 and 2025-11-25, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L947-L955
          - validation/mcp-schemas/2025-11-25/schema.ts#L1272-L1284
      - tier: 1
        reference: Tool leaves the type of outputSchema free (MCP 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L1999-L2005
      - tier: 1
        reference: A schema is judged by its dialect (MCP 2025-11-25, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L140-L186
    arbitrations:
      - protocolVersions: ["2025-11-25"]
        conflict: >-
          MCP's text lets the dialect decide what a valid schema is, so a root made of $ref or allOf
          is fine. The Tool type of 2025-11-25 insists on a literal type "object".
        authority: >-
          MCP's text on dialects, together with the fact that structured output is an object in this
          version.
        behavior: >-
          A root type that rules out objects is an error. Any other valid root is accepted, and
          mcp.tool.schema.native-shape warns if it is not the literal.
        rationale: >-
          Following Proposal 0032, what MCP demands of the data is enforced, and what its types
          demand only of a schema's spelling is a warning.
        reviewTrigger: MCP settles the upstream issue, or corrects version 2025-11-25.
        upstream: https://github.com/modelcontextprotocol/modelcontextprotocol/issues/3238
        status: active
    fixtures:
      - path: expected-invalid/output-schema-array-too-early.yaml
        pointer: /tools/0/outputSchema
        outcome: error
      - path: expected-valid/output-schema-wraps-the-array.yaml
        pointer: /tools/0/outputSchema
        outcome: passes
      - path: expected-valid/output-schema-array-in-2026.yaml
        pointer: /tools/0/outputSchema
        outcome: not-applicable

  - id: mcp.tool.schema.legacy-shape
    owner: mcp
    title: Older tool schemas limit properties and required
    summary: >-
      Before MCP 2025-11-25, the top-level properties of a tool schema maps names to objects, and
      its required is a list of strings.
    description: |-
      MCP versions up to 2025-06-18 name no JSON Schema dialect. Their `Tool` type does fix the
      shape of two top-level keywords, and a client may refuse a tool that departs from it.

      Make `properties` an object whose values are all objects: write `{}` for `true`, and
      `{"not": {}}` for `false`. Make `required` a list of property names. Other keywords can't
      make the schema invalid in these versions.
    surface: Tool
    path: inputSchema, outputSchema
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": not-applicable
        "2026-07-28": not-applicable
    specification:
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-schema-legacy-shape
          - sections/09-tools.md#req-tool-schema-legacy-no-dialect
    sources:
      - tier: 1
        reference: >-
          The types that Tool gives to properties and required (MCP 2024-11-05 to 2025-06-18,
          schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L696-L703
          - validation/mcp-schemas/2025-03-26/schema.ts#L797-L804
          - validation/mcp-schemas/2025-06-18/schema.ts#L938-L945
          - validation/mcp-schemas/2025-06-18/schema.ts#L947-L955
    notes: >-
      From 2025-11-25, json-schema.tool-schema.valid and mcp.tool.schema.native-shape take over.
    fixtures:
      - path: expected-invalid/legacy-schema-required-not-a-list.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/legacy-schema-required-list.yaml
        pointer: /tools/0/inputSchema
        outcome: passes

  - id: mcp.tool.schema.native-shape
    owner: mcp
    title: A valid schema does not fit MCP's Tool type
    summary: >-
      A tool schema that is valid JSON Schema, but written in a way that the Tool type of a version
      in scope excludes, gets a warning.
    description: |-
      MCP's `Tool` type is narrower than JSON Schema. It wants a literal `"type": "object"` at the
      root of `inputSchema`. In 2025-11-25 it wants the same of `outputSchema`, and allows no
      boolean among the top-level `properties` of either. A strict client may refuse this tool, and
      `mcprules project` fails for the versions named.

      Put `"type": "object"` at the root, next to any `$ref` or `allOf`. Write `{}` for a property
      that is `true`, and `{"not": {}}` for one that is `false`. The tool then accepts the same
      calls as before.
    surface: Tool
    path: inputSchema, outputSchema
    kind: structural
    requirement: should
    enforcement: internal
    status: arbitrated
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": not-applicable
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-schema-native-shape
      - reference: Proposal 0032, on letting the dialect judge tool schemas
        locations:
          - proposal-snapshots/0032-dialect-governed-tool-schemas.md
    sources:
      - tier: 1
        reference: >-
          Tool restricts both roots and the values of properties (MCP 2025-11-25, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1257-L1284
      - tier: 1
        reference: Tool restricts only the root of inputSchema (MCP 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L1981-L2005
      - tier: 1
        reference: A schema is judged by its dialect (MCP 2025-11-25 and 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2025-11-25/basic/index.mdx#L140-L186
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/basic/index.mdx#L251-L297
      - tier: 5
        reference: >-
          The official TypeScript SDK takes any property schema, but requires the object root for
          input
        locations:
          - https://github.com/modelcontextprotocol/typescript-sdk/blob/39ae8e6192cf43273aaaf2de4169dfa9f7216e28/packages/core/src/schemas.ts#L1352-L1358
    arbitrations:
      - protocolVersions: ["2025-11-25", "2026-07-28"]
        conflict: >-
          The dialects that MCP adopts allow boolean subschemas and roots without a type. Its Tool
          type excludes some of these.
        authority: MCP's text on dialects.
        behavior: >-
          The document stays valid, with a warning that names the versions. Native projection fails
          for those versions.
        rationale: >-
          The disagreement is MCP's to settle (Proposal 0032). Meanwhile an author can satisfy both
          sides by respelling the schema.
        reviewTrigger: MCP settles the upstream issue, or corrects version 2025-11-25.
        upstream: https://github.com/modelcontextprotocol/modelcontextprotocol/issues/3238
        status: active
    notes: >-
      Only the root's own type and its direct properties are read. References and composition are
      not followed.
    fixtures:
      - path: expected-warning/native-shape-boolean-property.yaml
        pointer: /tools/0/inputSchema
        outcome: warning
      - path: expected-valid/native-shape-object-property.yaml
        pointer: /tools/0/inputSchema
        outcome: passes
      - path: expected-warning/native-shape-untyped-root.yaml
        pointer: /tools/0/inputSchema
        outcome: warning
      - path: expected-valid/native-shape-typed-root.yaml
        pointer: /tools/0/inputSchema
        outcome: passes

  - id: mcp.tool.schema-keywords.preserve
    owner: mcp
    title: Keywords in a tool's schemas are never dropped
    summary: >-
      Software that processes a description keeps every keyword of inputSchema and outputSchema,
      including those that MCP does not mention.
    description: |-
      MCP's `Tool` type names only a few keywords, such as `type` and `properties`, but the value is
      a whole JSON Schema. Dropping `$defs`, `oneOf` or a vendor keyword would change what the tool
      appears to accept.

      This rule binds software, not authors, and never reports on a document. `mcprules view`,
      `merge` and `project` carry the keywords over unchanged; do the same in any converter of your
      own.
    surface: Tool
    path: inputSchema, outputSchema
    kind: preservation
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
      - reference: MCP Description 0.9.0, section 9.2
        locations:
          - sections/09-tools.md#req-tool-schema-vocabulary
          - sections/09-tools.md#req-tool-schema-keywords-preserved
    sources:
      - tier: 1
        reference: >-
          The comments in Tool call each value a JSON Schema (MCP 2024-11-05 to 2025-11-25,
          schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L696-L703
          - validation/mcp-schemas/2025-03-26/schema.ts#L797-L804
          - validation/mcp-schemas/2025-06-18/schema.ts#L938-L945
          - validation/mcp-schemas/2025-11-25/schema.ts#L1257-L1265
          - validation/mcp-schemas/2025-06-18/schema.ts#L947-L955
          - validation/mcp-schemas/2025-11-25/schema.ts#L1272-L1284
      - tier: 1
        reference: Tool opens both schemas with an index signature (MCP 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L1981-L1997
          - validation/mcp-schemas/2026-07-28/schema.ts#L1999-L2005
    arbitrations:
      - protocolVersions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]
        conflict: >-
          Until 2026-07-28, MCP's type for a tool schema lists a few keywords and is closed, while
          its comment describes a full JSON Schema.
        authority: The comment, which the type of 2026-07-28 bears out.
        behavior: Every keyword is accepted and kept in these versions too.
        rationale: >-
          Real tools depend on keywords such as $ref, clients accept them, and MCP later opened the
          type to match.
        reviewTrigger: MCP clarifies or corrects the earlier versions.
        status: active
    notes: >-
      Validation cannot show this, so its rule result is not-evaluated, with the reason operation.
    fixtures:
      - path: view-fixtures/view-schema-keywords.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-schema-keywords.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-keeps-definitions.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-keeps-alternatives.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-keeps-dependencies.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-schema-keywords.json
        pointer: /expected
        outcome: passes
