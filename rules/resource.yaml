# Resources, resource templates and their examples.

rules:
  - id: mcpdesc.resource.members
    owner: mcpdesc
    title: A resource or template needs an address and a name
    summary: >-
      A resource has uri and name, and a resource template has uriTemplate and name. Their other
      members are known ones of the right type, or x- extensions.
    description: |-
      Clients show a resource by its `name` and read it by its `uri`. A template has `uriTemplate`
      in place of `uri`, and belongs under `resourceTemplates`. Only a resource has `size`, and only
      a template has `completionExamples`.

      Add the missing member, and correct an unknown one or prefix it with `x-`. Leave out `tags`
      and `elicitations` when they are empty, and list each tag once.
    surface: Resource, ResourceTemplate
    documentSchema:
      - "#/$defs/resource"
      - "#/$defs/template"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 10.1, 10.2 and 13.3
        locations:
          - sections/10-resources.md#req-resource-fields
          - sections/10-resources.md#req-resource-template-fields
          - sections/13-tags.md#req-entity-tags-shape
          - sections/13-tags.md#req-entity-tags-unique
    fixtures:
      - path: expected-invalid/resource-without-name.yaml
        pointer: /resources/0
        outcome: error
      - path: expected-valid/resource-with-name.yaml
        pointer: /resources/0
        outcome: passes
      - path: expected-invalid/template-with-uri.yaml
        pointer: /resourceTemplates/0
        outcome: error
      - path: expected-valid/template-with-uri-template.yaml
        pointer: /resourceTemplates/0
        outcome: passes

  - id: mcp.resource.uri
    owner: mcp
    title: A resource's uri must be an absolute URI
    summary: >-
      The uri of a declared resource is a string in RFC 3986 syntax that starts with a scheme.
    description: |-
      A client sends `uri` back verbatim in `resources/read`, with no base that a relative path
      could be resolved against.

      Start it with a scheme, as in `file:///docs/guide.md`; one of your own, such as `notes://`, is
      fine. Percent-encode spaces and non-ASCII characters. An address with `{variables}` is a
      template: move it to `resourceTemplates`.
    surface: Resource
    path: uri
    documentSchema:
      - "#/$defs/resourceUri"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 10.1 and 15.6
        locations:
          - sections/10-resources.md#req-resource-uri-syntax
          - sections/15-serialization.md#req-serialization-value-formats
    sources:
      - tier: 1
        reference: Resource gives uri the format uri (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L419-L423
          - validation/mcp-schemas/2025-03-26/schema.ts#L447-L451
          - validation/mcp-schemas/2025-06-18/schema.ts#L528-L532
          - validation/mcp-schemas/2025-11-25/schema.ts#L804-L808
          - validation/mcp-schemas/2026-07-28/schema.ts#L1443-L1447
    fixtures:
      - path: expected-invalid/resource-uri-relative.yaml
        pointer: /resources/0
        outcome: error
      - path: expected-valid/resource-uri-absolute.yaml
        pointer: /resources/0
        outcome: passes

  - id: mcp.resource.size
    owner: mcp
    title: A resource's size is a whole number of bytes
    summary: size is an integer, both on a declared resource and on a resource_link block.
    description: |-
      `size` counts the bytes of the raw content, before any base64 encoding, so that a client can
      judge the cost of reading it. MCP's JSON Schema makes it an integer.

      Write `1536`, not `1.5` or `"1.5 KB"`. Leave `size` out if you do not know it.
    surface: Resource
    path: size
    documentSchema:
      - "#/$defs/byteCount"
    kind: structural
    requirement: must
    enforcement: internal
    status: arbitrated
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 3.6 and 10.1
        locations:
          - sections/10-resources.md#req-resource-size-integer
          - sections/03-document-structure.md#req-mcp-integer-numbers
      - reference: Proposal 0029, on reading MCP's numbers as integers
        locations:
          - proposal-snapshots/0029-integer-mcp-numbers.md
    sources:
      - tier: 1
        reference: >-
          Resource declares size as a plain number, and ResourceLink inherits it (MCP 2024-11-05 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L449
          - validation/mcp-schemas/2025-03-26/schema.ts#L482
          - validation/mcp-schemas/2025-06-18/schema.ts#L556
          - validation/mcp-schemas/2025-11-25/schema.ts#L832
          - validation/mcp-schemas/2026-07-28/schema.ts#L1471
          - validation/mcp-schemas/2026-07-28/schema.ts#L1719-L1721
      - tier: 3
        reference: size is an integer (MCP 2024-11-05 and 2026-07-28, schema.json)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.json#L1508-L1511
          - validation/mcp-schemas/2026-07-28/schema.json#L2760-L2763
          - validation/mcp-schemas/2026-07-28/schema.json#L2830-L2833
      - tier: 3
        reference: MCP's schema generator turns a plain number into an integer
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/scripts/generate-schemas.ts#L95
    arbitrations:
      - protocolVersions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]
        conflict: >-
          size is a number in MCP's TypeScript, which has no integer type, and an integer in the
          JSON Schema generated from it.
        authority: >-
          The generator's settings, which make every number an integer unless it is marked
          otherwise, as priority is.
        behavior: A fraction is an error. A negative size is not, because MCP sets no minimum.
        rationale: >-
          MCP chose that default on purpose, and a fractional size would fail its JSON Schema once
          projected.
        reviewTrigger: MCP changes the generator's default, or marks size as taking fractions.
        status: active
    fixtures:
      - path: expected-invalid/resource-size-fraction.yaml
        pointer: /resources/0
        outcome: error
      - path: expected-valid/resource-size-in-bytes.yaml
        pointer: /resources/0
        outcome: passes
      - path: expected-invalid/resource-link-size-fraction.yaml
        pointer: /tools/0/examples/brest/result
        outcome: error
      - path: expected-valid/resource-link-size-in-bytes.yaml
        pointer: /tools/0/examples/brest/result
        outcome: passes

  - id: mcp.resource-template.uri-template
    owner: mcp
    title: uriTemplate must follow RFC 6570
    summary: The uriTemplate of every resource template parses as an RFC 6570 template.
    description: |-
      Clients fill in the template to get a URI that they can read, and cannot do so if it does not
      parse.

      Pair every brace, and percent-encode literal spaces. Build variable names from letters, digits
      and `_`, with dots only inside: `{user_id}`, not `{user-id}`. A prefix length, as in `{id:3}`,
      runs from 1 to 9999.
    surface: ResourceTemplate
    path: uriTemplate
    kind: embedded-standard
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 10.2
        locations:
          - sections/10-resources.md#req-resource-template-uri-template
    sources:
      - tier: 1
        reference: >-
          ResourceTemplate refers uriTemplate to RFC 6570 (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L456-L461
          - validation/mcp-schemas/2025-03-26/schema.ts#L489-L494
          - validation/mcp-schemas/2025-06-18/schema.ts#L570-L575
          - validation/mcp-schemas/2025-11-25/schema.ts#L846-L851
          - validation/mcp-schemas/2026-07-28/schema.ts#L1482-L1487
      - tier: 2
        reference: RFC 6570 on expanding a template
        locations:
          - https://www.rfc-editor.org/rfc/rfc6570#section-3
    notes: >-
      Checks of examples that need the template's variables are skipped while it does not parse. An
      apostrophe is accepted as a literal, as in the RFC 6570 test suite.
    fixtures:
      - path: expected-invalid/template-hyphen-in-variable.yaml
        pointer: /resourceTemplates/0
        outcome: error
      - path: expected-valid/template-underscore-in-variable.yaml
        pointer: /resourceTemplates/0
        outcome: passes

  - id: mcpdesc.resource-template.example.expansion
    owner: mcpdesc
    title: An example's uri must fit its template
    summary: Some choice of variable values makes the uriTemplate expand to the example's uri.
    description: |-
      The example shows a client reading one URI that it made from the template. No values for the
      variables produce this one, so the request could not have come from this template.

      Compare the fixed text of the two, then the encoding: `{path}` turns `/` into `%2F`, whereas
      `{+path}` keeps it. Correct the example's `uri`, or the template if that is what is out of
      date.

      A warning means that the check is incomplete, because the URI can be split among the variables
      in too many ways or the template is very long. Put fixed text between the variables.
    surface: Resource Template example
    path: uri
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 10.4
        locations:
          - sections/10-resources.md#req-resource-template-example-expansion
    sources:
      - tier: 2
        reference: RFC 6570 on expanding a template
        locations:
          - https://www.rfc-editor.org/rfc/rfc6570#section-3
    fixtures:
      - path: expected-invalid/template-example-other-path.yaml
        pointer: /resourceTemplates/0
        outcome: error
      - path: expected-valid/template-example-expands.yaml
        pointer: /resourceTemplates/0
        outcome: passes
      - path: expected-warning/template-example-too-ambiguous.yaml
        pointer: /resourceTemplates/0
        outcome: warning
      - path: expected-valid/template-example-unambiguous.yaml
        pointer: /resourceTemplates/0
        outcome: passes

  - id: mcpdesc.resource.example.consistency
    owner: mcpdesc
    title: A read example should agree with its resource
    summary: >-
      A read example gets a warning if no entry has the requested URI, or if the matching entry
      differs from the declared mimeType or size.
    description: |-
      Readers expect an example to show the resource that it sits under. A different `uri`,
      `mimeType` or byte count usually means that one of the two was copied or has gone stale. Size
      is measured in UTF-8 bytes for `text`, and after decoding for `blob`.

      Update whichever side is wrong. The difference can be real, as when a folder returns its files
      or the content changes over time, so this is only a warning.
    surface: Resource example
    path: result.contents
    kind: mcpdesc-semantic
    requirement: should
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 10.4
        locations:
          - sections/10-resources.md#req-resource-example-requested-uri
          - sections/10-resources.md#req-resource-example-mime-type
          - sections/10-resources.md#req-resource-example-size
    fixtures:
      - path: expected-warning/resource-example-other-uri.yaml
        pointer: /resources/0
        outcome: warning
      - path: expected-valid/resource-example-same-uri.yaml
        pointer: /resources/0
        outcome: passes
      - path: expected-warning/resource-example-other-type-and-size.yaml
        pointer: /resources/0
        outcome: warning
      - path: expected-valid/resource-example-same-type-and-size.yaml
        pointer: /resources/0
        outcome: passes
