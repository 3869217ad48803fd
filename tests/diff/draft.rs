//! A small spec that a test edits, and the comparison of it with its first state.

use serde_json::{Value, json};

use crate::common::{Run, Scratch};

pub const ROOT: &str = "mcpdesc.document.schema";
pub const TOOL: &str = "mcpdesc.tool.members";
pub const HINTS: &str = "mcp.tool-annotations.members";
pub const VERSIONS: &str = "mcpdesc.protocol-versions.values";
pub const TAGS: &str = "mcpdesc.tags.references";
pub const LOGGING: &str = "mcp.capabilities.logging.deprecated";

pub struct Draft {
    pub folder: Scratch,
    pub schema: Value,
    pub rules: Vec<Value>,
}

pub fn record(id: &str, title: &str, more: Value) -> Value {
    let mut record = json!({
        "id": id, "owner": id.split('.').next(), "title": title, "surface": title,
        "summary": format!("{title}, always."), "description": format!("See to it: {title}."),
        "kind": "structural", "requirement": "must", "enforcement": "internal", "status": "internal",
        "applicability": {"protocolVersions": "independent"}, "fixtures": [],
        "specification": [{"reference": "MCP Description 0.9.0", "locations": [format!("sections/1.md#{id}")]}],
    });
    for (field, value) in more.as_object().unwrap() {
        record[field] = value.clone();
    }
    record
}

/// A description with some more members.
pub fn document(members: &str) -> String {
    format!("mcpdesc: 0.9.0\nprotocolVersions: ['2025-11-25', '2026-07-28']\n{members}\n")
}

fn schema() -> Value {
    json!({
        "$id": "https://example.com/0.9.0.json",
        "properties": {
            "mcpdesc": {"const": "0.9.0"},
            "protocolVersions": {"items": {"$ref": "#/$defs/version"}},
            "tools": {"type": "array", "items": {"$ref": "#/$defs/tool"}},
        },
        "$defs": {
            "version": {"enum": ["2025-11-25", "2026-07-28"]},
            "tool": {
                "description": "A thing to call.",
                "required": ["name"],
                "additionalProperties": false,
                "properties": {
                    "name": {"type": "string", "minLength": 2, "pattern": "^[a-z]+$"},
                    "tags": {"maxItems": 5},
                    "home": {"format": "uri"},
                    "size": {"type": "integer", "minimum": 0},
                    "mode": {"enum": ["local", "remote"]},
                    "annotations": {"$ref": "#/$defs/hints"},
                },
                "allOf": [
                    {"if": {"required": ["mode"], "properties": {"mode": {"const": "remote"}}},
                     "then": {"required": ["home"]}},
                    {"not": {"required": ["home", "size"]}},
                    {"anyOf": [{"required": ["name"]}, {"required": ["tags"]}]},
                ],
            },
            "hints": {"additionalProperties": false, "properties": {"title": {"type": "string"}}},
        },
    })
}

impl Draft {
    /// The spec, committed under the tag `old`.
    pub fn new() -> Self {
        let owns = |pointer| json!({"documentSchema": [pointer]});
        let table = json!({"2025-11-25": "not-applicable", "2026-07-28": "applies"});
        let citation = json!({"path": "expected-invalid/unknown-tag.yaml", "pointer": "/tools/0", "outcome": "error"});
        let draft = Self {
            folder: Scratch::new(),
            schema: schema(),
            rules: vec![
                record(ROOT, "Follow the schema", owns("#")),
                record(TOOL, "Declare tools", owns("#/$defs/tool")),
                record(HINTS, "Give known hints", owns("#/$defs/hints")),
                record(VERSIONS, "List versions", owns("#/$defs/version")),
                record(TAGS, "Use declared tags", json!({"fixtures": [citation]})),
                record(
                    LOGGING,
                    "Drop logging",
                    json!({"requirement": "should", "applicability": {"protocolVersions": table}}),
                ),
            ],
        };
        let settings = "version: 0.9.0\npaths: {rules: rules, schema: schema.json}\n";
        draft.folder.write("mcprules.yaml", settings);
        let text = "<a id=\"req-names\"></a>A tool of 0.9.0 MUST have a short name.\n";
        draft.folder.write("sections/1.md", text);
        for (name, members) in [
            ("valid/plain", "tools: [{name: add}]"),
            ("warning/logging", "capabilities: [{logging: {}}]"),
            (
                "invalid/unknown-tag",
                "tags: [{name: a}]\ntools: [{name: add, tags: [b]}]",
            ),
            (
                "invalid/hints",
                "tools: [{name: add, annotations: {title: 1, loud: true}}]",
            ),
        ] {
            (draft.folder).write(&format!("fixtures/expected-{name}.yaml"), document(members));
        }
        draft.save().tag("old");
        draft
    }

    pub fn save(&self) -> &Scratch {
        let rules = json!({"rules": self.rules}).to_string();
        (self.folder.write("rules/all.yaml", rules)).write("schema.json", self.schema.to_string())
    }

    /// Puts a value at a pointer of the schema, or with `null` removes what is there.
    pub fn set(&mut self, pointer: &str, value: Value) -> &mut Self {
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        match (self.schema.pointer_mut(parent).unwrap(), value) {
            (Value::Array(items), value) => items.push(value),
            (Value::Object(members), Value::Null) => drop(members.remove(name).unwrap()),
            (parent, value) => parent[name] = value,
        }
        self
    }

    pub fn rule(&mut self, id: &str) -> &mut Value {
        self.rules.iter_mut().find(|rule| rule["id"] == id).unwrap()
    }

    /// Compares the tag with the folder.
    pub fn diff(&self, arguments: &[&str]) -> Run {
        self.save().run(&[&["diff", "old"], arguments].concat())
    }

    /// Makes what is here now the old side.
    pub fn retag(&self) -> &Scratch {
        self.save().git(&["tag", "-d", "old"]).tag("old")
    }

    /// The exit status under each of some sorts of `--fail-on`.
    pub fn statuses<const N: usize>(&self, sorts: [&str; N]) -> [i32; N] {
        sorts.map(|sort| self.diff(&["--fail-on", sort]).status)
    }

    pub fn json(&self) -> Value {
        self.diff(&["--format", "json"]).exits(0).json()
    }
}

/// Each listed rule with its behavior.
pub fn behaviors(report: &Value) -> Vec<(&str, &str)> {
    let rules = report["rules"].as_array().unwrap().iter();
    rules
        .map(|rule| {
            (
                rule["id"].as_str().unwrap(),
                rule["behavior"].as_str().unwrap(),
            )
        })
        .collect()
}
