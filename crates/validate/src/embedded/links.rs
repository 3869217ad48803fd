//! Finds the places of a schema's broken and external references.

use jsonschema::Draft;
use mcprules_model::{NodeId, Value};

use super::contents::Contents;
use super::references::Graph;
use super::steps::{Work, of_suggestion};
use crate::failure::Defect;
use crate::wording::{quote, suggest};

/// The references of the schema at `root` that lead to nothing in it.
pub(super) struct Links<'a, 'w> {
    pub root: &'a Value,
    pub work: &'w Work,
    pub faults: Vec<Defect<'a>>,
    pub external: Vec<&'a Value>,
}

impl<'a> Links<'a, '_> {
    /// Follows the references of the schema, which the library is given as `json`.
    pub fn follow(
        &mut self,
        json: &serde_json::Value,
        draft: Draft,
        contents: &Contents<'a>,
    ) -> Option<Graph> {
        let graph = match Graph::new(json, draft) {
            Ok(graph) => graph,
            Err(message) => {
                let help = "give each a valid URI of its own";
                self.faults.push(Defect::new(self.root, message).help(help));
                return None;
            }
        };
        let mut unplaced = graph.dangling.clone();
        for &(at, _) in &contents.references {
            let written = at.as_str().unwrap_or_default();
            let respelled = contents.respelled.get(&NodeId::of(at));
            let reference = respelled.map_or(written, String::as_str);
            if graph.external.contains(reference) {
                self.external.push(at);
            } else if graph.dangling.contains(reference) {
                unplaced.remove(reference);
                self.dangling(at, written);
            }
        }
        // These sit under a keyword that holds no schemas, yet another reference leads there.
        if let Some(reference) = unplaced.iter().min() {
            self.dangling(self.root, reference);
        }
        if self.external.is_empty() && !graph.external.is_empty() {
            self.external.push(self.root);
        }
        Some(graph)
    }

    fn dangling(&mut self, at: &'a Value, reference: &str) {
        let (folder, name) = reference.rsplit_once('/').unwrap_or_default();
        let mut siblings = &Value::Null;
        if let Some(pointer) = folder.strip_prefix('#')
            && let Some(map) = self.root.pointer(pointer)
            && (self.work.add(of_suggestion(name, map.members().len()))).is_some()
        {
            siblings = map;
        }
        let advice = if reference.starts_with("#/components/") {
            "`$ref` can't reach components: copy the target under `$defs`, or replace the whole schema with a `$componentRef`"
        } else {
            "define the target under `$defs`: `#` is the root of this schema, not of the document"
        };
        let message = format!("the reference {} leads to no schema", quote(reference));
        let help = suggest(name, siblings.members().map(|(name, _)| name), advice);
        self.faults.push(Defect::new(at, message).help(help));
    }
}
