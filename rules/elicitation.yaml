# Declared requests for user input, and their forms.

rules:
  - id: mcpdesc.elicitation.members
    owner: mcpdesc
    title: An elicitation has the members of its mode
    summary: >-
      An elicitation has a name, a mode and a message. A form has requestedSchema and no url, and a
      URL elicitation has no requestedSchema.
    description: |-
      An elicitation says that the server may stop to ask the user for something. It needs a `name`
      made of letters, digits, `.`, `_` and `-`, a non-empty `message`, and a `mode`, even though
      MCP lets a live request omit that.

      With `mode: form`, give `requestedSchema` and remove `url`. With `mode: url`, remove
      `requestedSchema`, and give an absolute `url` unless it is only known at run time.

      `when`, `onDecline` and `onCancel` are optional, non-empty text. Prefix members of your own
      with `x-`.
    surface: Elicitation Declaration
    documentSchema:
      - "#/$defs/elicitation"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 12.2, 12.3 and 12.4
        locations:
          - sections/12-elicitation.md#req-elicitation-declaration-fields
          - sections/12-elicitation.md#req-elicitation-name-format
          - sections/12-elicitation.md#req-elicitation-message
          - sections/12-elicitation.md#req-elicitation-documentation-fields
          - sections/12-elicitation.md#req-elicitation-form-schema-required
          - sections/12-elicitation.md#req-elicitation-form-no-url
          - sections/12-elicitation.md#req-elicitation-url-no-schema
          - sections/12-elicitation.md#req-elicitation-url-syntax
    fixtures:
      - path: expected-invalid/elicitation-form-without-schema.yaml
        pointer: /tools/0/elicitations/0
        outcome: error
      - path: expected-valid/elicitation-form-with-schema.yaml
        pointer: /tools/0/elicitations/0
        outcome: passes
      - path: expected-invalid/elicitation-url-with-schema.yaml
        pointer: /tools/0/elicitations/0
        outcome: error
      - path: expected-valid/elicitation-url-without-schema.yaml
        pointer: /tools/0/elicitations/0
        outcome: passes

  - id: mcpdesc.elicitation.name-unique
    owner: mcpdesc
    title: Elicitation names must differ within a declaration
    summary: No two elicitations of one tool, resource, template or prompt have the same name.
    description: |-
      The name is how an interaction step, or a reader, picks out one elicitation. With two of the
      same name there is no telling which is meant, even if their `protocolVersions` differ.

      Rename or delete one, and update any step whose `declaration` refers to it. Different
      declarations may reuse a name.
    surface: Elicitation Declaration
    path: name
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 12.2
        locations:
          - sections/12-elicitation.md#req-elicitation-name-unique
    fixtures:
      - path: expected-invalid/elicitation-name-repeated.yaml
        pointer: /tools/0/elicitations
        outcome: error
      - path: expected-valid/elicitation-names-distinct.yaml
        pointer: /tools/0/elicitations
        outcome: passes

  - id: mcp.elicitation.protocol-version
    owner: mcp
    title: An elicitation mode must exist in every version
    summary: >-
      Elicitation steps need MCP 2025-06-18 or later, and 2025-11-25 or later in URL mode. A
      declaration in URL mode can't apply to 2025-06-18.
    description: |-
      MCP added elicitation in 2025-06-18, with forms only, and URL mode in 2025-11-25. An older
      client cannot answer such a request.

      For a declared elicitation, give it a `protocolVersions` list of the versions that have its
      mode. An interaction step has no scope of its own, so narrow the tool's, or split the tool and
      keep the example in the newer variant.
    surface: ElicitRequest
    path: mode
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
      - reference: MCP Description 0.9.0, sections 9.4 and 12.5
        locations:
          - sections/12-elicitation.md#req-elicitation-protocol-versions
          - sections/09-tools.md#req-interaction-protocol-version-valid
    sources:
      - tier: 1
        reference: >-
          No elicitation in 2025-03-26, forms in 2025-06-18, and URL mode after that (MCP 2025-03-26
          to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-03-26/schema.ts#L202-L223
          - validation/mcp-schemas/2025-06-18/schema.ts#L1453-L1477
          - validation/mcp-schemas/2025-11-25/schema.ts#L2180-L2208
          - validation/mcp-schemas/2026-07-28/schema.ts#L2813-L2838
    notes: >-
      Validation is partial before 2025-06-18, and an elicitation that is only declared, in either
      mode, is not reported for those versions.
    fixtures:
      - path: expected-invalid/elicitation-url-too-early.yaml
        pointer: /tools/0/elicitations/0
        outcome: error
      - path: expected-valid/elicitation-url-scoped.yaml
        pointer: /tools/0/elicitations/0
        outcome: passes
      - path: expected-invalid/elicitation-step-too-early.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-warning/elicitation-step-scoped.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcp.elicitation.form-schema.members
    owner: mcp
    title: An elicitation form is a flat set of simple fields
    summary: >-
      requestedSchema is an object schema whose properties are strings, numbers, integers, booleans
      or choices, each with only the keywords that MCP lists for it.
    description: |-
      Every client has to be able to draw the form, so MCP allows only a small part of JSON Schema.
      The root has `"type": "object"` and `properties`, and may add `required` and `$schema`.

      A field is a `string`, `number`, `integer` or `boolean`, a single choice (a string with `enum`
      or `oneOf`), or a multiple choice (an `array` whose `items` list the options). The formats are
      `email`, `uri`, `date` and `date-time`.

      Flatten nested objects into separate fields, and remove keywords such as `pattern`, `$ref` and
      `additionalProperties`.
    surface: ElicitRequest requestedSchema
    documentSchema:
      - "#/$defs/form"
      - "#/$defs/formField"
      - "#/$defs/multipleChoice"
      - "#/$defs/titledChoices"
      - "#/$defs/formBound"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 12.3
        locations:
          - sections/12-elicitation.md#req-elicitation-form-shape
    sources:
      - tier: 1
        reference: >-
          The form request, and the field schemas that it allows (MCP 2025-11-25 and 2026-07-28,
          schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L2155-L2178
          - validation/mcp-schemas/2025-11-25/schema.ts#L2234-L2235
          - validation/mcp-schemas/2026-07-28/schema.ts#L2788-L2811
          - validation/mcp-schemas/2026-07-28/schema.ts#L2867-L2868
    fixtures:
      - path: expected-invalid/form-nested-object.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: error
      - path: expected-valid/form-flat.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: passes
      - path: expected-invalid/form-with-pattern.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: error
      - path: expected-valid/form-with-length.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: passes

  - id: mcp.elicitation.form-schema.protocol-shape
    owner: mcp
    title: Forms are more limited in MCP 2025-06-18
    summary: >-
      A form with MCP 2025-06-18 in scope uses no $schema, no oneOf or array field, and a default
      only on a boolean field.
    description: |-
      The first version of elicitation had fewer form features. Titled choices (`oneOf`), multiple
      choice (`array`), `$schema`, and `default` on anything but a boolean all came in MCP
      2025-11-25, so a 2025-06-18 client may not draw this form.

      Remove the newer feature; `enum` with `enumNames` gives titled choices in every version. Or
      limit the elicitation, or the tool whose step holds the form, to 2025-11-25 and later.
    surface: ElicitRequest
    path: requestedSchema
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": applies
        "2025-11-25": not-applicable
        "2026-07-28": not-applicable
    specification:
      - reference: MCP Description 0.9.0, section 12.3
        locations:
          - sections/12-elicitation.md#req-elicitation-form-vocabulary
    sources:
      - tier: 1
        reference: The first form vocabulary (MCP 2025-06-18, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L1453-L1477
          - validation/mcp-schemas/2025-06-18/schema.ts#L1479-L1486
          - validation/mcp-schemas/2025-06-18/schema.ts#L1517-L1525
          - validation/mcp-schemas/2025-06-18/schema.ts#L1527-L1536
      - tier: 1
        reference: >-
          Forms gain $schema, defaults, titled choices and multiple choice (MCP 2025-11-25,
          schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L2150-L2178
          - validation/mcp-schemas/2025-11-25/schema.ts#L2228-L2235
          - validation/mcp-schemas/2025-11-25/schema.ts#L2463-L2464
    fixtures:
      - path: expected-invalid/form-string-default-too-early.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: error
      - path: expected-valid/form-string-without-default.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: passes

  - id: mcpdesc.elicitation.form-schema.consistency
    owner: mcpdesc
    title: An elicitation form must not contradict itself
    summary: >-
      In a form, required lists existing fields, enumNames is as long as enum, defaults are among
      the choices, and no lower bound is above its upper bound.
    description: |-
      Each keyword here is well formed, but together they make a form that a client cannot draw or a
      user cannot complete.

      List in `required` only names from `properties`. Give `enumNames` one label per `enum` value.
      Pick a `default` from the field's own choices. Keep `minimum`, `minLength` and `minItems` at
      or below the matching maximum.
    surface: Elicitation Declaration
    path: requestedSchema
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 12.3
        locations:
          - sections/12-elicitation.md#req-elicitation-form-required
          - sections/12-elicitation.md#req-elicitation-form-enum-names
          - sections/12-elicitation.md#req-elicitation-form-defaults
          - sections/12-elicitation.md#req-elicitation-form-ranges
    sources:
      - tier: 1
        reference: >-
          The field schemas, and how enumNames labels the values of enum (MCP 2025-06-18 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L1479-L1486
          - validation/mcp-schemas/2025-11-25/schema.ts#L2228-L2235
          - validation/mcp-schemas/2026-07-28/schema.ts#L2861-L2868
          - validation/mcp-schemas/2025-06-18/schema.ts#L1527-L1536
          - validation/mcp-schemas/2025-11-25/schema.ts#L2463-L2464
          - validation/mcp-schemas/2026-07-28/schema.ts#L3117-L3118
    fixtures:
      - path: expected-invalid/form-requires-unknown-field.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: error
      - path: expected-valid/form-requires-known-field.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: passes
      - path: expected-invalid/form-default-not-a-choice.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: error
      - path: expected-valid/form-default-is-a-choice.yaml
        pointer: /prompts/0/elicitations/0/requestedSchema
        outcome: passes
