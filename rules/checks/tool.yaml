# The shape of a tool's schemas, and the structured content of its examples. docs/checks.md has the format.

mcp.tool.input-schema.object-root:
  - subject: InputSchema
    select: /type
    examines: ""
    versions: {with: /type}
    schema: {anyOf: [{const: object}, &object-among-types {type: array, contains: {const: object}}]}
    message: &no-object "{member} must describe an object, but its `type` is {value}"
    help: &wrap make the root an object, with the value as one of its properties
  - subject: InputSchema
    versions: &before-dialects {with: /type, without: schema-dialects}
    schema: {required: [type]}
    message: &untyped before MCP {since}, the root of {member} must have the `type` `object`
    help: &set-type set `type` to `object`
    fix: &add-type {add: {type: object}}
  - subject: InputSchema
    select: /type
    versions: *before-dialects
    schema: {not: *object-among-types}
    message: *untyped
    help: *set-type

mcp.tool.output-schema.object-root:
  - subject: OutputSchema
    select: /type
    examines: ""
    versions: {with: /type}
    schema: {anyOf: [{const: object}, *object-among-types]}
    message: *no-object
    help: *wrap
  - subject: OutputSchema
    versions: *before-dialects
    schema: {required: [type]}
    message: *untyped
    help: *set-type
    fix: *add-type
  - subject: OutputSchema
    select: /type
    versions: *before-dialects
    schema: {not: *object-among-types}
    message: *untyped
    help: *set-type

mcp.tool.schema.legacy-shape:
  - subject: [InputSchema, OutputSchema]
    select: /properties
    examines: ""
    schema: {type: object}
    message: before MCP 2025-11-25, `properties` must be an object
    help: map each name to its schema
  - subject: [InputSchema, OutputSchema]
    when: {properties: {properties: {type: object}}}
    select: /properties/*
    schema: {type: object}
    message: before MCP 2025-11-25, the schema of {name} must be an object
    help: &for-booleans 'write `{}` for any value, or `{"not": {}}` for none'
  - subject: [InputSchema, OutputSchema]
    select: /required
    schema: {type: array, items: {type: string}}
    message: before MCP 2025-11-25, `required` must be an array of strings
    help: list the required properties' names

mcp.tool.schema.native-shape:
  # A root that excludes objects is an error of another rule.
  - subject: [InputSchema, OutputSchema]
    examines: ""
    versions: {with: /type}
    schema: {required: [type], properties: {type: {not: *object-among-types}}}
    message: MCP's `Tool` type needs the `type` `object` at the root of {member}
    help: set `type` to `object`, or the tool can't be listed natively
    fix: *add-type
  - subject: [InputSchema, OutputSchema]
    when: {properties: {properties: {type: object}}}
    select: /properties/*
    versions: {with: /properties}
    schema: {not: {type: boolean}}
    message: MCP's `Tool` type needs an object as the schema of {name}
    help: *for-booleans

mcp.tool.structured-content.output-schema:
  - subject: Tool
    when: {required: [outputSchema]}
    select: [/examples/*/result, /interactionExamples/*/result]
    where: {properties: {isError: {not: {const: true}}}}
    schema: {required: [structuredContent]}
    message: the tool has an `outputSchema`, so a successful result needs `structuredContent`
    help: add `structuredContent`, or set `isError` if the call failed

mcpdesc.tool.example.error-result:
  - subject: ToolResult
    when: {required: [isError], properties: {isError: {const: true}}}
    select: /structuredContent
    examines: ""
    schema: false
    message: an error result can't have `structuredContent`
    help: remove it, and describe the error in `content`
    fix: {remove: true}
