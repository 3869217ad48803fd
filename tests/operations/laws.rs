//! What holds for every description, on generated ones.

use mcprules::model::{Syntax, Value};
use mcprules::views::{difference, project, write};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};
use serde_json::{Value as Json, json};

use crate::{VALIDATOR, merge, source, view};

const VERSIONS: [&str; 3] = ["2025-06-18", "2025-11-25", "2026-07-28"];
const COLLECTIONS: [&str; 5] = [
    "transports",
    "capabilities",
    "tools",
    "resources",
    "prompts",
];
const SCHEMAS: [&str; 3] = ["Shelf", "Shelf-2", "Load"];

/// Makes valid descriptions from few enough choices that declarations and components often collide.
struct Generator(TestRng);

impl Generator {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    /// Sets a member to one of the choices, or leaves it out.
    fn maybe(&mut self, object: &mut Json, name: &str, choices: &[Json]) {
        if let Some(choice) = choices.get(self.below(choices.len() * 2)) {
            object[name] = choice.clone();
        }
    }

    /// Up to two declarations with disjoint scopes inside `versions`.
    fn variants(
        &mut self,
        versions: &[&str],
        mut make: impl FnMut(&mut Self, &[&str]) -> Json,
    ) -> Vec<Json> {
        let mut scopes = [vec![], vec![], vec![]];
        versions
            .iter()
            .for_each(|version| scopes[self.below(3)].push(*version));
        let scopes = scopes[..2].iter().filter(|scope| !scope.is_empty());
        let declarations = scopes.map(|scope| {
            let mut declaration = make(self, scope);
            if scope != versions || self.below(2) == 0 {
                declaration["protocolVersions"] = json!(scope);
            }
            declaration
        });
        declarations.collect()
    }

    /// A schema that fits both tools and forms, or a reference to one of `components`.
    fn schema(&mut self, components: &[&str]) -> Json {
        match components.get(self.below(components.len() + 2)) {
            Some(name) => json!({"$componentRef": format!("#/components/schemas/{name}")}),
            None => {
                json!({"type": "object", "properties": {"cone": {"type": "integer", "maximum": self.below(2)}}})
            }
        }
    }

    fn primitive(&mut self, mut declaration: Json, scope: &[&str]) -> Json {
        self.maybe(
            &mut declaration,
            "security",
            &[json!([]), json!([{}]), json!([{"key": []}])],
        );
        let mut asks = self.variants(scope, |this, _| {
            json!({"name": "ask", "mode": "form", "message": "Which?", "requestedSchema": this.schema(&SCHEMAS)})
        });
        asks.truncate(self.below(2));
        if !asks.is_empty() {
            declaration["elicitations"] = json!(asks);
        }
        declaration
    }

    /// Sets or omits a scope without regard to those around it.
    fn any_scope(&mut self, declaration: &mut Json) {
        let scope: Vec<_> = VERSIONS.iter().filter(|_| self.below(4) > 0).collect();
        if self.below(2) == 0 && !scope.is_empty() {
            declaration["protocolVersions"] = json!(scope);
        }
    }

    /// A description with scopes at every level, and a step that names an elicitation. Many are invalid.
    fn scoped_at_random(&mut self) -> Json {
        let form = json!({"type": "object", "properties": {}});
        let request = json!({"mode": "form", "message": "Which?", "requestedSchema": form});
        let step = json!({"type": "elicitation", "declaration": "ask", "request": request, "response": {"action": "cancel"}});
        let example = json!({"input": {}, "steps": [step], "result": {"resultType": "complete", "content": []}});
        let ask = json!({"name": "ask", "mode": "form", "message": "Which?", "requestedSchema": {"$componentRef": "#/components/schemas/Form"}});
        let mut document = json!({
            "mcpdesc": "0.9.0",
            "info": {"name": "kiln", "version": "1.0.0"},
            "protocolVersions": VERSIONS,
            "transports": [{"type": "stdio", "command": "a"}, {"type": "stdio", "command": "b"}],
            "capabilities": [{"tools": {}}],
            "tools": [{"name": "fire", "inputSchema": {"type": "object"}, "elicitations": [ask], "interactionExamples": {"e": example}}],
            "prompts": [{"name": "glaze", "elicitations": [ask]}],
            "components": {"schemas": {"Form": form}},
        });
        let scoped = "/transports/0 /transports/1 /capabilities/0 /tools/0 /tools/0/elicitations/0 /prompts/0/elicitations/0";
        for pointer in scoped.split(' ') {
            self.any_scope(document.pointer_mut(pointer).unwrap());
        }
        document
    }

    fn description(&mut self, versions: &[&str]) -> Json {
        let mut document = json!({
            "mcpdesc": "0.9.0",
            "info": {"name": "kiln", "version": "1.0.0"},
            "protocolVersions": versions,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "tags": [{"name": "unused"}],
            "x-note": "on: 1\n",
        });
        for (at, name) in SCHEMAS.iter().enumerate() {
            document["components"]["schemas"][name] = self.schema(&SCHEMAS[..at]);
        }
        let pipe = |command| json!({"type": "stdio", "command": command});
        let mut transports = vec![pipe("a")];
        let capabilities = self.variants(
            versions,
            |this, _| json!({"tools": {"listChanged": this.below(2) == 0}}),
        );
        let (mut tools, mut resources, mut prompts) = (vec![], vec![], vec![]);
        for name in ["a", "b", "c"] {
            transports.extend(self.variants(versions, |_, _| pipe(name)));
            tools.extend(self.variants(versions, |this, scope| {
                let tool = json!({"name": name, "inputSchema": this.schema(&SCHEMAS)});
                this.primitive(tool, scope)
            }));
            resources.extend(self.variants(versions, |this, scope| {
                this.primitive(
                    json!({"uri": format!("kiln://{name}"), "name": "same"}),
                    scope,
                )
            }));
            prompts.extend(self.variants(versions, |this, _| {
                let mut prompt = json!({"name": name});
                this.maybe(
                    &mut prompt,
                    "x-cost",
                    &[json!(1), json!({"protocolVersions": []})],
                );
                prompt
            }));
        }
        for (name, all) in
            COLLECTIONS
                .iter()
                .zip([transports, capabilities, tools, resources, prompts])
        {
            if !all.is_empty() {
                document[name] = json!(all);
            }
        }
        document
    }
}

