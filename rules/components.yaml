# Reusable components and the references to them.

rules:
  - id: mcpdesc.components.members
    owner: mcpdesc
    title: Components and references have a fixed shape
    summary: >-
      components holds non-empty namespaces of validly named values. A reference holds $componentRef
      and nothing else, and an embedded schema is an object.
    description: |-
      `components` groups reusable values under `schemas`, `toolExamples`, `resourceExamples`,
      `resourceTemplateExamples` and `promptExamples`. Leave out an empty group, and build names
      from letters, digits, `.`, `_` and `-`.

      Write a reference as `{"$componentRef": "#/components/schemas/Order"}`. It is replaced whole
      by its target, so it can have no other member, not even `description` or an `x-` one, and it
      cannot point to another file.

      This rule also reports an `inputSchema`, `outputSchema` or schema component that is not an
      object. Write a schema object there, even where JSON Schema would allow `true`.
    surface: Components, Reference Object
    documentSchema:
      - "#/$defs/components"
      - "#/$defs/namespace"
      - "#/$defs/reference"
      - "#/$defs/schemaOrReference"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 14.2, 17.1 and 17.2
        locations:
          - sections/17-components.md#req-components-fields
          - sections/17-components.md#req-reference-object-fields
          - sections/14-specification-extensions.md#req-extension-ineligible-locations
          - sections/14-specification-extensions.md#req-extension-component-names
          - sections/17-components.md#req-component-maps
          - sections/17-components.md#req-components-closed
    fixtures:
      - path: expected-invalid/component-reference-with-sibling.yaml
        pointer: /tools/0/inputSchema
        outcome: error
      - path: expected-valid/component-reference-alone.yaml
        pointer: /tools/0/inputSchema
        outcome: passes

  - id: mcpdesc.components.references
    owner: mcpdesc
    title: A $componentRef must lead to a fitting component
    summary: >-
      Each reference ends, without looping, at a component that exists in the namespace meant for
      that place.
    description: |-
      A reference stands for the value that it points to. Until every reference resolves, the
      document is incomplete and its semantic checks do not run.

      If the target is missing, correct the name (case matters) or define it under `components`. If
      the namespace is wrong, use `schemas` for a schema, and for an example the namespace of its
      declaration, such as `toolExamples` for a tool. If references form a loop, replace one of them
      with a real value; a recursive schema uses JSON Schema's own `$ref`.
    surface: Reference Object
    path: $componentRef
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: >-
          MCP Description 0.9.0, sections 9.2, 9.3, 10.4, 11.3, 12.3, 17.2, 17.3, 17.4 and 17.7
        locations:
          - sections/17-components.md#req-component-reference-form
          - sections/17-components.md#req-component-reference-resolution
          - sections/09-tools.md#req-tool-schema-references-resolved
          - sections/09-tools.md#req-tool-example-references-resolved
          - sections/12-elicitation.md#req-elicitation-schema-references-resolved
          - sections/10-resources.md#req-resource-example-references-resolved
          - sections/11-prompts.md#req-prompt-example-references-resolved
          - sections/17-components.md#req-component-ref-distinct
          - sections/17-components.md#req-component-contextual-validation
          - sections/17-components.md#req-component-reference-pointer
          - sections/17-components.md#req-component-resolution-errors
          - sections/17-components.md#req-component-cycles
    notes: >-
      A resolved value is then checked at each place that uses it, under that place's protocol
      versions. A component that nothing uses gets structural checks only.
    fixtures:
      - path: expected-invalid/component-missing.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/component-found.yaml
        pointer: ""
        outcome: passes
      - path: expected-invalid/component-cycle.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/component-chain.yaml
        pointer: ""
        outcome: passes
