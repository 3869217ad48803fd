//! A declaration at the root, with what several checks derive from it.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use mcprules_model::{NodeId, SubjectShape, Value};
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::cursor::Cursor;
use crate::embedded::{ToolSchema, Use};
use crate::template::{SyntaxError, Template};

/// Things that have a `name`, in order, with the first of each name.
pub(crate) struct ByName<'a> {
    in_order: Vec<(&'a str, Cursor<'a>)>,
    firsts: HashMap<&'a str, Cursor<'a>>,
}

impl<'a> ByName<'a> {
    fn new(things: impl Iterator<Item = Cursor<'a>>) -> Self {
        let in_order: Vec<_> = things.filter_map(|t| Some((t.text("name")?, t))).collect();
        let firsts = in_order.iter().rev().copied().collect();
        Self { in_order, firsts }
    }

    pub fn get(&self, name: &str) -> Option<Cursor<'a>> {
        self.firsts.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.in_order.iter().map(|(name, _)| *name)
    }
}

/// The schemas of one tool, each examined when a check first wants it.
pub(crate) struct ToolSchemas<'a> {
    tool: Cursor<'a>,
    examined: RefCell<FxHashMap<NodeId, Arc<ToolSchema<'a>>>>,
}

impl<'a> ToolSchemas<'a> {
    pub fn get(&self, context: &Context<'a>, schema: Cursor<'a>) -> Arc<ToolSchema<'a>> {
        let examine = |usage| {
            let name = self.tool.text("name").unwrap_or_default();
            ToolSchema::new(schema.value, name, usage, Arc::clone(&context.work))
        };
        let mut examined = self.examined.borrow_mut();
        Arc::clone(examined.entry(schema.id()).or_insert_with(|| {
            match context.one_of_several_uses(schema) {
                Some(_) => context
                    .shared_schemas
                    .get(schema.id(), || examine(Use::Shared)),
                None if self.has_examples() => Arc::new(examine(Use::WithExamples)),
                None => Arc::new(examine(Use::Alone)),
            }
        }))
    }

    fn has_examples(&self) -> bool {
        self.tool.has("examples") || self.tool.has("interactionExamples")
    }
}

/// Compiles the schemas of some tools with examples in one go, as far as they allow it.
pub(crate) fn compile_together<'a>(declarations: &[Declaration<'a>], context: &Context<'a>) {
    let mut schemas = Vec::with_capacity(2 * declarations.len());
    for tool in declarations
        .iter()
        .filter(|it| it.tool_schemas.has_examples())
    {
        let own = ["inputSchema", "outputSchema"].into_iter();
        let own = own.filter_map(|member| context.member(tool.node, member));
        let own = own.filter(|&it| it.is_object() && context.one_of_several_uses(it).is_none());
        schemas.extend(own.map(|schema| tool.tool_schemas.get(context, schema)));
    }
    ToolSchema::read_together(&schemas);
}

pub(crate) struct Declaration<'a> {
    pub shape: &'a SubjectShape,
    pub node: Cursor<'a>,
    pub tool_schemas: ToolSchemas<'a>,
    template: OnceCell<Option<Result<Template<'a>, SyntaxError>>>,
    arguments: OnceCell<ByName<'a>>,
    required_arguments: OnceCell<Vec<(&'a str, Cursor<'a>)>>,
    elicitations: OnceCell<ByName<'a>>,
}

impl<'a> Declaration<'a> {
    pub fn new(shape: &'a SubjectShape, node: Cursor<'a>) -> Self {
        Self {
            shape,
            node,
            tool_schemas: ToolSchemas {
                tool: node,
                examined: RefCell::default(),
            },
            template: OnceCell::new(),
            arguments: OnceCell::new(),
            required_arguments: OnceCell::new(),
            elicitations: OnceCell::new(),
        }
    }

    pub fn template(&self) -> Option<&Result<Template<'a>, SyntaxError>> {
        let parse = || self.node.text("uriTemplate").map(Template::parse);
        self.template.get_or_init(parse).as_ref()
    }

    pub fn arguments(&self, context: &Context<'a>) -> &ByName<'a> {
        (self.arguments).get_or_init(|| ByName::new(context.items(self.node, "arguments")))
    }

    /// The name of each required argument, with its `required` member.
    pub fn required_arguments(&self, context: &Context<'a>) -> &[(&'a str, Cursor<'a>)] {
        self.required_arguments.get_or_init(|| {
            let (all, mut seen) = (self.arguments(context).in_order.iter(), HashSet::new());
            all.filter_map(|&(name, argument)| Some((name, argument.get("required")?)))
                .filter(|(name, required)| {
                    *required.value == Value::Bool(true) && seen.insert(*name)
                })
                .collect()
        })
    }

    pub fn elicitations(&self) -> &ByName<'a> {
        (self.elicitations).get_or_init(|| ByName::new(self.node.items_of("elicitations")))
    }
}