fn descriptions(versions: &'static [&str]) -> impl Strategy<Value = Json> {
    Just(()).prop_perturb(move |(), random| Generator(random).description(versions))
}

/// A document whose collections are sorted, to compare without the library's own equivalence.
fn sorted(document: &Value) -> Json {
    let mut document = document.to_serde();
    for name in COLLECTIONS {
        if let Some(Json::Array(declarations)) = document.get_mut(name) {
            declarations.sort_by_key(Json::to_string);
        }
    }
    document
}

/// A value with the schemas of `document` in place of its references.
fn resolved(value: &Json, document: &Json) -> Json {
    match value {
        Json::Object(object) => match value["$componentRef"].as_str() {
            Some(pointer) => resolved(document.pointer(&pointer[1..]).unwrap(), document),
            None => (object.iter().filter(|(name, _)| *name != "components"))
                .map(|(name, value)| (name.clone(), resolved(value, document)))
                .collect(),
        },
        Json::Array(items) => items.iter().map(|item| resolved(item, document)).collect(),
        scalar => scalar.clone(),
    }
}

fn meaning(document: &Value) -> Json {
    let document = document.to_serde();
    sorted(&Value::from(&resolved(&document, &document)))
}

fn listed(document: &impl ToString, version: &str, kind: &str) -> Value {
    let projection = project(&VALIDATOR, &source(document), version, kind, None);
    projection.unwrap().result.to_value()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(413), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_view_is_valid_and_idempotent(document in descriptions(&VERSIONS)) {
        for version in VERSIONS {
            let once = view(&document, version);
            prop_assert!(VALIDATOR.validate_value(&once).unwrap().is_valid());
            prop_assert_eq!(view(&once, version).to_string(), once.to_string());
            for kind in ["tool", "resource", "resourceTemplate", "prompt"] {
                prop_assert_eq!(listed(&once, version, kind), listed(&document, version, kind));
            }
        }
    }

    #[test]
    fn every_view_of_a_valid_description_is_valid(
        document in Just(()).prop_perturb(|(), random| Generator(random).scoped_at_random()),
    ) {
        prop_assume!(VALIDATOR.validate_value(&Value::from(&document)).unwrap().is_valid());
        for version in VERSIONS {
            prop_assert!(VALIDATOR.validate_value(&view(&document, version)).unwrap().is_valid());
        }
    }

    #[test]
    fn merging_the_views_gives_them_back(document in descriptions(&VERSIONS)) {
        let views = VERSIONS.map(|version| view(&document, version));
        let merged = merge(&views);
        for (version, before) in VERSIONS.iter().zip(&views) {
            let after = view(&merged, version);
            prop_assert_eq!(sorted(&after), sorted(before));
            prop_assert_eq!(after.get("tools"), before.get("tools"));
        }
        let with_a_view = merge(&[Value::from(&document), views[1].clone()]);
        prop_assert_eq!(difference(VALIDATOR.shape().unwrap(), &with_a_view, &Value::from(&document)), None);
    }

    #[test]
    fn renaming_keeps_what_each_version_means(
        older in descriptions(&VERSIONS[..2]),
        newer in descriptions(&VERSIONS[2..]),
    ) {
        let merged = merge(&[&newer, &older]);
        for (version, input) in VERSIONS.iter().zip([&older, &older, &newer]) {
            prop_assert_eq!(meaning(&view(&merged, version)), meaning(&view(input, version)));
        }
    }

    #[test]
    fn a_shared_version_merges_only_if_it_means_the_same(
        one in descriptions(&VERSIONS[2..]),
        other in descriptions(&VERSIONS[2..]),
    ) {
        // Only the components differ, which the tools may or may not notice.
        let one = json!({"mcpdesc": "0.9.0", "info": one["info"], "protocolVersions": one["protocolVersions"], "components": one["components"], "tools": [{"name": "a", "inputSchema": {"$componentRef": "#/components/schemas/Load"}}]});
        let mut twin = one.clone();
        twin["components"] = other["components"].clone();
        let merged = mcprules::views::merge(&VALIDATOR, &[source(&one), source(&twin)]);
        prop_assert_eq!(merged.is_ok(), resolved(&one, &one) == resolved(&twin, &twin));
    }

    #[test]
    fn yaml_output_is_the_same_description(document in descriptions(&VERSIONS)) {
        let (merged, mut yaml) = (merge(&[document]), Vec::new());
        write(&mut yaml, Syntax::Yaml, &merged).unwrap();
        let decoded = mcprules::Source::new("merged.yaml", yaml).decode().unwrap().value;
        prop_assert_eq!(decoded.to_string(), merged.to_string());
    }
}
