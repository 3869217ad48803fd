# Prompts and their examples.

rules:
  - id: mcpdesc.prompt.members
    owner: mcpdesc
    title: A prompt and each of its arguments need a name
    summary: >-
      A prompt and every entry of its arguments have a name, and otherwise only known members of the
      right type and x- extensions.
    description: |-
      A client asks for a prompt by `name` and supplies its arguments by theirs. `arguments` is a
      list, not a JSON Schema: values are always strings, so an entry has only `name`, `title`,
      `description` and a boolean `required`.

      Add the missing name, and correct an unknown member or prefix it with `x-`. Leave out
      `arguments`, `tags` and `elicitations` when they are empty, and list each tag once.
    surface: Prompt, PromptArgument
    documentSchema:
      - "#/$defs/prompt"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 11.1, 11.2 and 13.3
        locations:
          - sections/11-prompts.md#req-prompt-fields
          - sections/11-prompts.md#req-prompt-argument-fields
          - sections/13-tags.md#req-entity-tags-shape
          - sections/13-tags.md#req-entity-tags-unique
    fixtures:
      - path: expected-invalid/prompt-argument-with-type.yaml
        pointer: /prompts/0
        outcome: error
      - path: expected-valid/prompt-argument-described.yaml
        pointer: /prompts/0
        outcome: passes

  - id: mcpdesc.prompt.example.arguments
    owner: mcpdesc
    title: A prompt example must pass the declared arguments
    summary: >-
      The arguments of a prompt example include all that the prompt requires, and none that it does
      not declare.
    description: |-
      An example stands for a `prompts/get` request that succeeds, and a server can refuse one that
      lacks a required argument or has an unknown one.

      Give a value for each argument with `required: true`; optional ones can be left out. Correct
      an unknown name, or add it to the prompt's `arguments`. An example from `components` has to
      suit every prompt that uses it.
    surface: Prompt example
    path: arguments
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 11.3
        locations:
          - sections/11-prompts.md#req-prompt-example-arguments
    sources:
      - tier: 1
        reference: The required flag of PromptArgument (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L588-L591
          - validation/mcp-schemas/2025-03-26/schema.ts#L626-L629
          - validation/mcp-schemas/2025-06-18/schema.ts#L727-L730
          - validation/mcp-schemas/2025-11-25/schema.ts#L1011-L1014
          - validation/mcp-schemas/2026-07-28/schema.ts#L1683-L1686
    fixtures:
      - path: expected-invalid/prompt-example-missing-argument.yaml
        pointer: /prompts/0
        outcome: error
      - path: expected-valid/prompt-example-with-argument.yaml
        pointer: /prompts/0
        outcome: passes
      - path: expected-invalid/prompt-example-unknown-argument.yaml
        pointer: /prompts/0
        outcome: error
      - path: expected-valid/prompt-example-known-argument.yaml
        pointer: /prompts/0
        outcome: passes
