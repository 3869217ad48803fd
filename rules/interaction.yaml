# Interaction examples: tool calls that stop for elicitation, sampling or roots.

rules:
  - id: mcpdesc.tool.interaction.members
    owner: mcpdesc
    title: An interaction example has input, steps and a result
    summary: >-
      interactionExamples is a non-empty, validly named map. Each entry has input, one or more steps
      and a result, and each step has a known type, a request and a response.
    description: |-
      An interaction example follows one tool call from its `input`, through the `steps` in which
      the server asks the client for something, to its `result`. A call with no steps belongs under
      `examples`.

      Give each step a `type` (`elicitation`, `sampling` or `roots`), a `request` and a `response`.
      Only an elicitation step may name a `declaration`. Build names from letters, digits, `.`, `_`
      and `-`, and prefix members of your own with `x-`.
    surface: Tool interaction example
    documentSchema:
      - "#/$defs/scenarios"
      - "#/$defs/step"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 9.4
        locations:
          - sections/09-tools.md#req-interaction-example-fields
          - sections/09-tools.md#req-interaction-step-fields
          - sections/09-tools.md#req-interaction-examples-map
          - sections/09-tools.md#req-interaction-step-closed
    fixtures:
      - path: expected-invalid/interaction-step-without-request.yaml
        pointer: /tools/0/interactionExamples
        outcome: error
      - path: expected-valid/interaction-step-with-request.yaml
        pointer: /tools/0/interactionExamples
        outcome: passes

  - id: mcp.interaction-message.members
    owner: mcp
    title: A step's request and response follow MCP's types
    summary: >-
      The request and response of an elicitation, sampling or roots step have the members that MCP
      requires, with valid values, and only those of MCP's other members that the format takes.
    description: |-
      A step shows what server and client really exchange, less the JSON-RPC envelope. Add the
      missing member, correct the value, or remove what the format does not take, even if MCP does.

      An elicitation request has `mode`, `message`, and `requestedSchema` or `url` to suit the mode.
      Its response has an `action` (`accept`, `decline` or `cancel`), and at most `content` and
      `_meta` besides.

      A sampling request needs `messages` and `maxTokens`, and its response needs `role: assistant`,
      `content` and `model`. The `content` of a `tool_result` is a list. A roots request is `{}`,
      and its response lists `roots`, each with a `uri`.
    notes: >-
      The format rejects some of what MCP defines, so a real exchange may need trimming. It takes no
      `_meta` on a request, a sampling message, a `tool_use` or a `tool_result`, and no
      `structuredContent` on the last. An offered tool can't have `outputSchema`, `icons`,
      `execution` or `_meta`. `toolChoice` needs its `mode` and a model hint its `name`, and the
      lists of messages, tools and hints can't be empty.
    surface: >-
      ElicitRequest, ElicitResult, CreateMessageRequest, CreateMessageResult, ListRootsResult, Root
    documentSchema:
      - "#/$defs/elicitRequest"
      - "#/$defs/elicitResponse"
      - "#/$defs/rootsRequest"
      - "#/$defs/rootsResponse"
      - "#/$defs/sampleRequest"
      - "#/$defs/modelPreferences"
      - "#/$defs/modelPriority"
      - "#/$defs/offeredTool"
      - "#/$defs/sampleResponse"
      - "#/$defs/sampleContent"
      - "#/$defs/sampleBlock"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 3.6 and 9.4
        locations:
          - sections/03-document-structure.md#req-carried-defined-fields
          - sections/09-tools.md#req-interaction-protocol-version-valid
    sources:
      - tier: 1
        reference: >-
          The request and result types of sampling, elicitation and roots (MCP 2025-11-25 and
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-11-25/schema.ts#L1578-L1622
          - validation/mcp-schemas/2025-11-25/schema.ts#L1681-L1688
          - validation/mcp-schemas/2025-11-25/schema.ts#L1656-L1674
          - validation/mcp-schemas/2025-11-25/schema.ts#L2155-L2178
          - validation/mcp-schemas/2025-11-25/schema.ts#L2471-L2486
          - validation/mcp-schemas/2025-11-25/schema.ts#L2107-L2109
          - validation/mcp-schemas/2025-11-25/schema.ts#L2116-L2136
          - validation/mcp-schemas/2026-07-28/schema.ts#L2104-L2152
          - validation/mcp-schemas/2026-07-28/schema.ts#L2245-L2249
          - validation/mcp-schemas/2026-07-28/schema.ts#L2210-L2228
          - validation/mcp-schemas/2026-07-28/schema.ts#L2788-L2811
          - validation/mcp-schemas/2026-07-28/schema.ts#L3134-L3149
          - validation/mcp-schemas/2026-07-28/schema.ts#L2742-L2744
          - validation/mcp-schemas/2026-07-28/schema.ts#L2758-L2775
    fixtures:
      - path: expected-invalid/sampling-without-max-tokens.yaml
        pointer: /tools/0/interactionExamples/yellow/steps/0
        outcome: error
      - path: expected-valid/sampling-with-max-tokens.yaml
        pointer: /tools/0/interactionExamples/yellow/steps/0
        outcome: passes
      - path: expected-invalid/elicitation-step-unknown-action.yaml
        pointer: /tools/0/interactionExamples/refused/steps/0
        outcome: error
      - path: expected-valid/elicitation-step-declined.yaml
        pointer: /tools/0/interactionExamples/refused/steps/0
        outcome: passes

  - id: mcpdesc.tool.interaction.elicitation-consistency
    owner: mcpdesc
    title: An elicitation step must agree with its form
    summary: >-
      A step names only a declaration that all of its tool's versions have, and is compatible with
      it. The response has content just when a form was accepted, and that content fits the form.
    description: |-
      The step has to be an exchange that could happen. Its `declaration`, if any, must name one of
      this tool's `elicitations` that applies to every version of the tool. The request must have
      the same mode, and the same `url` or a form that takes the same answers: titles, descriptions,
      defaults and the order of choices may differ. Correct whichever side is out of date.

      When a form is answered with `accept`, give a `content` that satisfies `requestedSchema`,
      formats included. An answer that the form didn't ask for must still be one that MCP can
      carry: a string, an integer, a boolean or, from 2025-11-25, a list of strings. Remove `content`
      after `decline` or `cancel`, and always in URL mode, where the user's data does not pass
      through the client.
    surface: Tool interaction example
    path: steps
    kind: mcpdesc-semantic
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
      - reference: MCP Description 0.9.0, section 9.4
        locations:
          - sections/09-tools.md#req-interaction-elicitation-declaration
          - sections/09-tools.md#req-interaction-elicitation-response
    sources:
      - tier: 1
        reference: When ElicitResult has content (MCP 2025-06-18 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L1538-L1557
          - validation/mcp-schemas/2025-11-25/schema.ts#L2466-L2486
          - validation/mcp-schemas/2026-07-28/schema.ts#L3120-L3149
    fixtures:
      - path: expected-invalid/elicitation-answer-wrong-type.yaml
        pointer: /tools/0/interactionExamples/helmet/steps/0
        outcome: error
      - path: expected-valid/elicitation-answer-matches.yaml
        pointer: /tools/0/interactionExamples/helmet/steps/0
        outcome: passes
      - path: expected-invalid/elicitation-step-unknown-declaration.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/elicitation-step-known-declaration.yaml
        pointer: /tools/0
        outcome: passes
      - path: expected-invalid/elicitation-step-declaration-out-of-scope.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/elicitation-step-declaration-in-scope.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcpdesc.tool.interaction.client-requirements-consistency
    owner: mcpdesc
    title: A step uses a capability that the tool does not list
    summary: >-
      When a tool has clientRequirements, a step that needs a client capability missing from them
      gets a warning.
    description: |-
      A client that meets the tool's `clientRequirements` could still not play out this example. The
      step needs `elicitation`, `sampling` or `roots`, or a setting such as `elicitation.url`,
      `sampling.tools` or `sampling.context`, that is not listed. Settings count from 2025-11-25,
      since a client had no way to announce them before.

      If every call needs the capability, add it. If only some calls do, leave it out and accept the
      warning, since requirements are for what is always needed. A tool without `clientRequirements`,
      or with only `x-` members there, is not checked.
    surface: Tool interaction example
    path: steps
    kind: mcpdesc-semantic
    requirement: should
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
      - reference: MCP Description 0.9.0, section 9.4
        locations:
          - sections/09-tools.md#req-interaction-client-requirements-warning
    fixtures:
      - path: expected-warning/interaction-needs-more-than-required.yaml
        pointer: /tools/0
        outcome: warning
      - path: expected-valid/interaction-within-requirements.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcp.input-response.closed
    owner: mcp
    title: Step responses take no extra fields in MCP 2026-07-28
    summary: >-
      With MCP 2026-07-28 in scope, the response of a step has only the fields of its MCP type.
    description: |-
      Through MCP 2025-11-25, a client's answer to sampling, elicitation or roots is a result, so it
      may have `_meta`, and a sampling or roots response any other field too. In 2026-07-28 it travels
      inside the retried request, as a closed type.

      Remove the field. That includes `resultType`, and `_meta` on a roots or elicitation response;
      a sampling response keeps its `_meta`. To show the field for older versions, split the tool by
      `protocolVersions`.
    surface: InputResponse
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions:
        "2024-11-05": not-applicable
        "2025-03-26": not-applicable
        "2025-06-18": not-applicable
        "2025-11-25": not-applicable
        "2026-07-28": applies
    specification:
      - reference: MCP Description 0.9.0, sections 3.6 and 9.4
        locations:
          - sections/03-document-structure.md#req-carried-closed-reject
          - sections/09-tools.md#req-interaction-protocol-version-valid
    sources:
      - tier: 1
        reference: >-
          The three kinds of InputResponse no longer extend Result (MCP 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2026-07-28/schema.ts#L541-L542
          - validation/mcp-schemas/2026-07-28/schema.ts#L2190-L2228
          - validation/mcp-schemas/2026-07-28/schema.ts#L3120-L3149
          - validation/mcp-schemas/2026-07-28/schema.ts#L2725-L2744
    fixtures:
      - path: expected-invalid/input-response-with-meta.yaml
        pointer: /tools/0/interactionExamples/paid/steps/0
        outcome: error
      - path: expected-valid/input-response-without-meta.yaml
        pointer: /tools/0/interactionExamples/paid/steps/0
        outcome: passes
      - path: expected-warning/input-response-open-before-2026.yaml
        pointer: /tools/0/interactionExamples/laptop/steps/0/response
        outcome: not-applicable

  - id: mcp.sampling.tools.protocol-version
    owner: mcp
    title: Sampling with tools needs MCP 2025-11-25 or later
    summary: >-
      A sampling request with tools or toolChoice has no version before MCP 2025-11-25 in scope.
    description: |-
      MCP 2025-11-25 first let a server offer tools to the client's model while sampling. Earlier
      requests have neither `tools` nor `toolChoice`.

      Remove both from the step, or split the tool by `protocolVersions` and keep this example in
      the variant for 2025-11-25 and later.
    surface: CreateMessageRequest
    path: tools, toolChoice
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
      - reference: MCP Description 0.9.0, section 9.4
        locations:
          - sections/09-tools.md#req-interaction-sampling-protocol-version
    sources:
      - tier: 1
        reference: >-
          The sampling request gains tools and toolChoice in 2025-11-25 (MCP 2025-06-18 to
          2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2025-06-18/schema.ts#L1028-L1065
          - validation/mcp-schemas/2025-11-25/schema.ts#L1573-L1622
          - validation/mcp-schemas/2026-07-28/schema.ts#L2086-L2152
    fixtures:
      - path: expected-invalid/sampling-tools-too-early.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-valid/sampling-tools-scoped.yaml
        pointer: /tools/0
        outcome: passes

  - id: mcp.root.uri.file-scheme
    owner: mcp
    title: A root's uri must start with file://
    summary: Each root that a roots step returns has a file:// URI.
    description: |-
      Roots tell a server which folders and files it may work in, and MCP allows no scheme for them
      but `file`.

      Write the location as `file:///home/user/project`. Something that is not on a file system,
      such as a web address, is not a root: pass it as a tool argument instead.
    surface: Root
    path: uri
    kind: semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, section 9.4
        locations:
          - sections/09-tools.md#req-interaction-protocol-version-valid
          - sections/09-tools.md#req-interaction-response-closed
    sources:
      - tier: 1
        reference: Root limits uri to the file scheme (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L1045-L1052
          - validation/mcp-schemas/2025-03-26/schema.ts#L1186-L1193
          - validation/mcp-schemas/2025-06-18/schema.ts#L1421-L1428
          - validation/mcp-schemas/2025-11-25/schema.ts#L2117-L2124
          - validation/mcp-schemas/2026-07-28/schema.ts#L2759-L2766
      - tier: 1
        reference: The same limit in the text on roots (MCP 2026-07-28, specification)
        locations:
          - https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/docs/specification/2026-07-28/client/roots.mdx#L100-L102
    fixtures:
      - path: expected-invalid/root-uri-https.yaml
        pointer: /tools/0/interactionExamples/found/steps/0
        outcome: error
      - path: expected-valid/root-uri-file.yaml
        pointer: /tools/0/interactionExamples/found/steps/0
        outcome: passes

  - id: mcp.root.meta.protocol-version
    owner: mcp
    title: _meta on a root needs MCP 2025-06-18 or later
    summary: A root with _meta has no version before MCP 2025-06-18 in scope.
    description: |-
      In MCP 2024-11-05 and 2025-03-26, a root holds only `uri` and `name`, and the type is closed.

      Remove `_meta` from the root, or split the tool by `protocolVersions` and keep it in the
      variant for 2025-06-18 and later. The `_meta` of the response around the roots is a separate
      field, which those older versions do allow.
    surface: Root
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
      - reference: MCP Description 0.9.0, sections 3.5 and 9.4
        locations:
          - sections/03-document-structure.md#req-meta-protocol-version-availability
          - sections/09-tools.md#req-interaction-protocol-version-valid
    sources:
      - tier: 1
        reference: Root gains _meta in 2025-06-18 (MCP 2024-11-05 to 2026-07-28, schema.ts)
        locations:
          - validation/mcp-schemas/2024-11-05/schema.ts#L1041-L1059
          - validation/mcp-schemas/2025-03-26/schema.ts#L1182-L1200
          - validation/mcp-schemas/2025-06-18/schema.ts#L1415-L1440
          - validation/mcp-schemas/2025-11-25/schema.ts#L2111-L2136
          - validation/mcp-schemas/2026-07-28/schema.ts#L2746-L2775
    fixtures:
      - path: expected-invalid/root-meta-too-early.yaml
        pointer: /tools/0
        outcome: error
      - path: expected-warning/root-meta-scoped.yaml
        pointer: /tools/0
        outcome: passes
