//! The order of section 18.

use mcprules::model::{Syntax, Value};
use mcprules::views::write;

use crate::{merge, view};

/// Written in the right order at every level. Its data and named maps have one member at most.
const ORDERED: &str = r##"
mcpdesc: 0.9.0
info:
  name: kiln
  version: 1.0.0
  icons: [{src: "https://a.example/", theme: dark, x-by: me}]
  license: {name: MIT, url: "https://a.example/"}
protocolVersions: ["2025-11-25"]
transports: [{type: stdio, command: kiln, args: [], security: []}]
securitySchemes:
  only:
    type: oauth2
    description: Staff
    flows:
      clientCredentials: {tokenUrl: "https://a.example/", scopes: {}}
      implicit: {authorizationUrl: "https://a.example/", scopes: {}}
capabilities: [{resources: {subscribe: true, listChanged: true}, logging: {}, tasks: {list: {}, cancel: {}}}]
tools:
  - name: fire
    deprecated: true
    inputSchema: {type: object}
    annotations: {title: Fire, readOnlyHint: false}
    clientRequirements: {roots: {}, sampling: {tools: {}}}
    elicitations: [{name: ask, mode: url, message: Go, when: Hot, url: "https://a.example/"}]
    examples: {only: {$componentRef: "#/components/toolExamples/Only"}}
    interactionExamples:
      only:
        input: {}
        steps:
          - type: sampling
            request:
              messages:
                - role: user
                  content: [{type: tool_result, toolUseId: a, content: [{type: text, text: b}]}]
              maxTokens: 1
            response: {role: assistant, content: {type: image, mimeType: image/png, data: ""}, model: m}
          - {type: roots, request: {}, response: {roots: [{uri: "file:///a", name: a}]}}
        result: {isError: true, content: []}
resourceTemplates:
  - uriTemplate: "kiln://{a}"
    name: shelf
    completionExamples:
      only: {argument: {name: a, value: b}, result: {completion: {values: [], hasMore: false}}}
prompts: [{name: glaze, arguments: [{name: a, required: true}]}]
tags: [{name: a, description: b}]
components:
  toolExamples:
    Only:
      input: {}
      result: {content: [{type: resource, resource: {uri: "kiln://a", text: b}, annotations: {audience: [user], priority: 1}}]}
x-last: 1
"##;

fn decode(text: &str) -> Value {
    mcprules::Source::new("a.yaml", text)
        .decode()
        .unwrap()
        .value
}

fn reversed(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(reversed).collect(),
        Value::Object(object) => {
            let members = object.members().iter().rev();
            Value::Object(
                members
                    .map(|(name, value)| (name.clone(), reversed(value)))
                    .collect(),
            )
        }
        scalar => scalar.clone(),
    }
}

fn text(value: &Value) -> String {
    let mut out = Vec::new();
    write(&mut out, Syntax::Yaml, value).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn known_fields_are_put_in_order() {
    let ordered = decode(ORDERED);
    assert_eq!(
        text(&view(&reversed(&ordered), "2025-11-25")),
        text(&ordered)
    );
    assert_eq!(text(&merge(&[reversed(&ordered)])), text(&ordered));
}

#[test]
fn data_keeps_its_order_even_with_familiar_names() {
    let document = decode(
        r#"
mcpdesc: 0.9.0
info: {name: kiln, version: 1.0.0}
protocolVersions: ["2025-11-25"]
tools:
  - name: b
    inputSchema: {description: d, title: t, type: object, annotations: {priority: 1, audience: []}}
    examples:
      result: {input: {text: a, type: text}, result: {content: []}}
      input: {input: {}, result: {content: [], structuredContent: {content: [], isError: true}}}
    _meta: {title: t, name: n}
  - {name: a, inputSchema: {type: object}}
x-b: {version: 1, name: n}
x-a: 1
"#,
    );
    assert_eq!(text(&view(&document, "2025-11-25")), text(&document));
}
