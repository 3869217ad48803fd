# Rules that the view, merge and project commands enforce, and validation does not.

rules:
  - id: mcpdesc.view.projection
    owner: mcpdesc
    title: A view keeps all that applies to one MCP version
    summary: >-
      The view of a valid document for one of its versions is itself valid, has just the
      declarations in scope, and changes nothing else about them.
    description: |-
      `mcprules view` shows a description as a client of one MCP version would meet it. Declarations
      for other versions go, and so do the nested `protocolVersions` and any list left empty.
      Examples, tags, extensions, referenced components and each form of `security` keep their
      meaning.

      Every view of a valid document is valid. So a view fails only if the source has errors, or if
      the version is not in the root `protocolVersions`. Mend what `mcprules validate` reports, or ask
      for a listed version.
    surface: Effective Protocol View
    kind: mcpdesc-semantic
    requirement: must
    enforcement: external
    status: delegated
    applicability:
      protocolVersions: independent
    specification:
      - reference: >-
          MCP Description 0.9.0, sections 3.3, 4.12, 7.4, 7.5, 8.5, 9.3, 9.4, 10.4, 11.3, 11.4,
          13.4, 14.5, 15.6 and 17.5
        locations:
          - sections/04-versioning.md#req-view-projection
          - sections/04-versioning.md#req-view-projection-transports
          - sections/03-document-structure.md#req-security-empties-preserved
          - sections/07-security.md#req-security-empty-distinction
          - sections/07-security.md#req-security-projection
          - sections/15-serialization.md#req-serialization-empty-values-preserved
          - sections/09-tools.md#req-tool-example-views-preserved
          - sections/09-tools.md#req-interaction-views-preserved
          - sections/08-capabilities.md#req-client-requirements-views
          - sections/10-resources.md#req-resource-example-views
          - sections/10-resources.md#req-template-completion-views
          - sections/11-prompts.md#req-prompt-example-views
          - sections/11-prompts.md#req-prompt-completion-views
          - sections/13-tags.md#req-tags-views
          - sections/14-specification-extensions.md#req-extension-views
          - sections/17-components.md#req-component-pruning
    fixtures:
      - path: view-fixtures/view-keeps-what-applies.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-omits-emptied-collection.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-undeclared-version.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/view-invalid-source.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/view-nested-scopes.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-security-untouched.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-examples-and-extensions.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-follows-references.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-prunes-a-namespace.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/view-prunes-all-components.json
        pointer: /expected
        outcome: passes

  - id: mcpdesc.view.merge
    owner: mcpdesc
    title: A merge keeps every input's meaning, or fails
    summary: >-
      Merging valid documents gives a valid document with the same view for each input version.
      Inputs that disagree are a conflict.
    description: |-
      `mcprules merge` joins descriptions of one server. Equal declarations become one, those that
      differ between versions become scoped variants, and components whose names clash are renamed.

      It never picks a winner. It fails if an input is invalid, if two inputs describe the same MCP
      version differently, or if they disagree on something that has no scope, such as `info`,
      `instructions`, `tags`, root `security` or a root extension. Make the two reported places
      agree, and merge again.
    surface: Effective Protocol View
    kind: mcpdesc-semantic
    requirement: must
    enforcement: external
    status: delegated
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 4.13, 13.4, 14.5 and 17.6
        locations:
          - sections/04-versioning.md#req-merge-inputs
          - sections/04-versioning.md#req-merge-algorithm
          - sections/04-versioning.md#req-merge-equivalence
          - sections/04-versioning.md#req-merge-security
          - sections/04-versioning.md#req-merge-collections
          - sections/13-tags.md#req-tags-merge
          - sections/14-specification-extensions.md#req-extension-merge
          - sections/17-components.md#req-component-merge
          - sections/17-components.md#req-component-merge-extensions
    fixtures:
      - path: view-fixtures/merge-views-of-one-document.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-security-variants.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-order-without-meaning.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-nested-scopes.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-repeated-transport.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-transports-in-one-input.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-renames-transitively.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-reference-or-inline.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-targets-differ.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-components-extensions-differ.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-extension-variants.json
        pointer: /expected
        outcome: passes
      - path: view-fixtures/merge-extension-in-shared-version.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-security-in-shared-version.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-other-server.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-tag-order.json
        pointer: /expectedFailure
        outcome: error
      - path: view-fixtures/merge-one-input-invalid.json
        pointer: /expectedFailure
        outcome: error

  - id: mcpdesc.projection.source-valid
    owner: mcpdesc
    title: Projection needs a valid document and a listed version
    summary: >-
      Native projection fails if the document has errors, or if the version asked for is not in its
      root protocolVersions.
    description: |-
      `mcprules project` produces the values that a server would list to its clients. They can be
      trusted only if the description is valid and claims that MCP version.

      For `projection-source-invalid`, mend the errors that `mcprules validate` reports; warnings
      can stay. For `projection-protocol-version-not-declared`, ask for one of the versions in the
      root `protocolVersions`.
    surface: Native projection
    kind: mcpdesc-semantic
    requirement: must
    enforcement: external
    status: delegated
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 4.14
        locations:
          - sections/04-versioning.md#req-native-projection-source-valid
          - sections/04-versioning.md#req-native-projection-protocol-version-declared
    fixtures:
      - path: projection-fixtures/tool-drops-metadata.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-undeclared-version.json
        pointer: /expectedError
        outcome: error
      - path: projection-fixtures/tool-beside-an-error.json
        pointer: /expectedError
        outcome: error
      - path: projection-fixtures/tool-picks-the-variant.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-resolves-references.json
        pointer: /expected
        outcome: passes

  - id: mcpdesc.projection.declaration-applicable
    owner: mcpdesc
    title: The projected declaration must exist in that version
    summary: >-
      Native projection fails if no declaration of the given kind and identifier has the version in
      its scope.
    description: |-
      `projection-declaration-not-applicable` means that a client of this MCP version would not see
      what you asked for: either nothing has that identifier, or it is scoped to other versions.

      Check `--kind` and `--id`. The identifier is the `name` of a tool or prompt, the `uri` of a
      resource, or the `uriTemplate` of a template. `mcprules view` shows what a version contains.
    surface: Native projection
    kind: mcpdesc-semantic
    requirement: must
    enforcement: external
    status: delegated
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, section 4.14
        locations:
          - sections/04-versioning.md#req-native-projection-declaration-applicable
    fixtures:
      - path: projection-fixtures/tool-picks-the-variant.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-of-other-versions.json
        pointer: /expectedError
        outcome: error
      - path: projection-fixtures/prompt-list-empty.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/resource-by-uri.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/resource-by-name.json
        pointer: /expectedError
        outcome: error
      - path: projection-fixtures/tool-drops-metadata.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/template-drops-completions.json
        pointer: /expected
        outcome: passes

  - id: mcpdesc.projection.native-schema
    owner: mcpdesc
    title: A projected value is exactly what MCP defines
    summary: >-
      Native projection copies the fields of the MCP type, with references resolved and nothing
      added, and fails unless the outcome fits that type in the version asked for.
    description: |-
      `mcprules project` resolves component references and drops what only a description has, such
      as `examples`, `tags`, `security` and `x-` extensions. It fills in no defaults and repairs
      nothing, so the output says just what the document said.

      `projection-postcondition-failed` means that the outcome does not fit MCP's type, and one such
      declaration fails a whole list. Run `mcprules validate` and clear the tool's
      `mcp.tool.schema.native-shape` warning. Without that warning, the fault lies in mcprules or
      the specification, not in your document.
    surface: Tool, Resource, ResourceTemplate, Prompt
    kind: mcpdesc-semantic
    requirement: must
    enforcement: external
    status: delegated
    applicability:
      protocolVersions:
        "2024-11-05": applies
        "2025-03-26": applies
        "2025-06-18": applies
        "2025-11-25": applies
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, sections 4.14, 9.3, 9.4, 10.4, 11.3 and 11.4
        locations:
          - sections/04-versioning.md#req-native-projection-references-resolved
          - sections/04-versioning.md#req-native-projection-fields
          - sections/04-versioning.md#req-native-projection-postcondition
          - sections/04-versioning.md#req-native-projection-no-synthesis
          - sections/04-versioning.md#req-native-projection-lists
          - sections/09-tools.md#req-tool-example-projection-omitted
          - sections/09-tools.md#req-interaction-projection-omitted
          - sections/04-versioning.md#req-native-projection-steps
          - sections/04-versioning.md#req-native-projection-no-repair
          - sections/10-resources.md#req-resource-example-projection-omitted
          - sections/10-resources.md#req-template-completion-projection-omitted
          - sections/11-prompts.md#req-prompt-example-projection-omitted
          - sections/11-prompts.md#req-prompt-completion-projection-omitted
    fixtures:
      - path: projection-fixtures/tool-drops-metadata.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-resolves-references.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-list.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-true-property-rejected.json
        pointer: /expectedError
        outcome: error
      - path: projection-fixtures/tool-true-property-accepted.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-list-fails-as-a-whole.json
        pointer: /expectedError
        outcome: error
      - path: projection-fixtures/tool-schema-keywords.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/resource-by-uri.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/template-drops-completions.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/prompt-arguments.json
        pointer: /expected
        outcome: passes
      - path: projection-fixtures/tool-picks-the-variant.json
        pointer: /expected
        outcome: passes
