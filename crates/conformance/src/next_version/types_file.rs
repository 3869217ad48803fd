//! Writes a version and its facts into a spec's own types file.

use mcprules_model::text::counted;
use mcprules_model::{Edit, Object, Order, Path, Source, Spec, Value};

use super::EditedFile;
use crate::Result;

const HEADING: &str = "\
# What this spec adds to the types that mcprules has built in, or changes in them.
# A fact with no end carries on into later versions.
";

pub(super) fn edit(spec: &Spec, version: &str, entries: &Object) -> Result<Option<EditedFile>> {
    let (path, is_known) = (&spec.layout.types, spec.types.knows(version));
    if is_known && entries.is_empty() {
        return Ok(None);
    }
    let exists = spec.files.exists(path);
    let mut bytes = match exists {
        true => spec.files.bytes(path)?,
        false => HEADING.into(),
    };
    let read = |bytes: &[u8]| Source::new(spec.files.display(path), bytes);
    if read(&bytes).parse_yaml::<Value>()? == Value::Null {
        bytes.extend(b"\nversions:\n");
    }
    let source = read(&bytes);
    let own: Value = source.parse_yaml()?;

    let mut rounds = Rounds::default();
    let (list, all) = (Path::from_iter(["versions"]), spec.types.versions.iter());
    let all = all
        .map(String::as_str)
        .chain((!is_known).then_some(version));
    let all = Value::from_iter(all.map(Value::from));
    rounds.places.extend(match own.get("versions") {
        Some(Value::Array(_)) if is_known => None,
        Some(Value::Array(listed)) => Some(Edit::Insert(
            list.join(listed.len()),
            version.into(),
            Order::Last,
        )),
        Some(_) => Some(Edit::Set(list, all)),
        None => Some(Edit::Insert(list, all, Order::Last)),
    });
    rounds.lay_over(&own, entries, &Path::default());
    let types = entries.get("types").map_or(0, |it| it.members().len());
    let created = if exists { "" } else { " (a new file)" };
    Ok(Some(EditedFile {
        path: path.clone(),
        source: source
            .edited(&rounds.places)?
            .edited(&rounds.groups)?
            .edited(&rounds.lines)?,
        summary: format!("the version and {}{created}", counted(types, "type")),
    }))
}

/// How deep a field lies: `types`, its type, `fields`, its name.
const FIELD: usize = 4;

/// Whether the object at a path is merged with the one that is there. A range replaces it whole.
fn is_group(path: &Path) -> bool {
    match path.len() {
        3 => matches!(path.name(), Some("fields" | "kinds")),
        depth => depth <= FIELD,
    }
}

/// The edits that add entries, laid out as in the built-in file: a group on several lines, and a
/// field on one. An edit styles a value like the one that it replaces, so each round leaves
/// stand-ins in the style that the next one needs.
#[derive(Default)]
struct Rounds {
    /// Adds a scalar for each entry that isn't there.
    places: Vec<Edit>,
    /// Puts groups in their places, with a short list for each field and range.
    groups: Vec<Edit>,
    /// Puts the fields and ranges in the places of those lists.
    lines: Vec<Edit>,
}

impl Rounds {
    fn lay_over(&mut self, own: &Value, entries: &Object, at: &Path) {
        for (name, entry) in entries.iter() {
            let path = at.join(name);
            match (own.get(name), entry) {
                (Some(own @ Value::Object(_)), Value::Object(inner)) if is_group(&path) => {
                    self.lay_over(own, inner, &path);
                    continue;
                }
                (Some(_), _) => {}
                (None, _) => self
                    .places
                    .push(Edit::Insert(path.clone(), Value::Null, Order::Last)),
            }
            let outline = self.outline(entry, &path);
            self.groups.push(Edit::Set(path, outline));
        }
    }

    fn outline(&mut self, entry: &Value, at: &Path) -> Value {
        if is_group(at) && at.len() < FIELD {
            let members = entry.members();
            let members = members.map(|(name, it)| (name, self.outline(it, &at.join(name))));
            return Value::Object(members.collect());
        }
        self.lines.push(Edit::Set(at.clone(), entry.clone()));
        Value::from_iter([Value::Null])
    }
}
