//! Every `$componentRef` ends at a component of the right namespace.

use mcprules_model::Value;

use super::{Check, check};
use crate::components::{Broken, REFERENCE, target_of};
use crate::cursor::Cursor;
use crate::log::Judge;
use crate::subject::{Kind, Subject};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[check(
    "mcpdesc.components.references",
    &[Kind::References],
    references,
)];

fn references<'a>(judge: &mut Judge<'a, '_>, document: Subject<'a, '_>) -> Option<()> {
    let context = document.owner.context;
    let sites = context
        .sites
        .iter()
        .map(|site| (site.namespace, site.reference));
    for (namespace, reference) in sites.chain(context.components.aliases()) {
        judge.examine(Cursor::new(reference));
        let Err(fault) = context.components.end_of(namespace, reference) else {
            continue;
        };
        let (named, name) = target_of(reference).unwrap_or_default();
        let form = || format!("write `#/components/{namespace}/<name>`");
        let (message, help) = match fault {
            Broken::Malformed => ("this is not a pointer to a component".into(), form()),
            Broken::OtherNamespace => (
                format!(
                    "a reference here must point into `{namespace}`, not {}",
                    quote(named)
                ),
                form(),
            ),
            Broken::Missing => {
                let defined = context
                    .components
                    .namespace(namespace)
                    .into_iter()
                    .flat_map(Value::members);
                let help = suggest(
                    name,
                    defined.map(|(name, _)| name),
                    "define it there, or write the value in place",
                );
                (
                    format!("`components.{namespace}` has no {}", quote(name)),
                    help,
                )
            }
            Broken::Cycle => (
                format!("the references from {} go round in a circle", quote(name)),
                "replace one of them with a value".into(),
            ),
            Broken::Further => (
                format!(
                    "the component {} is a reference that leads nowhere",
                    quote(name)
                ),
                "mend the last reference of the chain".into(),
            ),
        };
        judge
            .error(Cursor::new(reference), message)
            .focus(reference.get(REFERENCE)?)
            .help(help);
    }
    None
}
