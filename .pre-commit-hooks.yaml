- id: mcprules
  name: Validate MCP descriptions
  description: Check MCP Description documents with mcprules
  entry: mcprules validate
  language: rust
  files: (?i)(^|[./])mcpdesc\.(json|ya?ml)$
  # It already checks files in parallel.
  require_serial: true
