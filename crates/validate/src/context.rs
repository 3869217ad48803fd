//! What all checks on one document share.

use std::sync::{Arc, OnceLock};

use mcprules_model::{
    Components, McpTypes, NodeId, Path, SCOPE, Shape, SubjectShape, Unshaped, UseSite, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cache::Cache;
use crate::cursor::Cursor;
use crate::declared::Declared;
use crate::embedded::{ToolSchema, Work};
use crate::versions::Versions;

pub(crate) struct Context<'a> {
    pub shape: &'a Shape,
    pub types: &'a McpTypes,
    pub unshaped: &'a [Unshaped],
    pub root: Cursor<'a>,
    pub declared: Versions<'a>,
    pub components: Components<'a>,
    pub sites: Vec<UseSite<'a>>,
    pub work: Arc<Work>,
    pub shared_schemas: Cache<NodeId, ToolSchema<'a>>,
    /// What `among` compares with, by the index of its entry.
    pub declared_values: Cache<usize, Declared<'a>>,
    /// The references to components that have more than one use.
    reused: FxHashSet<NodeId>,
    /// The declarations that narrow the document's versions.
    scopes: OnceLock<FxHashMap<NodeId, Versions<'a>>>,
}

impl<'a> Context<'a> {
    pub fn new(
        shape: &'a Shape,
        types: &'a McpTypes,
        unshaped: &'a [Unshaped],
        document: &'a Value,
        declared: Versions<'a>,
    ) -> Self {
        let (mut components, sites) = (Components::new(shape, document), shape.use_sites(document));
        let (mut last_uses, mut reused) = (FxHashMap::default(), FxHashSet::default());
        for site in &sites {
            if let Some(component) = components.remember(site)
                && let Some(other) = last_uses.insert(NodeId::of(component), site.reference)
            {
                reused.extend([other, site.reference].map(NodeId::of));
            }
        }
        Self {
            shape,
            types,
            unshaped,
            root: Cursor::new(document),
            declared,
            components,
            sites,
            work: Arc::default(),
            shared_schemas: Cache::default(),
            declared_values: Cache::default(),
            reused,
            scopes: OnceLock::new(),
        }
    }

    /// The reference that led to a value, if others lead there too. Only then is a result worth keeping.
    pub fn one_of_several_uses(&self, at: Cursor<'a>) -> Option<&'a Value> {
        at.via.filter(|via| self.reused.contains(&NodeId::of(via)))
    }

    /// The value of a subject, be it written at a place or in a component. `None` if the place has
    /// a broken reference, which an earlier stage reports.
    pub fn resolve(&self, subject: &SubjectShape, at: Cursor<'a>) -> Option<Cursor<'a>> {
        match subject.namespace {
            Some(_) => self.follow(at),
            None => Some(at),
        }
    }

    /// The same for any place. Checks read other subjects through this, since a draft's shape can
    /// let a component stand in for any of them.
    pub fn follow(&self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let value = self.components.remembered(at.value).ok()?;
        Some(match NodeId::of(value) == at.id() {
            true => at,
            false => Cursor::through(at.value, value),
        })
    }

    /// The same for a member.
    pub fn member(&self, holder: Cursor<'a>, name: &str) -> Option<Cursor<'a>> {
        self.follow(holder.get(name)?)
    }

    /// The same for the items of a member.
    pub fn items(&self, holder: Cursor<'a>, name: &str) -> impl Iterator<Item = Cursor<'a>> {
        holder.items_of(name).filter_map(|item| self.follow(item))
    }

    /// The versions of a value, if it is a declaration that narrows those around it.
    pub fn own_scope(&self, value: &Value) -> Option<Versions<'a>> {
        let scopes = self.scopes.get_or_init(|| {
            let mut scopes = FxHashMap::default();
            if self.declared.bits.count_ones() > 1 {
                self.find_scopes(self.shape.document(), self.root.value, &mut scopes);
            }
            scopes
        });
        scopes.get(&NodeId::of(value)).copied()
    }

    fn find_scopes(
        &self,
        of: &SubjectShape,
        value: &Value,
        scopes: &mut FxHashMap<NodeId, Versions<'a>>,
    ) {
        if of.scoped && value.get(SCOPE).is_some() {
            let own = self.declared.scope_of(value).within(self.declared.bits);
            scopes.extend(own.any().map(|own| (NodeId::of(value), own)));
        }
        self.shape.each_child(of, value, |child| {
            if child.subject.leads_to_scope() {
                self.find_scopes(child.subject, child.value, scopes);
            }
        });
    }

    /// The versions that a place in the document is described for.
    pub fn scope_at(&self, path: &Path) -> Versions<'a> {
        let values = path.iter().scan(self.root.value, |value, step| {
            *value = value.child(step)?;
            Some(*value)
        });
        values
            .filter_map(|value| self.own_scope(value))
            .last()
            .unwrap_or(self.declared)
    }
}
