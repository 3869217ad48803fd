//! What a check is given to look at.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mcprules_model::Value;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::components::{Components, SCHEMAS, UseSite, use_sites};
use crate::cursor::{Cursor, address};
use crate::embedded::{ToolSchema, Use, Work};
use crate::mcp;
use crate::template::{SyntaxError, Template};
use crate::versions::Versions;

/// The kinds of value that the traversal hands to checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// The document, in the stage that checks component references.
    References,
    Document,
    Transport,
    Capabilities,
    Tool,
    Resource,
    ResourceTemplate,
    Prompt,
    PromptArgument,
    Annotations,
    ClientRequirements,
    InputSchema,
    OutputSchema,
    Elicitation,
    /// A `requestedSchema`, in a declaration or in a step.
    Form,
    /// A tool's example or interaction example.
    ToolExample,
    ResourceExample,
    TemplateExample,
    PromptExample,
    CompletionExample,
    ToolResult,
    ReadResult,
    PromptResult,
    CompletionResult,
    ElicitationStep,
    SamplingStep,
    RootsStep,
    ElicitationResponse,
    SamplingResponse,
    RootsResponse,
    Root,
    ContentBlock,
    ResourceContents,
}

impl Kind {
    pub const COUNT: usize = Self::ResourceContents as usize + 1;

    /// The MCP type that values of this kind have.
    pub fn mcp_type(self) -> Option<&'static mcp::Type> {
        Some(match self {
            Self::Capabilities => &mcp::SERVER_CAPABILITIES,
            Self::Tool => &mcp::TOOL,
            Self::Resource => &mcp::RESOURCE,
            Self::ResourceTemplate => &mcp::RESOURCE_TEMPLATE,
            Self::Prompt => &mcp::PROMPT,
            Self::PromptArgument => &mcp::PROMPT_ARGUMENT,
            Self::Annotations => &mcp::ANNOTATIONS,
            Self::CompletionExample => &mcp::COMPLETION_REQUEST,
            Self::ToolResult => &mcp::TOOL_RESULT,
            Self::ReadResult => &mcp::READ_RESULT,
            Self::PromptResult => &mcp::PROMPT_RESULT,
            Self::CompletionResult => &mcp::COMPLETION_RESULT,
            Self::ElicitationResponse => &mcp::ELICITATION_RESPONSE,
            Self::SamplingResponse => &mcp::SAMPLING_RESPONSE,
            Self::RootsResponse => &mcp::ROOTS_RESPONSE,
            Self::Root => &mcp::ROOT,
            Self::ContentBlock => &mcp::CONTENT_BLOCK,
            Self::ResourceContents => &mcp::RESOURCE_CONTENTS,
            _ => return None,
        })
    }
}

/// One value to check.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a, 's> {
    pub kind: Kind,
    pub node: Cursor<'a>,
    /// Its effective protocol scope.
    pub versions: Versions<'a>,
    /// The declaration that it is in. The checks on what a component holds must not read this,
    /// except on an example itself, since their findings are replayed at the other uses.
    pub owner: &'s Declaration<'a, 's>,
}

/// Values that are computed once, by whichever thread wants them first.
pub(crate) struct Cache<K, V>(Mutex<HashMap<K, Arc<OnceLock<Arc<V>>>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> Arc<V> {
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(cells.entry(key).or_default());
        drop(cells);
        Arc::clone(cell.get_or_init(|| Arc::new(compute())))
    }
}

/// What all checks on one document share.
pub(crate) struct Context<'a> {
    pub root: Cursor<'a>,
    pub declared: Versions<'a>,
    pub components: Components<'a>,
    pub sites: Vec<UseSite<'a>>,
    /// The references to components that have more than one use.
    reused: FxHashSet<usize>,
    pub work: Arc<Work>,
    shared_schemas: Cache<usize, ToolSchema<'a>>,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Value, declared: Versions<'a>) -> Self {
        let (mut components, sites) = (Components::new(document), use_sites(document));
        let (mut last_uses, mut reused) = (FxHashMap::default(), FxHashSet::default());
        for site in &sites {
            if let Some(component) = components.remember(site)
                && let Some(other) = last_uses.insert(address(component), site.reference)
            {
                reused.extend([other, site.reference].map(address));
            }
        }
        Self {
            root: Cursor::new(document),
            declared,
            components,
            sites,
            reused,
            work: Arc::default(),
            shared_schemas: Cache::default(),
        }
    }

    /// The reference that led to a value, if others lead there too. Only then is a result worth keeping.
    pub fn one_of_several_uses(&self, at: Cursor<'a>) -> Option<&'a Value> {
        at.via.filter(|via| self.reused.contains(&address(via)))
    }

    /// The schema that stands in a member, be it written there or in a component.
    pub fn schema_in(&self, holder: Cursor<'a>, member: &str) -> Option<Cursor<'a>> {
        let schema = self.components.enter(SCHEMAS, holder.get(member)?)?;
        schema.is_object().then_some(schema)
    }
}

/// Named things, in order, with the first of each name.
pub(crate) struct Named<'a> {
    in_order: Vec<(&'a str, Cursor<'a>)>,
    by_name: HashMap<&'a str, Cursor<'a>>,
}

