//! Makes a finding of a fault, with the entry's own words and fix where it has them.

use super::compiled::Entry;
use super::fault::{Fault, Placeholders};
use super::fix;
use super::select::Selected;
use crate::check::{Checker, Subject};
use crate::slips;

pub(super) fn report<'a>(
    entry: &Entry,
    checker: &mut Checker<'a, '_>,
    subject: Subject<'a, '_>,
    selected: Selected<'a>,
    mut fault: Fault<'a>,
) -> Option<()> {
    let (written, context) = (&entry.written, checker.context);
    let followed = context.follow(selected.written)?;
    if fault.when.is_none() {
        let fact = (written.versions.without.as_ref()).or(written.versions.with.as_ref());
        fault.when = fact.and_then(|fact| context.types.fact(fact, subject.mcp_type));
    }
    let values = Placeholders {
        value: followed.value,
        name: selected.name,
        holder: selected.holder,
        member: subject.member,
    };
    let message = fault.message(written.message.as_ref(), &values);
    let help = fault.help(written.help.as_ref(), &values);
    let on_name = fault.on_name && selected.parent.is_some();
    let at = if on_name { selected.written } else { followed };
    let finding = checker.report(entry.severity, at, message);
    finding.help(help).only(fault.versions);
    finding.on_name = on_name;
    finding.focus = fault.focus;
    finding.see_also = fault.see_also;

    let (fix, from) = match &written.fix {
        // These concern the member, even where it holds a reference.
        Some(own) if own.remove || own.rename.is_some() => {
            (fix::declared(own, at.value)?, selected.written)
        }
        Some(own) => (fix::declared(own, at.value)?, at),
        None => (slips::guess(fault.meant?, on_name), at),
    };
    finding.fix(from.value, fix);
    None
}
