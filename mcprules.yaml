# Where this repository keeps its spec, and where the site links to. See docs/specs.md.
format: 1
name: mcprules
version: 0.9.0
notice: >-
  mcprules is an independent implementation of MCP Description 0.9.0.
  The published specification is the authority.
paths:
  rules: rules
  schema: rules/document.schema.yaml
  shape: rules/shape.yaml
  types: rules/mcp-types.yaml
  checks: rules/checks
  unchecked: rules/unchecked-requirements.yaml
  fixtures: fixtures
  cases: fixtures
# What older tags call a rule. Every spec inherits these.
aliases:
  mcpdesc.extensions.catalogue-maturity: mcpdesc.extensions.catalog-maturity
links:
  specification: https://github.com/mcpdesc/mcpdesc-specification/blob/v0.9.0/spec/0.9.0/
  sections: https://mcpdesc.org/docs/specification/0.9.0/
  mcp-schemas: https://github.com/modelcontextprotocol/modelcontextprotocol/blob/dae694f61a31f7a3ec2af3aff709e11f70f61e48/schema/
