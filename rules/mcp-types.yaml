# What each version of MCP defines. A fact with no end carries on into later versions.
# The gate holds fields, `required` and kinds to MCP's pinned schema.json files; the rest is read from
# MCP's TypeScript and prose. docs/shape-and-types.md has the format.

versions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]

# What a version can do that no one field shows.
features:
  # Before it, the specification asks only for the checks that are sound.
  complete-validation: {from: "2025-06-18"}
  completion-examples: {from: "2025-03-26"}
  # A `_meta` prefix is reserved by its second label, and no longer by any but its last.
  reverse-dns-prefixes: {from: "2025-11-25"}
  schema-dialects: {from: "2025-11-25"}
  # `$schema`, multiple choices, titled choices, and defaults for more than booleans.
  rich-forms: {from: "2025-11-25"}
  answer-lists: {from: "2025-11-25"}
  sampling-content-lists: {from: "2025-11-25"}

# The official extensions on 2026-09-04, from modelcontextprotocol.io/extensions/overview.
# None was experimental.
extensions:
  - io.modelcontextprotocol/enterprise-managed-authorization
  - io.modelcontextprotocol/oauth-client-credentials
  - io.modelcontextprotocol/tasks
  - io.modelcontextprotocol/ui

# The reserved keys of `_meta`.
meta:
  progressToken: {belongs: requests}
  io.modelcontextprotocol/related-task: {type: RelatedTaskMetadata, belongs: results, defined: {from: "2025-11-25", until: "2025-11-25"}}
  io.modelcontextprotocol/serverInfo: {type: Implementation, belongs: results, defined: {from: "2026-07-28"}}
  io.modelcontextprotocol/protocolVersion: {belongs: requests, defined: {from: "2026-07-28"}}
  io.modelcontextprotocol/clientInfo: {belongs: requests, defined: {from: "2026-07-28"}}
  io.modelcontextprotocol/clientCapabilities: {belongs: requests, defined: {from: "2026-07-28"}}
  io.modelcontextprotocol/logLevel: {belongs: requests, defined: {from: "2026-07-28"}}
  io.modelcontextprotocol/subscriptionId: {belongs: subscriptions, defined: {from: "2026-07-28"}}
  traceparent: {type: non-empty-string, defined: {from: "2026-07-28"}}
  tracestate: {type: non-empty-string, defined: {from: "2026-07-28"}}
  baggage: {type: non-empty-string, defined: {from: "2026-07-28"}}

