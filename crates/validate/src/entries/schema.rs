//! The JSON Schemas of entries.

use std::borrow::Cow;
use std::sync::OnceLock;

use mcprules_model::keywords::{Dialect, TABLE};
use mcprules_model::text::nearest;
use mcprules_model::{Diagnostic, NodeId, Path, Places, Value};

use crate::cache::Cache;
use crate::context::Context;
use crate::cursor::Cursor;
use crate::embedded::{FORMATS, Fit, Lasting, Work, size};
use crate::failure::Defect;
use crate::wording::quote;

/// The keywords that name a schema, or that only annotate, beyond those of the model's table.
const NAMING: [&str; 6] = [
    "$schema",
    "$id",
    "$anchor",
    "$dynamicAnchor",
    "readOnly",
    "writeOnly",
];
/// The steps for each value of a component that is copied into its place. They bound the memory.
const COPY: usize = 100;

/// The schemas of entries by their content, so that equal ones are compiled once.
pub(crate) type EntrySchemas = Cache<Value, EntrySchema>;

pub(crate) struct EntrySchema {
    schema: Value,
    /// Whether it can tell a reference among a value's members from the component that it leads to.
    looks_inside: bool,
    compiled: OnceLock<Result<Lasting, Diagnostic>>,
    checked: OnceLock<Result<(), Diagnostic>>,
}

impl EntrySchema {
    pub fn new(schema: &Value) -> Self {
        Self {
            schema: schema.clone(),
            looks_inside: (schema.members())
                .any(|(keyword, _)| !matches!(keyword, "type" | "required")),
            compiled: OnceLock::new(),
            checked: OnceLock::new(),
        }
    }

    /// Whether no value fits it.
    pub fn is_false(&self) -> bool {
        self.schema == Value::Bool(false)
    }

    fn compiled(&self) -> &Result<Lasting, Diagnostic> {
        self.compiled.get_or_init(|| {
            Lasting::new(&self.schema).map_err(|defect| {
                let places = Places::find(&self.schema, [NodeId::of(defect.at)]);
                Diagnostic {
                    help: defect.help,
                    ..Diagnostic::new("", format!("the schema is unusable: {}", defect.message))
                        .at(places.path(defect.at))
                }
            })
        })
    }

    /// Fails if it is unusable, or has a word that would be ignored.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let check = || {
            check_words(&self.schema, &Path::default())?;
            self.compiled().as_ref().map(drop).map_err(Clone::clone)
        };
        self.checked.get_or_init(check).clone()
    }

    /// Whether a value that is no part of a document fits, such as a name.
    pub fn accepts(&self, value: &Value, work: &Work) -> Result<bool, &'static str> {
        match (&self.schema, self.compiled()) {
            (Value::Bool(flag), _) => Ok(*flag),
            (_, Ok(compiled)) => compiled.accepts(value, work),
            (_, Err(_)) => Err("the entry's schema is unusable"),
        }
    }

    /// Whether a value of a document fits. If it `has_references`, their components stand in for them.
    pub fn admits<'a>(
        &self,
        at: Cursor<'a>,
        has_references: bool,
        context: &Context<'a>,
    ) -> Result<bool, &'static str> {
        if at.via.is_some() && self.looks_inside {
            // A component is gone through again at each of its uses.
            context.work.add(size(at.value));
        }
        self.accepts(&self.resolved(at, has_references, context), &context.work)
    }

    /// The first way in which such a value, which messages call `name`, doesn't fit.
    pub fn defect<'a>(
        &self,
        at: Cursor<'a>,
        name: &str,
        has_references: bool,
        context: &Context<'a>,
    ) -> Option<Defect<'a>> {
        let (value, compiled) = (
            self.resolved(at, has_references, context),
            self.compiled().as_ref().ok()?,
        );
        let Fit::Fails(defects) = compiled.fit(&value, name, &context.work) else {
            return None;
        };
        let first = defects.into_iter().next()?;
        let path = Places::find(&value, [NodeId::of(first.at)]).path(first.at);
        let inner = path.iter().try_fold(at, |at, step| {
            let holder = context.follow(at)?;
            Some(holder.to(holder.value.child(step)?))
        });
        Some(Defect {
            help: first.help,
            on_name: first.on_name,
            ..Defect::new(inner.unwrap_or(at).value, first.message)
        })
    }

    fn resolved<'a>(
        &self,
        at: Cursor<'a>,
        has_references: bool,
        context: &Context<'a>,
    ) -> Cow<'a, Value> {
        let is_needed = has_references && self.looks_inside && at.via.is_none();
        let copy = is_needed
            .then(|| with_components(at.value, context))
            .flatten();
        copy.map_or(Cow::Borrowed(at.value), Cow::Owned)
    }
}

/// A copy of a value with components in the place of its references. `None` if it has none.
fn with_components<'a>(value: &'a Value, context: &Context<'a>) -> Option<Value> {
    context.work.add(1)?;
    let component = context.components.remembered(value).ok()?;
    if NodeId::of(component) != NodeId::of(value) {
        context.work.add(COPY * size(component))?;
        return Some(component.clone());
    }
    let copies = value
        .children()
        .map(|child| with_components(child, context));
    let (first, found) = copies.enumerate().find(|(_, copy)| copy.is_some())?;
    let mut found = found;
    let copies = value.children().enumerate().map(|(index, child)| {
        let copy = match index.cmp(&first) {
            std::cmp::Ordering::Less => None,
            std::cmp::Ordering::Equal => found.take(),
            std::cmp::Ordering::Greater => with_components(child, context),
        };
        copy.unwrap_or_else(|| child.clone())
    });
    Some(match value {
        Value::Array(_) => copies.collect(),
        _ => Value::Object(value.members().map(|(name, _)| name).zip(copies).collect()),
    })
}

/// A misspelled keyword or format would let every value pass.
fn check_words(schema: &Value, at: &Path) -> Result<(), Diagnostic> {
    let dialect = Dialect::Draft202012;
    let in_table = TABLE
        .iter()
        .filter(|(_, _, dialects)| dialects.contains(&dialect));
    let keywords = (in_table
        .flat_map(|(names, ..)| *names)
        .chain(&NAMING)
        .copied())
    .filter(|keyword| *keyword != "dependencies");
    for (keyword, value) in schema.members() {
        let at = at.join(keyword);
        if !keyword.starts_with("x-") && !keywords.clone().any(|it| it == keyword) {
            let message = format!(
                "{} is no keyword that JSON Schema 2020-12 checks",
                quote(keyword)
            );
            let fault = Diagnostic::new("", message)
                .help("to describe a member, put it under `properties`");
            return Err(fault.suggest(nearest(keyword, keywords)).at(at));
        }
        if let ("format", Some(name)) = (keyword, value.as_str())
            && !FORMATS.contains(&name)
        {
            let fault = Diagnostic::new("", format!("JSON Schema has no format {}", quote(name)));
            return Err(fault
                .help("use a `pattern`")
                .suggest(nearest(name, FORMATS))
                .at(at));
        }
        for (step, inner) in dialect.subschemas(keyword, value) {
            check_words(inner, &step.map_or(at.clone(), |step| at.join(step)))?;
        }
    }
    Ok(())
}
