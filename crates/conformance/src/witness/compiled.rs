//! Tells whether a value fits any one part of a schema, compiling no more than it must.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use mcprules_model::keywords::Role;
use mcprules_model::{NodeId, Object, Path, Value};
use mcprules_validate::Format;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, json};

use crate::tree::{DIALECT, inner_schemas};

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Part(NodeId),
    /// The pattern that a part of `patternProperties` is listed under.
    Pattern(NodeId),
}

/// The compiled parts of one schema. No value fits a part that can't be compiled.
#[derive(Default)]
pub(super) struct Compiled {
    /// The root and the parts without references, each compiled when it is first needed.
    alone: RwLock<HashMap<Key, Option<Arc<Format>>>>,
    linked: OnceLock<Linked>,
}

/// The parts that have references, compiled together so that each target is compiled once. Each is
/// a member of one schema, under its pointer, and a value is tested as that member of an object.
struct Linked {
    members: HashMap<NodeId, String>,
    format: Option<Format>,
}

impl Compiled {
    pub fn fits(&self, root: &Value, part: &Value, value: &Value) -> bool {
        let linked = self.linked.get_or_init(|| Linked::new(root));
        match (part, linked.members.get(&NodeId::of(part))) {
            (Value::Bool(fits), _) => *fits,
            (_, Some(member)) => {
                let holder = Object::from_iter([(&**member, value.clone())]).into();
                linked.format.as_ref().is_some_and(|it| it.accepts(&holder))
            }
            _ => self.fits_alone(Key::Part(NodeId::of(part)), || part.clone(), value),
        }
    }

    /// Whether a name matches the pattern that a part is listed under.
    pub fn matches(&self, pattern: &str, part: &Value, name: &str) -> bool {
        let schema = || (&json!({"pattern": pattern})).into();
        self.fits_alone(Key::Pattern(NodeId::of(part)), schema, &name.into())
    }

    fn fits_alone(&self, key: Key, schema: impl Fn() -> Value, value: &Value) -> bool {
        let known = self
            .alone
            .read()
            .ok()
            .and_then(|all| all.get(&key).cloned());
        let format = known.unwrap_or_else(|| {
            let format = Format::new(schema()).ok().map(Arc::new);
            let mut all = self.alone.write().unwrap_or_else(PoisonError::into_inner);
            all.insert(key, format.clone());
            format
        });
        format.is_some_and(|format| format.accepts(value))
    }
}

impl Linked {
    fn new(root: &Value) -> Self {
        let mut members = HashMap::new();
        note_linked(root, &Path::default(), &mut members);
        members.remove(&NodeId::of(root));
        let compile = || {
            let id = root.text("$id").filter(|id| id.contains(':'));
            let id = id.unwrap_or("urn:mcprules:root").trim_end_matches('#');
            let mut root = root.to_serde();
            root.as_object_mut()?.insert("$id".into(), id.into());
            let part =
                |pointer: &String| (pointer.clone(), json!({"$ref": format!("{id}#{pointer}")}));
            let parts = Map::from_iter(members.values().map(part));
            Format::new((&json!({"properties": parts, "$defs": {"root": root}})).into()).ok()
        };
        let format = (!members.is_empty()).then(compile).flatten();
        Self { members, format }
    }
}

/// Notes the pointer of each subschema that has a reference in it, and tells whether this one has.
fn note_linked(schema: &Value, path: &Path, linked: &mut HashMap<NodeId, String>) -> bool {
    let mut roles = schema.members().map(|(keyword, _)| DIALECT.role(keyword));
    let mut has_reference = roles.any(|role| role == Some(Role::Reference));
    for (_, path, inner) in inner_schemas(schema, path) {
        has_reference |= note_linked(inner, &path, linked);
    }
    if has_reference {
        linked.insert(NodeId::of(schema), in_uri(path));
    }
    has_reference
}

/// A path as the fragment of a URI.
pub(super) fn in_uri(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'~').remove(b'$');
    utf8_percent_encode(&path.to_string(), ESCAPED).to_string()
}