types:
  # ---- Transports and capabilities ----

  Transport:
    pinned: []
    kinds:
      stdio: {}
      sse: {deprecated: {from: "2025-03-26"}}
      streamable-http: {defined: {from: "2025-03-26"}}
  ServerCapabilities:
    fields:
      tools: {type: object}
      resources: {type: object}
      prompts: {type: object}
      experimental: {type: object}
      logging: {type: object, deprecated: {from: "2026-07-28"}}
      completions: {type: object, defined: {from: "2025-03-26"}}
      tasks: {type: object, defined: {from: "2025-11-25", until: "2025-11-25"}}
      extensions: {type: object, defined: {from: "2026-07-28"}}
  ClientCapabilities:
    fields:
      roots: {type: ClientRoots, deprecated: {from: "2026-07-28"}}
      sampling: {type: ClientSampling, deprecated: {from: "2026-07-28"}}
      elicitation: {type: ClientElicitation, defined: {from: "2025-06-18"}}
      tasks: {type: ClientTasks, defined: {from: "2025-11-25", until: "2025-11-25"}}
      extensions: {type: object, defined: {from: "2026-07-28"}}
      experimental: {type: object}
  ClientRoots:
    pinned: [ClientCapabilities/roots]
    fields:
      listChanged: {type: boolean, defined: {until: "2025-11-25"}}
  ClientSampling:
    pinned: [ClientCapabilities/sampling]
    open: {until: "2025-06-18"}
    fields:
      context: {type: object, defined: {from: "2025-11-25"}, deprecated: {from: "2025-11-25"}}
      tools: {type: object, defined: {from: "2025-11-25"}}
  ClientElicitation:
    pinned: [ClientCapabilities/elicitation]
    open: {until: "2025-06-18"}
    fields:
      form: {type: object, defined: {from: "2025-11-25"}}
      url: {type: object, defined: {from: "2025-11-25"}}
  ClientTasks:
    pinned: [ClientCapabilities/tasks]
    fields:
      list: {type: object}
      cancel: {type: object}
      requests: {type: ClientTaskRequests}
  ClientTaskRequests:
    pinned: [ClientCapabilities/tasks/requests]
    fields:
      sampling: {type: ClientSamplingTasks}
      elicitation: {type: ClientElicitationTasks}
  ClientSamplingTasks:
    pinned: [ClientCapabilities/tasks/requests/sampling]
    fields:
      createMessage: {type: object}
  ClientElicitationTasks:
    pinned: [ClientCapabilities/tasks/requests/elicitation]
    fields:
      create: {type: object}

  # ---- What a server lists ----

  Tool:
    fields:
      name: {type: string, required: true}
      title: {type: string, defined: {from: "2025-06-18"}}
      description: {type: string}
      icons: {type: Icon, list: true, defined: {from: "2025-11-25"}}
      inputSchema: {type: InputSchema, required: true}
      outputSchema: {type: OutputSchema, defined: {from: "2025-06-18"}}
      annotations: {type: ToolAnnotations, defined: {from: "2025-03-26"}}
      execution: {type: ToolExecution, defined: {from: "2025-11-25", until: "2025-11-25"}}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  InputSchema:
    pinned: [Tool/inputSchema]
    open: true
    fields:
      type: {enum: [object], required: true}
      $schema: {type: string, defined: {from: "2025-11-25"}}
      properties: {type: object, map: true, defined: {until: "2025-11-25"}}
      required: {type: string, list: true, defined: {until: "2025-11-25"}}
  OutputSchema:
    pinned: [Tool/outputSchema]
    open: true
    fields:
      type: {enum: [object], required: true, defined: {until: "2025-11-25"}}
      $schema: {type: string, defined: {from: "2025-11-25"}}
      properties: {type: object, map: true, defined: {until: "2025-11-25"}}
      required: {type: string, list: true, defined: {until: "2025-11-25"}}
  ToolAnnotations:
    fields:
      title: {type: string}
      readOnlyHint: {type: boolean}
      destructiveHint: {type: boolean}
      idempotentHint: {type: boolean}
      openWorldHint: {type: boolean}
  ToolExecution:
    fields:
      taskSupport: {enum: [forbidden, optional, required]}
  Resource:
    fields:
      uri: {type: uri, required: true}
      name: {type: string, required: true}
      title: {type: string, defined: {from: "2025-06-18"}}
      description: {type: string}
      icons: {type: Icon, list: true, defined: {from: "2025-11-25"}}
      mimeType: {type: string}
      size: {type: integer}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  ResourceTemplate:
    fields:
      uriTemplate: {type: string, required: true}
      name: {type: string, required: true}
      title: {type: string, defined: {from: "2025-06-18"}}
      description: {type: string}
      icons: {type: Icon, list: true, defined: {from: "2025-11-25"}}
      mimeType: {type: string}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  Annotations:
    pinned: [Resource/annotations]
    fields:
      audience: {enum: [user, assistant], list: true}
      priority: {type: fraction}
      lastModified: {type: string, defined: {from: "2025-06-18"}}
  Prompt:
    fields:
      name: {type: string, required: true}
      title: {type: string, defined: {from: "2025-06-18"}}
      description: {type: string}
      icons: {type: Icon, list: true, defined: {from: "2025-11-25"}}
      arguments: {type: PromptArgument, list: true}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  PromptArgument:
    fields:
      name: {type: string, required: true}
      title: {type: string, defined: {from: "2025-06-18"}}
      description: {type: string}
      required: {type: boolean}
  Icon:
    fields:
      src: {type: uri, required: true}
      mimeType: {type: string}
      sizes: {type: string, list: true}
      theme: {enum: [light, dark]}

  # ---- Results ----

  CallToolResult:
    open: true
    fields:
      resultType: {type: string, required: true, defined: {from: "2026-07-28"}}
      content: {type: ContentBlock, list: true, required: true}
      structuredContent: {type: object, defined: {from: "2025-06-18"}, untyped: {from: "2026-07-28"}}
      isError: {type: boolean}
      _meta: {type: object}
  ReadResourceResult:
    open: true
    fields:
      resultType: {type: string, required: true, defined: {from: "2026-07-28"}}
      contents: {type: ResourceContents, list: true, required: true}
      ttlMs: {type: integer, required: true, defined: {from: "2026-07-28"}}
      cacheScope: {enum: [public, private], required: true, defined: {from: "2026-07-28"}}
      _meta: {type: object}
  GetPromptResult:
    open: true
    fields:
      resultType: {type: string, required: true, defined: {from: "2026-07-28"}}
      description: {type: string}
      messages: {type: object, list: true, required: true}
      _meta: {type: object}
  CompleteRequest:
    pinned: [CompleteRequest/params]
    fields:
      ref: {type: object, required: true}
      argument: {type: object, required: true}
      context: {type: object, defined: {from: "2025-06-18"}}
      _meta: {type: object, required: {from: "2026-07-28"}, defined: {from: "2025-11-25"}}
  CompleteResult:
    open: true
    fields:
      resultType: {type: string, required: true, defined: {from: "2026-07-28"}}
      completion: {type: object, required: true}
      _meta: {type: object}
  Implementation:
    fields:
      name: {type: string, required: true}
      version: {type: string, required: true}
      title: {type: string, defined: {from: "2025-06-18"}}
      description: {type: string, defined: {from: "2025-11-25"}}
      websiteUrl: {type: uri, defined: {from: "2025-11-25"}}
      icons: {type: Icon, list: true, defined: {from: "2025-11-25"}}
  RelatedTaskMetadata:
    fields:
      taskId: {type: string, required: true}

  # ---- Content ----

  ContentBlock:
    pinned: [CallToolResult/content, SamplingMessage/content]
    kinds:
      text: {type: TextContent}
      image: {type: ImageContent}
      resource: {type: EmbeddedResource}
      audio: {type: AudioContent, defined: {from: "2025-03-26"}}
      resource_link: {type: ResourceLink, defined: {from: "2025-06-18"}}
      tool_use: {type: ToolUseContent, defined: {from: "2025-11-25"}}
      tool_result: {type: ToolResultContent, defined: {from: "2025-11-25"}}
  TextContent:
    fields:
      type: {type: string, required: true}
      text: {type: string, required: true}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  ImageContent:
    fields:
      type: {type: string, required: true}
      data: {type: string, required: true}
      mimeType: {type: string, required: true}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  AudioContent:
    fields:
      type: {type: string, required: true}
      data: {type: string, required: true}
      mimeType: {type: string, required: true}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  EmbeddedResource:
    fields:
      type: {type: string, required: true}
      resource: {type: ResourceContents, required: true}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  ResourceLink:
    fields:
      type: {type: string, required: true}
      uri: {type: uri, required: true}
      name: {type: string, required: true}
      title: {type: string}
      description: {type: string}
      icons: {type: Icon, list: true, defined: {from: "2025-11-25"}}
      mimeType: {type: string}
      size: {type: integer}
      annotations: {type: Annotations}
      _meta: {type: object, defined: {from: "2025-06-18"}}
  ToolUseContent:
    fields:
      type: {type: string, required: true}
      id: {type: string, required: true}
      name: {type: string, required: true}
      input: {type: object, required: true}
      _meta: {type: object}
  ToolResultContent:
    fields:
      type: {type: string, required: true}
      toolUseId: {type: string, required: true}
      content: {type: ContentBlock, list: true, required: true}
      structuredContent: {type: object, untyped: {from: "2026-07-28"}}
      isError: {type: boolean}
      _meta: {type: object}
  ResourceContents:
    pinned: [ReadResourceResult/contents]
    fields:
      uri: {type: uri, required: true}
      mimeType: {type: string}
      text: {type: string}
      blob: {type: string}
      _meta: {type: object, defined: {from: "2025-06-18"}}

  # ---- What a server asks of a client ----

  # MCP's schema has no `mode` while there is only one.
  ElicitRequest:
    pinned: []
    kinds:
      form: {defined: {from: "2025-06-18"}}
      url: {defined: {from: "2025-11-25"}}
  ElicitResult:
    defined: {from: "2025-06-18"}
    open: {until: "2025-11-25"}
    fields:
      action: {enum: [accept, decline, cancel], required: true}
      content: {type: object}
      _meta: {type: object, defined: {until: "2025-11-25"}}
  CreateMessageRequest:
    pinned: [CreateMessageRequest/params]
    fields:
      messages: {type: object, list: true, required: true}
      maxTokens: {type: integer, required: true}
      systemPrompt: {type: string}
      includeContext: {enum: [none, thisServer, allServers]}
      modelPreferences: {type: object}
      temperature: {type: number}
      stopSequences: {type: string, list: true}
      metadata: {type: object}
      tools: {type: Tool, list: true, defined: {from: "2025-11-25"}}
      toolChoice: {type: object, defined: {from: "2025-11-25"}}
      task: {type: object, defined: {from: "2025-11-25", until: "2025-11-25"}}
      _meta: {type: object, defined: {from: "2025-11-25", until: "2025-11-25"}}
  CreateMessageResult:
    open: {until: "2025-11-25"}
    fields:
      role: {enum: [user, assistant], required: true}
      content: {required: true}
      model: {type: string, required: true}
      stopReason: {type: string}
      _meta: {type: object}
  ListRootsResult:
    open: {until: "2025-11-25"}
    fields:
      roots: {type: Root, list: true, required: true}
      _meta: {type: object, defined: {until: "2025-11-25"}}
  Root:
    fields:
      uri: {type: uri, required: true}
      name: {type: string}
      _meta: {type: object, defined: {from: "2025-06-18"}}
