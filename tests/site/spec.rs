//! A small spec with three rules, which each test edits to its needs.

use crate::common::Scratch;

pub const RULES: &str = "rules/all.yaml";
pub const INFO_PAGE: &str = "site/mcpdesc/info-members.md";
pub const INFO_HTML: &str = "site/mcpdesc/info-members/index.html";
pub const LOGGING_PAGE: &str = "site/mcp/capabilities-logging-deprecated.md";

const SETTINGS: &str = "\
version: 0.9.0
paths: { rules: rules, schema: schema.yaml, unchecked: unchecked.yaml, overview: OVERVIEW.md }
";

pub const LINKS: &str = "\
tag: v0.9.0
links:
  source: https://example.com/repo/blob/v0.9.0/spec
  sections: https://example.com/docs
  mcp-schemas: https://example.com/mcp
";

const SCHEMA: &str = r#"
type: object
properties:
  protocolVersions: { items: { enum: ["2025-06-18", "2025-11-25", "2026-07-28"] } }
  info: { properties: { name: { type: string }, version: { type: string } } }
"#;

const RECORDS: &str = r##"rules:
  - id: mcpdesc.info.members
    owner: mcpdesc
    title: Info holds text
    summary: The name and version are strings.
    description: |-
      Quote a `version` that looks like a *number*. See [the guide](../guides/info.md).

      - one
      - two
    surface: Info
    documentSchema: ["#/properties/info"]
    kind: structural
    enforcement: internal
    status: internal
    applicability: { protocolVersions: independent }
    specification:
      - reference: Section 9
        locations: ["sections/09-tools.md#req-text", "sections/09-tools.md#req-absent"]
    fixtures:
      - { path: expected-invalid/number.json, pointer: /info, outcome: error }
      - { path: expected-valid/text.json, pointer: /info/version, outcome: passes }
  - id: mcp.capabilities.logging.deprecated
    owner: mcp
    title: Logging is on its way out
    summary: The newest servers leave out logging.
    description: Remove it.
    surface: ServerCapabilities
    path: logging
    kind: semantic
    requirement: should
    enforcement: internal
    status: arbitrated
    applicability:
      protocolVersions: { "2025-06-18": not-applicable, "2025-11-25": not-applicable, "2026-07-28": applies }
    specification: [{ reference: Section 8, locations: ["sections/08-server-capabilities.md#req-logging"] }]
    sources:
      - { tier: 1, reference: The type, locations: ["validation/mcp-schemas/2026-07-28/schema.ts#L1-L2"] }
    gaps: [{ behavior: Nothing else is checked., resolution: planned }]
    arbitrations:
      - protocolVersions: ["2026-07-28"]
        conflict: Two sources differ.
        authority: The type.
        behavior: Warn.
        rationale: It still works.
        reviewTrigger: Its removal.
        status: active
        upstream: https://example.com/issues/1
    notes: Unrelated to mcpdesc.info.members.
    fixtures:
      - { path: expected-warning/logs.yaml, pointer: /capabilities/0, outcome: warning }
      - { path: expected-valid/old-logs.yaml, pointer: /capabilities/0, outcome: not-applicable }
  - id: mcpdesc.document.schema
    owner: mcpdesc
    title: A document is an object
    summary: The root is an object.
    description: Write an object.
    surface: Document
    documentSchema: ["#"]
    kind: structural
    enforcement: internal
    status: internal
    applicability: { protocolVersions: independent }
    specification: []
    fixtures: [{ path: expected-valid/text.json, pointer: "", outcome: passes }]
"##;

const SECTION: &str = "\
## 9. Tools

First. <a id=\"req-text\"></a>A name MUST be `text`.

<a id=\"req-polite\"></a>A server SHOULD be polite.
";

pub fn small() -> Scratch {
    let document = |version| {
        format!(
            r#"{{"protocolVersions": ["2025-11-25"], "info": {{"name": "a", "version": {version}}}}}"#
        )
    };
    let logs = |version| {
        format!(
            "# It logs.\nprotocolVersions: [\"{version}\"]\ncapabilities:\n  - logging: {{}}\n    tools: {{}}\n"
        )
    };
    let unchecked = "uncheckedRequirements:
  - { location: 'sections/09-tools.md#req-polite', reason: runtime, note: No file shows manners. }";
    let scratch = Scratch::new();
    (scratch
        .write("mcprules.yaml", SETTINGS)
        .write("schema.yaml", SCHEMA))
    .write(RULES, RECORDS)
    .write("unchecked.yaml", unchecked)
    .write("sections/09-tools.md", SECTION)
    .write(
        "OVERVIEW.md",
        "# Title\n\nRead [on](#the-rest).\n\n## The rest\n\nThat is all.\n",
    )
    .write("fixtures/expected-invalid/number.json", document("1"))
    .write("fixtures/expected-valid/text.json", document("\"1\""))
    .write("fixtures/expected-warning/logs.yaml", logs("2026-07-28"))
    .write("fixtures/expected-valid/old-logs.yaml", logs("2025-11-25"));
    scratch
}

/// The small spec, with an address on the web.
pub fn linked() -> Scratch {
    let scratch = small();
    scratch.write("mcprules.yaml", format!("{SETTINGS}{LINKS}"));
    scratch
}

/// Takes the last rule, `mcpdesc.document.schema`, out of the catalog.
pub fn remove_last_rule(scratch: &Scratch) {
    let records = scratch.read(RULES);
    let (others, _) = records
        .split_once("  - id: mcpdesc.document.schema")
        .unwrap();
    scratch.write(RULES, others);
}
