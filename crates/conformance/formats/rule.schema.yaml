# What the gate asks of rule files and of unchecked requirements, in a spec that has no
# rule.schema.json. It follows rule format 1.3.0. `errorMessage` words the failure of a keyword.
type: object
required: [rules]
additionalProperties: false
properties:
  rules: {$ref: "#/$defs/filled", items: {$ref: "#/$defs/record"}}
  uncheckedRequirements: {type: array, items: {$ref: "#/$defs/unchecked"}}

$defs:
  text:
    type: string
    pattern: '\S'
    errorMessage: {pattern: is empty}
  filled:
    type: array
    minItems: 1
    errorMessage: {minItems: must have at least one entry}
  optional:
    type: array
    minItems: 1
    errorMessage: {minItems: is empty; leave it out}
  date:
    type: string
    pattern: '^[0-9]{4}(-[0-9]{2}){2}$'
    errorMessage: {pattern: "must be a date such as `2025-11-25`, not {value}"}
  formerName:
    not: {}
    errorMessage: {not: is called `protocolVersions` in rule format 1.3.0}

  record:
    type: object
    required: [id, owner, title, summary, description, surface, kind, specification, enforcement, status, fixtures]
    additionalProperties: false
    if: {properties: {status: {not: {const: retired}}}}
    then:
      required: [applicability]
      errorMessage: {required: needs `applicability` unless the rule is retired}
    properties:
      id:
        pattern: '^(json-schema|mcpdesc|mcp)\.'
        errorMessage: {pattern: "must start with `mcp`, `mcpdesc` or `json-schema`"}
      owner: {enum: [mcp, mcpdesc, json-schema]}
      title:
        $ref: "#/$defs/text"
        maxLength: 60
        not: {type: string, pattern: '[\n\r]|[.\s]$'}
        errorMessage: {not: must be one line that ends in neither a period nor a space}
      summary: {$ref: "#/$defs/text"}
      description: {$ref: "#/$defs/text", maxLength: 800}
      surface: {$ref: "#/$defs/text"}
      path: {$ref: "#/$defs/text"}
      notes: {$ref: "#/$defs/text"}
      kind: {enum: [completeness, embedded-standard, interoperability, mcpdesc-semantic, preservation, semantic, structural]}
      requirement: {enum: [must, should, may]}
      enforcement: {enum: [external, internal, official-schema]}
      status: {enum: [arbitrated, delegated, externally-verified, internal, retired]}
      documentSchema:
        $ref: "#/$defs/optional"
        uniqueItems: true
        items:
          pattern: '^#(?:/[^/]+)*$'
          errorMessage: {pattern: "must be a fragment such as `#/$defs/tool`, not {value}"}
      applicability: {$ref: "#/$defs/applicability"}
      specification: {$ref: "#/$defs/filled", items: {$ref: "#/$defs/reference"}}
      sources: {$ref: "#/$defs/optional", items: {$ref: "#/$defs/source"}}
      fixtures: {$ref: "#/$defs/filled", uniqueItems: true, items: {$ref: "#/$defs/citation"}}
      gaps: {$ref: "#/$defs/optional", items: {$ref: "#/$defs/gap"}}
      arbitrations: {$ref: "#/$defs/optional", items: {$ref: "#/$defs/arbitration"}}

  applicability:
    type: object
    required: [protocolVersions]
    additionalProperties: false
    properties:
      protocolVersions:
        if: {type: object}
        else:
          const: independent
          errorMessage: {const: "must be `independent` or a map of protocol versions, not {value}"}
        minProperties: 1
        propertyNames: {$ref: "#/$defs/date"}
        additionalProperties:
          type: string
          pattern: '^[a-z](-?[a-z0-9])*$'
          errorMessage: {pattern: "must be a lowercase word such as `applies`, not {value}"}
      schemaDialects:
        $ref: "#/$defs/optional"
        uniqueItems: true
        items:
          pattern: '^https?://[A-Za-z0-9._~:/?#@!$&''()*+,;=%\[\]-]*$'
          errorMessage: {pattern: "must be an HTTP or HTTPS URI, not {value}"}

  reference:
    type: object
    required: [reference, locations]
    additionalProperties: false
    properties:
      reference: {$ref: "#/$defs/text"}
      locations:
        $ref: "#/$defs/filled"
        uniqueItems: true
        items:
          pattern: '^(?:(?:sections/\d\d-[a-z-]+\.md#req-|validation/[a-zA-Z0-9-]+\.md#)[a-z0-9-]+|(?:proposal-snapshots|\.\./\.\./proposals)/\d{4}-[a-z0-9-]+\.md)$'
          errorMessage:
            pattern: "must be `sections/NN-name.md#req-topic`, `validation/FILE.md#heading` or a proposal's path, not {value}"

  source:
    type: object
    required: [tier, reference, locations]
    additionalProperties: false
    properties:
      tier:
        enum: [1, 2, 3, 4, 5, 6, 7]
        errorMessage: {enum: "must be from 1 to 7, not {value}"}
      reference: {$ref: "#/$defs/text"}
      locations:
        $ref: "#/$defs/filled"
        uniqueItems: true
        items:
          pattern: '^(?:https://\S+|validation/mcp-schemas/\d{4}(?:-\d\d){2}/schema\.(?:json|ts)#L\d+(?:-L\d+)?)$'
          errorMessage:
            pattern: "must be an HTTPS URL or `validation/mcp-schemas/VERSION/schema.ts#L1-L2`, not {value}"

  citation:
    type: object
    required: [path, pointer, outcome]
    additionalProperties: false
    properties:
      path:
        anyOf:
          - pattern: '^(?:expected-(?:valid|warning|invalid)|serialization-fixtures/(?:equivalent|expected-(?:in)?valid))/[a-z0-9-]+\.(?:[jJ][sS][oO][nN]|[yY][aA]?[mM][lL])$'
          - pattern: '^(?:view|projection)-fixtures/[a-z0-9-]+\.[jJ][sS][oO][nN]$'
        errorMessage:
          anyOf: "must be a file in a fixture or case folder, named in lowercase letters, digits and hyphens, not {value}"
      pointer:
        type: string
        pattern: '^(?:/(?:[^~]|~[01])*)?$'
        errorMessage: {pattern: "must be a JSON Pointer, not {value}"}
      outcome: {enum: [error, warning, passes, not-applicable]}

  gap:
    type: object
    required: [behavior, resolution]
    additionalProperties: false
    properties:
      protocolVersions: {$ref: "#/$defs/optional", uniqueItems: true, items: {$ref: "#/$defs/date"}}
      revisions: {$ref: "#/$defs/formerName"}
      behavior: {$ref: "#/$defs/text"}
      resolution: {enum: [planned, not-fixed]}
      reference: {$ref: "#/$defs/text"}

  arbitration:
    type: object
    required: [protocolVersions, conflict, authority, behavior, rationale, reviewTrigger, status]
    additionalProperties: false
    properties:
      protocolVersions: {$ref: "#/$defs/filled", uniqueItems: true, items: {$ref: "#/$defs/date"}}
      revisions: {$ref: "#/$defs/formerName"}
      conflict: {$ref: "#/$defs/text"}
      authority: {$ref: "#/$defs/text"}
      behavior: {$ref: "#/$defs/text"}
      rationale: {$ref: "#/$defs/text"}
      reviewTrigger: {$ref: "#/$defs/text"}
      status: {enum: [proposed, active, retired]}
      upstream: {$ref: "#/$defs/text"}

  unchecked:
    type: object
    required: [location, reason, note]
    additionalProperties: false
    properties:
      location:
        pattern: '^sections/\d\d-[a-z-]+\.md#req-[a-z0-9-]+$'
        errorMessage: {pattern: "must be `sections/NN-name.md#req-topic`, not {value}"}
      reason: {enum: [guidance, processing, runtime]}
      note: {$ref: "#/$defs/text"}
