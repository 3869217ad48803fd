# Where the subjects of a description are, and how each is scoped, reused, ordered and compared.
# Validation, views, merge and projection all walk this. docs/shape-and-types.md has the format.

Document:
  order: [$schema, mcpdesc, info, instructions, protocolVersions, transports, securitySchemes,
    security, capabilities, tools, resources, resourceTemplates, prompts, tags, components]
  holds:
    info: Info
    securitySchemes: {"*": SecurityScheme}
    security: Security
    tags: [Tag]
Components:
  order: [schemas, toolExamples, resourceExamples, resourceTemplateExamples, promptExamples]

Info:
  order: [name, title, version, id, description, icons, websiteUrl, contact, license]
  holds: {icons: [Icon], contact: Contact, license: License}
Contact: {order: [name, url, email]}
License: {order: [name, url]}
Icon: {type: Icon, order: [src, mimeType, sizes, theme]}
Tag: {order: [name, description]}

# ---- Transports and security ----

Transport:
  list: transports
  scoped: true
  type: Transport
  order: [type, url, command, args, env, protocolVersions, security]
  holds: {security: Security}
Security: {compare: requirements}
SecurityScheme:
  order: [type, scheme, bearerFormat, in, name, description, flows, openIdConnectUrl]
  holds: {flows: OAuthFlows}
OAuthFlows:
  order: [authorizationCode, clientCredentials, implicit, password]
  holds: {authorizationCode: OAuthFlow, clientCredentials: OAuthFlow, implicit: OAuthFlow, password: OAuthFlow}
OAuthFlow: {order: [authorizationUrl, tokenUrl, refreshUrl, scopes]}

# ---- Capabilities ----

Capabilities:
  list: capabilities
  scoped: true
  single: true
  type: ServerCapabilities
  order: [protocolVersions, tools, resources, prompts, logging, completions, tasks, extensions,
    experimental]
  holds: {tools: ListCapability, resources: ListCapability, prompts: ListCapability, tasks: TasksCapability}
ListCapability: {order: [subscribe, listChanged]}
TasksCapability: {order: [list, cancel, requests]}
ClientRequirements:
  type: ClientCapabilities
  order: [roots, sampling, elicitation, tasks, extensions, experimental]

# ---- Primitives ----

Primitive:
  holds:
    icons: [Icon]
    tags: TagNames
    security: Security
    clientRequirements: ClientRequirements
    elicitations: [Elicitation]
TagNames: {compare: set}
Elicitation:
  scoped: true
  id: name
  order: [name, mode, message, protocolVersions, when, requestedSchema, url, onDecline, onCancel]
  holds: {requestedSchema: Form}
Form: {namespace: schemas, compare: exact}
Annotations: {type: Annotations, order: [audience, priority, lastModified]}

Tool:
  is: [Primitive]
  list: tools
  scoped: true
  id: name
  type: Tool
  order: [name, title, description, icons, tags, deprecated, protocolVersions, inputSchema,
    outputSchema, annotations, execution, security, clientRequirements, elicitations, examples,
    interactionExamples, _meta]
  holds:
    inputSchema: InputSchema
    outputSchema: OutputSchema
    annotations: ToolAnnotations
    execution: ToolExecution
    examples: {"*": ToolExample}
    interactionExamples: {"*": ToolInteraction}
InputSchema: {namespace: schemas, type: InputSchema, compare: exact}
OutputSchema: {namespace: schemas, type: OutputSchema, compare: exact}
ToolAnnotations:
  type: ToolAnnotations
  order: [title, readOnlyHint, destructiveHint, idempotentHint, openWorldHint]
ToolExecution: {type: ToolExecution, compare: exact}

Resource:
  is: [Primitive]
  list: resources
  scoped: true
  id: uri
  type: Resource
  order: [uri, name, title, description, icons, tags, deprecated, protocolVersions, mimeType, size,
    annotations, security, clientRequirements, elicitations, examples, _meta]
  holds:
    annotations: Annotations
    examples: {"*": ResourceExample}

ResourceTemplate:
  is: [Primitive]
  list: resourceTemplates
  scoped: true
  id: uriTemplate
  type: ResourceTemplate
  order: [uriTemplate, name, title, description, icons, tags, deprecated, protocolVersions, mimeType,
    annotations, security, clientRequirements, elicitations, examples, completionExamples, _meta]
  holds:
    annotations: Annotations
    examples: {"*": ResourceTemplateExample}
    completionExamples: {"*": CompletionExample}