impl<'a> Named<'a> {
    pub fn new(things: impl Iterator<Item = Cursor<'a>>) -> Self {
        let in_order: Vec<_> = things.filter_map(|t| Some((t.text("name")?, t))).collect();
        let by_name = in_order.iter().rev().copied().collect();
        Self { in_order, by_name }
    }

    pub fn get(&self, name: &str) -> Option<Cursor<'a>> {
        self.by_name.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.in_order.iter().map(|(name, _)| *name)
    }

    /// Each thing whose name an earlier one has, as its name, itself and that one.
    pub fn repeats(&self) -> impl Iterator<Item = (&'a str, Cursor<'a>, Cursor<'a>)> {
        let firsts = self
            .in_order
            .iter()
            .map(|&(name, thing)| (name, thing, self.by_name[name]));
        firsts.filter(|(_, thing, first)| address(thing.value) != address(first.value))
    }
}

/// A root-level declaration, with what several checks derive from it.
pub(crate) struct Declaration<'a, 's> {
    pub context: &'s Context<'a>,
    pub node: Cursor<'a>,
    schemas: [OnceCell<Arc<ToolSchema<'a>>>; 2],
    template: OnceCell<Option<Result<Template<'a>, SyntaxError>>>,
    arguments: OnceCell<Named<'a>>,
    required_arguments: OnceCell<Vec<(&'a str, Cursor<'a>)>>,
    elicitations: OnceCell<Named<'a>>,
}

impl<'a, 's> Declaration<'a, 's> {
    pub fn new(context: &'s Context<'a>, node: Cursor<'a>) -> Self {
        Self {
            context,
            node,
            schemas: Default::default(),
            template: OnceCell::new(),
            arguments: OnceCell::new(),
            required_arguments: OnceCell::new(),
            elicitations: OnceCell::new(),
        }
    }

    /// A tool's [`Kind::InputSchema`] or [`Kind::OutputSchema`], as written.
    pub fn schema(&self, kind: Kind) -> Option<Cursor<'a>> {
        self.context.schema_in(self.node, schema_member(kind))
    }

    /// That schema, examined under its dialect.
    pub fn analyzed(&self, kind: Kind) -> Option<&ToolSchema<'a>> {
        let schema = self.schema(kind)?;
        let has_examples = self.node.has("examples") || self.node.has("interactionExamples");
        let analyze = |usage| {
            let tool = self.node.text("name").unwrap_or_default();
            ToolSchema::new(schema.value, tool, usage, Arc::clone(&self.context.work))
        };
        let cell = &self.schemas[usize::from(kind == Kind::OutputSchema)];
        Some(
            cell.get_or_init(|| match self.context.one_of_several_uses(schema) {
                Some(_) => {
                    let shared = &self.context.shared_schemas;
                    shared.get(address(schema.value), || analyze(Use::Shared))
                }
                None if has_examples => Arc::new(analyze(Use::WithExamples)),
                None => Arc::new(analyze(Use::Alone)),
            }),
        )
    }

    pub fn template(&self) -> Option<&Result<Template<'a>, SyntaxError>> {
        let parse = || self.node.text("uriTemplate").map(Template::parse);
        self.template.get_or_init(parse).as_ref()
    }

    pub fn arguments(&self) -> &Named<'a> {
        (self.arguments).get_or_init(|| Named::new(self.node.items_of("arguments")))
    }

    /// The name of each required argument, with its `required` member.
    pub fn required_arguments(&self) -> &[(&'a str, Cursor<'a>)] {
        self.required_arguments.get_or_init(|| {
            let (all, mut seen) = (self.arguments().in_order.iter(), HashSet::new());
            all.filter_map(|&(name, argument)| Some((name, argument.get("required")?)))
                .filter(|(name, required)| {
                    *required.value == Value::Bool(true) && seen.insert(*name)
                })
                .collect()
        })
    }

    pub fn elicitations(&self) -> &Named<'a> {
        (self.elicitations).get_or_init(|| Named::new(self.node.items_of("elicitations")))
    }
}

/// The member of a tool that holds a kind of schema.
pub(crate) fn schema_member(kind: Kind) -> &'static str {
    match kind {
        Kind::OutputSchema => "outputSchema",
        _ => "inputSchema",
    }
}
