# A part for a document schema that uses the keywords which ours doesn't.
type: array
maxItems: 3
uniqueItems: true
items:
  type: object
  required: [code, kind]
  dependentRequired: {lamp: [socket]}
  dependentSchemas: {roof: {required: [vents], properties: {vents: {minimum: 2}}}}
  properties:
    code: {type: string, pattern: '^(?!XX)[A-Z]{2}-\d{3}$'}
    kind: {enum: [bed, pot]}
    label: {type: string, minLength: 8, maxLength: 12, pattern: '^[a-z]+$'}
    slope: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 0.25}
    rows: {type: integer, multipleOf: 5, minimum: 10, maximum: 50}
    sown: {type: string, format: date}
    lamp: {const: true}
    socket: {type: [string, "null"]}
    roof: {type: boolean}
    vents: {type: integer}
    corner: {type: array, prefixItems: [{type: number}, {enum: [north, south]}], items: false, minItems: 2}
    crops: {type: array, items: {type: string}, contains: {pattern: ^bean}, maxContains: 2, minItems: 2}
    water: {oneOf: [{type: string, format: uri}, {type: object, required: [liters]}]}
    owner: {type: object, anyOf: [{required: [mail]}, {required: [phone]}], not: {required: [mail, phone]}}
    notes:
      type: object
      minProperties: 1
      maxProperties: 2
      propertyNames: {maxLength: 6}
      patternProperties: {"^w[0-9]+$": {type: integer}}
      additionalProperties: {type: string}
  if: {required: [kind], properties: {kind: {const: pot}}}
  then: {required: [depth], properties: {depth: {type: integer, maximum: 60}}}
  else: {properties: {width: {type: number, minimum: 1}}}
  unevaluatedProperties: false