Prompt:
  is: [Primitive]
  list: prompts
  scoped: true
  id: name
  type: Prompt
  order: [name, title, description, icons, tags, deprecated, protocolVersions, arguments, security,
    clientRequirements, elicitations, examples, completionExamples, _meta]
  holds:
    arguments: [PromptArgument]
    examples: {"*": PromptExample}
    completionExamples: {"*": CompletionExample}
PromptArgument: {type: PromptArgument, order: [name, title, description, required]}

# ---- Examples and their results ----

ToolExample:
  namespace: toolExamples
  order: [input, result]
  holds: {result: ToolResult}
ResourceExample:
  namespace: resourceExamples
  order: [result]
  holds: {result: ReadResult}
ResourceTemplateExample:
  namespace: resourceTemplateExamples
  order: [uri, result]
  holds: {result: ReadResult}
PromptExample:
  namespace: promptExamples
  order: [arguments, result]
  holds: {arguments: PromptExampleArguments, result: PromptResult}
PromptExampleArguments: {compare: empty-as-omitted}
CompletionExample:
  type: CompleteRequest
  order: [argument, context, result]
  holds: {argument: CompletionArgument, context: CompletionContext, result: CompletionResult}
CompletionArgument: {order: [name, value]}
CompletionContext: {order: [arguments]}

Result: {}
ToolResult:
  is: [Result]
  type: CallToolResult
  compare: exact
  order: [resultType, isError, content, structuredContent, _meta]
  holds: {content: [ContentBlock]}
ReadResult:
  is: [Result]
  type: ReadResourceResult
  compare: exact
  order: [resultType, contents, cacheScope, ttlMs, _meta]
  holds: {contents: [ResourceContents]}
PromptResult:
  is: [Result]
  type: GetPromptResult
  compare: exact
  order: [resultType, description, messages, _meta]
  holds: {messages: [Message]}
CompletionResult:
  is: [Result]
  type: CompleteResult
  feature: completion-examples
  compare: exact
  order: [resultType, completion, _meta]
  holds: {completion: Completion}
Completion: {order: [values, total, hasMore]}

Message:
  order: [role, content]
  holds: {content: [ContentBlock]}
ContentBlock:
  type: ContentBlock
  order: [type, id, uri, name, title, description, icons, mimeType, size, text, data, resource, input,
    toolUseId, isError, content, annotations, _meta]
  holds: {icons: [Icon], resource: ResourceContents, content: [ContentBlock], annotations: Annotations}
ResourceContents: {type: ResourceContents, order: [uri, mimeType, text, blob, _meta]}

# ---- Interactions ----

ToolInteraction:
  is: [ToolExample]
  order: [input, steps, result]
  holds: {steps: [ElicitationStep, SamplingStep, RootsStep]}
Step: {}
Response: {}

ElicitationStep:
  is: [Step]
  when: {type: elicitation}
  order: [type, declaration, request, response]
  holds: {request: ElicitationRequest, response: ElicitationResponse}
ElicitationRequest:
  order: [mode, message, requestedSchema, url]
  holds: {requestedSchema: StepForm}
StepForm: {is: [Form], compare: exact}
ElicitationResponse: {is: [Response], type: ElicitResult, compare: exact, order: [action, content, _meta]}

SamplingStep:
  is: [Step]
  when: {type: sampling}
  order: [type, request, response]
  holds: {request: SamplingRequest, response: SamplingResponse}
SamplingRequest:
  type: CreateMessageRequest
  order: [messages, systemPrompt, includeContext, modelPreferences, maxTokens, temperature,
    stopSequences, tools, toolChoice, metadata]
  holds: {messages: [Message], modelPreferences: ModelPreferences, tools: [SamplingTool]}
ModelPreferences: {order: [hints, intelligencePriority, speedPriority, costPriority]}
SamplingTool:
  order: [name, title, description, inputSchema, annotations]
  holds: {annotations: ToolAnnotations}
SamplingResponse:
  is: [Response]
  type: CreateMessageResult
  compare: exact
  order: [role, content, model, stopReason, _meta]
  holds: {content: [ContentBlock]}

RootsStep:
  is: [Step]
  when: {type: roots}
  order: [type, request, response]
  holds: {response: RootsResponse}
RootsResponse:
  is: [Response]
  type: ListRootsResult
  compare: exact
  order: [roots, _meta]
  holds: {roots: [Root]}
Root: {type: Root, order: [uri, name, _meta]}
