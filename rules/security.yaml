# Authentication schemes and the requirements that name them.

rules:
  - id: mcpdesc.security-scheme.members
    owner: mcpdesc
    title: A security scheme has the members of its type
    summary: >-
      securitySchemes has at least one validly named entry, and each has a known type with the
      members which that type calls for.
    description: |-
      A scheme tells a client how to authenticate, and each `type` needs different facts: `http` a
      `scheme`; `apiKey` a `name` and `in` (`header`, `query` or `cookie`); `openIdConnect` an
      `openIdConnectUrl`; and `oauth2` at least one entry in `flows`.

      Every flow has a `scopes` map. `implicit` also needs `authorizationUrl`, `password` and
      `clientCredentials` need `tokenUrl`, and `authorizationCode` needs both.

      Add what is missing, and remove members of other types. Name schemes with letters, digits,
      `.`, `_` and `-`.
    surface: Security Scheme
    documentSchema:
      - "#/$defs/securitySchemes"
      - "#/$defs/authScheme"
      - "#/$defs/grants"
      - "#/$defs/grant"
    kind: structural
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 7.1, 7.2 and 15.6
        locations:
          - sections/07-security.md#req-security-scheme-fields
          - sections/07-security.md#req-security-schemes-map
          - sections/07-security.md#req-oauth-flows-fields
          - sections/15-serialization.md#req-serialization-value-formats
    fixtures:
      - path: expected-invalid/scheme-api-key-without-place.yaml
        pointer: /securitySchemes
        outcome: error
      - path: expected-valid/scheme-api-key-in-header.yaml
        pointer: /securitySchemes
        outcome: passes
      - path: expected-invalid/scheme-code-flow-without-token-url.yaml
        pointer: /securitySchemes
        outcome: error
      - path: expected-valid/scheme-code-flow-complete.yaml
        pointer: /securitySchemes
        outcome: passes

  - id: mcpdesc.security.requirements
    owner: mcpdesc
    title: Security must name declared schemes and fitting scopes
    summary: >-
      Each security entry maps declared scheme names to lists of distinct scopes. Only oauth2 and
      openIdConnect schemes take scopes, and a scope that the scheme does not list is a warning.
    description: |-
      `security` is a list of alternatives, such as `[{"oauth": ["orders:read"]}]`. A client looks
      each name up in `securitySchemes`, so declare it there or correct the spelling.

      List each scope once. An `http` or `apiKey` scheme has no scopes: give it `[]`.

      A scope that the scheme does not list only warns, since an authorization server may know more
      scopes than the document does. Check it for a typo, and for `oauth2` add it to a flow's
      `scopes`.
    surface: Security Requirement
    documentSchema:
      - "#/$defs/security"
    kind: mcpdesc-semantic
    requirement: must
    enforcement: internal
    status: internal
    applicability:
      protocolVersions: independent
    specification:
      - reference: MCP Description 0.9.0, sections 6.4, 7.3 and 14.2
        locations:
          - sections/07-security.md#req-security-scheme-references
          - sections/07-security.md#req-security-scopes-unique
          - sections/07-security.md#req-security-scopes-oauth-only
          - sections/07-security.md#req-security-uncataloged-scope
          - sections/06-transports.md#req-transport-security-example
          - sections/14-specification-extensions.md#req-extension-ineligible-locations
    notes: >-
      The schema stage reports a wrong shape or a repeated scope. Names and scopes are matched
      against the schemes in the last stage.
    fixtures:
      - path: expected-invalid/security-unknown-scheme.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/security-known-scheme.yaml
        pointer: ""
        outcome: passes
      - path: expected-invalid/security-scopes-on-api-key.yaml
        pointer: ""
        outcome: error
      - path: expected-valid/security-api-key-without-scopes.yaml
        pointer: ""
        outcome: passes
      - path: expected-warning/security-scope-not-in-catalog.yaml
        pointer: ""
        outcome: warning
      - path: expected-valid/security-scope-in-catalog.yaml
        pointer: ""
        outcome: passes
