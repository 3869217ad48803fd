# What the gate asks of a validator's result, in a spec that has no result.schema.json.
# It follows result format 1.4.0. `errorMessage` words the failure of a keyword.
type: object
required: [valid, diagnostics]
properties:
  valid: {type: boolean}
  diagnostics: {type: array, items: {$ref: "#/$defs/finding"}}
  results: {type: array, items: {$ref: "#/$defs/conclusion"}}

$defs:
  id:
    type: string
    pattern: '^[a-z0-9]+(?:-[a-z0-9]+)*\.[a-z0-9]+(?:[.-][a-z0-9]+)*$'
    errorMessage: {pattern: "must be a rule ID, not {value}"}
  date:
    type: string
    pattern: '^[0-9]{4}(-[0-9]{2}){2}$'
    errorMessage: {pattern: "must be a protocol version, not {value}"}
  steps: {type: array, items: {type: [string, integer], minimum: 0}}
  words: {type: array, items: {type: string}}

  finding:
    type: object
    required: [rule, severity, path]
    properties:
      rule: {$ref: "#/$defs/id"}
      severity: {enum: [error, warning]}
      path: {$ref: "#/$defs/steps"}
      message: {type: string}
      code: {type: string}
      protocolVersions:
        type: array
        minItems: 1
        uniqueItems: true
        items: {$ref: "#/$defs/date"}
        errorMessage: {minItems: must list one or more versions}
      detail: {$ref: "#/$defs/facts"}
      relatedLocations:
        type: array
        items:
          type: object
          required: [path, relation]
          properties: {path: {$ref: "#/$defs/steps"}, relation: {enum: [component-definition]}}

  facts:
    type: object
    required: [kind]
    properties:
      kind: {type: string}
      member: {type: string}
      keyword: {type: string}
      limit: {type: [number, string]}
      members: {$ref: "#/$defs/words"}
      allowedMembers: {$ref: "#/$defs/words"}
      allowedMemberPatterns: {$ref: "#/$defs/words"}
      expectedTypes: {$ref: "#/$defs/words"}
      allowedValues: {type: array}
      selector: {type: object, required: [member, value], properties: {member: {type: string}}}
    # The facts that each kind must state.
    dependentSchemas:
      kind:
        allOf:
          - if: {properties: {kind: {enum: [missing-member, invalid-member-name]}}}
            then: {required: [member]}
          - if: {properties: {kind: {enum: [unexpected-member]}}}
            then: {required: [member, allowedMembers]}
          - if: {properties: {kind: {enum: [invalid-value]}}}
            then: {required: [allowedValues]}
          - if: {properties: {kind: {enum: [invalid-type]}}}
            then: {required: [expectedTypes]}
          - if: {properties: {kind: {enum: [conflicting-members, missing-alternative]}}}
            then: {required: [members]}
          - if: {properties: {kind: {enum: [constraint]}}}
            then: {required: [keyword]}

  conclusion:
    type: object
    required: [rule, status]
    additionalProperties: false
    properties:
      rule: {$ref: "#/$defs/id"}
      protocolVersion: {$ref: "#/$defs/date"}
      status: {enum: [passed, warning, failed, not-applicable, not-evaluated, delegated]}
      reason: {enum: [operation, not-implemented, earlier-stage-failed]}
    if: {required: [reason]}
    then:
      properties:
        status:
          const: not-evaluated
          errorMessage: {const: "must be `not-evaluated` in a result that has a `reason`, not {value}"}
