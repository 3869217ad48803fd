# The structure of an MCP Description 0.9.0 document. Section numbers are the specification's.
#
# A failure belongs to the rule whose `documentSchema` lists the definition that holds the failing
# keyword. So each definition has one owner, and two rules never share a constraint.
#
# Three idioms recur:
# - `additionalProperties: false` closes an object; `patternProperties: {"^x-": true}` beside it
#   lets specification extensions in.
# - A union is a parent plus one `if`/`then` per variant. The parent checks the selector and
#   admits the members of all variants (`name: true`), so a typo is caught even when the selector
#   is wrong. The variant checks values and narrows the members.
# - A guard says `type: object` only where its branch would otherwise react to a non-object.
#
# Every constraint here can change a finding. Keep it so: `mcprules coverage --mutate` drops each
# in turn and expects a fixture to notice.

$schema: https://json-schema.org/draft/2020-12/schema

type: object
required: [mcpdesc, info, protocolVersions]
properties:
  $schema: {type: string}
  mcpdesc: {type: string, const: "0.9.0"}
  info: {$ref: "#/$defs/serverInfo"}
  protocolVersions: {$ref: "#/$defs/versionList"}
  instructions: {type: string}
  transports: {type: array, minItems: 1, items: {$ref: "#/$defs/transport"}}
  securitySchemes: {$ref: "#/$defs/securitySchemes"}
  security: {$ref: "#/$defs/security"}
  capabilities: {type: array, minItems: 1, items: {$ref: "#/$defs/serverCapabilities"}}
  tools: {type: array, minItems: 1, items: {$ref: "#/$defs/tool"}}
  resources: {type: array, minItems: 1, items: {$ref: "#/$defs/resource"}}
  resourceTemplates: {type: array, minItems: 1, items: {$ref: "#/$defs/template"}}
  prompts: {type: array, minItems: 1, items: {$ref: "#/$defs/prompt"}}
  components: {$ref: "#/$defs/components"}
  tags: {type: array, minItems: 1, items: {$ref: "#/$defs/tag"}}
patternProperties: {"^x-": true}
additionalProperties: false

