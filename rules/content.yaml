# Content blocks, resource contents and their annotations.

rules:
  - id: mcp.content.members
    owner: mcp
    title: Content has the members of its MCP type
    summary: >-
      A content block has a known type and that type's members. Resource contents have a uri and
      just one of text and blob. Neither takes other members.
    description: |-
      Clients render a block by its `type`. `text` needs `text`; `image` and `audio` need `data` and
      `mimeType`; `resource` needs `resource`; and `resource_link` needs `uri` and `name`.

      Resource contents, whether read or embedded, need an absolute `uri` and one of `text` and
      `blob`, never both. They take no `annotations`.

      Add what is missing and remove the rest. These are MCP's own closed types, so even `x-`
      members are refused; use `_meta` for your own data.
    surface: ContentBlock, ResourceContents
    documentSchema:
      - "#/$defs/contentBlock"
      - "#/$defs/textOrBlob"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 3.6, 10.3 and 10.4
        locations:
          - sections/03-document-structure.md#req-carried-defined-fields
          - sections/03-document-structure.md#req-carried-closed-reject
          - sections/10-resources.md#req-resource-annotations-not-in-examples
          - sections/10-resources.md#req-resource-contents-fields
    sources:
      - tier: 1
        reference: >-
          The variants of ContentBlock and of ResourceContents (MCP 2025-11-25 and 2026-07-28,
          schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1740-L1741
          - validation/mcp-schemas/2025-11-25/schema.ts#L881-L897
          - validation/mcp-schemas/2026-07-28/schema.ts#L2305-L2306
          - validation/mcp-schemas/2026-07-28/schema.ts#L1514-L1527
    fixtures:
      - path: expected-invalid/content-image-without-mime-type.yaml
        pointer: /tools/0/examples/noon/result
        outcome: error
      - path: expected-valid/content-image-with-mime-type.yaml
        pointer: /tools/0/examples/noon/result
        outcome: passes
      - path: expected-invalid/contents-text-and-blob.yaml
        pointer: /resources/0/examples/spring/result
        outcome: error
      - path: expected-valid/contents-text-only.yaml
        pointer: /resources/0/examples/spring/result
        outcome: passes

  - id: mcp.content-block.protocol-version
    owner: mcp
    title: A content block must exist in every version in scope
    summary: >-
      Examples use a kind of content block, or a field of one, only if all of their MCP versions
      have it.
    description: |-
      A client cannot read content that is newer than its protocol. `audio` arrived in MCP
      2025-03-26. `resource_link`, and `_meta` on a block, arrived in 2025-06-18. 2025-11-25 added
      `icons` on a link and, for sampling, `tool_use` and `tool_result` blocks and lists of blocks.

      Use a form that all the versions have, such as `text`. Or split the declaration by
      `protocolVersions`, and show the newer content in the newer variant only.
    surface: ContentBlock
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
      - reference: MCP Description 0.9.0, sections 9.3 and 11.3
        locations:
          - sections/09-tools.md#req-tool-example-content-protocol-version
          - sections/11-prompts.md#req-prompt-example-content-protocol-version
    sources:
      - tier: 1
        reference: >-
          The first content types: text, image and embedded resource (MCP 2024-11-05, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L842-L851
          - validation/mcp-schemas/2024-11-05/schema.ts#L853-L868
          - validation/mcp-schemas/2024-11-05/schema.ts#L610-L619
      - tier: 1
        reference: AudioContent is added (MCP 2025-03-26, schema.ts)
        locations:
          - validation/mcp-schemas/2025-03-26/schema.ts#L987-L1009
      - tier: 1
        reference: ResourceLink is added, and blocks gain _meta (MCP 2025-06-18, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L753-L762
          - validation/mcp-schemas/2025-06-18/schema.ts#L1130-L1134
      - tier: 1
        reference: ResourceLink gains icons through Resource (MCP 2025-11-25, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L797-L838
    notes: >-
      In sampling messages only these version boundaries are checked, not which kinds of block MCP
      allows there.
    fixtures:
      - path: expected-invalid/content-link-too-early.yaml
        pointer: /prompts/0
        outcome: error
      - path: expected-warning/content-link-scoped.yaml
        pointer: /prompts/0
        outcome: passes

  - id: mcp.resource-contents.blob.base64
    owner: mcp
    title: A blob must be base64
    summary: >-
      The blob of resource contents, read or embedded, is in the standard base64 encoding of RFC
      4648.
    description: |-
      JSON cannot hold raw bytes, so MCP sends them as base64, and a client decodes `blob` before it
      does anything else.

      Encode the bytes with the standard alphabet (`+` and `/`, not `-` and `_`) and pad with `=`.
      Leave out line breaks, a `data:` prefix and any `...` that shortens the value. For readable
      content, use `text` instead.
    surface: BlobResourceContents
    path: blob
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 10.4
        locations:
          - sections/10-resources.md#req-resource-example-blob-base64
    sources:
      - tier: 1
        reference: >-
          BlobResourceContents gives blob the format byte (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L507-L512
          - validation/mcp-schemas/2025-03-26/schema.ts#L545-L550
          - validation/mcp-schemas/2025-06-18/schema.ts#L637-L642
          - validation/mcp-schemas/2025-11-25/schema.ts#L913-L918
          - validation/mcp-schemas/2026-07-28/schema.ts#L1549-L1554
      - tier: 2
        reference: RFC 4648 on the base64 alphabet and padding
        locations:
          - https://www.rfc-editor.org/rfc/rfc4648#section-4
    fixtures:
      - path: expected-invalid/blob-is-a-data-url.yaml
        pointer: /resources/0/examples/spring/result
        outcome: error
      - path: expected-valid/blob-is-base64.yaml
        pointer: /resources/0/examples/spring/result
        outcome: passes

  - id: mcp.resource-contents.meta.protocol-version
    owner: mcp
    title: _meta on resource contents needs MCP 2025-06-18
    summary: >-
      Resource contents with _meta, read or embedded, have no version before MCP 2025-06-18 in
      scope.
    description: |-
      Before MCP 2025-06-18, resource contents hold only `uri`, `mimeType` and the `text` or `blob`,
      and the type is closed.

      Remove `_meta`, or move it up to the result, which may have one in every version. If it has to
      stay on this entry, limit the declaration's `protocolVersions` to 2025-06-18 and later.
    surface: ResourceContents
    path: _meta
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
      - reference: MCP Description 0.9.0, section 10.4
        locations:
          - sections/10-resources.md#req-resource-contents-meta
    sources:
      - tier: 1
        reference: >-
          ResourceContents gains _meta in 2025-06-18 (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L483-L497
          - validation/mcp-schemas/2025-03-26/schema.ts#L521-L535
          - validation/mcp-schemas/2025-06-18/schema.ts#L600-L621
          - validation/mcp-schemas/2025-11-25/schema.ts#L876-L897
          - validation/mcp-schemas/2026-07-28/schema.ts#L1509-L1527
    fixtures:
      - path: expected-invalid/contents-meta-too-early.yaml
        pointer: /resources/0
        outcome: error
      - path: expected-warning/contents-meta-scoped.yaml
        pointer: /resources/0
        outcome: passes

  - id: mcp.annotations.members
    owner: mcp
    title: Annotations are audience, priority and lastModified
    summary: >-
      The annotations of a resource, template or content block hold at most a list of roles in
      audience, a priority from 0 to 1, and a lastModified date or time.
    description: |-
      These annotations help a client decide what to show and to whom. `audience` is a list of
      `user` and `assistant`, `priority` is a number from 0 to 1, and `lastModified` is a date or a
      time in any form of ISO 8601, such as `2026-07-28` or `2026-07-28T09:30:00Z`.

      MCP's type is closed, so remove other members, even `x-` ones. Hints such as `readOnlyHint`
      belong in the annotations of a tool, and your own data in `_meta`.
    surface: Annotations
    documentSchema:
      - "#/$defs/contentHints"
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
      - reference: MCP Description 0.9.0, sections 10.3 and 15.6
        locations:
          - sections/10-resources.md#req-resource-annotations-closed
          - sections/10-resources.md#req-content-annotations-distinct
          - sections/15-serialization.md#req-serialization-value-formats
    sources:
      - tier: 1
        reference: >-
          Annotations, written inline in the first version, has no index signature (MCP 2024-11-05
          to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L815-L840
          - validation/mcp-schemas/2025-03-26/schema.ts#L921-L944
          - validation/mcp-schemas/2025-06-18/schema.ts#L1093-L1128
          - validation/mcp-schemas/2025-11-25/schema.ts#L1700-L1735
          - validation/mcp-schemas/2026-07-28/schema.ts#L2265-L2300
    fixtures:
      - path: expected-invalid/annotations-priority-too-high.yaml
        pointer: /resources/0/annotations
        outcome: error
      - path: expected-valid/annotations-priority-in-range.yaml
        pointer: /resources/0/annotations
        outcome: passes
      - path: expected-invalid/annotations-last-modified-not-iso.yaml
        pointer: /resources/0/annotations
        outcome: error
      - path: expected-valid/annotations-last-modified-iso.yaml
        pointer: /resources/0/annotations
        outcome: passes

  - id: mcp.annotations.last-modified.protocol-version
    owner: mcp
    title: lastModified needs MCP 2025-06-18 or later
    summary: >-
      Annotations with lastModified, on a declaration or a content block, have no version before MCP
      2025-06-18 in scope.
    description: |-
      In MCP 2024-11-05 and 2025-03-26, annotations hold only `audience` and `priority`, and the
      type is closed, so a server cannot send `lastModified` to those clients.

      Remove it, or split the declaration by `protocolVersions` and keep it in the variant for
      2025-06-18 and later.
    surface: Annotations
    path: lastModified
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
      - reference: MCP Description 0.9.0, section 10.3
        locations:
          - sections/10-resources.md#req-resource-annotations-last-modified
    sources:
      - tier: 1
        reference: >-
          Annotations gains lastModified in 2025-06-18 (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L815-L840
          - validation/mcp-schemas/2025-03-26/schema.ts#L921-L944
          - validation/mcp-schemas/2025-06-18/schema.ts#L1093-L1128
          - validation/mcp-schemas/2025-11-25/schema.ts#L1700-L1735
          - validation/mcp-schemas/2026-07-28/schema.ts#L2265-L2300
    fixtures:
      - path: expected-invalid/annotations-last-modified-too-early.yaml
        pointer: /resources/0
        outcome: error
      - path: expected-warning/annotations-last-modified-scoped.yaml
        pointer: /resources/0
        outcome: passes
