# The versions and the tags of a whole document. docs/checks.md has the format.

mcpdesc.legacy-protocol.validation-scope:
  - subject: Document
    select: /protocolVersions
    needs: complete-validation
    severity: warning
    message: "validation is incomplete: MCP before {since} gets the structural checks and only some of the others"
    help: nothing needs to change while the server speaks these versions

mcpdesc.tags.references:
  - subject: Document
    select: /tags/*/name
    examines: /tags
    unique: true
    message: the tag {value} is declared twice
    help: remove one of them
  - subject: Primitive
    select: /tags/*
    among: {subject: Document, select: /tags/*/name, optional: true}
    message: the tag {value} isn't declared
    help: add it to the document's `tags`
