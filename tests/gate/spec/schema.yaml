type: object
required: [protocolVersions]
properties:
  protocolVersions:
    items: {enum: ["2024-11-05", "2025-03-26"]}
  tags:
    items: {$ref: "#/$defs/tag"}
$defs:
  tag:
    required: [name]
    properties:
      name: {type: string, minLength: 1}
      color: {type: string, enum: [red, green]}
    additionalProperties: false