$defs:
  # ---- Protocol versions (4.9) ----

  versionList:
    type: array
    minItems: 1
    uniqueItems: true
    items:
      type: string
      enum: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]

  # ---- Info (5), icons (appendix A) and tags (13) ----

  serverInfo:
    type: object
    required: [name, version]
    properties:
      name: {type: string, minLength: 1}
      version: {type: string, minLength: 1}
      title: {type: string}
      description: {type: string}
      id: {type: string}
      icons: {$ref: "#/$defs/iconList"}
      websiteUrl: {type: string, format: uri}
      contact:
        type: object
        properties:
          name: {type: string}
          url: {type: string, format: uri}
          email: {type: string, format: email}
        patternProperties: {"^x-": true}
        additionalProperties: false
      license:
        type: object
        required: [name]
        properties:
          name: {type: string}
          url: {type: string, format: uri}
        patternProperties: {"^x-": true}
        additionalProperties: false
    patternProperties: {"^x-": true}
    additionalProperties: false

  iconList:
    type: array
    minItems: 1
    items:
      type: object
      required: [src]
      properties:
        src: {type: string, format: uri}
        mimeType: {type: string}
        sizes: {type: array, items: {type: string}}
        theme: {type: string, enum: [light, dark]}
      patternProperties: {"^x-": true}
      additionalProperties: false

  tag:
    type: object
    required: [name]
    properties:
      name: {type: string, minLength: 1}
      description: {type: string}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # ---- Transports (6) ----

  transport:
    type: object
    required: [type]
    properties:
      type: {enum: [streamable-http, stdio, sse]}
      url: true
      command: true
      args: true
      env: true
      protocolVersions: true
      security: true
    patternProperties: {"^x-": true}
    additionalProperties: false
    allOf:
      - if: {required: [type], properties: {type: {enum: [streamable-http, sse]}}}
        then:
          required: [url]
          properties:
            type: true
            url: {type: string, format: uri}
            protocolVersions: {$ref: "#/$defs/versionList"}
            security: {$ref: "#/$defs/security"}
          patternProperties: {"^x-": true}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: stdio}}}
        then:
          required: [command]
          properties:
            type: true
            command: {type: string}
            args: {type: array, items: {type: string}}
            env: {type: object, additionalProperties: {type: string}}
            protocolVersions: {$ref: "#/$defs/versionList"}
            security: {$ref: "#/$defs/security"}
          patternProperties: {"^x-": true}
          additionalProperties: false

  # ---- Security (7) ----

  # Unlike most collections, all three levels may be empty: each empty form has a meaning (7.4).
  security:
    type: array
    items:
      type: object
      propertyNames: {pattern: "^[A-Za-z0-9._-]+$"}
      additionalProperties: {type: array, uniqueItems: true, items: {type: string}}

  securitySchemes:
    type: object
    minProperties: 1
    propertyNames: {pattern: "^[A-Za-z0-9._-]+$"}
    additionalProperties: {$ref: "#/$defs/authScheme"}

  authScheme:
    type: object
    required: [type]
    properties:
      type: {enum: [http, apiKey, oauth2, openIdConnect]}
      description: true
      scheme: true
      bearerFormat: true
      name: true
      in: true
      flows: true
      openIdConnectUrl: true
    patternProperties: {"^x-": true}
    additionalProperties: false
    allOf:
      - if: {required: [type], properties: {type: {const: http}}}
        then:
          required: [scheme]
          properties:
            type: true
            description: {type: string}
            scheme: {type: string}
            bearerFormat: {type: string}
          patternProperties: {"^x-": true}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: apiKey}}}
        then:
          required: [name, in]
          properties:
            type: true
            description: {type: string}
            name: {type: string}
            in: {type: string, enum: [header, query, cookie]}
          patternProperties: {"^x-": true}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: oauth2}}}
        then:
          required: [flows]
          properties:
            type: true
            description: {type: string}
            flows: {$ref: "#/$defs/grants"}
          patternProperties: {"^x-": true}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: openIdConnect}}}
        then:
          required: [openIdConnectUrl]
          properties:
            type: true
            description: {type: string}
            openIdConnectUrl: {type: string, format: uri}
          patternProperties: {"^x-": true}
          additionalProperties: false

  # The OAuth flows of one scheme: at least one, each with the endpoints that it calls.
  grants:
    type: object
    anyOf:
      - required: [implicit]
      - required: [password]
      - required: [clientCredentials]
      - required: [authorizationCode]
    properties:
      implicit: {$ref: "#/$defs/grant", required: [authorizationUrl]}
      password: {$ref: "#/$defs/grant", required: [tokenUrl]}
      clientCredentials: {$ref: "#/$defs/grant", required: [tokenUrl]}
      authorizationCode: {$ref: "#/$defs/grant", required: [authorizationUrl, tokenUrl]}
    patternProperties: {"^x-": true}
    additionalProperties: false

  grant:
    type: object
    required: [scopes]
    properties:
      authorizationUrl: {type: string, format: uri}
      tokenUrl: {type: string, format: uri}
      refreshUrl: {type: string, format: uri}
      scopes: {type: object, additionalProperties: {type: string}}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # ---- Capabilities (8) ----

  serverCapabilities:
    type: object
    properties:
      protocolVersions: {$ref: "#/$defs/versionList"}
      tools: {$ref: "#/$defs/listCapability"}
      prompts: {$ref: "#/$defs/listCapability"}
      resources:
        type: object
        properties:
          subscribe: {type: boolean}
          listChanged: {type: boolean}
        patternProperties: {"^x-": true}
        additionalProperties: false
      completions: {type: object}
      logging: {type: object}
      tasks:
        type: object
        properties:
          list: {type: object}
          cancel: {type: object}
          requests:
            type: object
            properties:
              tools:
                type: object
                properties: {call: {type: object}}
                additionalProperties: false
            additionalProperties: false
        additionalProperties: false
      extensions: {$ref: "#/$defs/extensionMap"}
      experimental: {type: object}
    patternProperties: {"^x-": true}
    additionalProperties: false

  listCapability:
    type: object
    properties: {listChanged: {type: boolean}}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # Keys are `prefix/name` as in `meta`, except that neither part may be left out.
  extensionMap:
    type: object
    minProperties: 1
    propertyNames:
      pattern: '^[A-Za-z](?:-*[A-Za-z0-9])*(?:\.[A-Za-z](?:-*[A-Za-z0-9])*)*/[A-Za-z0-9](?:[._-]*[A-Za-z0-9])*$'
    additionalProperties: {type: object}

  # What a capability holds differs by protocol version, so a semantic check looks inside.
  clientRequirements:
    type: object
    minProperties: 1
    properties:
      roots: {type: object}
      sampling: {type: object}
      elicitation: {type: object}
      tasks: {type: object}
      extensions: {$ref: "#/$defs/extensionMap"}
      experimental: {type: object, additionalProperties: {type: object}}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # ---- Tools (9) ----

  tool:
    type: object
    required: [name, inputSchema]
    properties:
      name: {type: string, minLength: 1}
      title: {type: string}
      description: {type: string}
      inputSchema: {$ref: "#/$defs/schemaOrReference"}
      outputSchema: {$ref: "#/$defs/schemaOrReference"}
      annotations: {$ref: "#/$defs/toolHints"}
      execution:
        type: object
        properties: {taskSupport: {type: string, enum: [forbidden, optional, required]}}
        additionalProperties: false
      examples: {$ref: "#/$defs/toolCalls"}
      interactionExamples: {$ref: "#/$defs/scenarios"}
      protocolVersions: {$ref: "#/$defs/versionList"}
      icons: {$ref: "#/$defs/iconList"}
      tags: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
      elicitations: {type: array, minItems: 1, items: {$ref: "#/$defs/elicitation"}}
      deprecated: {type: boolean}
      security: {$ref: "#/$defs/security"}
      clientRequirements: {$ref: "#/$defs/clientRequirements"}
      _meta: {$ref: "#/$defs/meta"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  toolHints:
    type: object
    properties:
      title: {type: string}
      readOnlyHint: {type: boolean}
      destructiveHint: {type: boolean}
      idempotentHint: {type: boolean}
      openWorldHint: {type: boolean}
    additionalProperties: false

  # ---- Resources and resource templates (10) ----

  resource:
    type: object
    required: [uri, name]
    properties:
      uri: {$ref: "#/$defs/resourceUri"}
      name: {type: string}
      title: {type: string}
      description: {type: string}
      mimeType: {type: string}
      size: {$ref: "#/$defs/byteCount"}
      annotations: {$ref: "#/$defs/contentHints"}
      examples: {$ref: "#/$defs/resourceReads"}
      protocolVersions: {$ref: "#/$defs/versionList"}
      icons: {$ref: "#/$defs/iconList"}
      tags: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
      elicitations: {type: array, minItems: 1, items: {$ref: "#/$defs/elicitation"}}
      deprecated: {type: boolean}
      security: {$ref: "#/$defs/security"}
      clientRequirements: {$ref: "#/$defs/clientRequirements"}
      _meta: {$ref: "#/$defs/meta"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  template:
    type: object
    required: [uriTemplate, name]
    properties:
      uriTemplate: {type: string}
      name: {type: string}
      title: {type: string}
      description: {type: string}
      mimeType: {type: string}
      annotations: {$ref: "#/$defs/contentHints"}
      examples: {$ref: "#/$defs/templateReads"}
      completionExamples: {$ref: "#/$defs/completions"}
      protocolVersions: {$ref: "#/$defs/versionList"}
      icons: {$ref: "#/$defs/iconList"}
      tags: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
      elicitations: {type: array, minItems: 1, items: {$ref: "#/$defs/elicitation"}}
      deprecated: {type: boolean}
      security: {$ref: "#/$defs/security"}
      clientRequirements: {$ref: "#/$defs/clientRequirements"}
      _meta: {$ref: "#/$defs/meta"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # These two stand alone because each has a rule of its own. MCP gives `size` no minimum.
  resourceUri: {type: string, format: uri}
  byteCount: {type: integer}

  # ---- Prompts (11) ----

  prompt:
    type: object
    required: [name]
    properties:
      name: {type: string}
      title: {type: string}
      description: {type: string}
      arguments:
        type: array
        minItems: 1
        items:
          type: object
          required: [name]
          properties:
            name: {type: string}
            title: {type: string}
            description: {type: string}
            required: {type: boolean}
          patternProperties: {"^x-": true}
          additionalProperties: false
      examples: {$ref: "#/$defs/promptGets"}
      completionExamples: {$ref: "#/$defs/completions"}
      protocolVersions: {$ref: "#/$defs/versionList"}
      icons: {$ref: "#/$defs/iconList"}
      tags: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
      elicitations: {type: array, minItems: 1, items: {$ref: "#/$defs/elicitation"}}
      deprecated: {type: boolean}
      security: {$ref: "#/$defs/security"}
      clientRequirements: {$ref: "#/$defs/clientRequirements"}
      _meta: {$ref: "#/$defs/meta"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # ---- Named examples (9.3, 10.4, 11.3, 11.4): a request and its result ----

  exampleMap:
    type: object
    minProperties: 1
    propertyNames: {pattern: "^[A-Za-z0-9._-]+$"}

  toolCalls:
    $ref: "#/$defs/exampleMap"
    additionalProperties:
      if: {type: object, required: [$componentRef]}
      then: {$ref: "#/$defs/reference"}
      else: {$ref: "#/$defs/toolCall"}

  toolCall:
    type: object
    required: [input, result]
    properties:
      input: {type: object}
      result: {$ref: "#/$defs/callResult"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  resourceReads:
    $ref: "#/$defs/exampleMap"
    additionalProperties:
      if: {type: object, required: [$componentRef]}
      then: {$ref: "#/$defs/reference"}
      else: {$ref: "#/$defs/resourceRead"}

  resourceRead:
    type: object
    required: [result]
    properties:
      result: {$ref: "#/$defs/readResult"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  templateReads:
    $ref: "#/$defs/exampleMap"
    additionalProperties:
      if: {type: object, required: [$componentRef]}
      then: {$ref: "#/$defs/reference"}
      else: {$ref: "#/$defs/templateRead"}

  templateRead:
    type: object
    required: [uri, result]
    properties:
      uri: {type: string, format: uri}
      result: {$ref: "#/$defs/readResult"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  promptGets:
    $ref: "#/$defs/exampleMap"
    additionalProperties:
      if: {type: object, required: [$componentRef]}
      then: {$ref: "#/$defs/reference"}
      else: {$ref: "#/$defs/promptGet"}

  promptGet:
    type: object
    required: [result]
    properties:
      arguments: {type: object, additionalProperties: {type: string}}
      result: {$ref: "#/$defs/promptResult"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  # Always inline: `components` has no namespace for completion examples.
  completions:
    $ref: "#/$defs/exampleMap"
    additionalProperties:
      type: object
      required: [argument, result]
      properties:
        argument:
          type: object
          required: [name, value]
          properties:
            name: {type: string}
            value: {type: string}
          patternProperties: {"^x-": true}
          additionalProperties: false
        context:
          type: object
          required: [arguments]
          properties:
            arguments: {type: object, minProperties: 1, additionalProperties: {type: string}}
          patternProperties: {"^x-": true}
          additionalProperties: false
        result: {$ref: "#/$defs/completeResult"}
      patternProperties: {"^x-": true}
      additionalProperties: false

  # ---- Results (3.6). Open, like MCP's `Result`: semantic checks judge the other members ----

  result:
    type: object
    properties:
      resultType: {const: complete}
      _meta: {$ref: "#/$defs/meta"}

  callResult:
    $ref: "#/$defs/result"
    required: [content]
    properties:
      content: {type: array, items: {$ref: "#/$defs/contentBlock"}}
      isError: {type: boolean}

  readResult:
    $ref: "#/$defs/result"
    required: [contents]
    properties:
      contents: {type: array, minItems: 1, items: {$ref: "#/$defs/textOrBlob"}}
      ttlMs: {$ref: "#/$defs/cacheLifetime"}
      cacheScope: {enum: [public, private]}

  cacheLifetime: {type: integer, minimum: 0}

  promptResult:
    $ref: "#/$defs/result"
    required: [messages]
    properties:
      description: {type: string}
      messages:
        type: array
        items:
          type: object
          required: [role, content]
          properties:
            role: {type: string, enum: [user, assistant]}
            content: {$ref: "#/$defs/contentBlock"}
          additionalProperties: false

  completeResult:
    $ref: "#/$defs/result"
    required: [completion]
    properties:
      completion: {$ref: "#/$defs/candidates"}

  candidates:
    type: object
    required: [values]
    properties:
      values: {type: array, maxItems: 100, items: {type: string}}
      total: {type: integer, minimum: 0}
      hasMore: {type: boolean}
    additionalProperties: false

  # ---- Content (3.5, 3.6, 10.3). MCP's own types: closed, even to `x-` members ----

  contentBlock:
    type: object
    required: [type]
    properties:
      type: {enum: [text, image, audio, resource, resource_link]}
      text: true
      data: true
      mimeType: true
      resource: true
      uri: true
      name: true
      title: true
      description: true
      size: true
      icons: true
      annotations: true
      _meta: true
    additionalProperties: false
    allOf:
      - if: {required: [type], properties: {type: {const: text}}}
        then:
          required: [text]
          properties:
            type: true
            text: {type: string}
            annotations: {$ref: "#/$defs/contentHints"}
            _meta: {$ref: "#/$defs/meta"}
          additionalProperties: false
      - if: {required: [type], properties: {type: {enum: [image, audio]}}}
        then:
          required: [data, mimeType]
          properties:
            type: true
            data: {type: string}
            mimeType: {type: string}
            annotations: {$ref: "#/$defs/contentHints"}
            _meta: {$ref: "#/$defs/meta"}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: resource}}}
        then:
          required: [resource]
          properties:
            type: true
            resource: {$ref: "#/$defs/textOrBlob"}
            annotations: {$ref: "#/$defs/contentHints"}
            _meta: {$ref: "#/$defs/meta"}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: resource_link}}}
        then:
          required: [uri, name]
          properties:
            type: true
            uri: {type: string, format: uri}
            name: {type: string}
            title: {type: string}
            description: {type: string}
            mimeType: {type: string}
            size: {$ref: "#/$defs/byteCount"}
            icons: {$ref: "#/$defs/iconList"}
            annotations: {$ref: "#/$defs/contentHints"}
            _meta: {$ref: "#/$defs/meta"}
          additionalProperties: false

  # The contents of a resource, read or embedded.
  textOrBlob:
    type: object
    required: [uri]
    properties:
      uri: {type: string, format: uri}
      mimeType: {type: string}
      text: true
      blob: {type: string}
      _meta: {$ref: "#/$defs/meta"}
    additionalProperties: false
    if: {type: object, required: [blob]}
    then:
      not: {required: [text]}
    else:
      required: [text]
      properties: {text: {type: string}}
      # Only a non-object fails this. The published schema reports it, so we do.
      not: {required: [blob]}

  contentHints:
    type: object
    properties:
      audience: {type: array, items: {type: string, enum: [user, assistant]}}
      priority: {type: number, minimum: 0, maximum: 1}
      lastModified: {type: string}
    additionalProperties: false

  # A key is an optional prefix (dotted labels and a slash), then a name, which may be empty.
  meta:
    type: object
    propertyNames:
      pattern: '^(?:[A-Za-z](?:-*[A-Za-z0-9])*(?:\.[A-Za-z](?:-*[A-Za-z0-9])*)*/)?(?:[A-Za-z0-9](?:[._-]*[A-Za-z0-9])*)?$'

  # ---- Elicitation declarations and their forms (12) ----

  elicitation:
    type: object
    required: [name, mode, message]
    properties:
      name: {type: string, pattern: "^[A-Za-z0-9._-]+$"}
      mode: {enum: [form, url]}
      message: {type: string, minLength: 1}
      when: {type: string, minLength: 1}
      requestedSchema:
        if: {type: object, required: [$componentRef]}
        then: {$ref: "#/$defs/reference"}
        else: {$ref: "#/$defs/form"}
      url: {type: string, format: uri}
      onDecline: {type: string, minLength: 1}
      onCancel: {type: string, minLength: 1}
      protocolVersions: {$ref: "#/$defs/versionList"}
    patternProperties: {"^x-": true}
    additionalProperties: false
    allOf:
      - if: {type: object, required: [mode], properties: {mode: {const: form}}}
        then: {required: [requestedSchema], not: {required: [url]}}
      - if: {type: object, required: [mode], properties: {mode: {const: url}}}
        then: {not: {required: [requestedSchema]}}

  # The widest vocabulary, that of 2025-11-25. A semantic check narrows it for 2025-06-18.
  form:
    type: object
    required: [type, properties]
    properties:
      $schema: {type: string, format: uri}
      type: {const: object}
      properties: {type: object, additionalProperties: {$ref: "#/$defs/formField"}}
      required: {type: array, uniqueItems: true, items: {type: string}}
    additionalProperties: false

  # Only the variants are closed: a field of an unknown type gets one finding, on `type`.
  formField:
    type: object
    required: [type]
    properties:
      type: {enum: [string, number, integer, boolean, array]}
    allOf:
      - if: {required: [type], properties: {type: {const: string}}}
        then:
          if: {required: [enum]}
          then: # one choice among plain values
            properties:
              type: true
              title: {type: string}
              description: {type: string}
              enum: {type: array, items: {type: string}}
              enumNames: {type: array, items: {type: string}}
              default: {type: string}
            additionalProperties: false
          else:
            if: {required: [oneOf]}
            then: # one choice among titled values
              properties:
                type: true
                title: {type: string}
                description: {type: string}
                oneOf: {$ref: "#/$defs/titledChoices"}
                default: {type: string}
              additionalProperties: false
            else: # free text
              properties:
                type: true
                title: {type: string}
                description: {type: string}
                format: {enum: [email, uri, date, date-time]}
                minLength: {$ref: "#/$defs/formBound"}
                maxLength: {$ref: "#/$defs/formBound"}
                default: {type: string}
              additionalProperties: false
      - if: {required: [type], properties: {type: {enum: [number, integer]}}}
        then:
          properties:
            type: true
            title: {type: string}
            description: {type: string}
            minimum: {type: number}
            maximum: {type: number}
            default: {type: number}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: boolean}}}
        then:
          properties:
            type: true
            title: {type: string}
            description: {type: string}
            default: {type: boolean}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: array}}}
        then: # several choices
          required: [items]
          properties:
            type: true
            title: {type: string}
            description: {type: string}
            items: {$ref: "#/$defs/multipleChoice"}
            minItems: {$ref: "#/$defs/formBound"}
            maxItems: {$ref: "#/$defs/formBound"}
            default: {type: array, items: {type: string}}
          additionalProperties: false

  multipleChoice:
    type: object
    if: {required: [enum]}
    then:
      required: [type]
      properties:
        type: {const: string}
        enum: {type: array, items: {type: string}}
      additionalProperties: false
    else:
      required: [anyOf]
      properties:
        anyOf: {$ref: "#/$defs/titledChoices"}
      additionalProperties: false

  titledChoices:
    type: array
    items:
      type: object
      required: [const, title]
      properties:
        const: {type: string}
        title: {type: string}
      additionalProperties: false

  formBound: {type: integer, minimum: 0}

  # ---- Interaction examples (9.4): a tool call that stops to ask the client for input ----

  scenarios:
    type: object
    minProperties: 1
    propertyNames: {pattern: "^[A-Za-z0-9._-]+$"}
    additionalProperties:
      type: object
      required: [input, steps, result]
      properties:
        input: {type: object}
        steps: {type: array, minItems: 1, items: {$ref: "#/$defs/step"}}
        result: {$ref: "#/$defs/callResult"}
      patternProperties: {"^x-": true}
      additionalProperties: false

  step:
    type: object
    required: [type]
    properties:
      type: {enum: [elicitation, sampling, roots]}
      declaration: true
      request: true
      response: true
    patternProperties: {"^x-": true}
    additionalProperties: false
    allOf:
      # This variant takes every member of the parent, so the parent closes it.
      - if: {required: [type], properties: {type: {const: elicitation}}}
        then:
          required: [request, response]
          properties:
            declaration: {type: string, pattern: "^[A-Za-z0-9._-]+$"}
            request: {$ref: "#/$defs/elicitRequest"}
            response: {$ref: "#/$defs/elicitResponse"}
      - if: {required: [type], properties: {type: {const: sampling}}}
        then:
          required: [request, response]
          properties:
            type: true
            request: {$ref: "#/$defs/sampleRequest"}
            response: {$ref: "#/$defs/sampleResponse"}
          patternProperties: {"^x-": true}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: roots}}}
        then:
          required: [request, response]
          properties:
            type: true
            request: {$ref: "#/$defs/rootsRequest"}
            response: {$ref: "#/$defs/rootsResponse"}
          patternProperties: {"^x-": true}
          additionalProperties: false

  elicitRequest:
    type: object
    required: [mode]
    properties:
      mode: {enum: [form, url]}
      message: true
      requestedSchema: true
      url: true
    additionalProperties: false
    allOf:
      - if: {required: [mode], properties: {mode: {const: form}}}
        then:
          required: [message, requestedSchema]
          properties:
            mode: true
            message: {type: string, minLength: 1}
            requestedSchema: {$ref: "#/$defs/form"}
          additionalProperties: false
      - if: {required: [mode], properties: {mode: {const: url}}}
        then:
          required: [message, url]
          properties:
            mode: true
            message: {type: string, minLength: 1}
            url: {type: string, format: uri}
          additionalProperties: false

  # Whether `content` may be there at all depends on the request, which a semantic check reads.
  elicitResponse:
    type: object
    required: [action]
    properties:
      action: {enum: [accept, decline, cancel]}
      content: true
      _meta: true
    additionalProperties: false
    allOf:
      - if: {required: [action], properties: {action: {const: accept}}}
        then:
          properties:
            content: {type: object}
            _meta: {$ref: "#/$defs/meta"}
      - if: {required: [action], properties: {action: {enum: [decline, cancel]}}}
        then:
          properties:
            _meta: {$ref: "#/$defs/meta"}

  rootsRequest: {type: object, maxProperties: 0, additionalProperties: false}

  rootsResponse:
    type: object
    required: [roots]
    properties:
      roots:
        type: array
        items:
          type: object
          required: [uri]
          properties:
            uri: {type: string, format: uri}
            name: {type: string}
            _meta: {$ref: "#/$defs/meta"}
          additionalProperties: false
      _meta: {$ref: "#/$defs/meta"}

  sampleRequest:
    type: object
    required: [messages, maxTokens]
    properties:
      messages:
        type: array
        minItems: 1
        items:
          type: object
          required: [role, content]
          properties:
            role: {enum: [user, assistant]}
            content: {$ref: "#/$defs/sampleContent"}
          additionalProperties: false
      maxTokens: {type: integer, minimum: 1}
      systemPrompt: {type: string}
      includeContext: {enum: [none, thisServer, allServers]}
      temperature: {type: number}
      stopSequences: {type: array, items: {type: string}}
      metadata: {type: object}
      modelPreferences: {$ref: "#/$defs/modelPreferences"}
      tools: {type: array, minItems: 1, items: {$ref: "#/$defs/offeredTool"}}
      toolChoice:
        type: object
        required: [mode]
        properties: {mode: {enum: [auto, required, none]}}
        additionalProperties: false
    additionalProperties: false

  modelPreferences:
    type: object
    properties:
      hints:
        type: array
        minItems: 1
        items:
          type: object
          required: [name]
          properties: {name: {type: string, minLength: 1}}
          additionalProperties: false
      costPriority: {$ref: "#/$defs/modelPriority"}
      speedPriority: {$ref: "#/$defs/modelPriority"}
      intelligencePriority: {$ref: "#/$defs/modelPriority"}
    additionalProperties: false

  modelPriority: {type: number, minimum: 0, maximum: 1}

  # A tool that the server offers to the model while sampling.
  offeredTool:
    type: object
    required: [name, inputSchema]
    properties:
      name: {type: string, minLength: 1}
      title: {type: string}
      description: {type: string}
      inputSchema:
        $ref: "#/$defs/schemaOrReference"
        required: [type]
        properties: {type: {const: object}}
      annotations: {$ref: "#/$defs/toolHints"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  sampleResponse:
    type: object
    required: [role, content, model]
    properties:
      role: {const: assistant}
      content: {$ref: "#/$defs/sampleContent"}
      model: {type: string}
      stopReason: {type: string}
      _meta: {$ref: "#/$defs/meta"}

  sampleContent:
    if: {type: array}
    then: {minItems: 1, items: {$ref: "#/$defs/sampleBlock"}}
    else: {$ref: "#/$defs/sampleBlock"}

  # Any content block, or one half of a tool call made by the model.
  sampleBlock:
    type: object
    required: [type]
    properties:
      type: {enum: [text, image, audio, resource, resource_link, tool_use, tool_result]}
      text: true
      data: true
      mimeType: true
      resource: true
      uri: true
      name: true
      title: true
      description: true
      size: true
      icons: true
      annotations: true
      _meta: true
      id: true
      input: true
      toolUseId: true
      content: true
      isError: true
    additionalProperties: false
    allOf:
      - if:
          type: object
          required: [type]
          properties: {type: {enum: [text, image, audio, resource, resource_link]}}
        then: {$ref: "#/$defs/contentBlock"}
      - if: {required: [type], properties: {type: {const: tool_use}}}
        then:
          required: [id, name, input]
          properties:
            type: true
            id: {type: string}
            name: {type: string}
            input: {type: object}
          additionalProperties: false
      - if: {required: [type], properties: {type: {const: tool_result}}}
        then:
          required: [toolUseId, content]
          properties:
            type: true
            toolUseId: {type: string}
            content:
              if: {type: array}
              then: {minItems: 1, items: {$ref: "#/$defs/contentBlock"}}
              else: {$ref: "#/$defs/contentBlock"}
            isError: {type: boolean}
          additionalProperties: false

  # ---- Components (17) ----

  components:
    type: object
    minProperties: 1
    properties:
      schemas:
        $ref: "#/$defs/namespace"
        additionalProperties: {$ref: "#/$defs/schemaOrReference"}
      toolExamples:
        $ref: "#/$defs/namespace"
        additionalProperties:
          if: {type: object, required: [$componentRef]}
          then: {$ref: "#/$defs/reference"}
          else: {$ref: "#/$defs/toolCall"}
      resourceExamples:
        $ref: "#/$defs/namespace"
        additionalProperties:
          if: {type: object, required: [$componentRef]}
          then: {$ref: "#/$defs/reference"}
          else: {$ref: "#/$defs/resourceRead"}
      resourceTemplateExamples:
        $ref: "#/$defs/namespace"
        additionalProperties:
          if: {type: object, required: [$componentRef]}
          then: {$ref: "#/$defs/reference"}
          else: {$ref: "#/$defs/templateRead"}
      promptExamples:
        $ref: "#/$defs/namespace"
        additionalProperties:
          if: {type: object, required: [$componentRef]}
          then: {$ref: "#/$defs/reference"}
          else: {$ref: "#/$defs/promptGet"}
    patternProperties: {"^x-": true}
    additionalProperties: false

  namespace:
    type: object
    minProperties: 1
    propertyNames: {pattern: "^[A-Za-z0-9._-]+$"}

  # Used only behind a guard that has already found an object with `$componentRef`.
  reference:
    properties:
      $componentRef:
        type: string
        pattern: "^#/components/(schemas|toolExamples|resourceExamples|resourceTemplateExamples|promptExamples)/[A-Za-z0-9._-]+$"
    additionalProperties: false

  # What is inside an embedded JSON Schema is left to semantic checks.
  schemaOrReference:
    if: {type: object, required: [$componentRef]}
    then: {$ref: "#/$defs/reference"}
    else:
      type: object
      # Only a non-object fails this. The published schema reports it, so we do.
      not: {required: [$componentRef]}
