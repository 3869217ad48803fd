//! The tests of an entry that ask MCP's types.

use mcprules_model::{McpTest, McpType, Segment, When};

use super::EntryRun;
use crate::entries::fault::Fault;
use crate::entries::mcp::{self, Member};
use crate::entries::select::{Selected, of_kind};
use crate::versions::Versions;

impl<'a> EntryRun<'a, '_, '_> {
    /// Reports the required fields that an object lacks: the one that `last` names, or all.
    pub(super) fn require(
        &mut self,
        holder: Selected<'a>,
        of: Option<&'a McpType>,
        last: &Segment,
    ) -> Option<()> {
        let types = self.checker.types();
        let object = self.checker.context.follow(holder.written);
        let object = object.filter(|it| it.is_object())?;
        let of = of_kind(types, self.named_type.or(of)?, object.value)?;
        let versions = self.entry.where_open(holder.versions, Some(of))?;
        self.examine(object, versions);
        for (name, field) in &of.fields {
            let is_selected = !matches!(last, Segment::Name(only) if only != name);
            if !is_selected
                || field.required == When::Always(false)
                || object.has(name)
                || self.entry.excepts(self.subject.shape, name)
            {
                continue;
            }
            let value = object.value;
            let member = Member { of, name, value };
            let failing = mcp::failing(McpTest::Required, field, versions).and_then(Versions::any);
            let fault = |it| mcp::of_field(McpTest::Required, types, member, field, it);
            if let Some(fault) = failing.and_then(fault) {
                let missing = Selected {
                    written: object,
                    name,
                    holder: holder.name,
                    ..holder
                };
                self.report(missing, fault);
            }
        }
        None
    }

    /// The fault of a member whose name is not on one of MCP's lists.
    pub(super) fn test_name(&mut self, test: McpTest, selected: Selected<'a>) -> Option<Fault<'a>> {
        let fault = mcp::of_name(test, self.checker.types(), selected.name, selected.versions);
        let examined = match test {
            // Where a key is reserved, other rules examine it.
            McpTest::ReservedKey => fault.as_ref()?.versions,
            _ => selected.versions,
        };
        self.examine(selected.written, examined);
        fault
    }

    /// The fault of a member, by its field in the type of its object or by the kind that it names.
    pub(super) fn test_field(
        &mut self,
        test: McpTest,
        selected: Selected<'a>,
    ) -> Option<Fault<'a>> {
        let (types, name, versions) = (self.checker.types(), selected.name, selected.versions);
        let value = self.checker.context.follow(selected.written)?.value;
        let (of, field) = if mcp::is_of_kinds(test) {
            (selected.of?, selected.of?.kinds.get(value.as_str()?))
        } else {
            let of = of_kind(types, selected.of?, selected.parent?)?;
            (of, of.fields.get(name))
        };
        let member = Member { of, name, value };
        let Some(field) = field else {
            let needs_field = test != McpTest::Known && !mcp::is_of_kinds(test);
            if needs_field && self.entry.selects_by_name(name) {
                return self.checker.need(None);
            }
            let fault = mcp::of_stranger(test, member, versions)?;
            self.examine(selected.written, versions);
            return Some(fault);
        };
        let failing = mcp::failing(test, field, versions)?;
        self.examine(selected.written, versions);
        mcp::of_field(test, types, member, field, failing.any()?)
    }
}
