- id: mcprules
  name: Validate MCP descriptions
  description: Check MCP Description documents with mcprules
  entry: packages/hook validate
  # Not in the entry, where it would turn a user's own `args` into file names.
  args: ["--"]
  language: script
  files: (?i)(^|[./])mcpdesc\.(json|ya?ml)$
  # It already checks files in parallel.
  require_serial: true
