# A field is used only in the MCP versions that define it. docs/checks.md has the format.

mcp.declaration.field.protocol-version:
  - subject: [Capabilities, Primitive, PromptArgument, ToolAnnotations, ToolExecution, Annotations, Icon]
    select: /*
    # These have rules of their own.
    except: {Annotations: [lastModified], Capabilities: [tasks, extensions], Tool: [outputSchema]}
    mcp: defined
  # A tool schema can have any keyword, but names its dialect only where MCP lets it.
  - subject: [InputSchema, OutputSchema]
    select: /$schema
    mcp: defined
    message: "{name} in a tool schema {lifetime}"

mcp.annotations.last-modified.protocol-version:
  - {subject: Annotations, select: /lastModified, mcp: defined}

mcp.capabilities.tasks.protocol-version:
  - {subject: Capabilities, select: /tasks, mcp: defined}

mcp.completion.protocol-version:
  - subject: CompletionExample
    needs: completion-examples
    message: completion examples can be given only from MCP {since}

mcp.completion.context.protocol-version:
  - {subject: CompletionExample, select: /context, mcp: defined}

mcp.content-block.protocol-version:
  - subject: ContentBlock
    select: /type
    examines: ""
    mcp: kind-defined
    message: "{value} content {lifetime}"
  - {subject: ContentBlock, select: /*, mcp: defined}
  - subject: SamplingStep
    select: [/request/messages/*/content, /response/content]
    where: {type: array}
    needs: sampling-content-lists
    message: a list of blocks in a sampling message {lifetime}
    help: give each message one block, not in a list

mcp.resource-contents.meta.protocol-version:
  - {subject: ResourceContents, select: /_meta, examines: "", mcp: defined}

mcp.root.meta.protocol-version:
  - {subject: Root, select: /_meta, mcp: defined}

mcp.sampling.tools.protocol-version:
  - {subject: SamplingRequest, select: /tools, mcp: defined}
  # Beside `tools`, it is the same fault.
  - {subject: SamplingRequest, when: {not: {required: [tools]}}, select: /toolChoice, mcp: defined}

mcp.tool.output-schema.protocol-version:
  - {subject: Tool, select: /outputSchema, mcp: defined}
