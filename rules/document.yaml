# The document as a whole: its encoding, root, info, tags and icons.

rules:
  - id: mcpdesc.serialization.conforming
    owner: mcpdesc
    title: The file must be JSON or restricted YAML
    summary: >-
      The input decodes as UTF-8 JSON (RFC 8259), or as a single YAML document that keeps to the
      profile of section 15.3.
    description: |-
      A description has to mean the same thing to every parser, so only JSON and the JSON-like part
      of YAML are allowed. Nothing else is checked until the file decodes.

      In JSON, look for a trailing comma or a comment. In YAML, keep to one document, quote keys
      such as `404` that would not be strings, and remove repeated keys, custom tags and numbers
      such as `.inf`. Replace an alias with a copy of its value or a `$componentRef`.

      A key repeated in a JSON object only warns. The last value is used, but other parsers may
      choose differently, so delete one of the two.
    surface: Document serialization
    kind: structural
    requirement: must
    enforcement: external
    status: delegated
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 3.1, 15.2, 15.3 and 15.4
        locations:
          - sections/03-document-structure.md#req-conforming-serialization
          - sections/15-serialization.md#req-serialization-json
          - sections/15-serialization.md#req-serialization-yaml-claims
          - sections/15-serialization.md#req-serialization-yaml-single-document
          - sections/15-serialization.md#req-serialization-yaml-string-keys
          - sections/15-serialization.md#req-serialization-yaml-duplicate-keys
          - sections/15-serialization.md#req-serialization-yaml-scalars
          - sections/15-serialization.md#req-serialization-yaml-tags
          - sections/15-serialization.md#req-serialization-yaml-aliases
          - sections/15-serialization.md#req-serialization-yaml-merge-keys
          - sections/15-serialization.md#req-serialization-yaml-validation
    notes: >-
      Decoding comes before validation, so rule results list this rule as delegated. A UTF-8
      byte-order mark is accepted. In YAML, << is an ordinary key, and an empty plain value is the
      empty string.
    fixtures:
      - path: serialization-fixtures/expected-invalid/alias.yaml
        pointer: ""
        outcome: error
      - path: serialization-fixtures/expected-valid/repeated-value.yaml
        pointer: ""
        outcome: passes
      - path: serialization-fixtures/expected-invalid/repeated-key.yaml
        pointer: ""
        outcome: error
      - path: serialization-fixtures/expected-valid/distinct-keys.yaml
        pointer: ""
        outcome: passes
      - path: serialization-fixtures/expected-invalid/number-as-key.yaml
        pointer: ""
        outcome: error
      - path: serialization-fixtures/expected-valid/quoted-number-as-key.yaml
        pointer: ""
        outcome: passes
      - path: expected-warning/json-repeated-key.json
        pointer: /info
        outcome: warning
      - path: serialization-fixtures/expected-valid/plain.json
        pointer: ""
        outcome: passes

  - id: mcpdesc.document.schema
    owner: mcpdesc
    title: The root needs mcpdesc, info and protocolVersions
    summary: >-
      The root is an object with mcpdesc set to "0.9.0", info and protocolVersions. Its other
      members are optional sections or x- extensions, and no section is an empty list.
    description: |-
      Every reader starts from three members: `mcpdesc`, the string `"0.9.0"`, selects the format;
      `info` says which server this is; and `protocolVersions` says which MCP versions are
      described.

      Add whichever is missing. Correct the spelling of an unknown member, or give it an `x-` prefix
      if the data is your own. Leave out a section that has no entries: `tools: []` is an error,
      because having nothing to declare is written one way only.
    surface: Document
    documentSchema:
      - "#"
    kind: structural
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: >-
          MCP Description 0.9.0, sections 3.2, 3.3, 3.9, 4.1, 4.2, 4.8, 5, 6, 8, 9.2, 13, 14.1,
          14.4, 15.6 and 16.1
        locations:
          - sections/16-conformance.md#req-document-schema
          - sections/03-document-structure.md#req-root-fields
          - sections/03-document-structure.md#req-closed-objects
          - sections/09-tools.md#req-tool-input-schema-required
          - sections/03-document-structure.md#req-ordinary-collections-non-empty
          - sections/03-document-structure.md#req-ordinary-collections-omitted
          - sections/04-versioning.md#req-mcpdesc-required
          - sections/04-versioning.md#req-mcpdesc-version
          - sections/04-versioning.md#req-version-check
          - sections/05-info-object.md#req-info-required
          - sections/06-transports.md#req-transports-non-empty
          - sections/08-capabilities.md#req-capabilities-non-empty
          - sections/13-tags.md#req-tags-non-empty
          - sections/13-tags.md#req-tags-omitted
          - sections/16-conformance.md#req-conforming-document
          - sections/14-specification-extensions.md#req-extension-names
          - sections/14-specification-extensions.md#req-extension-unknown-accepted
          - sections/15-serialization.md#req-serialization-empty-collections
    notes: >-
      Faults deeper in the document go to the rule that owns that part of the schema. The value of
      $schema is there for editors: it is never fetched and has no effect on validation.
    fixtures:
      - path: expected-invalid/root-misspelled-member.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/root-with-instructions.yaml
        pointer: ""
        outcome: passes
      - path: expected-invalid/root-empty-tool-list.yaml
        pointer: /tools
        outcome: error
      - path: expected-valid/root-one-tool.yaml
        pointer: /tools
        outcome: passes

  - id: mcpdesc.info.members
    owner: mcpdesc
    title: Info needs a server name and version
    summary: >-
      info holds a name and a version, both non-empty strings. It, its contact and its license hold
      only known members of the right type, and x- extensions.
    description: |-
      `info` identifies the server, much as `serverInfo` does on a live connection, so `name` and
      `version` cannot be missing or empty. In YAML, quote a version such as `"1.0"`, or it becomes
      a number.

      The optional members are `title`, `description`, `id`, `icons`, `websiteUrl`, `contact`
      (`name`, `url`, `email`) and `license` (a required `name`, and `url`). All are allowed
      whichever MCP versions you describe. URLs need a scheme, and your own members need an `x-`
      prefix.
    surface: Info, Contact, License
    documentSchema:
      - "#/$defs/serverInfo"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 4.10, 5, 5.1, 5.2, 5.3 and 15.6
        locations:
          - sections/05-info-object.md#req-info-fields
          - sections/05-info-object.md#req-contact-fields
          - sections/05-info-object.md#req-license-fields
          - sections/04-versioning.md#req-info-unscoped
          - sections/05-info-object.md#req-info-protocol-version-independent
          - sections/05-info-object.md#req-info-name-non-empty
          - sections/05-info-object.md#req-info-version-non-empty
          - sections/15-serialization.md#req-serialization-value-formats
    fixtures:
      - path: expected-invalid/info-version-is-a-number.yaml
        pointer: /info
        outcome: error
      - path: expected-valid/info-version-is-a-string.yaml
        pointer: /info
        outcome: passes
      - path: expected-invalid/info-license-without-name.yaml
        pointer: /info
        outcome: error
      - path: expected-valid/info-license-with-name.yaml
        pointer: /info
        outcome: passes

  - id: mcpdesc.tag.members
    owner: mcpdesc
    title: A root tag is an object with a name
    summary: >-
      Each entry of the root tags list has a non-empty name, and otherwise only a description and x-
      extensions.
    description: |-
      The root `tags` list is the catalog that declarations refer to by name, so each entry is an
      object such as `{"name": "billing"}`, with an optional `description`. Bare strings belong only
      in the `tags` of a tool, resource, template or prompt.

      Wrap a string in an object, fill in an empty `name`, and give any member of your own an `x-`
      prefix.
    surface: Tag
    documentSchema:
      - "#/$defs/tag"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 13.1
        locations:
          - sections/13-tags.md#req-tag-fields
    fixtures:
      - path: expected-invalid/tag-is-a-string.yaml
        pointer: /tags
        outcome: error
      - path: expected-valid/tag-is-an-object.yaml
        pointer: /tags
        outcome: passes

  - id: mcpdesc.tags.references
    owner: mcpdesc
    title: Tags must be declared once and used as declared
    summary: >-
      No name appears twice in the root tags list, and when that list exists, declarations use only
      the names in it.
    description: |-
      Documentation groups declarations by tag. A misspelled tag would quietly start a group of its
      own, and a name declared twice would have two descriptions.

      Correct the tag (case matters), or add it to the root `tags` list, and merge root entries that
      share a name. A document without a root `tags` list may use any tags.
    surface: Tag
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 9.1, 10.1, 10.2, 11.1, 13.2 and 13.3
        locations:
          - sections/13-tags.md#req-tags-unique
          - sections/13-tags.md#req-tags-references
          - sections/09-tools.md#req-tool-tags-references
          - sections/10-resources.md#req-resource-tags-references
          - sections/10-resources.md#req-resource-template-tags-references
          - sections/11-prompts.md#req-prompt-tags-references
    fixtures:
      - path: expected-invalid/tag-undeclared.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/tag-declared.yaml
        pointer: ""
        outcome: passes
      - path: expected-invalid/tag-declared-twice.yaml
        pointer: /tags
        outcome: error
      - path: expected-valid/tag-declared-once.yaml
        pointer: /tags
        outcome: passes

  - id: mcp.icon.members
    owner: mcp
    title: An icon needs a src URI
    summary: >-
      icons holds one or more objects, each with a URI in src and optionally mimeType, sizes, theme
      and x- extensions.
    description: |-
      A client loads an icon from `src`, with no base to resolve a relative path against. Give a
      full `https:` URL or a `data:` URI.

      Beside it, MCP defines `mimeType`, `sizes` (a list of strings such as `"48x48"`) and `theme`
      (`light` or `dark`). Remove other members or prefix them with `x-`, and leave `icons` out when
      there are none.
    surface: Icon
    documentSchema:
      - "#/$defs/iconList"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 15.6 and appendix A
        locations:
          - sections/99-appendices.md#req-icon-fields
          - sections/15-serialization.md#req-serialization-value-formats
    sources:
      - tier: 1
        reference: The members of Icon (MCP 2025-11-25 and 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L464-L501
          - validation/mcp-schemas/2026-07-28/schema.ts#L890-L927
    fixtures:
      - path: expected-invalid/icon-unknown-theme.yaml
        pointer: /info/icons
        outcome: error
      - path: expected-valid/icon-dark-theme.yaml
        pointer: /info/icons
        outcome: passes
