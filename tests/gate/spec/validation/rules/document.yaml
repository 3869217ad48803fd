rules:
  - id: mcpdesc.document.schema
    owner: mcpdesc
    title: Lists its versions
    summary: The root lists protocol versions.
    description: List them.
    surface: Root
    documentSchema: ["#"]
    kind: structural
    applicability: &anywhere {protocolVersions: independent}
    specification: [{reference: Root, locations: ["sections/01-rules.md#req-root"]}]
    enforcement: internal
    status: internal
    fixtures:
      - {path: expected-valid/tagged.yaml, pointer: "", outcome: passes}

  - id: mcpdesc.serialization.conforming
    owner: mcpdesc
    title: Decodes
    summary: The file is JSON or restricted YAML.
    description: Mend the syntax.
    surface: File
    kind: structural
    applicability: *anywhere
    specification: [{reference: Syntax, locations: ["sections/01-rules.md#req-syntax"]}]
    enforcement: external
    status: delegated
    fixtures:
      - {path: serialization-fixtures/equivalent/twins.json, pointer: "", outcome: passes}
      - {path: serialization-fixtures/expected-invalid/alias.yaml, pointer: "", outcome: error}

  - id: mcpdesc.tag.members
    owner: mcpdesc
    title: A tag has a name
    summary: A tag has a name and perhaps a color.
    description: Name the tag.
    surface: Tag
    documentSchema: ["#/$defs/tag"]
    kind: structural
    applicability: *anywhere
    specification:
      - reference: Tags
        locations:
          - sections/01-rules.md#req-tag
          - validation/README.md#why-tags-are-closed
    enforcement: internal
    status: internal
    fixtures:
      - {path: expected-invalid/nameless-tag.yaml, pointer: /tags/1, outcome: error}
      - {path: expected-valid/tagged.yaml, pointer: /tags/0, outcome: passes}

  - id: mcpdesc.view.projection
    owner: mcpdesc
    title: A view is of a listed version
    summary: Only a listed version has a view.
    description: Ask for another version.
    surface: View
    kind: mcpdesc-semantic
    applicability: *anywhere
    specification: [{reference: Views, locations: ["sections/01-rules.md#req-view-projection"]}]
    enforcement: external
    status: delegated
    fixtures:
      - {path: view-fixtures/unlisted.json, pointer: /expectedFailure, outcome: error}
