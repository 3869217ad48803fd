# Carried results and responses, held field by field to their types (section 3.6). docs/checks.md has the format.

mcpdesc.example.completed-result-form:
  - subject: Result
    select: [/jsonrpc, /id, /error]
    examines: ""
    schema: false
    message: "{name} belongs to the JSON-RPC envelope, not to a completed result"
    help: show only what is inside the response's `result`
  - subject: Result
    select: [/task, /inputRequests, /requestState]
    schema: false
    message: "{name} belongs to a call that is still under way, not to a completed result"
    help: show the final result, without it

mcpdesc.example.result.protocol-fidelity:
  - subject: Result
    select: /resultType
    mcp: required
    message: &lacks the result lacks {name}, which is required from MCP {since}
    help: add `resultType` as `complete`
    fix: {add: {resultType: complete}, safe: true}
  - subject: Result
    select: /ttlMs
    mcp: required
    message: *lacks
    help: "add `ttlMs`: for how many milliseconds the result may be cached"
  - subject: Result
    select: /*
    except: {Result: [resultType, ttlMs]}
    mcp: required
    message: *lacks
  # The document schema checks the types that are the same in every version.
  - subject: ToolResult
    select: /structuredContent
    mcp: typed
    message: "{name} must be {expected} before MCP {since}"
    help: wrap the value in an object, or narrow the tool's `protocolVersions`
  # Section 3.6 asks these two of every result, and the document schema checks them only on some.
  - subject: Result
    select: /ttlMs
    schema: {type: integer, minimum: 0}
    message: "`ttlMs` must be an integer of at least 0, but it is {value}"
    help: give it in whole milliseconds, or remove it
  - subject: Result
    select: /cacheScope
    type: ReadResourceResult
    mcp: listed
    help: use one of those, or remove it

mcp.result.additional-properties.preserve:
  - subject: [Result, Response]
    select: /*
    except: &unfinished {Result: [jsonrpc, id, error, task, inputRequests, requestState]}
    examines: ""
    versions: {open: true}
    mcp: known
    message: "{type} has no field {name}; it is kept without meaning"
    help: put data of your own in `_meta`
  - subject: [Result, Response]
    select: /*
    except: *unfinished
    versions: {open: true}
    mcp: defined
    message: "{name} on {type} {lifetime}; earlier versions keep it without meaning"
    help: accept this, or split the declaration by `protocolVersions`

mcp.input-response.closed:
  - subject: Response
    select: /*
    examines: ""
    versions: {open: false}
    mcp: known
    message: "{type} has no field {name}, and the response is closed to others"
  - subject: Response
    select: /*
    versions: {open: false}
    mcp: defined
    message: "{name} on {type} {lifetime}, and the response is closed to others"
    help: remove it
