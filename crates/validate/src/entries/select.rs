//! Finds the values that a pointer selects, through components, and what MCP's types say on the way.

use mcprules_model::{McpType, McpTypes, Segment, Select, Value};

use crate::context::Context;
use crate::cursor::Cursor;
use crate::versions::Versions;

/// The steps for selecting a value in a component, which each of its uses does again.
const SELECT: usize = 20;

/// A value that a pointer leads to.
#[derive(Clone, Copy)]
pub(super) struct Selected<'a> {
    /// The value as it is written, which can be a reference.
    pub written: Cursor<'a>,
    /// The name of its member or, for an item, of the member that holds the list.
    pub name: &'a str,
    /// The same for the object that holds that member.
    pub holder: &'a str,
    /// That object, unless the value is the subject or an item.
    pub parent: Option<&'a Value>,
    /// The MCP type of that object, where types are followed.
    pub of: Option<&'a McpType>,
    /// The versions in which that object exists.
    pub versions: Versions<'a>,
}

pub(super) struct Selector<'a, 'c> {
    pub context: &'c Context<'a>,
    /// Whether to follow MCP's types, and to stop where they end.
    pub is_typed: bool,
}

/// For an object of a union, the type of its kind.
pub(super) fn of_kind<'a>(
    types: &'a McpTypes,
    of: &'a McpType,
    object: &Value,
) -> Option<&'a McpType> {
    match of.kinds.is_empty() {
        true => Some(of),
        false => types.type_of(of.kinds.get(object.text("type")?)?),
    }
}

/// The segments of each pointer. No pointer at all selects the subject.
pub(super) fn pointers(selects: &[Select]) -> impl Iterator<Item = &[Segment]> {
    let subject = selects.is_empty().then_some(&[][..]);
    selects.iter().map(Select::segments).chain(subject)
}

impl<'a> Selected<'a> {
    /// A subject, with its own name and that of the member that holds it.
    pub fn root(
        written: Cursor<'a>,
        name: &'a str,
        holder: &'a str,
        versions: Versions<'a>,
    ) -> Self {
        Self {
            written,
            name,
            holder,
            parent: None,
            of: None,
            versions,
        }
    }
}

impl<'a> Selector<'a, '_> {
    /// Visits what some segments select below a value, whose MCP type is `own`.
    pub fn select(
        &self,
        from: Selected<'a>,
        own: Option<&'a McpType>,
        segments: &[Segment],
        visit: &mut impl FnMut(Selected<'a>),
    ) -> Option<()> {
        let Some((segment, rest)) = segments.split_first() else {
            visit(from);
            return None;
        };
        let node = self.context.follow(from.written)?;
        let mut step = |name: Option<&'a str>, value: &'a Value| {
            if node.via.is_some() {
                self.context.work.add(SELECT)?;
            }
            // What is selected inside a scoped declaration has that scope.
            let versions = match name
                .is_none()
                .then(|| self.context.own_scope(value))
                .flatten()
            {
                Some(own) if from.versions.within(own.bits).any().is_none() => return Some(()),
                Some(own) => from.versions.within(own.bits),
                None => from.versions,
            };
            let child = Selected {
                written: node.to(value),
                name: name.unwrap_or(from.name),
                holder: if name.is_some() {
                    from.name
                } else {
                    from.holder
                },
                parent: name.map(|_| node.value),
                of: name.and(own),
                versions,
            };
            if rest.is_empty() {
                visit(child);
            }
            let below = if *segment == Segment::Descendants {
                segments
            } else {
                rest
            };
            if !below.is_empty()
                && let Some((child, own)) = self.enter(child, own)
            {
                self.select(child, own, below, visit);
            }
            Some(())
        };
        match (segment, node.value) {
            (Segment::Name(name), Value::Object(object)) => {
                let (name, value) = object.get_key_value(name)?;
                step(Some(name), value)
            }
            (Segment::Name(index), Value::Array(items)) => {
                step(None, items.get(index.parse::<usize>().ok()?)?)
            }
            (_, Value::Array(items)) => items.iter().try_for_each(|item| step(None, item)),
            (_, value) => value
                .members()
                .try_for_each(|(name, it)| step(Some(name), it)),
        }
    }

    /// A child with its own type, and in the versions that define its field. `outer` is the type of
    /// what holds it.
    pub fn enter(
        &self,
        mut child: Selected<'a>,
        outer: Option<&'a McpType>,
    ) -> Option<(Selected<'a>, Option<&'a McpType>)> {
        let (true, Some(parent)) = (self.is_typed, child.parent) else {
            return Some((child, outer));
        };
        let types = self.context.types;
        let field = of_kind(types, outer?, parent)?.fields.get(child.name)?;
        child.versions = child.versions.having(Some(&field.defined)).any()?;
        Some((child, Some(types.type_of(field).filter(|_| !field.map)?)))
    }
}
