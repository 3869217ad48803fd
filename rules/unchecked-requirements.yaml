# Requirements that no rule checks, because a document cannot show whether they are met.
#   runtime:    about live clients and servers, or what a reader concludes
#   processing: about software that reads, writes or publishes descriptions
#   guidance:   a choice that only the author can judge

uncheckedRequirements:
  - location: sections/03-document-structure.md#req-omission-not-absence
    reason: runtime
    note: A file cannot show what a reader concludes from a missing property.
  - location: sections/03-document-structure.md#req-primitive-absence
    reason: runtime
    note: >-
      A server may offer more than its description lists, and it is for readers to allow for that.
  - location: sections/03-document-structure.md#req-property-order
    reason: processing
    note: Asks software to ignore member order. Any order is valid, so there is nothing to report.
  - location: sections/03-document-structure.md#req-serialization-order
    reason: processing
    note: >-
      Binds validators: reordering a mapping may not change the verdict.

  - location: sections/04-versioning.md#req-no-network-conformance
    reason: processing
    note: Binds validators. mcprules has its schema built in and never uses the network.
  - location: sections/04-versioning.md#req-schema-aliases
    reason: processing
    note: About redirects on the site that hosts the published schemas.
  - location: sections/04-versioning.md#req-schema-bytes-immutable
    reason: processing
    note: A promise by the schema's publishers, which no description can break.
  - location: sections/04-versioning.md#req-schema-identifier-exact
    reason: guidance
    note: Only the author knows which schema a document was written against.
  - location: sections/04-versioning.md#req-schema-publication-headers
    reason: processing
    note: About the HTTP headers sent with the published schemas.
  - location: sections/04-versioning.md#req-schema-publication-http
    reason: processing
    note: About how the published schemas are served.
  - location: sections/04-versioning.md#req-schema-retrieval-policy
    reason: processing
    note: Limits what software may download. mcprules never fetches $schema.
  - location: sections/04-versioning.md#req-schema-uri-immutable
    reason: processing
    note: About how the publishers assign schema URIs.
  - location: sections/04-versioning.md#req-version-support
    reason: processing
    note: Holds software to the editions that it says it supports.

  - location: sections/05-info-object.md#req-info-trust
    reason: runtime
    note: Readers decide how far to trust info, and the document does not record where it came from.
  - location: sections/05-info-object.md#req-info-version-semver
    reason: guidance
    note: Semantic versions are advice. A date or a build number is just as valid.

  - location: sections/06-transports.md#req-transport-selection
    reason: runtime
    note: The client picks a transport when it connects.
  - location: sections/06-transports.md#req-transports-omission
    reason: runtime
    note: Tells readers that a server without declared transports may still have some.

  - location: sections/07-security.md#req-security-no-combined-requirement
    reason: processing
    note: Forbids software to blend the requirements of different transports.
  - location: sections/07-security.md#req-security-schemes-omission
    reason: runtime
    note: Tells readers that a server without declared schemes may still want credentials.
  - location: sections/07-security.md#req-security-transport-variants
    reason: guidance
    note: Only the author knows whether access really differs by transport.

  - location: sections/08-capabilities.md#req-capability-independence
    reason: processing
    note: Forbids software to derive one kind of declaration from another.
  - location: sections/08-capabilities.md#req-client-requirements-compatibility
    reason: processing
    note: For software that compares requirements with a client's capabilities.
  - location: sections/08-capabilities.md#req-client-requirements-extension-compatibility
    reason: processing
    note: For software that decides whether a client's extension settings suffice.
  - location: sections/08-capabilities.md#req-client-requirements-unconditional
    reason: guidance
    note: It takes the server's code to tell whether every call needs a capability.
  - location: sections/08-capabilities.md#req-extensions-catalog-disclosure
    reason: processing
    note: Binds validators. Ours discloses its list under mcpdesc.extensions.catalog-maturity.
  - location: sections/08-capabilities.md#req-extensions-not-reinterpreted
    reason: processing
    note: Forbids software to move an early extensions map somewhere else.
  - location: sections/08-capabilities.md#req-extensions-profiles
    reason: processing
    note: For validators that look inside extension settings, which mcprules does not.

  - location: sections/09-tools.md#req-interaction-no-secrets
    reason: guidance
    note: A real token or session ID in a step looks just like an invented one.
  - location: sections/09-tools.md#req-interaction-step-not-wire
    reason: runtime
    note: About what is sent over a live connection.
  - location: sections/09-tools.md#req-interaction-untrusted
    reason: runtime
    note: Tells readers not to open or run what a step contains.
  - location: sections/09-tools.md#req-tool-annotations-untrusted
    reason: runtime
    note: About how far a client relies on a tool's hints.
  - location: sections/09-tools.md#req-tool-example-no-secrets
    reason: guidance
    note: A real credential in a tool example looks just like an invented one.
  - location: sections/09-tools.md#req-tool-example-not-inferred
    reason: processing
    note: A finished example does not reveal how it was generated.
  - location: sections/09-tools.md#req-tool-example-tooling
    reason: processing
    note: For documentation generators and mocks that use tool examples.
  - location: sections/09-tools.md#req-tool-example-untrusted
    reason: runtime
    note: Tells readers to handle tool examples as data from a stranger.
  - location: sections/09-tools.md#req-tool-schema-closed-recommended
    reason: guidance
    note: An open schema may be intended, and nothing says that a tool takes no parameters.
  - location: sections/09-tools.md#req-tool-schema-consumer-certainty
    reason: runtime
    note: Each reader decides whether an unresolved $ref is acceptable. --deny-warnings refuses it.
  - location: sections/09-tools.md#req-tool-schema-no-fetch
    reason: processing
    note: Binds validators. mcprules warns of an external $ref and never follows it.
  - location: sections/09-tools.md#req-tool-schema-self-contained
    reason: guidance
    note: Local $defs are advice. An external $ref leaves the document valid.

  - location: sections/10-resources.md#req-resource-annotations-hints
    reason: runtime
    note: Tells readers not to base access or freshness decisions on annotations.
  - location: sections/10-resources.md#req-resource-example-no-secrets
    reason: guidance
    note: Nothing marks the content of a resource example as confidential.
  - location: sections/10-resources.md#req-resource-example-order
    reason: processing
    note: Asks software to keep the entries of contents in order. Any order is valid.
  - location: sections/10-resources.md#req-resource-example-tooling
    reason: processing
    note: For documentation generators and mocks that use resource examples.
  - location: sections/10-resources.md#req-resource-example-untrusted
    reason: runtime
    note: Tells readers not to follow an example's URIs or trust its content.

  - location: sections/11-prompts.md#req-prompt-example-no-secrets
    reason: guidance
    note: Nothing marks the text of a prompt example as confidential.
  - location: sections/11-prompts.md#req-prompt-example-tooling
    reason: processing
    note: For documentation generators and mocks that use prompt examples.
  - location: sections/11-prompts.md#req-prompt-example-untrusted
    reason: runtime
    note: Tells readers to handle prompt examples as data, never as instructions.

  - location: sections/12-elicitation.md#req-elicitation-not-capability
    reason: runtime
    note: Tells readers that a possible elicitation is not a client requirement.
  - location: sections/12-elicitation.md#req-elicitation-runtime-wording
    reason: runtime
    note: It takes a running server to compare its message with the declared one.
  - location: sections/12-elicitation.md#req-elicitation-url-no-fetch
    reason: processing
    note: Binds software. mcprules checks the syntax of the URL and never opens it.

  - location: sections/13-tags.md#req-tags-display-order
    reason: runtime
    note: For user interfaces that list tags.

  - location: sections/14-specification-extensions.md#req-extension-documentation
    reason: guidance
    note: An extension's documentation lives outside any description.
  - location: sections/14-specification-extensions.md#req-extension-lowercase-prefixes
    reason: guidance
    note: Lowercase is advice. After x-, any spelling is valid.
  - location: sections/14-specification-extensions.md#req-extension-mechanisms-separate
    reason: processing
    note: Forbids software to move data among x- members, _meta and MCP extensions.
  - location: sections/14-specification-extensions.md#req-extension-naming-convention
    reason: guidance
    note: Naming the organization is advice, and a validator cannot recognize one.
  - location: sections/14-specification-extensions.md#req-extension-no-core-override
    reason: guidance
    note: What an extension means is unknown to a validator, which runs every core rule regardless.
  - location: sections/14-specification-extensions.md#req-extension-no-secrets
    reason: guidance
    note: Extension values are opaque, so a secret among them cannot be recognized.
  - location: sections/14-specification-extensions.md#req-extension-object-values
    reason: guidance
    note: Objects are advised because they can grow. Other values are valid too.
  - location: sections/14-specification-extensions.md#req-extension-schema-unavailable
    reason: processing
    note: For validators that load schemas for extensions, which mcprules does not.
  - location: sections/14-specification-extensions.md#req-extension-untrusted
    reason: runtime
    note: Tells readers to handle extension names and values as data from a stranger.

  - location: sections/15-serialization.md#req-serialization-conversion
    reason: processing
    note: Binds converters between JSON and YAML. One file alone cannot show a loss.
  - location: sections/15-serialization.md#req-serialization-explicit-reuse
    reason: guidance
    note: Advice on what to write in place of a YAML alias.
  - location: sections/15-serialization.md#req-serialization-json-claims
    reason: processing
    note: Holds software to its claim of reading or writing JSON.
  - location: sections/15-serialization.md#req-serialization-media-type
    reason: processing
    note: A media type travels beside the document, not in it.
  - location: sections/15-serialization.md#req-serialization-negotiation
    reason: processing
    note: About how two programs agree on JSON or YAML.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-consumer
    reason: processing
    note: Forbids readers to insist on normalized YAML. mcprules takes any conforming style.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-escaping
    reason: processing
    note: >-
      For writers of normalized YAML: how to escape inside double quotes.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-examples
    reason: guidance
    note: A table of sample spellings, which demands nothing of input.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-examples-guidance
    reason: guidance
    note: Advice to the specification's editors on their own examples.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-explicit
    reason: processing
    note: Says when a writer has to produce normalized YAML.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-key-types
    reason: processing
    note: >-
      For writers of normalized YAML: a key has to read back as a string.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-keys
    reason: processing
    note: >-
      For writers of normalized YAML: when to quote a key.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-layout
    reason: processing
    note: >-
      For writers of normalized YAML: indentation, line ends and block style.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-model
    reason: processing
    note: >-
      For writers of normalized YAML: the data may not change.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-multiline
    reason: processing
    note: >-
      For writers of normalized YAML: when and how to use a literal block.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-ordering
    reason: processing
    note: >-
      For writers of normalized YAML: which order to keep.
  - location: sections/15-serialization.md#req-serialization-normalized-yaml-scalars
    reason: processing
    note: >-
      For writers of normalized YAML: how to spell numbers and strings.
  - location: sections/15-serialization.md#req-serialization-numbers
    reason: processing
    note: Sets the range of numbers that software has to handle.
  - location: sections/15-serialization.md#req-serialization-schema-property
    reason: guidance
    note: Adding $schema helps editors, but a document is valid without it.
  - location: sections/15-serialization.md#req-serialization-support
    reason: processing
    note: Asks software to say which serializations it reads and writes.
  - location: sections/15-serialization.md#req-serialization-untrusted
    reason: processing
    note: >-
      Each implementation sets its own limits on size and depth. Reaching one is no verdict on the
      document.
  - location: sections/15-serialization.md#req-serialization-yaml-quoted-dates
    reason: guidance
    note: A date is a string with or without quotes, so the decoded data is the same.

  - location: sections/16-conformance.md#req-conformance-claim
    reason: processing
    note: Asks software to name the editions that it supports.
  - location: sections/16-conformance.md#req-conforming-implementation
    reason: processing
    note: A list of duties for software. Those that concern documents have anchors of their own.
  - location: sections/16-conformance.md#req-diagnostic-component-provenance
    reason: processing
    note: About where a validator places a finding inside a referenced component.
  - location: sections/16-conformance.md#req-diagnostic-conditional-reduction
    reason: processing
    note: About which failures of if and not a validator reports.
  - location: sections/16-conformance.md#req-diagnostic-deduplication
    reason: processing
    note: About how a validator drops repeated findings.
  - location: sections/16-conformance.md#req-diagnostic-detail
    reason: processing
    note: About the facts that a validator attaches to a schema finding.
  - location: sections/16-conformance.md#req-diagnostic-rule
    reason: processing
    note: >-
      About what every finding has to carry. The gate compares rules, severities and locations on
      each fixture.
  - location: sections/16-conformance.md#req-diagnostic-rule-attribution
    reason: processing
    note: About how a validator picks the rule for a schema failure.
  - location: sections/16-conformance.md#req-diagnostic-source-location
    reason: processing
    note: About which value or member a validator points at.
  - location: sections/16-conformance.md#req-diagnostic-union-closure
    reason: processing
    note: >-
      For authors of the document schema: how a union is closed.
  - location: sections/16-conformance.md#req-diagnostic-union-conditionals
    reason: processing
    note: >-
      For authors of the document schema: how a union selects its variant.
  - location: sections/16-conformance.md#req-implementation-recommendations
    reason: processing
    note: Advice on the features and messages of software.
  - location: sections/16-conformance.md#req-partial-support
    reason: processing
    note: Asks software to document what it leaves out.
  - location: sections/16-conformance.md#req-rule-results
    reason: processing
    note: About the per-rule statuses in a validator's output.
  - location: sections/16-conformance.md#req-rule-results-executed
    reason: processing
    note: Forbids a validator to call a rule passed without having run it.
  - location: sections/16-conformance.md#req-stricter-profile
    reason: processing
    note: For validators that can fail on warnings, as mcprules does only with --deny-warnings.

  - location: sections/17-components.md#req-component-limits
    reason: processing
    note: Each implementation sets its own limits on the work of resolving references.

  - location: sections/18-document-ordering.md#req-document-ordering-algorithm
    reason: processing
    note: >-
      For writers that apply the ordering profile: which fields come first.
  - location: sections/18-document-ordering.md#req-document-ordering-collections
    reason: processing
    note: >-
      For writers that apply the ordering profile: lists and named maps keep their order.
  - location: sections/18-document-ordering.md#req-document-ordering-default
    reason: guidance
    note: Suggests a field order for generated documents. Any order is valid.
  - location: sections/18-document-ordering.md#req-document-ordering-preservation
    reason: processing
    note: >-
      For writers that apply the ordering profile: nothing but order may change.
  - location: sections/18-document-ordering.md#req-document-ordering-recognition
    reason: processing
    note: >-
      For writers that apply the ordering profile: how to tell which object is which.

  - location: sections/99-appendices.md#req-icon-client-formats
    reason: runtime
    note: About the image types that a client can draw.
