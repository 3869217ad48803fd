# What a server asks of a client. docs/checks.md has the format.

mcp.elicitation.protocol-version:
  - subject: ElicitationStep
    select: /type
    needs: ElicitRequest/form
    message: elicitation {lifetime}
  # A declaration only documents, and section 12.5 leaves it unchecked in earlier versions.
  - subject: [Elicitation, ElicitationRequest]
    select: /mode
    versions: {with: ElicitRequest/form}
    type: ElicitRequest
    mcp: kind-defined
    message: elicitation in {value} mode {lifetime}

mcp.elicitation.form-schema.protocol-shape:
  - subject: Form
    select: /$schema
    examines: ""
    versions: {without: rich-forms}
    schema: false
    message: "{name} in a form {lifetime}"
    help: &rescope remove it, or split the declaration by `protocolVersions` and keep it only where it exists
  - subject: Form
    select: /properties/*
    where: {required: [type], properties: {type: {const: array}}}
    needs: rich-forms
    message: a multiple choice in a form {lifetime}
  - subject: Form
    select: /properties/*
    where: {required: [oneOf], not: {required: [type], properties: {type: {const: array}}}}
    needs: rich-forms
    message: a choice with `oneOf` in a form {lifetime}
  - subject: Form
    select: /properties/*/default
    where: {not: {type: boolean}}
    versions: {without: rich-forms}
    schema: false
    message: a `default` for anything but a boolean in a form {lifetime}
    help: *rescope

mcpdesc.elicitation.name-unique:
  - subject: Primitive
    select: /elicitations/*/name
    examines: /elicitations
    unique: true
    message: two elicitations are named {value}
    help: rename one of them

mcp.root.uri.file-scheme:
  - subject: Root
    select: /uri
    schema: {pattern: "^file://"}
    message: a root's `uri` must start with `file://`
    help: name a place in the file system, such as `file:///srv/project`
